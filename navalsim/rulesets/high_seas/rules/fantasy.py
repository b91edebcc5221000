"""Casters, monsters and raiders: the phases that a scenario with any of them needs."""

from attrs import frozen

from navalsim.engine.gauge import Gauge
from navalsim.engine.phase import Phase
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.fit_out.template import vessels_of
from navalsim.mechanics.plan import only
from navalsim.scenario.setup import Setup

from ..book.magic import uses_of
from ..book.vessel import HighSeasVessel
from ..captain.hunting import fend_off, hunt, look_below
from ..captain.wizardry import choose_spells, measure_spells, weigh_spells
from .creatures import break_surface, swim
from .fit_out import spells_in
from .monsters import hold_fast, monsters_crush, monsters_ram
from .raiders import raid, swivel_ballistas
from .sea_anchors import clear_snares
from .spells import Casters, cast_spells, choose_targets
from .spells_felt import feel_spells, follow_named_casters, lose_casters, strike_helmsmen
from .walls import burst_walls


@frozen
class Fantasy:
    """Its phases, by where they come in a round. Each is empty in a scenario that has no use for it."""

    casters: bool
    walls: bool
    attacks: frozenset[str]
    named: bool  # some caster is a named person

    @classmethod
    def of(cls, setup: Setup) -> "Fantasy":
        vessels = vessels_of(setup, HighSeasVessel)
        lists = [caster.spells for vessel in vessels for caster in vessel.casters]
        walls = (spell for spell in spells_in(setup) if spell.effect == "wall")
        attacks = frozenset(vessel.attack for vessel in vessels if vessel.attack)
        named = any(any(vessel.named_people()) for vessel in vessels)
        return cls(bool(lists), any(uses_of(wall.name, *lists) for wall in walls), attacks, named)

    @property
    def raiders(self) -> bool:
        return bool(self.attacks - {"ram", "crush"})

    def lookout(self) -> tuple[Phase, ...]:
        return *only(self.casters, weigh_spells), *only(self.attacks, look_below)

    def habits(self) -> tuple[Phase, ...]:
        return *only(self.casters, choose_spells), *only(self.attacks, hunt, fend_off)

    def helm(self) -> tuple[Phase, ...]:
        return *only(self.raiders, clear_snares), *only(self.attacks, swim)

    def contact(self) -> tuple[Phase, ...]:
        """Before ships' rams, which would take a creature's attack for one of their own."""
        return (
            *only(self.walls, burst_walls),
            *only("ram" in self.attacks, monsters_ram),
            *only("crush" in self.attacks, monsters_crush),
            *only(self.raiders, raid),
        )

    def before_shooting(self) -> tuple[Phase, ...]:
        return *only(self.attacks, break_surface), *only(self.raiders, swivel_ballistas)

    def casting(self) -> tuple[Phase, ...]:
        casting = only(self.casters, choose_targets, cast_spells, strike_helmsmen)
        return *only(self.named, follow_named_casters), *casting

    def upkeep(self) -> tuple[Phase, ...]:
        casting = only(self.casters, feel_spells, lose_casters, measure_spells)
        return *casting, *only("crush" in self.attacks, hold_fast)

    def gauges(self) -> tuple[Gauge, ...]:
        return (
            *((Gauge("spell_uses", Casters, "left", most=24_000, editable=False),) if self.casters else ()),
            *((Gauge("submerged", Crew, "submerged", words=("no", "yes")),) if self.attacks else ()),
        )
