"""In irons: out of control, drifting, and unable to fire."""

from enum import IntEnum

from navalsim.engine.core import BattleState, Ship
from navalsim.engine.dice import chance, throw
from navalsim.engine.hexes import turn
from navalsim.engine.journal import Referee, event, note, purpose
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.records import I32, Dice, Table
from navalsim.mechanics.damage.crew import CAPTAIN_FELL, Crew
from navalsim.mechanics.motion.way import Way, be_carried


class Mishap(IntEnum):
    MANEUVER = 0
    GUST = 1
    MAST = 2
    CAPTAIN = 3
    HELMSMAN = 4
    OARS = 5
    SPELL = 6


class Irons(Table):
    rounds: Dice
    command_rounds: Dice
    captain_percent: I32
    helmsman_percent: I32
    drift_rounds: I32


IRONS, IRONS_ROUNDS = purpose("irons"), purpose("irons_rounds")
IN_IRONS = event("in_irons", cause=Mishap, rounds=int, chance=int)
OUT_OF_IRONS = event("out_of_irons")
HELMSMAN_FELL = event("helmsman_fell")


@kernel
def risk_irons(ref: Referee, ship: Ship, way: Way, table: Irons, cause: int, percent: int) -> bool:
    """Roll for irons. They last for so many whole rounds of movement from now."""
    if percent < 100 and not chance(ref, ship, IRONS, percent, cause):
        return False
    by_command = cause == Mishap.CAPTAIN or cause == Mishap.HELMSMAN
    rounds = throw(ref, ship, IRONS_ROUNDS, table.command_rounds if by_command else table.rounds, cause)
    way.irons = max(way.irons, rounds)
    note(ref, IN_IRONS, ship, cause, rounds, min(100, percent))
    return rounds > 0


@inlined
def drift(battle: BattleState, way: Way, table: Irons) -> None:
    adrift = battle.force > 0 and not way.held
    be_carried(way, turn(battle.wind, 6), -(-100 // table.drift_rounds) if adrift else 0)


@inlined
def work_out_of_irons(ref: Referee, ship: Ship, way: Way) -> None:
    if way.irons:
        way.irons -= 1
        if not way.irons:
            note(ref, OUT_OF_IRONS, ship)


@kernel
def pass_command(ref: Referee, ship: Ship, way: Way, crew: Crew, table: Irons) -> None:
    """When the captain or the helmsman has fallen, she may be out of control until the next takes his place."""
    if crew.captain_fell:
        note(ref, CAPTAIN_FELL, ship, 2 if crew.officers else 1 if crew.petty else 0)
        risk_irons(ref, ship, way, table, Mishap.CAPTAIN, table.captain_percent)
    if crew.helmsman_fell:
        note(ref, HELMSMAN_FELL, ship)
        risk_irons(ref, ship, way, table, Mishap.HELMSMAN, table.helmsman_percent)
    crew.captain_fell = crew.helmsman_fell = False
