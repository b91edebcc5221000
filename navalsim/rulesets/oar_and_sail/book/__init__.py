"""The oar-and-sail rulebook: what its scenarios may say."""

from collections.abc import Iterator
from typing import Annotated, Any, cast

from attrs import frozen

from navalsim.inputs import names
from navalsim.inputs.values import Choice, Count, Whole
from navalsim.rulebook import orders
from navalsim.rulebook.rulebook import Damage, HoleCount, Rulebook, Sections, Sheared
from navalsim.rulebook.tables import Tables
from navalsim.rulebook.vessel import Vessel

from .vessel import STROKES, OarAndSailVessel


@frozen(kw_only=True)
class OarAndSailDamage(Damage):
    casualties: Count = 0  # shared among her ranks
    fatigue: Count = 0  # spent
    water: Annotated[int, Whole(0, 2)] = 0  # times that she has shipped it
    holes: HoleCount = 0
    sheared: Sheared = "no"
    rigging: Count = 0
    doors: Count = 0


@frozen(kw_only=True)
class OarAndSailSections(Sections):
    sea: Annotated[str, Choice("sea", ("coastal", "open", "river", "table"))] = "coastal"

    def faults(self, vessel: Vessel) -> Iterator[str]:
        if self.sea == "open" and cast(OarAndSailVessel, vessel).galley:
            yield "a galley may not put out on the open sea"

    def playing_area(self, tables: Tables) -> int:
        return cast(int, tables["waters"]["table_in"].value) // 3 if self.sea == "table" else 0


@frozen
class StrokeWord(orders.ChoiceWord):
    """It takes the other rulesets' names for the strokes too."""

    def encode(self, value: Any, known: orders.Known) -> int:
        theirs = names.find(value, orders.ROW.choices) if isinstance(value, str) else None
        return orders.ROW.choices.index(theirs) if theirs else super().encode(value, known)


BOOK = Rulebook(
    title="Oar and Sail",
    credit='"Combat on Water", a rewrite of the 1974 naval rules',
    vessel=OarAndSailVessel,
    damage=OarAndSailDamage,
    sections=OarAndSailSections,
    orders=(
        *orders.BASIC,
        orders.ANCHOR,
        StrokeWord("row", "The stroke.", standing=True, idle=0, choices=("rest", *STROKES)),
        orders.BACK,
        orders.MAST,
        orders.SHIP_OARS,
        *orders.CLOSE_ACTION,
        orders.ChoiceWord(
            "wreck",
            "Set boarders to work on the enemy.",
            standing=True,
            blank=0,
            choices=("nothing", "doors", "rigging", "cable"),
        ),
        orders.CountWord("party", "The boarders told off to wreck.", standing=True, blank=10, most=1_000),
    ),
    usual_force=None,
    common_tables=("battle", "close_action", "breeze"),
)
