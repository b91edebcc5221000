"""The High Seas rulebook: what its scenarios may say."""

from collections.abc import Iterable, Iterator
from typing import Annotated, cast

from attrs import Factory, frozen

from navalsim.errors import Mistake
from navalsim.inputs import names
from navalsim.inputs.values import Choice, Count, Whole
from navalsim.rulebook import orders
from navalsim.rulebook.rulebook import Damage, Options, Rulebook, Sections, Sheared
from navalsim.rulebook.tables import Tables
from navalsim.rulebook.vessel import Vessel

from . import words
from .magic import SpellEntry, Uses, spell_names, uses_of
from .vessel import HighSeasVessel


@frozen(kw_only=True)
class RanksLost:
    officers: Count = 0
    petty: Count = 0
    idlers: Count = 0
    sailors: Count = 0
    rowers: Count = 0
    marines: Count = 0


@frozen(kw_only=True)
class HighSeasDamage(Damage):
    masts: Count = 0  # points of damage to the masts that still stand
    masts_lost: Count = 0
    rigging: Count = 0
    casualties: Count = 0  # drawn by lot
    lost: RanksLost = Factory(RanksLost)  # casualties of known ranks
    below: Count | None = None  # of the hull points lost, those below the waterline; by default as from weapons
    fothered: Count = 0
    patched: Count = 0
    masts_mended: Count = 0  # points made good from her spare spars, which are used up by as much
    rigging_mended: Count = 0
    fire: Count = 0
    rudder: bool = False
    sheared: Sheared = "no"
    storms: Annotated[int, Whole(0, 3)] = 0  # steps of storm damage that are behind her
    fire_pots: Count = 0  # used
    spells: Uses = Factory(dict)  # likewise

    def faults(self, vessel: Vessel) -> Iterator[str]:
        ship = cast(HighSeasVessel, vessel)
        below = self.fothered if self.below is None else self.below
        if self.fothered > below:
            yield f"only holes below the waterline can be fothered, and below is {below}"
        if below + self.patched > self.hull:
            yield f"{below} below the waterline and {self.patched} patched are more than the {self.hull} of hull lost"
        if ship.swims and (self.fire or self.rudder):
            yield "a swimmer cannot burn, and has no rudder"
        for spell in self.spells:
            if uses_of(spell, self.spells) > (had := uses_of(spell, *(caster.spells for caster in ship.casters))):
                yield f'her casters have only {had} uses of "{spell}" to spend'


@frozen(kw_only=True)
class HighSeasSections(Sections):
    spells: list[SpellEntry] = Factory(list)

    def __attrs_post_init__(self) -> None:
        given = [names.plain(spell.name) for spell in self.spells]
        if len(given) > 100 or len(set(given)) < len(given):
            raise ValueError("spells: there may be 100 at most, each with a name of its own")

    def vocabulary(self) -> dict[str, list[str]]:
        return {"cast": spell_names(self.spells)}

    def faults(self, vessel: Vessel) -> Iterator[str]:
        known = spell_names(self.spells)
        for caster in cast(HighSeasVessel, vessel).casters:
            yield from (names.unknown("spell", name, known) for name in caster.spells if not names.find(name, known))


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
    title="High Seas",
    credit='Margaret Foy, "High Seas", Dragon 116',
    vessel=HighSeasVessel,
    damage=HighSeasDamage,
    options=HighSeasOptions,
    sections=HighSeasSections,
    orders=(
        *orders.BASIC,
        orders.ANCHOR,
        *orders.OARS,
        orders.SHIP_OARS,
        *orders.CLOSE_ACTION,
        *words.DAMAGE_CONTROL,
        *words.FANTASY,
    ),
    graded_crews=True,
    lacks={
        "no carpenters": "she has no carpenters",
        "no casters": "she has no casters",
        "no sea anchors": "she has no sea anchors, and no boats to serve as them",
        "not a creature": "that is an order for a monster or raiders",
    },
    common_tables=("battle", "close_action"),
    table_faults=_table_faults,
)
