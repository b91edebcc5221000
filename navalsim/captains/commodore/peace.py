"""A ship with no enemy: a neutral, or one whose enemies have all struck."""

from navalsim.captains.commodore.strength import give
from navalsim.captains.signals import Duty, Signal
from navalsim.engine.core import BattleState, Ship
from navalsim.engine.phase import phase_in_action
from navalsim.engine.records import Each
from navalsim.mechanics.motion.neighbours import Neighbour, nearest_foe
from navalsim.rulebook.orders import NOBODY


@phase_in_action
def stand_on(battle: BattleState, ship: Ship, signal: Signal, ships: Each[Ship], neighbours: Each[Neighbour]) -> None:
    """With nowhere to go she holds her course, and her captain keeps her clear of hulls and of the ground."""
    if signal.duty < Duty.GOTO and nearest_foe(battle, ship, ships, neighbours) == NOBODY:
        give(signal, Duty.COURSE, NOBODY)
        signal.heading = ship.heading
