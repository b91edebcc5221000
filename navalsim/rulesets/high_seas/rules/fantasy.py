"""Casters, monsters and raiders: filling their records, and the phases that a scenario with any of them needs."""

from typing import cast

import numpy as np
from attrs import frozen

from navalsim.engine.batch import Kind, State
from navalsim.engine.gauge import Gauge
from navalsim.engine.phase import Phase
from navalsim.engine.records import Ints
from navalsim.inputs import names
from navalsim.inputs.values import throw_of
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.plan import only
from navalsim.scenario.setup import Setup, ShipSetup

from ..book import HighSeasDamage, HighSeasSections
from ..book.magic import EFFECTS, SpellEntry, spells_of, uses_of
from ..book.vessel import SIZES, HighSeasVessel
from ..captain.hunting import Appetite, fend_off, hunt, look_below
from ..captain.wizardry import choose_spells, measure_spells, weigh_spells
from .creatures import Attack, Creature, break_surface, swim
from .monsters import hold_fast, monsters_crush, monsters_ram
from .raiders import raid, swivel_ballistas
from .rigging import Rig
from .sailing import Sails
from .sea_anchors import clear_snares
from .spells import Casters, Charms, Spell, cast_spells, choose_targets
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
        vessels = [cast(HighSeasVessel, ship.vessel) for ship in setup.ships]
        lists = [caster.spells for vessel in vessels for caster in vessel.casters]
        walls = (spell for spell in _spells(setup) if spell.effect == "wall")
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


def _spells(setup: Setup) -> list[SpellEntry]:
    return spells_of(cast(HighSeasSections, setup.sections).spells, setup.book.tables)


def spell_book(setup: Setup) -> dict[Kind, Ints]:
    entries = _spells(setup)
    book = np.zeros(len(entries), Spell.dtype)
    for spell, entry in zip(book, entries, strict=True):
        spell.effect, spell.range = EFFECTS.index(entry.effect), entry.range or setup.table("spells", "range")
        spell.damage, spell.damage_per_level = throw_of(entry.damage), round(100 * entry.damage_per_level)
        spell.hurts, spell.burns, spell.save = entry.fire != "only", entry.fire != "no", entry.save
        spell.fells_per_level, spell.gallons_per_level = round(100 * entry.fells_per_level), entry.gallons_per_level
    return {Spell: book}


def fit_casters(template: State, index: int, setup: Setup, given: ShipSetup, vessel: HighSeasVessel) -> None:
    """Uses already spent come off the highest casters first, as they would have in play."""
    template.each(Charms)[index].helm_exposed = not vessel.swims and (vessel.galley or vessel.size in SIZES[:2])
    casters, known = template.each(Casters)[index], list(setup.known["cast"])
    spent = {spell: uses_of(spell, cast(HighSeasDamage, given.damage).spells) for spell in known}
    casters.aboard, place = bool(vessel.casters), 0
    for number, caster in enumerate(sorted(vessel.casters, key=lambda caster: -caster.level)):
        casters.levels[number] = caster.level
        if caster.name:
            casters.person[number] = 1 + [person.name for person in given.people].index(caster.name)
            casters.named[number] = 1 + list(setup.known["people"]).index(caster.name)
        for name, uses in caster.spells.items():
            spell = names.find(name, known) or name
            left, spent[spell] = max(0, uses - spent[spell]), max(0, spent[spell] - uses)
            casters.spell[place], casters.caster[place], casters.uses[place] = known.index(spell), number, left
            casters.uses_full[place], casters.left, place = uses, casters.left + left, place + 1


def fit_creature(template: State, index: int, setup: Setup, given: ShipSetup, vessel: HighSeasVessel) -> None:
    creature = template.each(Creature)[index]
    creature.attack, creature.speed = Attack[str(vessel.attack).upper().replace("-", "_")], 100 * vessel.speed_in // 3
    creature.blow[:], creature.capsize_percent = throw_of(vessel.blow), vessel.capsize_percent
    creature.arms, creature.arms_needed, creature.squeeze_rounds = (
        vessel.arms,
        vessel.arms_needed,
        vessel.squeeze_rounds,
    )
    template.each(Sails)[index].die = 0
    # What would have hit aloft flies over it.
    template.each(Rig)[index].lowered = template.each(Crew)[index].submerged = True
    flee_at = given.entry.doctrine.flee_at
    template.each(Appetite)[index].flee_at = setup.table("monsters", "flee_at") if flee_at is None else flee_at
