"""The powder rulebook: what its scenarios may say."""

from collections.abc import Iterator
from typing import Annotated

from attrs import frozen

from navalsim.errors import Mistake
from navalsim.inputs.values import Count, Whole, throw_of
from navalsim.rulebook import orders
from navalsim.rulebook.rulebook import Damage, HoleCount, Rulebook, Sheared
from navalsim.rulebook.tables import Tables

from .vessel import FORCES, PowderVessel

STRONGEST_WIND = 50  # hexes a round


@frozen(kw_only=True)
class PowderDamage(Damage):
    casualties: Count = 0
    powder: Annotated[int, Whole(0, 30_000)] = 0  # barrels already burnt
    holes: HoleCount = 0
    sheared: Sheared = "no"


def _table_faults(tables: Tables) -> Iterator[Mistake]:
    wind = throw_of(str(tables["sailing"]["wind"].value))
    if (wind.dice * wind.sides + wind.bonus) * wind.times > STRONGEST_WIND:
        yield Mistake("tables.sailing.wind", f"the wind can be at most {STRONGEST_WIND} hexes a round")


BOOK = Rulebook(
    title="Powder",
    credit='Andomedanaea, "My Ship borne Combat rules"',
    vessel=PowderVessel,
    damage=PowderDamage,
    orders=(
        *orders.BASIC,
        orders.ChoiceWord("aim", "What her cannon are laid on.", standing=True, choices=("ship", "person")),
        orders.Word("top_out", "Double the crew at the sails, to gain a class.", standing=True),
        orders.ANCHOR,
        orders.ROW,
        orders.BACK,
        orders.SHIP_OARS,
        *orders.CLOSE_ACTION,
    ),
    hex_yards=500 / 3,
    shared_hexes=True,
    forces=FORCES,
    usual_force=None,
    usual_range=16,
    force_unit="Hexes a round",
    graded_crews=True,
    lacks={"no cannon": "she has no cannon"},
    common_tables=("battle", "close_action", "rams", "seamanship"),
    table_faults=_table_faults,
)
