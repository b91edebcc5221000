"""What one side cannot know of the others, rolled afresh before a captain imagines how the battle might go."""

from navalsim.captains.command import Command, Skill
from navalsim.engine.core import BattleState, Orders, Ship
from navalsim.engine.dice import whim
from navalsim.engine.journal import purpose
from navalsim.engine.phase import phase
from navalsim.engine.records import I16, BattleRecord
from navalsim.mechanics.motion.way import Way
from navalsim.rulesets.high_seas.rules.oars import Oars
from navalsim.rulesets.high_seas.rules.sailing import Sails

GUESS = purpose("guess")
USUAL_IRONS = 18  # rounds


class Viewpoint(BattleRecord):
    side: I16


@phase
def guess_at_enemies(
    battle: BattleState, viewpoint: Viewpoint, ship: Ship, command: Command, orders: Orders, way: Way
) -> None:
    """He can see that she is in irons, but not for how long; nor what kind of captain she has, or what he intends."""
    command.skill = Skill.VETERAN
    if ship.side != viewpoint.side:
        orders.flee = False
        way.irons = whim(battle, ship, GUESS, USUAL_IRONS) if way.irons else 0


@phase
def guess_at_maneuvers(viewpoint: Viewpoint, ship: Ship, sails: Sails) -> None:
    """A change of course shows only when it is made."""
    if ship.side != viewpoint.side:
        sails.maneuver_rounds = 0


@phase
def guess_at_oar_timers(battle: BattleState, viewpoint: Viewpoint, ship: Ship, oars: Oars) -> None:
    if ship.side != viewpoint.side:
        oars.steady_rounds = max(0, whim(battle, ship, GUESS, 2 * oars.die, 1) - oars.die - 1)
