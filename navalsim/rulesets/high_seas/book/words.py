"""The orders that only High Seas has."""

from typing import Any

from attrs import frozen

from navalsim.inputs.values import Whole, shown
from navalsim.rulebook.orders import ANYONE, ChoiceWord, CountWord, Known, NameWord, ShipWord, Word

ALL_HANDS = 10_000
AIMS = ("hull", "masts", "rigging", "helm")


@frozen
class HandsWord(Word):
    """The most hands to put to some work: true for as many as it can use."""

    standing: bool = True

    def encode(self, value: Any, known: Known) -> int:
        if isinstance(value, bool):
            return ALL_HANDS * value
        if not isinstance(value, int | float):
            raise ValueError(f"expected a number of hands, true or false, not {shown(value)}")
        return Whole(0, ALL_HANDS).parse(value)

    def decode(self, number: int, known: Known) -> Any:
        return number if 0 < number < ALL_HANDS else bool(number)

    def schema(self) -> dict[str, Any]:
        return {"anyOf": [{"type": "boolean"}, Whole(0, ALL_HANDS).schema()]}


DAMAGE_CONTROL = (
    HandsWord(
        "fight_fire",
        "Hands for pumps and buckets. Unless told otherwise, all that it takes.",
        blank=ALL_HANDS,
        deed="fight a fire",
        idle=0,
    ),
    HandsWord("fother", "Hands to fother holes below the waterline; true for all that it takes."),
    HandsWord("patch", "Carpenters to patch the hull; true for all."),
    HandsWord(
        "mend_masts", "Hands to fish the masts and step jury masts; true for all that it takes.", deed="mend her masts"
    ),
    HandsWord("mend_rigging", "Hands to reeve spare rigging; true for all that it takes.", deed="mend her rigging"),
    Word(
        "careen",
        "Heave her down to patch her bottom; false rights her.",
        standing=True,
        lasting=1,
        most_force=("careening", "most_force"),
    ),
    Word("beach", "Haul an ancient galley up the shore; false launches her.", standing=True, lasting=1),
    CountWord("sea_anchors", "Ride to this many sea anchors.", standing=True, deed="ride to sea anchors"),
)
FANTASY = (
    NameWord("cast", "Cast this spell."),
    ShipWord(
        "cast_at",
        "The spell's target; true for the nearest enemy. Gusts and water are otherwise for herself.",
        deed="aim a spell",
        qualifies="cast",
    ),
    ChoiceWord(
        "aim", "The part of the target that the spell strikes. By default, her hull.", choices=AIMS, qualifies="cast"
    ),
    ShipWord("attack", "For a monster or raiders: the ship to fall upon.", standing=True, blank=ANYONE, hostile=True),
)
