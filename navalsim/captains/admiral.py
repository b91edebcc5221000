"""The admiral: he starts from the veteran's orders, tries others in playouts, and takes whichever does best.

Playouts run on dice of his own, with the enemy's secrets rolled afresh and veterans in every ship. Every candidate
meets the same dice, so that a small difference between two orders is not lost in luck.
"""

from collections.abc import Callable
from typing import Annotated

import numpy as np

from navalsim.captains.command import Command, Intent, Skill, Task
from navalsim.captains.navigator.motion import Motion, most_hexes, pace_on
from navalsim.captains.secrets import Viewpoint
from navalsim.captains.view import View
from navalsim.engine.batch import Batch, State
from navalsim.engine.core import BattleState, Fate, Orders, Ship, in_action, range_to
from navalsim.engine.dice import imagine, lot
from navalsim.engine.hexes import turn
from navalsim.engine.journal import purpose
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import Phase, phase
from navalsim.engine.records import I8, Each, Flag, Ints, ShipRecord
from navalsim.mechanics.weather.wind import changes_tack
from navalsim.rulebook.orders import FULL_SPEED, NO_HEADING, NOBODY

# Plays some battles on for so many rounds. The function may overrule the captains' orders for the first.
Playout = Callable[[State, Callable[[Batch], None], int], State]
ATTENTION, PLAYOUT = purpose("admiral_attention"), purpose("admiral_playout")
MOST_CANDIDATES = 12
PLAYOUTS, FEWEST_PLAYOUTS = 32, 8  # of each candidate: in a duel, and in a fleet
HORIZON = 12  # rounds
NEAR = 30  # hexes: farther off, the veteran's orders will do
SEA_ROOM = 20  # hexes: nearer than this to the ground, he leaves her to the veteran's pilotage
SHIPS_AT_ONCE = 32_768


class Candidates(ShipRecord):
    """The first is the veteran's own choice."""

    steer: Annotated[Ints, np.int8, MOST_CANDIDATES]
    speed: Annotated[Ints, np.int16, MOST_CANDIDATES]
    count: I8
    wanted: Flag


@phase
def think_of_candidates(
    battle: BattleState,
    ships: Each[Ship],
    captains: Each[Command],
    intents: Each[Intent],
    orders: Each[Orders],
    views: Each[View],
    motions: Each[Motion],
    candidates: Each[Candidates],
) -> None:
    """He has time for one ship of his side each round."""
    for ship in ships:
        intent = intents[ship.index]
        free = in_action(ship) and captains[ship.index].skill == Skill.ADMIRAL and intent.task != Task.NONE
        engaged = free and intent.foe != NOBODY and not intent.bound and range_to(ship, ships[intent.foe]) <= NEAR
        plain = motions[ship.index].offing > SEA_ROOM and not (orders[ship.index].back or orders[ship.index].anchor)
        plain = plain and not (motions[ship.index].delay and not orders[ship.index].speed)
        candidates[ship.index].wanted, candidates[ship.index].count = engaged and plain, 0
    for ship in ships:
        if candidates[ship.index].wanted and _has_his_eye(battle, ship, ships, candidates):
            _list(battle, ship, views[ship.index], motions[ship.index], orders[ship.index], candidates[ship.index])


@inlined
def _has_his_eye(battle: BattleState, ship: Ship, ships: Each[Ship], candidates: Each[Candidates]) -> bool:
    for other in ships:
        rival = other.side == ship.side and candidates[other.index].wanted
        if rival and lot(battle, other, other, ATTENTION) > lot(battle, ship, ship, ATTENTION):
            return False
    return True


@kernel
def _list(battle: BattleState, ship: Ship, view: View, motion: Motion, orders: Orders, ours: Candidates) -> None:
    _add(ours, orders.steer, orders.speed)
    best = most_hexes(battle, view, motion, ship.heading)
    for hexes in (best, 1, (best + 2) // 3, (2 * best + 1) // 3):
        _add(ours, orders.steer, 100 * hexes if 0 < hexes < best else FULL_SPEED)
    _add(ours, NO_HEADING, orders.speed)
    for points in range(1, motion.swing + 1):
        for heading in (turn(ship.heading, points), turn(ship.heading, -points)):
            tacks = motion.delay > 0 and changes_tack(ship.heading, heading, battle.wind)
            if pace_on(motion, heading) and not tacks:
                _add(ours, heading, orders.speed)


@kernel
def _add(ours: Candidates, steer: int, speed: int) -> None:
    for place in range(ours.count):
        if ours.steer[place] == steer and ours.speed[place] == speed:
            return
    if ours.count < MOST_CANDIDATES:
        ours.steer[ours.count], ours.speed[ours.count] = steer, speed
        ours.count += 1


def search(playout: Playout) -> Phase:
    def search_playouts(batch: Batch) -> None:
        playouts = max(FEWEST_PLAYOUTS, 2 * PLAYOUTS // batch.ships)
        battles, ships = np.nonzero((batch[Candidates]["count"] > 1) & ~batch[BattleState]["over"][:, None])
        at_once = max(1, SHIPS_AT_ONCE // (batch.ships * playouts * MOST_CANDIDATES // 2))
        for first in range(0, len(battles), at_once):
            _choose(batch, battles[first : first + at_once], ships[first : first + at_once], playouts, playout)

    return Phase(search_playouts, (Candidates, Viewpoint))


def _choose(batch: Batch, battles: Ints, ships: Ints, playouts: int, playout: Playout) -> None:
    candidates = batch[Candidates][battles, ships]
    asked, candidate = np.nonzero(np.arange(MOST_CANDIDATES) < candidates["count"][:, None])
    whose, which = np.repeat(asked, playouts), np.repeat(candidate, playouts)
    trials, ours = batch.take(battles[whose]), (np.arange(len(whose)), ships[whose])
    imagine(trials[BattleState], trials[Ship]["key"][ours], PLAYOUT, np.tile(np.arange(playouts), len(asked)))
    trials[Viewpoint]["side"], side = trials[Ship]["side"][ours], trials[Ship]["party"][ours]

    def give_candidates(imagined: Batch) -> None:
        for word in ("steer", "speed"):
            imagined[Orders][word][ours] = candidates[word][whose, which]

    totals = np.full((len(battles), MOST_CANDIDATES), np.iinfo(np.int64).min)
    totals[asked, candidate] = _standing(playout(trials, give_candidates, HORIZON), side).reshape(-1, playouts).sum(1)
    best = totals.argmax(1)
    for word in ("steer", "speed"):
        batch[Orders][word][battles, ships] = candidates[word][np.arange(len(battles)), best]


def _standing(ended: State, side: Ints) -> Ints:
    """His side's share of its strength less the enemy's, in thousandths. Being in action at all counts for a third."""
    ships, battles = ended[Ship], ended[BattleState]
    full = ships["hull_full"].astype(np.int64)
    strength = np.where(ships["fate"] <= Fate.ARRIVED, 2 * ships["hull"].astype(np.int64) + full, 0)
    ours = ships["party"] == side[:, None]
    shares = [1000 * (strength * whose).sum(1) // np.maximum(1, (3 * full * whose).sum(1)) for whose in (ours, ~ours)]
    won = np.where(battles["winner"] < 0, 0, np.where(battles["winner"] == side, 1, -1))
    standing: Ints = shares[0] - shares[1] + 200 * won
    return standing
