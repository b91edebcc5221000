"""Filling the starting state from each ship's statistics."""

from typing import cast

from navalsim.captains.view import View
from navalsim.engine.batch import State
from navalsim.engine.core import Ship
from navalsim.mechanics.combat.boarding import Deck
from navalsim.mechanics.combat.grappling import Grapples
from navalsim.mechanics.combat.ramming import Ram
from navalsim.mechanics.combat.shearing import Benches
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.damage.people import People
from navalsim.mechanics.fit_out.crews import muster
from navalsim.mechanics.fit_out.sails import set_sky
from navalsim.mechanics.fit_out.template import new_template, vessels_of
from navalsim.mechanics.motion.berths import Berth
from navalsim.mechanics.motion.strokes import NORMAL, REST
from navalsim.mechanics.motion.way import Held, Way
from navalsim.mechanics.weather.wind import TACKING
from navalsim.rulebook.rulebook import GRADES, SHEARED_SIDES
from navalsim.scenario.setup import Setup, ShipSetup

from ..book import HighSeasDamage, HighSeasOptions
from ..book.vessel import MAINTENANCE, SERVICES, SIZES, HighSeasVessel
from .batteries import Battery
from .condition import ROLLED, Condition
from .fantasy import fit_casters, fit_creature
from .hazards import fit_for_hazards
from .oars import Oars
from .rigging import Rig
from .sailing import AT_REST, SAILING, Sails


def fit_out(setup: Setup) -> State:
    template = new_template(setup)
    set_sky(template, setup)
    magic = any(vessel.casters for vessel in vessels_of(setup, HighSeasVessel))
    for index, (given, vessel) in enumerate(zip(setup.ships, vessels_of(setup, HighSeasVessel), strict=True)):
        special = [_oars] * vessel.galley + [fit_creature] * vessel.swims + [fit_casters] * magic
        for fit in (_condition, _people, _sails, _artillery, _deck, fit_for_hazards, *special):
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
