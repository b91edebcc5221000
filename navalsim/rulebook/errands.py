"""Errands: orders that say where a ship is to go, and leave the helm to her navigator.

No rule reads them. They are turned into the words of `orders` each round, and those are what a log is verified by.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import frozen

from navalsim.inputs import names
from navalsim.inputs.values import Place, shown
from navalsim.rulebook.orders import ANYONE, Known, ShipWord, Word

MOST_WAYPOINTS = 100


@frozen
class PlacesWord(Word):
    """A hex, or with `many` a list of them; false for none. Its number is only how many there are."""

    many: bool = False

    def places(self, value: Any) -> list[list[int]]:
        if value is False:
            return []
        if self.many and not (isinstance(value, list | tuple) and all(isinstance(at, list | tuple) for at in value)):
            raise ValueError(f"expected a list of hexes, such as [[10, 0], [20, 5]], not {shown(value)}")
        if self.many and not 1 <= len(value) <= MOST_WAYPOINTS:
            raise ValueError(f"expected from 1 to {MOST_WAYPOINTS} hexes, not {len(value)}")
        return [list(Place().parse(at)) for at in (value if self.many else [value])]

    def encode(self, value: Any, known: Known) -> int:
        return len(self.places(value))

    def schema(self) -> dict[str, Any]:
        several = {"type": "array", "items": Place().schema(), "minItems": 1, "maxItems": MOST_WAYPOINTS}
        return {"anyOf": [several if self.many else Place().schema(), {"const": False}]}


GOTO = PlacesWord("goto", "Make for this hex, a column and a row. It stands until she is there.")
ROUTE = PlacesWord("route", "Make for each of these hexes in turn. It stands until she is at the last.", many=True)
CHASE = ShipWord("chase", "Run this enemy down and fight her. It stands until she is out of action.", hostile=True)
FOLLOW = ShipWord("follow", "Keep astern of this ship; of an enemy, out of range. It stands while she is in action.")
ERRANDS: dict[str, Word] = {word.name: word for word in (GOTO, ROUTE, CHASE, FOLLOW)}
# Standing orders that would hold her back, and that an errand therefore ends.
_HINDRANCES = {"anchor": True, "speed": 0, "row": "rest", "back": True, "ship_oars": True}


def in_plain_form(words: Sequence[Word], orders: Mapping[str, Any], known: Known) -> dict[str, Any]:
    """Orders with an errand among them or not, spelt as a log would. Raises ValueError, naming the word at fault."""
    vocabulary, plain = {word.name: word for word in words} | ERRANDS, {}
    for name, value in orders.items():
        if name not in vocabulary:
            raise ValueError(names.unknown("order", name, vocabulary))
        try:
            plain[name] = _plain_value(vocabulary[name], value, known)
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None
    if conflict := conflict_in(plain):
        raise ValueError(conflict)
    return plain


def conflict_in(orders: Mapping[str, Any]) -> str | None:
    courses = [name for name in (*ERRANDS, "steer") if _sets_course(orders, name)]
    return f"{courses[0]} and {courses[1]} both say where she is to go; give one of them" if courses[1:] else None


def _sets_course(orders: Mapping[str, Any], name: str) -> bool:
    return orders.get(name, False) is not False


def _plain_value(word: Word, value: Any, known: Known) -> Any:
    number = word.encode(value, known)
    if isinstance(word, PlacesWord):
        return bool(number) and (word.places(value) if word.many else word.places(value)[0])
    if word is FOLLOW and number == ANYONE:
        raise ValueError("say which ship")
    return False if value is False else word.decode(number, known)


def errand_in(orders: Mapping[str, Any]) -> str | None:
    """The word of the errand that these orders give, if any."""
    return next((name for name in ERRANDS if _sets_course(orders, name)), None)


def without_errand(orders: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in orders.items() if name not in ERRANDS}


def amended(standing: Mapping[str, Any], given: Mapping[str, Any]) -> dict[str, Any]:
    """Her orders once new ones are added, both in plain form. A new course or an anchor ends an errand."""
    if errand_in(given):
        kept = {name: value for name, value in without_errand(standing).items() if _HINDRANCES.get(name) != value}
        return {name: value for name, value in kept.items() if name != "steer"} | dict(given)
    ends = _sets_course(given, "steer") or given.get("anchor") or given.keys() & ERRANDS.keys()
    return (without_errand(standing) if ends else dict(standing)) | dict(given)
