"""The first round's wind, and setting down two fleets that have no places of their own."""

from navalsim.engine.core import BattleState, Ship
from navalsim.engine.dice import roll_for_pair
from navalsim.engine.hexes import advance, turn
from navalsim.engine.journal import Referee, purpose
from navalsim.engine.kernel import kernel
from navalsim.engine.phase import phase
from navalsim.engine.records import I8, I16, I32, BattleRecord, Flag, ShipRecord

WIND, AXIS = purpose("wind_direction"), purpose("berths")
EITHER_TO_WINDWARD, NEITHER_TO_WINDWARD = -1, -2


class Meeting(BattleRecord):
    range: I32
    random_wind: Flag
    drawn: Flag
    windward: I8  # the berth that lies to windward


class Berth(ShipRecord):
    swapped_q: I32  # her place in the odd battle of a pair, if the scenario gives places
    swapped_r: I32
    station: I16  # hexes to one side of her fleet's centre, if it does not
    swapped_heading: I8
    berth: I8  # 0 or 1, by her side's name: the order of the file must not matter
    closest: I8  # the fewest points off the wind that she can start on


@phase
def draw_wind(ref: Referee, battle: BattleState, meeting: Meeting) -> None:
    if meeting.random_wind:
        battle.wind = roll_for_pair(ref, WIND, 12) - 1
    battle.first_wind = battle.wind


@phase
def take_berths(ref: Referee, battle: BattleState, meeting: Meeting, ship: Ship, berth: Berth) -> None:
    """Drawn fleets start in line abreast, each heading as nearly for the other as the wind allows."""
    if meeting.drawn:
        ours = berth.berth ^ battle.swapped
        towards = turn(battle.wind, _axis(ref, battle, meeting))
        run_q, run_r = advance(towards, 0, meeting.range * ours)
        out_q, out_r = advance(turn(towards, 3), 0, abs(berth.station))
        out = 1 if (berth.station > 0) == bool(ours) else -1
        ship.q, ship.r = run_q + out * out_q, run_r + out * out_r
        off = turn(turn(towards, 6 * ours), -battle.wind)
        port_tack = off < 6 and (off > 0 or roll_for_pair(ref, AXIS, 2, 1) == 1)
        ship.heading = turn(
            battle.wind, max(off, berth.closest) if port_tack else min(off or 12, 12 - berth.closest) % 12
        )
    elif battle.swapped:
        ship.q, ship.r, ship.heading = berth.swapped_q, berth.swapped_r, berth.swapped_heading


@kernel
def _axis(ref: Referee, battle: BattleState, meeting: Meeting) -> int:
    """The direction from berth 0 to berth 1, in points from the wind's eye. A side that is to windward stays so."""
    if meeting.windward == EITHER_TO_WINDWARD:
        return roll_for_pair(ref, AXIS, 12) - 1
    if meeting.windward == NEITHER_TO_WINDWARD:
        return 6 * roll_for_pair(ref, AXIS, 2) - 3
    return turn(0 if meeting.windward ^ battle.swapped else 6, roll_for_pair(ref, AXIS, 3) - 2)
