"""The compiled driver. It takes a few battles at a time through a whole stretch, so that their state stays near."""

import numpy as np

from navalsim.engine.compiler.pointers import call_loop, integer_at
from navalsim.engine.compiler.routines import Cursor, Step, Watch
from navalsim.engine.core import BattleState, Fate, Ship
from navalsim.engine.kernel import inlined
from navalsim.engine.phase import Roster
from navalsim.engine.records import Each

_NOT_YET = -1


def drive(
    cursors: Each[Cursor],
    steps: Each[Step],
    watches: Each[Watch],
    battles: Each[BattleState],
    ships: Each[Ship],
    roster: Each[Roster],
) -> None:
    """It stops short at a phase that has work but no code, and at one that fails."""
    cursor, each_battle = cursors[0], len(ships) // max(1, len(battles))
    while cursor.first < len(battles):
        first, last, listed = cursor.first, min(cursor.first + cursor.tile, len(battles)), _NOT_YET
        while cursor.step < len(steps):
            ours = steps[cursor.step]
            awake = ours.first_gate == ours.last_gate or (ours.self_gated > 0 and ours.loop > 0)
            for gate in range(ours.first_gate, ours.last_gate):
                awake = awake or _opens(watches[gate], first, last)
            if awake and not ours.loop:
                return
            if awake and ours.rostered and listed == _NOT_YET:
                listed = _call_the_roll(battles, ships, roster, each_battle, first, last)
            begin, end = (0, listed) if ours.rostered else (first, last)
            failed = 0
            if awake:
                failed = call_loop(ours.loop, ours.slots, each_battle, begin, end)
            if failed:
                cursor.failed = failed
                return
            cursor.step += 1
        cursor.first, cursor.step = last, 0


@inlined
def _call_the_roll(
    battles: Each[BattleState], ships: Each[Ship], roster: Each[Roster], each_battle: int, first: int, last: int
) -> int:
    """Who is out is hard for the processor to foresee, so it is asked once, without a branch. None of them returns."""
    listed = 0
    for battle in range(first, last):
        for ship in range(battle * each_battle, (battle + 1) * each_battle):
            entry = roster[listed]
            entry.battle, entry.ship = battle, ship
            listed += (ships[ship].fate <= Fate.AWAITED) & (not battles[battle].over)
    return listed


@inlined
def _opens(watch: Watch, first: int, last: int) -> bool:
    start, count = watch.address + first * watch.each_battle * watch.stride, (last - first) * watch.each_battle
    if watch.width == 1:
        return _reaches(start, count, watch.stride, np.int8, watch.least)
    if watch.width == 2:
        return _reaches(start, count, watch.stride, np.int16, watch.least)
    return _reaches(start, count, watch.stride, np.int32, watch.least)


@inlined
def _reaches(start: int, count: int, stride: int, kind: type, least: int) -> bool:
    """Nearly always every value is 0, and `|` finds that out sooner than comparing would."""
    bits = 0
    for place in range(count >> 2 if least == 1 else 0):
        at = start + 4 * place * stride
        bits |= integer_at(at, 0, kind) | integer_at(at, stride, kind)
        bits |= integer_at(at, 2 * stride, kind) | integer_at(at, 3 * stride, kind)
    for place in range(0 if bits or least != 1 else count & ~3, count):
        if integer_at(start, place * stride, kind) >= least:
            return True
    return False
