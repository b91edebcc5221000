"""The shipwright rulebook: what its scenarios may say."""

from collections.abc import Iterator
from typing import Annotated

from attrs import frozen

from navalsim.errors import Mistake
from navalsim.inputs.values import Count, Percent, Whole
from navalsim.rulebook import orders
from navalsim.rulebook.rulebook import Damage, HoleCount, Rulebook, Sheared
from navalsim.rulebook.tables import Tables

from .vessel import ShipwrightVessel, figure


@frozen(kw_only=True)
class ShipwrightDamage(Damage):
    casualties: Count = 0  # shared among her ranks
    weapons: Count = 0  # the last in her outfit
    holes: HoleCount = 0
    fires: Percent = 0
    slowed: Annotated[int, Whole(0, 3)] = 0  # critical hits on her speed
    sheared: Sheared = "no"
    netting: Percent = 0  # its hit points
    emergency: Count = 0  # rounds used this hour


def _table_faults(tables: Tables) -> Iterator[Mistake]:
    if not any(figure(tables, "criticals", "effects")):
        yield Mistake("tables.criticals.effects", "at least one effect needs a face of the die")


BOOK = Rulebook(
    title="Shipwright",
    credit="a price list of hulls, weapons and improvements",
    vessel=ShipwrightVessel,
    damage=ShipwrightDamage,
    orders=(
        *orders.BASIC,
        orders.ANCHOR,
        orders.ROW,
        orders.BACK,
        orders.SHIP_OARS,
        *orders.CLOSE_ACTION,
        orders.Word("emergency", "Make her emergency move, under sail or oars.", standing=True),
        orders.Word(
            "stone_shot",
            "Load the catapults with stone shot, which hurts only people.",
            standing=True,
            deed="load stone shot",
        ),
    ),
    usual_force=None,
    lacks={"no catapults": "she has no catapults"},
    examples=(("outfit", ["netting"], "her weapons and improvements, in place of the usual ones"),),
    common_tables=("battle", "close_action", "rams", "breeze"),
    table_faults=_table_faults,
)
