"""Filling the starting state from each ship's statistics."""

from typing import cast

import numpy as np

from navalsim.captains.view import View
from navalsim.engine.batch import Kind, State
from navalsim.engine.core import Ship
from navalsim.engine.records import Ints
from navalsim.inputs import names
from navalsim.inputs.values import throw_of
from navalsim.mechanics.combat.boarding import Deck
from navalsim.mechanics.combat.grappling import Grapples
from navalsim.mechanics.combat.ramming import Ram
from navalsim.mechanics.combat.shearing import Benches
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.damage.people import People
from navalsim.mechanics.damage.sinking import Leaks
from navalsim.mechanics.fit_out.crews import muster
from navalsim.mechanics.fit_out.sails import set_sky
from navalsim.mechanics.fit_out.template import new_template, vessels_of
from navalsim.mechanics.motion.berths import Berth
from navalsim.mechanics.motion.strokes import NORMAL, REST
from navalsim.mechanics.motion.way import Held, Way
from navalsim.mechanics.weather.wind import TACKING
from navalsim.rulebook.rulebook import GRADES, SHEARED_SIDES
from navalsim.scenario.setup import Setup, ShipSetup

from ..book import HighSeasDamage, HighSeasOptions, HighSeasSections
from ..book.magic import EFFECTS, SpellEntry, spells_of, uses_of
from ..book.vessel import MAINTENANCE, SERVICES, SIZES, HighSeasVessel
from ..captain.hunting import Appetite
from .batteries import Battery
from .boats import Boats
from .careening import Bilge
from .condition import ROLLED, Condition
from .creatures import Attack, Creature
from .fire import Blaze
from .oars import Oars
from .repairs import Work
from .rigging import Rig
from .sailing import AT_REST, SAILING, Sails
from .sea_anchors import Drag
from .spells import Casters, Charms, Spell
from .storms import Strain


def fit_out(setup: Setup) -> State:
    template = new_template(setup)
    set_sky(template, setup)
    magic = any(vessel.casters for vessel in vessels_of(setup, HighSeasVessel))
    for index, (given, vessel) in enumerate(zip(setup.ships, vessels_of(setup, HighSeasVessel), strict=True)):
        special = [_oars] * vessel.galley + [_creature] * vessel.swims + [_casters] * magic
        for fit in (_condition, _people, _sails, _artillery, _deck, _hazards, *special):
            fit(template, index, setup, given, vessel)
    return template


def _condition(template: State, index: int, setup: Setup, given: ShipSetup, vessel: HighSeasVessel) -> None:
    def grade(name: str) -> int:
        return ROLLED if name == "random" else MAINTENANCE.index(name)

    assert MAINTENANCE[: len(GRADES)] == GRADES
    condition, damage = template.each(Condition)[index], cast(HighSeasDamage, given.damage)
    condition.service, condition.varies = (
        SERVICES.index(vessel.in_service),
        cast(HighSeasOptions, setup.options).variation,
    )
    condition.maintenance, condition.crew = grade(vessel.maintenance), grade(given.entry.crew)
    condition.rowing_crew = grade(vessel.rowing_crew or given.entry.crew)
    condition.masts_lost, condition.rigging_lost, condition.casualties = (
        damage.masts_lost,
        damage.rigging,
        damage.casualties,
    )
    template.each(Rig)[index].mast_damage = damage.masts


def _people(template: State, index: int, setup: Setup, given: ShipSetup, vessel: HighSeasVessel) -> None:
    lost, ranks = cast(HighSeasDamage, given.damage).lost, vessel.ranks(setup.book.tables)
    left = {rank: max(0, count - getattr(lost, rank)) for rank, count in ranks.items()}
    muster(template, index, **(left if any(left.values()) else {"sailors": 1}))
    if People in template:
        template.each(People)[index].has_boats = True
    crew = template.each(Crew)[index]
    # Fewer people than the type carries leave her short-handed: they do not make her easier to sail.
    crew.watch = cast(HighSeasVessel, setup.book.vessel_of(given.type)).watch(setup.book.tables)
    crew.rowed = vessel.galley


def _sails(template: State, index: int, setup: Setup, given: ShipSetup, vessel: HighSeasVessel) -> None:
    sails, rig = template.each(Sails)[index], template.each(Rig)[index]
    sails.base_speed, sails.die = 100 * vessel.speed_in, vessel.sail_die
    sails.task = SAILING if given.entry.start == "under-way" else AT_REST
    template.each(Way)[index].held |= Held.ANCHORED if given.entry.start == "anchored" else 0
    rig.masts = rig.masts_full = vessel.masts
    rig.each_mast, rig.rigging_full = vessel.each_mast, vessel.rigging
    rig.lowered = vessel.galley and not vessel.mast_raised
    limits = zip(setup.table("wind", "least_force"), setup.table("wind", "most_force"), strict=True)
    usable = [point for point, (least, most) in enumerate(limits, TACKING) if least <= (setup.wind.force or 0) <= most]
    template.each(Berth)[index].closest = 0 if rig.lowered or vessel.swims else min(usable, default=0)
    template.each(View)[index].merchant = vessel.in_service == "commercial"


def _artillery(template: State, index: int, setup: Setup, given: ShipSetup, vessel: HighSeasVessel) -> None:
    battery, size = template.each(Battery)[index], SIZES.index(vessel.size)
    battery.artillery[:], battery.size = vessel.artillery, size
    usual_armour = setup.table("to_hit", "galley_armour" if vessel.galley else "ship_armour")
    battery.armour = usual_armour if vessel.armour is None else vessel.armour
    battery.bow_chasers = setup.table("engines", "bow_chasers")[size]
    battery.stern_chasers = setup.table("engines", "stern_chasers")[size]
    template.each(Ship)[index].reach = 1


def _deck(template: State, index: int, setup: Setup, given: ShipSetup, vessel: HighSeasVessel) -> None:
    deck, grapples = template.each(Deck)[index], template.each(Grapples)[index]
    deck.feet = vessel.deck_ft or vessel.length_ft * setup.table("boarding", "open_deck_percent") // 100
    deck.galley, deck.nets = vessel.galley, vessel.boarding_nets
    deck.decked, deck.high_sided = vessel.full_decks > 0, vessel.full_decks > 1
    grapples.has_corvus, grapples.has_harpax = vessel.corvus, vessel.harpax
    template.each(View)[index].grapnel = vessel.corvus or vessel.harpax


def _oars(template: State, index: int, setup: Setup, given: ShipSetup, vessel: HighSeasVessel) -> None:
    oars = template.each(Oars)[index]
    oars.speeds[NORMAL:] = [
        100 * speed // 3 for speed in (vessel.oar_normal_in, vessel.oar_battle_in, vessel.oar_sprint_in)
    ]
    oars.die, oars.with_sail = vessel.oar_die, vessel.rows_and_sails
    oars.from_rest = given.entry.start != "under-way"
    oars.stroke = REST if oars.from_rest or vessel.mast_raised else NORMAL
    benches = template.each(Benches)[index]
    benches.places, benches.sheared = vessel.benches, SHEARED_SIDES.index(cast(HighSeasDamage, given.damage).sheared)
    template.each(Ram)[index].fitted = vessel.ram


def _hazards(template: State, index: int, setup: Setup, given: ShipSetup, vessel: HighSeasVessel) -> None:
    damage = cast(HighSeasDamage, given.damage)
    blaze, work, leaks = template.each(Blaze)[index], template.each(Work)[index], template.each(Leaks)[index]
    blaze.size, blaze.pumps, blaze.fireproof = damage.fire, vessel.pumps, vessel.swims
    blaze.pots = vessel.fire_pots - damage.fire_pots
    as_from_weapons = min(damage.hull * setup.table("damage", "below_percent"), 100 * (damage.hull - damage.patched))
    leaks.below = max(as_from_weapons, 100 * damage.fothered) if damage.below is None else 100 * damage.below
    leaks.stopped, leaks.creature = damage.fothered + damage.patched, vessel.swims
    work.fothered, work.patched, work.carpenters = damage.fothered, damage.patched, vessel.chips
    work.masts_mended, work.rigging_mended = damage.masts_mended, damage.rigging_mended
    boats = template.each(Boats)[index]
    boats.aboard, boats.needless = vessel.boats, vessel.size == SIZES[0] or vessel.swims
    template.each(Bilge)[index].light = vessel.ancient
    template.each(Sails)[index].rudderless = damage.rudder
    drag, strain = template.each(Drag)[index], template.each(Strain)[index]
    drag.stock = setup.table("sea_anchors", "carried") if vessel.sea_anchors is None else vessel.sea_anchors
    drag.to_stop = setup.table("sea_anchors", "each_size") * (SIZES.index(vessel.size) + 1)
    build = "boat_percent" if vessel.size == SIZES[0] else "galley_percent" if vessel.galley else None
    strain.build_percent = 0 if vessel.swims else setup.table("storms", build) if build else 100
    strain.step = damage.storms


def spells_in(setup: Setup) -> list[SpellEntry]:
    return spells_of(cast(HighSeasSections, setup.sections).spells, setup.book.tables)


def spell_book(setup: Setup) -> dict[Kind, Ints]:
    entries = spells_in(setup)
    book = np.zeros(len(entries), Spell.dtype)
    for spell, entry in zip(book, entries, strict=True):
        spell.effect, spell.range = EFFECTS.index(entry.effect), entry.range or setup.table("spells", "range")
        spell.damage, spell.damage_per_level = throw_of(entry.damage), round(100 * entry.damage_per_level)
        spell.hurts, spell.burns, spell.save = entry.fire != "only", entry.fire != "no", entry.save
        spell.fells_per_level, spell.gallons_per_level = round(100 * entry.fells_per_level), entry.gallons_per_level
    return {Spell: book}


def _casters(template: State, index: int, setup: Setup, given: ShipSetup, vessel: HighSeasVessel) -> None:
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


def _creature(template: State, index: int, setup: Setup, given: ShipSetup, vessel: HighSeasVessel) -> None:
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
