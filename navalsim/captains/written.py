"""Written orders. They overrule the captain until the last of them has been given, and its errand is done."""

from collections import defaultdict
from typing import Any

import numpy as np

from navalsim.captains.errands import Errand, Task, has_reached, tasks_of
from navalsim.captains.signals import Duty, Signal
from navalsim.engine.batch import Batch
from navalsim.engine.core import BattleState, Fate, Ship
from navalsim.engine.phase import Phase
from navalsim.engine.records import I16, I32, Ints, OrderRecord, ShipRecord
from navalsim.rulebook import orders
from navalsim.rulebook.errands import amended, errand_in, in_plain_form, without_errand
from navalsim.rulebook.orders import FULL_SPEED, NOBODY
from navalsim.scenario.model import MOST_ROUNDS
from navalsim.scenario.setup import Setup

_SPAN = MOST_ROUNDS + 2
_NO_TASK = Task(Duty.FREE, [], NOBODY, 0)


class Progress(ShipRecord):
    """How far she has come on a written errand. The round keeps it, so it needs no captain and a log saves it."""

    given: I32  # the round in which the errand was given
    passed: I16  # waypoints


class Scripts:
    """Every ship's written orders, as columns with a row for each run of rounds in which hers stay the same."""

    def __init__(self, setup: Setup) -> None:
        self.ships = np.array([index for index, ship in enumerate(setup.ships) if ship.entry.orders], np.intp)
        rows = [(index, *row) for index in self.ships.tolist() for row in _rows_of(setup, index)]
        together: dict[int, dict[int, dict[str, Any]]] = defaultdict(dict)
        for index, _, given, said in rows:
            if given:
                together[given][index] = said
        by_round = {given: tasks_of(setup, said) for given, said in together.items()}
        tasks = [by_round.get(given, {}).get(index, _NO_TASK) for index, _, given, _ in rows]
        numbers = [orders.encode(setup.book.orders, without_errand(said), setup.known) for *_, said in rows]

        self.keys = np.array([index * _SPAN + first for index, first, _, _ in rows], np.int64)
        self.after_last = np.append(np.diff(self.keys // _SPAN) > 0, True)
        self.given = np.array([given for _, _, given, _ in rows])  # the round of her errand; 0 if she has none
        self.values = {w.name: np.array([row.get(w.name, w.blank) for row in numbers]) for w in setup.book.orders}
        self.said = {name: np.array([name in row for row in numbers]) for name in self.values}
        self.duty, self.other, self.hexes, self.waypoints = (
            np.array([(task.duty, task.ship, task.hexes, len(task.places)) for task in tasks]).reshape(-1, 4).T
        )
        self.first_waypoint = np.cumsum(self.waypoints) - self.waypoints
        self.places = np.array([*(at for task in tasks for at in task.places), (0, 0)])

    def before_captains(self) -> list[Phase]:
        kinds = (Errand, Signal, Progress) if self.given.any() else (Errand,)
        return [Phase(self.read_errands, kinds)] if len(self.ships) else []

    def after_captains(self, records: list[type[OrderRecord]]) -> list[Phase]:
        def follow_written_orders(batch: Batch) -> None:
            errands = batch[Errand][:, self.ships]
            battles, places = np.nonzero(errands["overruled"] & ~errands["by_player"])
            rows, who = self._rows(batch)[battles, places], (battles, self.ships[places])
            # On an errand her captain gives every order that is not written, and may go slower than he is told.
            on_errand = self.given[rows] > 0
            for record in records if len(rows) else ():
                for word in self.values.keys() & set(record.dtype.names or ()):
                    his, written = batch[record][word][who], self.values[word][rows]
                    told = (
                        np.minimum(his, written) if word == "speed" else np.where(self.said[word][rows], written, his)
                    )
                    batch[record][word][who] = np.where(on_errand, told, written)

        return [Phase(follow_written_orders, ())] if len(self.ships) else []

    def after_movement(self) -> list[Phase]:
        return [Phase(self.pass_waypoints, (Progress,))] if self.waypoints.any() else []

    def read_errands(self, batch: Batch) -> None:
        rows, errands = self._rows(batch), batch[Errand][:, self.ships]
        under_way = np.zeros(rows.shape, np.bool_)
        if self.given.any():
            batch[Signal][:, self.ships] = np.zeros(1, Signal.dtype)  # in a duel no commodore clears it
            passed, other = self._passed(batch, rows), self.other[rows]
            to_come = np.take_along_axis(batch[Ship]["fate"], other, 1) <= Fate.AWAITED
            under_way = np.where(self.waypoints[rows], passed < self.waypoints[rows], to_come | (other == NOBODY))
            under_way &= self.duty[rows] != Duty.FREE
            errands["q"], errands["r"] = self._waypoint(rows, passed)
            errands["ship"], errands["hexes"] = other, self.hexes[rows]
            errands["speed"] = self.values["speed"][rows] % FULL_SPEED
        errands["overruled"] = under_way | ~self.after_last[rows]
        errands["duty"] = self.duty[rows] * errands["overruled"]
        batch[Errand][:, self.ships] = np.where(errands["by_player"], batch[Errand][:, self.ships], errands)

    def pass_waypoints(self, batch: Batch) -> None:
        rows, ships = self._rows(batch), batch[Ship][:, self.ships]
        passed, left = self._passed(batch, rows), self.waypoints[rows] - self._passed(batch, rows)
        q, r = self._waypoint(rows, passed)
        reached = has_reached(q - ships["q"], r - ships["r"], ships["speed"], self.hexes[rows], left == 1)
        reached &= (left > 0) & (ships["fate"] == Fate.AFLOAT) & ~batch[BattleState]["over"][:, None]
        battles, places = np.nonzero(reached)
        batch[Progress]["given"][battles, self.ships[places]] = self.given[rows[reached]]
        batch[Progress]["passed"][battles, self.ships[places]] = passed[reached] + 1

    def _rows(self, batch: Batch) -> Ints:
        """[battle, ship with orders]"""
        now = self.ships * _SPAN + batch[BattleState]["round"][:, None]
        return np.asarray(np.searchsorted(self.keys, now, side="right") - 1)

    def _passed(self, batch: Batch, rows: Ints) -> Ints:
        progress = batch[Progress][:, self.ships]
        return np.where(progress["given"] == self.given[rows], progress["passed"], 0)

    def _waypoint(self, rows: Ints, passed: Ints) -> tuple[Ints, Ints]:
        """The one that she is making for; or the last, where she waits for her next orders."""
        at = self.places[self.first_waypoint[rows] + np.minimum(passed, np.maximum(self.waypoints[rows] - 1, 0))]
        return at[..., 0], at[..., 1]


def _rows_of(setup: Setup, index: int) -> list[tuple[int, int, dict[str, Any]]]:
    """Each round at which her orders change, the round in which her errand was given or 0, and all that then holds."""
    fleeting = {word.name for word in setup.book.orders if not word.standing}
    rows: dict[int, tuple[int, dict[str, Any]]] = {0: (0, {})}
    standing: dict[str, Any] = {}
    given = 0
    for line in sorted(setup.ships[index].entry.orders, key=lambda line: line["round"]):
        due, words = int(line["round"]), {name: value for name, value in line.items() if name != "round"}
        words = in_plain_form(setup.book.orders, words, setup.known)
        said = amended(standing, words)
        given = due if errand_in(words) else given if errand_in(said) else 0
        standing = {name: value for name, value in said.items() if name not in fleeting}
        rows[due], rows[due + 1] = (given, said), (given, standing)
    return [(first, given, said) for first, (given, said) in rows.items()]
