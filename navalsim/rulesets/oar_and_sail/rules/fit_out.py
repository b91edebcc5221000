"""Filling the starting state from each ship's statistics."""

from typing import cast

import numpy as np

from navalsim.captains.view import View
from navalsim.engine.batch import State
from navalsim.engine.records import Ints
from navalsim.inputs.values import throw_of
from navalsim.mechanics.combat.arcs import Arc
from navalsim.mechanics.combat.boarding import Deck
from navalsim.mechanics.combat.mounts import Facing, Mounts, Weapon, mount
from navalsim.mechanics.combat.ramming import Ram
from navalsim.mechanics.combat.shearing import Benches
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.damage.holes import Planking
from navalsim.mechanics.fit_out.crews import muster_survivors
from navalsim.mechanics.fit_out.sails import bend_sails, set_breeze_and_tillers
from navalsim.mechanics.fit_out.template import new_template, vessels_of
from navalsim.mechanics.motion.berths import Berth
from navalsim.mechanics.weather.breeze import Canvas
from navalsim.rulebook.orders import NOBODY
from navalsim.rulebook.rulebook import SHEARED_SIDES
from navalsim.scenario.setup import Setup

from ..book import OarAndSailDamage, OarAndSailSections
from ..book.vessel import ARMOURS, AVERAGE_HULL, OarAndSailVessel
from .command_control import Leaders
from .melee import Company
from .overboard import Swimmers
from .rowing import BACK_CRUISE, CRUISE, REST, SLOW, Rowers, Stream, hundredths
from .seamanship import Craft
from .upkeep import Build
from .wrecking import Wreckers


def the_catapult(setup: Setup) -> Ints:
    """The only kind of `Weapon`. It needs its whole crew."""
    weapons = np.zeros(1, Weapon.dtype)
    least, most = setup.table("catapults", "range_in")
    weapons["least"], weapons["most"], weapons["rounds"] = -(-least // 3), most // 3, setup.table("catapults", "rounds")
    weapons["crew"] = weapons["fewest"] = setup.table("catapults", "crew")
    return weapons


def fit_out(setup: Setup) -> State:
    template = new_template(setup)
    set_breeze_and_tillers(template, setup)
    if current := setup.map.current:
        template.one(Stream).to, template.one(Stream).runs = current.to // 30, current.speed > 0
    for index, (given, vessel) in enumerate(zip(setup.ships, vessels_of(setup, OarAndSailVessel), strict=True)):
        for fit in (_hull, _people, _sails_and_oars, _catapults):
            fit(template, index, setup, vessel, cast(OarAndSailDamage, given.damage))
    return template


def _hull(template: State, index: int, setup: Setup, vessel: OarAndSailVessel, damage: OarAndSailDamage) -> None:
    build, deck, craft = template.each(Build)[index], template.each(Deck)[index], template.each(Craft)[index]
    build.size, build.rolled = list(AVERAGE_HULL).index(vessel.size), vessel.rolled
    deck.feet, deck.decked = vessel.deck_ft, vessel.decked
    craft.galley, craft.water = vessel.galley, damage.water
    template.each(Planking)[index].holes = damage.holes
    template.each(Ram)[index].fitted = vessel.ram
    view = template.each(View)[index]
    view.merchant, view.force = vessel.merchant, -1


def _people(template: State, index: int, setup: Setup, vessel: OarAndSailVessel, damage: OarAndSailDamage) -> None:
    ranks = {"sailors": vessel.sailors, "rowers": vessel.rowers, "marines": vessel.marines}
    muster_survivors(template, index, ranks, damage.casualties)
    crew, company = template.each(Crew)[index], template.each(Company)[index]
    crew.rowed = vessel.benches > 0
    company.giants, company.rowers_fight = min(vessel.giants, crew.marines), vessel.rowers_fight
    company.doors, company.doors_full = vessel.doors - damage.doors, vessel.doors
    leaders, swimmers = template.each(Leaders)[index], template.each(Swimmers)[index]
    leaders.charisma, leaders.lieutenants, leaders.needless = vessel.charisma, vessel.lieutenants, vessel.creatures
    leaders.castle_ft = swimmers.castle_ft = vessel.castle_ft
    leaders.board, swimmers.freeboard_ft, swimmers.armour = NOBODY, vessel.freeboard_ft, ARMOURS.index(vessel.armour)
    template.each(Wreckers)[index].axes = vessel.axes


def _sails_and_oars(
    template: State, index: int, setup: Setup, vessel: OarAndSailVessel, damage: OarAndSailDamage
) -> None:
    craft, rowers, benches = template.each(Craft)[index], template.each(Rowers)[index], template.each(Benches)[index]
    percent = setup.table("waters", "river_percent") if cast(OarAndSailSections, setup.sections).sea == "river" else 100
    light, strong = ([hundredths(n) * percent // 100 for n in row] for row in (vessel.light_in, vessel.strong_in))
    bend_sails(template.each(Canvas)[index], light, strong)
    under_way = setup.ships[index].entry.start == "under-way"
    craft.rigging, craft.rigging_full = vessel.rigging - damage.rigging, vessel.rigging
    craft.steps_mast = vessel.steps_mast
    craft.lowered = vessel.steps_mast and (vessel.ram if vessel.mast_raised is None else not vessel.mast_raised)
    craft.sail_set = under_way and not craft.lowered
    rowers.inches[SLOW:], rowers.fatigue = vessel.oars_in, min(damage.fatigue, setup.table("strokes", "fatigue"))
    stroke = REST if not (under_way and craft.lowered) else SLOW if vessel.oars_in[0] else CRUISE
    rowers.step = stroke - BACK_CRUISE
    benches.places, benches.sheared = vessel.benches, SHEARED_SIDES.index(damage.sheared) if vessel.benches else 0
    sailable = [points for points in range(7) if template.each(Canvas)[index].light[points]]
    template.each(Berth)[index].closest = 0 if craft.lowered else min(sailable, default=0)


def _catapults(template: State, index: int, setup: Setup, vessel: OarAndSailVessel, damage: OarAndSailDamage) -> None:
    a_side, odd = divmod(vessel.catapults, 2)
    groups = {(0, Facing.STARBOARD.value): a_side, (0, Facing.PORT.value): a_side, (0, Facing.ABEAM.value): odd}
    mount(template.each(Mounts)[index], groups)
    view, (weapon,), dice = (
        template.each(View)[index],
        the_catapult(setup),
        throw_of(setup.table("catapults", "damage")),
    )
    most = max(1, dice.dice * dice.sides + dice.bonus)
    share = max(0, dice.dice * (dice.sides + 1) / 2 + dice.bonus) / most * setup.table("catapults", "hit_in_6") / 6
    view.power[Arc.BROADSIDE] = min((a_side + odd) * most * dice.times, 10_000)
    view.hit[weapon["least"] : weapon["most"] + 1] = round(100 * share) * bool(vessel.catapults)
