"""Each side's chance of winning as a logged battle went on, from fresh playouts."""

import hashlib
import math
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

import numpy as np
from attrs import evolve, frozen

from navalsim.logs.log import Log
from navalsim.logs.sides import winners_of

if TYPE_CHECKING:
    from navalsim.battle.simulator import Simulator
    from navalsim.engine.batch import State

MOST_PLAYOUTS, FEWEST_PLAYOUTS = 1_000, 100
SHIP_ROUNDS = 20_000_000  # the work to aim for
FEWEST_MOMENTS = 12


@frozen
class Odds:
    playouts: int  # from each moment
    rounds: list[int]  # the moments: after each of these rounds
    chances: list[list[float]]  # [moment][side]. What is left over is draws and unfinished battles.

    @property
    def margin(self) -> float:
        """Half the width of the widest 95% interval."""
        return 0.98 / math.sqrt(self.playouts)


def odds_of(log: Log, playouts: int | None = None, progress: Callable[[int, int], None] | None = None) -> Odds:
    """Raises `Mismatch` if the log contradicts itself. `progress` is told the playouts done, and of how many."""
    from navalsim.engine.core import BattleState
    from navalsim.logs.resume import moments

    playouts, rounds = _survey(log, playouts)
    simulator = _simulator_of(log)
    starts = {
        m.round: m.snapshot() for m in moments(simulator, log, log.last_round) if m.round in rounds and not m.over
    }
    wins = np.zeros((len(log.rounds), len(log.header["sides"]) + 1), np.int64)  # the last column is for no winner
    for ended in simulator.finish(_copies(simulator, starts, playouts, _own_seed(log))) if starts else ():
        np.add.at(wins, (ended[BattleState]["variant"], ended[BattleState]["winner"]), 1)
        if progress and len(ended):
            progress(int(wins.sum()), playouts * len(starts))
    wins[:, :-1] = wins[:, [side.party for side in simulator.setup.sides]]
    if log.result:
        wins[-1, :-1] = [playouts * (side["name"] in winners_of(log.result)) for side in log.header["sides"]]
    return Odds(playouts, rounds, (wins[rounds, :-1] / playouts).tolist())


def _survey(log: Log, playouts: int | None) -> tuple[int, list[int]]:
    """How many playouts, and from which rounds. A big battle gets fewer, and then skips rounds."""
    # A playout may well outlast the battle that was logged, and costs something for every ship, sunk or not.
    work = len(log.header["ships"]) * len(log.rounds) * (len(log.rounds) // 2 + 30)
    playouts = playouts or min(MOST_PLAYOUTS, max(FEWEST_PLAYOUTS, SHIP_ROUNDS // work // 100 * 100))
    step = max(1, min(round(work * FEWEST_PLAYOUTS / SHIP_ROUNDS), log.last_round // FEWEST_MOMENTS))
    return playouts, [*range(0, log.last_round, step), log.last_round]


def _simulator_of(log: Log) -> "Simulator":
    """A veteran stands in for an admiral, who would run playouts of his own in every round of every playout."""
    from navalsim.battle.simulator import Simulator
    from navalsim.logs.resume import simulator_in

    setup = simulator_in(log).setup
    ships = [
        evolve(ship, entry=evolve(ship.entry, captain="veteran")) if ship.entry.captain == "admiral" else ship
        for ship in setup.ships
    ]
    return Simulator(evolve(setup, ships=ships))


def _own_seed(log: Log) -> int:
    """No playout may know the dice that the battle really went on to roll."""
    return int.from_bytes(hashlib.blake2b(f"odds {log.header['seed']}".encode(), digest_size=8).digest())


def _copies(simulator: "Simulator", moments: dict[int, "State"], playouts: int, seed: int) -> Iterator["State"]:
    """Playout k has the same dice from every moment, so that the odds move with the battle more than with chance."""
    from navalsim.engine.batch import State
    from navalsim.engine.core import BattleState
    from navalsim.engine.dice import reseed

    starts = State.joined(list(moments.values()))
    starts[BattleState]["variant"] = list(moments)
    total = len(moments) * playouts
    for first in range(0, total, simulator.batch_size):
        moment, number = np.divmod(np.arange(first, min(total, first + simulator.batch_size)), playouts)
        copies = starts.take(moment)
        copies[BattleState]["number"] = number
        reseed(copies[BattleState], seed)
        yield copies
