"""Who takes whom."""

from navalsim.captains.command import NEAREST, Command
from navalsim.captains.commodore.strength import Weight
from navalsim.captains.signals import Duty, Signal
from navalsim.engine.core import BattleState, Ship
from navalsim.engine.phase import phase_in_action


@phase_in_action
def choose_targets(battle: BattleState, ship: Ship, command: Command, signal: Signal) -> None:
    pass
