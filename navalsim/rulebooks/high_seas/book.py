"""The High Seas rulebook: what its scenarios may say."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from attrs import frozen

from navalsim.errors import Mistake
from navalsim.fields import Choice, Count
from navalsim.rulebooks import orders
from navalsim.rulebooks.high_seas.vessel import HighSeasVessel
from navalsim.rulebooks.rulebook import Damage, Options, Rulebook
from navalsim.rulebooks.tables import Tables


@frozen(kw_only=True)
class HighSeasDamage(Damage):
    masts: Count = 0  # points of damage to the masts that still stand
    masts_lost: Count = 0
    rigging: Count = 0
    casualties: Count = 0


@frozen(kw_only=True)
class HighSeasOptions(Options):
    fire: Annotated[str, Choice("way of firing", ("mass", "per-engine"))] = "mass"
    variation: bool = False  # defensive points vary by 1-10% from ship to ship


def _table_faults(tables: Tables) -> Iterable[Mistake]:
    def faults() -> Iterator[tuple[str, str]]:
        shares = tables["damage"]["location_percent"].value
        if isinstance(shares, list) and sum(shares) != 100:
            yield "damage.location_percent", f"the shares must add up to 100, not {sum(shares)}"
        for table in ("maintenance", "crew_ability"):
            for service in ("naval", "pirate", "privateer", "commercial"):
                rolls = tables[table][service].value
                if isinstance(rolls, list) and (rolls != sorted(rolls) or rolls[-1] != 100):
                    yield f"{table}.{service}", "the highest roll for each grade must rise to 100"

    return [Mistake(f"tables.{path}", cause) for path, cause in faults()]


BOOK = Rulebook(
    name="high-seas",
    title="High Seas",
    credit='Margaret Foy, "High Seas", Dragon 116',
    vessel=HighSeasVessel,
    damage=HighSeasDamage,
    options=HighSeasOptions,
    orders=(*orders.BASIC, orders.ANCHOR, *orders.OARS, orders.SHIP_OARS, *orders.CLOSE_ACTION),
    common_tables=("battle", "close_action"),
    table_faults=_table_faults,
)
