"""Reading what is typed: `Red brig 2 steer SE speed 4 fire Heron`. Names may have spaces, and need no quotes."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from navalsim.errors import InputError
from navalsim.inputs import names
from navalsim.inputs.values import Whole
from navalsim.logs.types import Edit, Orders
from navalsim.rulebook.errands import ERRANDS, PlacesWord
from navalsim.rulebook.orders import ShipWord, Word
from navalsim.scenario.paths import parse_value
from navalsim.scenario.setup import Setup

Value = TypeVar("Value")
_TOKEN = re.compile(r'"([^"]*)"|(;)|([^\s=,;\[\]]+)')
_QUOTED_NOTE = re.compile(r'"[^"]*"\s*(;|$)')
_MARKS = re.compile(r'["=;:\[\]]')
_LONGEST_NAME = 12  # words
_FLAGS = {"yes": True, "on": True, "no": False, "off": False}
_IN_PLACE_OF_A_NAME = (*_FLAGS, "at", "hold", "any", "none", "true", "false")
_AFTER_A_NAME = ("at", "hull", "takes", "repels")


def sentences_of(line: str) -> list["Words"]:
    """A line's commands, which semicolons part. A `note` has the rest of the line, unless its words are in quotes."""
    found: list[list[str]] = [[]]
    for token in _TOKEN.finditer(line):
        quoted, semicolon, bare = token.groups("")
        if semicolon:
            found.append([])
        elif bare.lower() == "note" and not found[-1] and not _QUOTED_NOTE.match(rest := line[token.end() :].strip()):
            found[-1] += [bare, rest]
            break
        else:
            found[-1].append(quoted or bare)
    return [Words(tokens) for tokens in found if tokens]


def _speller(choices: list[str]) -> Callable[[str], str | None]:
    bare = {_MARKS.sub(" ", choice): choice for choice in choices}
    return lambda text: names.find(text, choices) or bare.get(names.find(_MARKS.sub(" ", text), bare) or "")


class Words:
    """What is left of a command. Each method takes something from its front, or raises InputError."""

    def __init__(self, tokens: Iterable[str], letters: Mapping[str, str] | None = None) -> None:
        self.left = list(tokens)
        self.letters = letters or {}  # of the ships that also answer to them, or to the start of their names

    @classmethod
    def of(cls, text: str) -> "Words":
        return cls(token for sentence in sentences_of(text) for token in sentence.left)

    def __bool__(self) -> bool:
        return bool(self.left)

    def longest(self, read: Callable[[str], Value | None]) -> Value | None:
        """What `read` makes of the longest run of words that it can make anything of."""
        for count in range(min(len(self.left), _LONGEST_NAME), 0, -1):
            if (value := read(" ".join(self.left[:count]))) is not None:
                del self.left[:count]
                return value
        return None

    def maybe(self, known: Iterable[str]) -> str | None:
        """The known name that comes next, if any. Marks that part words, such as brackets, need not be typed."""
        return self.longest(_speller(list(known)))

    def maybe_ship(self, known: Iterable[str], reserved: Iterable[str] = ()) -> str | None:
        """As `maybe`, but a ship may be named in short, unless that would end with one of the `reserved` words."""
        choices, taken = list(known), list(reserved)
        in_full, ships = _speller(choices), {name: self.letters[name] for name in choices if name in self.letters}

        def read(text: str) -> str | None:
            if (name := in_full(text)) or Words(self.left[len(text.split()) - 1 :]).maybe(taken):
                return name
            for letter in (text, text.upper()):
                if len(marked := [name for name in ships if ships[name] == letter]) == 1:
                    return marked[0]
            if not (start := names.plain(_MARKS.sub(" ", text))):
                return None
            begun = [name for name in ships if names.plain(_MARKS.sub(" ", name)).startswith(start)]
            if len(begun) > 1:
                some = ", ".join(f"{name} ({ships[name]})" for name in begun[: names.SOME])
                more = " and more" * (len(begun) > names.SOME)
                raise InputError(f'"{text}" could be {some}{more}; type more of her name, or her letter')
            return next(iter(begun), None)

        return self.longest(read)

    def one_of(self, what: str, known: Iterable[str]) -> str:
        choices = list(known)
        if found := self.maybe_ship(choices, _AFTER_A_NAME):
            return found
        if not self.left:
            raise InputError(f"say which {what}: {', '.join(choices[:40])}")
        raise InputError(names.unknown(what, self.left[0], choices))

    def value(self, what: str) -> Any:
        if not self.left:
            raise InputError(f"{what} needs a value")
        return parse_value(self.left.pop(0))

    def whole(self, what: str, least: int, most: int, default: int | None = None) -> int:
        if default is not None and not self.left:
            return default
        try:
            return Whole(least, most).parse(self.value(what))
        except ValueError as error:
            raise InputError(f"{what}: {error}") from None

    def end(self) -> None:
        if self.left:
            raise InputError(f'"{" ".join(self.left)[:80]}" is more than that command takes')


def orders_in(words: Words, setup: Setup, also: Sequence[str] = ()) -> Orders:
    """Orders as a file writes them. `also` names what else might have been meant by a word that is no order."""
    vocabulary, orders = {word.name: word for word in setup.book.orders} | ERRANDS, {}
    while words:
        if (name := words.maybe(vocabulary)) is None:
            raise InputError(names.unknown("order", words.left[0], [*vocabulary, *also]))
        orders[name] = _value_for(vocabulary[name], words, setup, vocabulary)
    return orders


def _value_for(word: Word, words: Words, setup: Setup, vocabulary: Iterable[str]) -> Any:
    if isinstance(word, ShipWord) and (
        ship := words.maybe_ship(setup.known["ships"], [*vocabulary, *_IN_PLACE_OF_A_NAME])
    ):
        return ship
    if isinstance(word, PlacesWord):
        return _places_for(word, words)
    causes = []

    def read(text: str) -> int | None:
        for value in (text, _FLAGS.get(text.lower(), parse_value(text.lower()))):
            try:
                return word.encode(value, setup.known)
            except ValueError as error:
                causes.append(error)
        return None

    if (number := words.longest(read)) is not None:
        return word.decode(number, setup.known)
    bare = not words or Words(words.left).maybe(vocabulary)
    if bare and (type(word) is Word or isinstance(word, ShipWord)):
        return True
    raise InputError(f"{word.name} needs a value. {word.help}" if bare else f"{word.name}: {causes[-1]}")


def _places_for(word: PlacesWord, words: Words) -> Any:
    """`30 4`, or for a route `30 4, 40 10`: commas and brackets are not needed. `no` is none."""
    if words.maybe(["no", "none", "off", "false"]):
        return False
    numbers = []
    while words and re.fullmatch(r"[-+]?\d[\d.]*", bare := words.left[0].strip("()")):
        numbers.append(parse_value(bare))
        words.left.pop(0)
    if not numbers or len(numbers) % 2 or (len(numbers) > 2 and not word.many):
        example = "for each hex, such as `route 30 4, 40 10`" if word.many else "such as `goto 30 4`"
        raise InputError(f"{word.name} needs a column and a row, {example}")
    places = [numbers[first : first + 2] for first in range(0, len(numbers), 2)]
    return places if word.many else places[0]


def edit_in(words: Words, setup: Setup, editable: dict[str, tuple[str, ...]], ship: str | None = None) -> Edit:
    """`Heron hull 20 at 4 2`, `Mira hits 1` or `wind from NE force 6`. With no name, it is meant for `ship`."""
    people, ships = setup.known["people"], setup.known["ships"]
    subjects = [*ships, *people, "wind"]
    subject = (
        words.maybe_ship(subjects, editable)
        or (Words(words.left).maybe(editable) and ship)
        or words.one_of("name", subjects)
    )
    keys: Iterable[str]
    edit: Edit
    if subject in ships:
        edit, keys = {"ship": subject}, editable
    else:
        edit, keys = ({"person": subject}, ("hits", "fate")) if subject in people else ({}, ("from", "force"))
    while True:
        key = words.one_of("thing to change", keys)
        if key == "at":
            edit[key] = [words.value("at"), words.value("at")]
        else:
            edit[key] = words.maybe(editable.get(key, ())) or words.value(key)
        if not words:
            return edit


def faces_in(words: Words) -> list[int]:
    return [words.whole("the die", 1, 1_000_000) for _ in range(max(1, len(words.left)))]
