"""Filling the starting state from each ship's statistics."""

from typing import cast

from navalsim.engine.batch import State
from navalsim.engine.core import Ship
from navalsim.mechanics.combat.boarding import Deck
from navalsim.mechanics.combat.ramming import Ram
from navalsim.mechanics.combat.shearing import Benches
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.damage.holes import Planking
from navalsim.mechanics.fit_out.crews import grade_and_moor, muster
from navalsim.mechanics.fit_out.sails import set_sky
from navalsim.mechanics.fit_out.template import new_template, vessels_of
from navalsim.mechanics.motion.berths import Berth
from navalsim.mechanics.motion.strokes import NORMAL
from navalsim.mechanics.weather.wind import Sky
from navalsim.rulebook.rulebook import SHEARED_SIDES
from navalsim.scenario.setup import Setup

from ..book import PowderDamage
from ..book.vessel import CLASSES, PowderVessel
from .cannon import Guns
from .classes import NO_SAILS, Handling
from .rowing import Stint
from .wind import ROLLED


def fit_out(setup: Setup) -> State:
    template = new_template(setup)
    grade_and_moor(template, setup)
    set_sky(template, setup)
    if setup.wind.force is None:
        template.one(Sky).usual_force = ROLLED
    for index, (given, vessel) in enumerate(zip(setup.ships, vessels_of(setup, PowderVessel), strict=True)):
        damage = cast(PowderDamage, given.damage)
        _people(template, index, vessel, damage.casualties)
        _sails_and_oars(template, index, setup, vessel)
        _cannon(template, index, setup, vessel, damage.powder)
        template.each(Benches)[index].sheared = SHEARED_SIDES.index(damage.sheared) * vessel.oars
        if damage.holes:
            template.each(Planking)[index].holes = damage.holes
    return template


def _people(template: State, index: int, vessel: PowderVessel, casualties: int) -> None:
    """Gunners are sailors like the rest. Those who fell before the battle come from the marines last."""
    working = vessel.crew_aboard + vessel.gunners_aboard
    left = max(0, working - casualties)
    rowers = min(left, vessel.complement) if vessel.oars else 0
    muster(template, index, rowers=rowers, sailors=left - rowers, marines=vessel.marines - max(0, casualties - working))
    template.each(Crew)[index].watch = vessel.complement
    deck = template.each(Deck)[index]
    deck.feet, deck.galley, deck.high_sided = vessel.deck_ft, vessel.oars, vessel.high_sided


def _sails_and_oars(template: State, index: int, setup: Setup, vessel: PowderVessel) -> None:
    square, triangular = setup.table("sailing", "square_points"), setup.table("sailing", "triangular_points")
    handling = template.each(Handling)[index]
    handling.listed = CLASSES.index(vessel.class_)
    handling.closest = {"none": NO_SAILS, "square": square}.get(vessel.sails, triangular)
    template.each(Berth)[index].closest = 0 if vessel.oars else handling.closest % NO_SAILS
    template.each(Benches)[index].places = vessel.complement * vessel.oars
    template.each(Stint)[index].ordered = template.each(Stint)[index].stroke = NORMAL * vessel.oars
    template.each(Ram)[index].fitted = vessel.ram


def _cannon(template: State, index: int, setup: Setup, vessel: PowderVessel, burnt: int) -> None:
    guns = template.each(Guns)[index]
    guns.cannon, guns.range = vessel.cannon, vessel.reach(setup.book.tables)
    guns.powder_full = vessel.barrels
    guns.powder = guns.powder_full - burnt
    template.each(Ship)[index].reach = 1
