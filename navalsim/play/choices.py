"""What a ship can be ordered to do, and the odds of it, found by trying each order and taking it back.

No trial uses the battle's own dice, or knows what the other side will order: their ships hold course and speed.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import numpy as np
from attrs import frozen

from navalsim import grid
from navalsim.battle.recorder import Recorder
from navalsim.engine.batch import Batch, State
from navalsim.engine.core import BattleState, Ship
from navalsim.engine.dice import reseed
from navalsim.engine.loop import run_phases
from navalsim.engine.modes import Mode, running
from navalsim.engine.records import OrderRecord
from navalsim.logs.types import Die, Orders, Round, Sheet, Values
from navalsim.mechanics.motion.way import Held, Way
from navalsim.play.session import Session, refusals_in

_LONGEST_TURN = 12  # rounds, where she turns a little in each
_SHIPS_TRIED = 40_000  # in all, to work out one ship's odds


@frozen
class Turn:
    rounds: tuple[int, int]  # least and most; 0 if it takes effect before she moves
    irons: int  # percent


@frozen
class Effect:
    """The mean outcome of a round."""

    hull: float  # lost by her enemies
    people: float
    own_hull: float
    own_people: float
    lashed: float  # the chance


class Choices:
    def __init__(self, session: Session, name: str) -> None:
        self.session, self.name, self.index = session, name, session.names.index(name)
        self._given = session.helm_orders()
        self.orders, self._turning = self._given[name], session.story.turning
        self._seed = (session.recorder.seed + 1) % 2**64
        self._party = session.setup.sides[session.side_of(name)].party
        self._others = {other: self._expected_of(other, sheet) for other, sheet in session.sheets().items()}

    def _expected_of(self, other: str, sheet: Sheet) -> Orders:
        if self.session.setup.allied(self.session.side_of(other), self.session.side_of(self.name)):
            return self._given[other] | {"fire": False}
        had = self.session.recorder.rounds[-1]["inputs"].get("orders", {}).get(other, {})
        visible = {word: had[word] for word in ("row", "back", "anchor", "ship_oars", "board") if word in had}
        return visible | ({"speed": min(100, abs(sheet["speed"]))} if sheet["speed"] or had.get("speed") == 0 else {})

    @contextmanager
    def _trial(self) -> Iterator[Recorder]:
        with self.session.as_ruled(self._seed) as recorder:
            if timer := recorder.simulator.plan.turn_timer:
                enemies = recorder.batch[Ship]["party"] != self._party
                recorder.batch[timer.record][timer.field][enemies] = 0
            yield recorder

    def _play(
        self, recorder: Recorder, orders: Orders, dice: Mapping[str, int] | None = None, unmolested: bool = False
    ) -> Round:
        given: list[Die] = [{"ship": self.name, "roll": k, "face": v} for k, v in (dice or {}).items()]
        others = (
            {name: theirs | {"fire": False} for name, theirs in self._others.items()} if unmolested else self._others
        )
        return recorder.play({"orders": others | {self.name: orders}, "dice": given})

    def tried(self, orders: Orders) -> Round:
        """The record of the next round, with these orders added to hers and no mishap at the helm."""
        with self._trial() as recorder:
            return self._play(recorder, self.orders | orders, self._turning.safe)

    def would_act_on(self, candidates: list[Orders]) -> list[Orders]:
        """Those that she does not refuse, and that make some difference to the next round."""

        def outcome(orders: Orders) -> State | None:
            with self._trial() as recorder:
                refused = refusals_in(self._play(recorder, self.orders | orders)["events"], self.name)
                return None if refused.keys() & orders.keys() else recorder.snapshot()

        def differ(one: State, other: State) -> bool:
            return any((one[kind] != other[kind]).any() for kind in one.arrays if not issubclass(kind, OrderRecord))

        usual = outcome({})
        assert usual is not None
        return [orders for orders in candidates if (state := outcome(orders)) is not None and differ(state, usual)]

    def refusals(self, orders: Orders) -> dict[str, Values]:
        return refusals_in(self.tried(orders)["events"], self.name)

    def turn_to(self, heading: str) -> Turn | Values | None:
        """The turn; or the event of her refusing it; or None if she would not come round."""
        orders = self.orders | {"steer": heading, "fire": False}
        with self._trial() as recorder:
            slowest = self._play(recorder, orders, self._turning.slowest)
        if refusal := refusals_in(slowest["events"], self.name).get("steer"):
            return refusal
        timers, irons = [event["rounds"] for event in self._hers(slowest, self._turning.begun)], 0
        with self._trial() as recorder:
            for rounds in range(1, _LONGEST_TURN + 1):
                # A shot that felled her helmsman would end the trial before her turn's own roll.
                record = self._play(recorder, orders, self._turning.quickest, unmolested=True)
                timers += [event["rounds"] for event in self._hers(record, self._turning.begun)]
                for mishap in self._hers(record, self._turning.mishap):
                    irons = mishap["chance"] if mishap["cause"] in self._turning.causes else irons
                if grid.COMPASS[record["ships"][self.index]["heading"] // 30] == heading:
                    timers = timers or [0 if rounds == 1 else rounds]
                    break
                if recorder.over or self._hers(record, self._turning.mishap):
                    break
                if timers and (timer := recorder.simulator.plan.turn_timer):  # only its end is still of interest
                    recorder.batch[timer.record][timer.field][0, self.index] = 1
        return Turn((min(timers), max(timers)), irons) if timers else None

    def _hers(self, record: Round, kind: str) -> list[Values]:
        return [event for event in record["events"] if event["kind"] == kind and event["ship"] == self.name]

    def effects(self, candidates: list[Orders]) -> list[Effect]:
        """What the next round does if each of these is added to her orders, with the same dice. None omits a word."""
        with self._trial() as recorder:
            hers = ({k: v for k, v in (self.orders | each).items() if v is not None} for each in candidates)
            moments = [recorder.under_orders(self._others | {self.name: orders}) for orders in hers]
        copies = min(400, max(10, _SHIPS_TRIED // (len(candidates) * len(self._others))))
        copies = recorder.simulator.affordable(copies, rounds=len(candidates), seconds=0.15)
        state = State.joined(moments).take(np.repeat(np.arange(len(candidates)), copies))
        state[BattleState]["number"] = np.arange(len(state)) % copies
        reseed(state[BattleState], self._seed)
        before, batch = state[Ship].copy(), Batch(state, recorder.simulator.common)
        with running(Mode.BACKGROUND):
            run_phases(batch, recorder.simulator.round)
        enemies = before["party"] != self._party
        hull, people = (before[field].astype(np.int64) - batch[Ship][field] for field in ("hull", "hands"))
        lashed = batch[Way]["held"][:, self.index] & Held.LASHED.value != 0
        columns = (hull * enemies).sum(1), (people * enemies).sum(1), hull[:, self.index], people[:, self.index], lashed
        return [Effect(*row) for row in np.array(columns).reshape(len(columns), -1, copies).mean(2).T.tolist()]
