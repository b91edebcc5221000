"""What one side cannot know of the others, rolled afresh before a captain imagines how the battle might go."""

from navalsim.captains.command import Command, Skill
from navalsim.captains.signals import Duty, Signal
from navalsim.engine.core import BattleState, Orders, Ship
from navalsim.engine.dice import whim
from navalsim.engine.journal import purpose
from navalsim.engine.phase import phase
from navalsim.engine.records import I16, BattleRecord
from navalsim.mechanics.motion.way import Way

GUESS = purpose("guess")
USUAL_IRONS = 18  # rounds


class Viewpoint(BattleRecord):
    side: I16


@phase
def guess_at_enemies(
    battle: BattleState, viewpoint: Viewpoint, ship: Ship, command: Command, signal: Signal, orders: Orders, way: Way
) -> None:
    """He can see that she is in irons, but not for how long; nor what kind of captain she has, or what he intends."""
    command.skill = Skill.VETERAN
    if ship.side != viewpoint.side:
        orders.flee, signal.duty, signal.stand, signal.speed = False, Duty.FREE, False, 0
        way.irons = whim(battle, ship, GUESS, USUAL_IRONS) if way.irons else 0
