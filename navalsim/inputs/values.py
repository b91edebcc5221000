"""The kinds of value that users' files hold.

A field is `Annotated[type, Kind]`. Each kind parses a value, says what is wrong with a bad one, and describes itself
for the JSON Schema. Parsing a parsed value gives it back, so a loaded model can be written out and read again.
"""

import json
import re
import unicodedata
from typing import Annotated, Any, NamedTuple

from attrs import frozen

from navalsim import grid
from navalsim.errors import InputError
from navalsim.inputs import names

MOST_NAME_LENGTH = 100
FARTHEST_HEX = 10_000_000
_NOT_IN_NAMES = ("Cc", "Cs", "Zl", "Zp")  # control codes, surrogates and line breaks
_DIGITS = re.compile(r"0|-?[1-9][0-9]*")
_DECIMAL = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?")


def shown(value: object) -> str:
    """A value as the user typed it, cut short."""
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= 60 else text[:57] + "..."


def if_quoted(value: object, wanted: re.Pattern[str]) -> str:
    """Advice to add to a complaint, if the value would have been right without its quotes."""
    return "; leave out the quotes" if isinstance(value, str) and wanted.fullmatch(value) else ""


def parse_seed(value: Any) -> int:
    """Seeds are written as text, because JSON readers lose the end of a 64-bit number."""
    text = str(value).strip()
    if not (text.isascii() and text.isdecimal() and len(text) <= 20 and int(text) < 2**64):
        raise InputError(f"a seed must be a whole number from 0 to {2**64 - 1}, not {shown(value)}")
    return int(text)


class Kind:
    def parse(self, value: Any) -> Any:
        """The value as the model holds it. Raises ValueError with the cause."""
        raise NotImplementedError

    def schema(self) -> dict[str, Any]:
        raise NotImplementedError


@frozen
class Whole(Kind):
    least: int
    most: int

    def parse(self, value: Any) -> int:
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if type(value) is not int:
            raise ValueError(f"expected a whole number, not {shown(value)}{if_quoted(value, _DIGITS)}")
        if not self.least <= value <= self.most:
            raise ValueError(f"{shown(value)} is out of range: it must be from {self.least:,} to {self.most:,}")
        return value

    def schema(self) -> dict[str, Any]:
        return {"type": "integer", "minimum": self.least, "maximum": self.most}


@frozen
class Number(Kind):
    least: float
    most: float

    def parse(self, value: Any) -> float:
        if type(value) not in (int, float) or not self.least <= value <= self.most:
            advice = if_quoted(value, _DECIMAL)
            raise ValueError(f"expected a number from {self.least:g} to {self.most:g}, not {shown(value)}{advice}")
        return value  # type: ignore[no-any-return]

    def schema(self) -> dict[str, Any]:
        return {"type": "number", "minimum": self.least, "maximum": self.most}


@frozen
class Choice(Kind):
    what: str
    choices: tuple[str, ...]

    def parse(self, value: Any) -> str:
        if not isinstance(value, str):
            raise ValueError(f"expected a {self.what} ({', '.join(self.choices)}), not {shown(value)}")
        if (choice := names.find(value, self.choices)) is None:
            raise ValueError(names.unknown(self.what, value, self.choices))
        return choice

    def schema(self) -> dict[str, Any]:
        return {"enum": list(self.choices)}


@frozen
class Label(Kind):
    """A name: one line of any script."""

    def parse(self, value: Any) -> str:
        if not isinstance(value, str) or not value.strip():
            raise ValueError(f"expected a name in quotes, not {shown(value)}")
        if len(value) > MOST_NAME_LENGTH:
            raise ValueError(f"a name may have at most {MOST_NAME_LENGTH} characters")
        if any(unicodedata.category(character) in _NOT_IN_NAMES for character in value.strip()):
            raise ValueError(f"{shown(value)} holds a line break or another control character")
        # A ship's name keys her dice, so spellings that look alike must be one name.
        return unicodedata.normalize("NFC", value.strip().replace("\u00a0", " "))

    def schema(self) -> dict[str, Any]:
        return {"type": "string", "minLength": 1, "maxLength": MOST_NAME_LENGTH}


def name_from(file_name: str) -> str:
    """A name for what a file holds, when the file gives none. A file's name may hold what ours cannot."""
    shown = "".join("\ufffd" if unicodedata.category(each) in _NOT_IN_NAMES else each for each in file_name)
    return shown.strip()[:MOST_NAME_LENGTH] or "Unnamed"


@frozen
class OrWord(Kind):
    """Another kind of value, or one word such as "random"."""

    kind: Kind
    word: str

    def parse(self, value: Any) -> Any:
        if isinstance(value, str) and names.plain(value) == names.plain(self.word):
            return self.word
        try:
            return self.kind.parse(value)
        except ValueError as error:
            raise ValueError(f'{error} ("{self.word}" is allowed too)') from None

    def schema(self) -> dict[str, Any]:
        return {"anyOf": [self.kind.schema(), {"const": self.word}]}


@frozen
class Direction(Kind):
    """A compass name, or degrees from north in steps of 30. Held as degrees."""

    def parse(self, value: Any) -> int:
        if isinstance(value, str) and not re.fullmatch(r"-?[0-9]{1,4}", value.strip()):
            letters = names.plain(value)
            for word in ("north", "south", "east", "west"):
                letters = letters.replace(word, word[0])
            if name := names.find(letters, grid.COMPASS):
                return 30 * grid.COMPASS.index(name)
            raise ValueError(f"{shown(value)} is not a direction: use degrees, or one of {', '.join(grid.COMPASS)}")
        degrees = Whole(-360, 360).parse(int(value) if isinstance(value, str) else value)
        if degrees % 30:
            raise ValueError(
                f"directions go in steps of 30 degrees; the nearest to {degrees} is {round(degrees / 30) * 30}"
            )
        return degrees % 360

    def schema(self) -> dict[str, Any]:
        return {"anyOf": [{"enum": list(grid.COMPASS)}, {"type": "integer", "multipleOf": 30}]}


@frozen
class Place(Kind):
    """A hex, as [column, row]."""

    def parse(self, value: Any) -> tuple[int, int]:
        if not isinstance(value, list | tuple) or len(value) != 2:
            raise ValueError(f"expected [column, row], not {shown(value)}")
        column, row = map(Whole(-FARTHEST_HEX, FARTHEST_HEX).parse, value)
        return column, row

    def schema(self) -> dict[str, Any]:
        return {"type": "array", "items": Whole(-FARTHEST_HEX, FARTHEST_HEX).schema(), "minItems": 2, "maxItems": 2}


class Throw(NamedTuple):
    """(`dice` dice of `sides` + `bonus`) x `times`, never less than 0."""

    dice: int
    sides: int
    bonus: int = 0
    times: int = 1


def throw_of(text: str) -> Throw:
    """Read "2d6", "d4-1", "1d6x10", or a plain number."""
    parts = re.fullmatch(r"(?:([0-9]{0,9})d([0-9]{1,9})([+-][0-9]{1,9})?(?:x([0-9]{1,9}))?|([0-9]{1,9}))", text)
    if not parts:
        raise ValueError(f'expected dice such as "2d6", "1d6-2" or "1d6x10", not {shown(text)}')
    if parts[5]:
        throw = Throw(0, 1, int(parts[5]))
    else:
        throw = Throw(int(parts[1] or 1), int(parts[2]), int(parts[3] or 0), int(parts[4] or 1))
    if throw.sides < 1:
        raise ValueError(f"{shown(text)}: a die needs at least one side")
    if throw.dice > 100 or (throw.dice * throw.sides + abs(throw.bonus)) * max(1, throw.times) > 10_000:
        raise ValueError(f"{shown(text)} is too much: at most 100 dice, and a total of 10,000")
    return throw


@frozen
class DiceText(Kind):
    def parse(self, value: Any) -> str:
        if type(value) not in (str, int):
            raise ValueError(f'expected dice such as "2d6", not {shown(value)}')
        text = re.sub(r"\s*([d+x-])\s*", r"\1", str(value).strip().lower().replace("*", "x"))
        throw_of(text)
        return text

    def schema(self) -> dict[str, Any]:
        return {"type": ["string", "integer"]}


Name = Annotated[str, Label()]
Count = Annotated[int, Whole(0, 10_000)]
Positive = Annotated[int, Whole(1, 10_000)]
Percent = Annotated[int, Whole(0, 100)]
Gold = Annotated[int, Whole(0, 1_000_000_000)]
Dice = Annotated[str, DiceText()]
Heading = Annotated[int, Direction()]
Hex = Annotated[tuple[int, int], Place()]
