"""The order vocabulary: one set of words for files, logs, the prompt and Python.

Each word is the name of a field in one of the engine's order records, and knows how to turn what a user writes into
that field's number and back. A standing order holds until it is changed; any other is for one round.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import frozen

from navalsim import grid
from navalsim.inputs import names
from navalsim.inputs.values import Choice, Direction, Number, OrWord, Whole, shown

NO_HEADING = -1
NOBODY = -1
ANYONE = -2
FULL_SPEED = 10_000
# The names that orders may mention: "ships", and a list for each NameWord.
Known = Mapping[str, Sequence[str]]


@frozen
class Word:
    """An order that is given or not."""

    name: str
    help: str
    standing: bool = False
    blank: int = 0  # its number when nothing is said
    deed: str = ""  # what follows "she cannot", if its name is no verb
    qualifies: str = ""  # the order that it only adds to; the two are refused as one
    hostile: bool = False  # a ship that it names must be an enemy
    idle: int | None = None  # a number that asks nothing of her, so that any ship can obey it
    lasting: int | None = None  # a number that is pointless for a single round
    most_force: tuple[str, str] | None = None  # the table and entry of the strongest wind that it can be done in

    def encode(self, value: Any, known: Known) -> int:
        if not isinstance(value, bool):
            raise ValueError(f"expected true or false, not {shown(value)}")
        return int(value)

    def decode(self, number: int, known: Known) -> Any:
        return bool(number)

    def from_array(self, value: Any, known: Known) -> int:
        """`encode` for a bot, whose arrays cannot leave an order out: -1 or NaN says nothing."""
        return self.blank if value == -1 or value != value else self.encode(value, known)

    def to_array(self, numbers: Any) -> Any:
        """An array of its numbers, as a bot would give them."""
        return numbers.astype(bool if type(self) is Word else int)

    def schema(self) -> dict[str, Any]:
        return {"type": "boolean"}


@frozen
class HeadingWord(Word):
    blank: int = NO_HEADING

    def encode(self, value: Any, known: Known) -> int:
        return NO_HEADING if value is False else Direction().parse(value) // 30

    def decode(self, number: int, known: Known) -> Any:
        return grid.COMPASS[number]

    def to_array(self, numbers: Any) -> Any:
        return (30 * numbers.astype(int)).clip(NO_HEADING)

    def schema(self) -> dict[str, Any]:
        return {"anyOf": [Direction().schema(), {"const": False}]}


@frozen
class SpeedWord(Word):
    """Hexes a round, held in hundredths."""

    blank: int = FULL_SPEED

    def encode(self, value: Any, known: Known) -> int:
        hexes = OrWord(Number(0, 100), "full").parse(value)
        return FULL_SPEED if hexes == "full" else round(hexes * 100)

    def decode(self, number: int, known: Known) -> Any:
        return "full" if number == FULL_SPEED else number / 100 if number % 100 else number // 100

    def to_array(self, numbers: Any) -> Any:
        return (numbers != FULL_SPEED) * (numbers / 100) - (numbers == FULL_SPEED)

    def schema(self) -> dict[str, Any]:
        return OrWord(Number(0, 100), "full").schema()


@frozen
class CountWord(Word):
    most: int = 100

    def encode(self, value: Any, known: Known) -> int:
        return Whole(0, self.most).parse(value)

    def decode(self, number: int, known: Known) -> Any:
        return number

    def schema(self) -> dict[str, Any]:
        return Whole(0, self.most).schema()


@frozen
class ChoiceWord(Word):
    """One of a list, held as its place in the list, which may be written instead."""

    blank: int = -1
    choices: tuple[str, ...] = ()

    def encode(self, value: Any, known: Known) -> int:
        if type(value) is int:
            return Whole(0, len(self.choices) - 1).parse(value)
        return self.choices.index(Choice(f"{self.name} order", self.choices).parse(value))

    def decode(self, number: int, known: Known) -> Any:
        return self.choices[number]

    def schema(self) -> dict[str, Any]:
        return {"enum": [*self.choices, *range(len(self.choices))]}


@frozen
class NameWord(Word):
    """One of the names that the scenario defines under this word."""

    blank: int = -1

    def encode(self, value: Any, known: Known) -> int:
        choices = tuple(known.get(self.name, ()))
        return choices.index(Choice(f"name to {self.name}", choices).parse(value))

    def decode(self, number: int, known: Known) -> Any:
        return known[self.name][number]

    def from_array(self, value: Any, known: Known) -> int:
        """A bot may give its place among the names instead."""
        if type(value) is int:
            return Whole(-1, len(known.get(self.name, ())) - 1).parse(value)
        return super().from_array(value, known)

    def schema(self) -> dict[str, Any]:
        return {"type": "string"}


@frozen
class ShipWord(Word):
    """A ship's name; true for whichever enemy offers; false for none."""

    blank: int = NOBODY

    def encode(self, value: Any, known: Known) -> int:
        if isinstance(value, bool):
            return ANYONE if value else NOBODY
        if not isinstance(value, str):
            raise ValueError(f"expected a ship's name, true or false, not {shown(value)}")
        if ship := names.find(value, known["ships"]):
            return known["ships"].index(ship)
        if word := names.find(value, ("any", "at will", "hold", "none")):
            return ANYONE if word in ("any", "at will") else NOBODY
        raise ValueError(names.unknown("ship", value, known["ships"]))

    def from_array(self, value: Any, known: Known) -> int:
        """A bot names a ship by her index. -1 is none, and -2 any."""
        if isinstance(value, bool | str):
            return self.encode(value, known)
        return Whole(ANYONE, len(known["ships"]) - 1).parse(value)

    def decode(self, number: int, known: Known) -> Any:
        return known["ships"][number] if number >= 0 else number == ANYONE

    def schema(self) -> dict[str, Any]:
        return {"type": ["string", "boolean"]}


SHOOTING = ("fire", "within")
BY_CAPTAIN = Word("by_captain", "A captain's mark on his own orders: only `flee` says whether she is running.")
BASIC = (
    HeadingWord("steer", "Come to this heading."),
    SpeedWord("speed", 'Hexes a round, or "full". 0 stops her.', standing=True, lasting=0),
    ShipWord(
        "fire",
        'Fire only at this ship; "at will"; or "hold".',
        standing=True,
        blank=ANYONE,
        hostile=True,
        idle=NOBODY,
        lasting=NOBODY,
    ),
    CountWord(
        "within",
        "Hold fire beyond this many hexes. 0 is any range.",
        standing=True,
        deed="wait for the range",
        qualifies="fire",
    ),
    Word("strike", "Strike her colours."),
    Word("flee", "Run from the action. A captain who takes over keeps running.", standing=True),
    BY_CAPTAIN,
    Word(
        "feign",
        "In disguise, pretend to strike. To stop is to drop the disguise.",
        standing=True,
        deed="feign surrender",
    ),
    Word("kedge", "Warp her off the ground.", standing=True),
    ShipWord(
        "man", "Put a prize crew aboard this ship that has struck, or retake her.", standing=True, deed="man the prize"
    ),
    ShipWord("tow", "Take this consort in tow.", standing=True),
    HeadingWord(
        "boats",
        "Have her boats tow her on this heading.",
        standing=True,
        deed="be towed by her boats",
        most_force=("towing", "boats_force"),
    ),
)
ANCHOR = Word("anchor", "Heave to and anchor; false weighs it again.", standing=True, lasting=1)
ROW = ChoiceWord("row", "The stroke.", standing=True, idle=0, choices=("rest", "normal", "battle", "sprint"))
BACK = Word("back", "Back water.", standing=True, deed="back water", qualifies="row")
MAST = ChoiceWord("mast", "Lower or raise a galley's mast.", choices=("lower", "raise"))
OARS = (ROW, BACK, MAST)
SHIP_OARS = Word("ship_oars", "Pull the oars in, and keep them in.", standing=True, deed="ship her oars")
CLOSE_ACTION = (
    ShipWord("ram", "Ram this ship if she comes under the bow.", standing=True, hostile=True),
    ShipWord("shear", "Shear this ship's oars in passing.", standing=True, hostile=True),
    ShipWord("grapple", "Throw grapples at this ship when alongside.", standing=True, hostile=True),
    Word("cut", "Cut free of every grapple.", standing=True),
    ShipWord("board", "Board this ship once grappled.", standing=True, hostile=True),
)


def encode(words: Sequence[Word], orders: Mapping[str, Any], known: Known) -> dict[str, int]:
    """Written orders as numbers. Raises ValueError, naming the word at fault."""
    by_name, numbers = {word.name: word for word in words}, {}
    for name, value in orders.items():
        if name not in by_name:
            raise ValueError(names.unknown("order", name, by_name))
        try:
            numbers[name] = by_name[name].encode(value, known)
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None
    return numbers


def own_words(orders: Mapping[str, Any]) -> dict[str, Any]:
    """A ship's orders as a player would give them: without a captain's mark."""
    return {word: value for word, value in orders.items() if word != BY_CAPTAIN.name}
