"""What a rule module may urge on a captain, before he gives his orders. He forgets it once he has."""

from navalsim.captains.command import Command, Doctrine
from navalsim.engine.phase import phase_in_action
from navalsim.engine.records import Flag, ShipRecord


class Advice(ShipRecord):
    board: Flag  # fight as a boarder this round, if he has no doctrine of his own
    taken: Flag


@phase_in_action
def take_advice(advice: Advice, command: Command) -> None:
    if advice.board and command.doctrine == Doctrine.AUTO:
        command.doctrine, advice.taken = Doctrine.BOARDER, True


@phase_in_action
def forget_advice(advice: Advice, command: Command) -> None:
    if advice.taken:
        command.doctrine = Doctrine.AUTO
    advice.board = advice.taken = False
