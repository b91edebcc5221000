"""Who takes whom."""

from navalsim.captains.command import Command
from navalsim.captains.signals import Signal
from navalsim.engine.core import BattleState, Ship
from navalsim.engine.phase import phase_in_action


@phase_in_action
def choose_targets(battle: BattleState, ship: Ship, command: Command, signal: Signal) -> None:
    pass
