"""Carrying out `goto`, `route`, `chase` and `follow`: each becomes a signal, in place of the commodore's."""

import math
from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np
from attrs import frozen

from navalsim import grid
from navalsim.captains.signals import Duty, Signal
from navalsim.engine.core import Ship, in_action, is_foe
from navalsim.engine.hexes import advance, turn
from navalsim.engine.phase import Gate, phase_in_action
from navalsim.engine.records import I8, I16, I32, Each, Flag, ShipRecord
from navalsim.rulebook.errands import errand_in
from navalsim.rulebook.orders import NOBODY
from navalsim.scenario.errands import waypoints_in
from navalsim.scenario.formations import by_name
from navalsim.scenario.setup import Setup

THERE = 2  # hexes from a place at which one ship has reached it
_DUTIES = {"goto": Duty.GOTO, "route": Duty.GOTO, "chase": Duty.FIGHT, "follow": Duty.STATION}


class Errand(ShipRecord):
    """What her orders ask of her captain this round."""

    q: I32
    r: I32
    ship: I16
    hexes: I16  # how near the place she must come, or how far astern of the ship she is to keep
    speed: I16  # the most, in hundredths; 0 for no limit
    duty: I8
    overruled: Flag  # she has orders, an errand or not, so her commodore cannot count on her
    by_player: Flag  # they are a player's, and written ones do not apply


@frozen
class Task:
    """One ship's errand, in the engine's terms."""

    duty: Duty
    places: list[tuple[int, int]]
    ship: int
    hexes: int


def tasks_of(setup: Setup, orders: Mapping[int, Mapping[str, Any]]) -> dict[int, Task]:
    """The errands in some ships' orders, by ship.

    Ships that are sent to one place need more room there. Those that follow one ship form a line, in order of name.
    """
    sent = {index: word for index, given in orders.items() if (word := errand_in(given))}
    errands = {index: (setup.ships[index].side, word, str(orders[index][word])) for index, word in sent.items()}
    company, followers, tasks = Counter(errands.values()), Counter[object](), {}
    for side in {side for side, _, _ in errands.values()}:
        for index in filter(sent.__contains__, by_name(setup, side)):
            word, value = sent[index], orders[index][sent[index]]
            other = setup.ship_index(value) if isinstance(value, str) else NOBODY
            if other != index:
                followers[errands[index]] += setup.ships[index].entry.spacing
                room = THERE + math.isqrt(company[errands[index]] - 1)
                places = [grid.axial(*at) for at in waypoints_in(orders[index])]
                tasks[index] = Task(_DUTIES[word], places, other, room if places else followers[errands[index]])
    return tasks


def has_reached(dq: Any, dr: Any, speed: Any, within: Any, is_last: Any) -> Any:
    """For one ship or an array. She need not stop at a waypoint, and may be half a round's run past it when seen."""
    return grid.distance(dq, dr) <= np.maximum(within, np.where(is_last, 0, np.abs(speed) // 200 + 1))


@phase_in_action
def signal_errands(ship: Ship, errand: Errand, signal: Signal, ships: Each[Ship]) -> None:
    if errand.duty == Duty.FREE or (errand.ship != NOBODY and not in_action(ships[errand.ship])):
        return
    signal.duty, signal.ship, signal.speed = errand.duty, errand.ship, errand.speed
    signal.q, signal.r, signal.within = errand.q, errand.r, errand.hexes
    signal.stand = signal.stand or errand.by_player
    if errand.duty == Duty.STATION:
        leader = ships[errand.ship]
        astern = errand.hexes + (leader.reach if is_foe(ship, leader) else 0)
        signal.q, signal.r = advance(turn(leader.heading, 6), 0, astern)
        signal.within = 0


ERRAND_PHASE = signal_errands.asleep_until(Gate(Errand, "duty"))
