"""What a ship can be ordered to do, and the odds of it, found by trying each order and taking it back.

No trial uses the battle's own dice, or knows what the other side will order: their ships hold course and speed.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from attrs import frozen

from navalsim import grid
from navalsim.engine.batch import Batch, State
from navalsim.engine.core import Battle, Ship
from navalsim.engine.dice import reseed
from navalsim.engine.journal import PURPOSES
from navalsim.engine.loop import run_phases
from navalsim.engine.modes import Mode, running
from navalsim.engine.records import OrderRecord
from navalsim.logs.log import Data
from navalsim.match import Match
from navalsim.rules.sailing import Sails
from navalsim.rules.way import Held, Way
from navalsim.table.sitting import Sitting, refusals_in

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
    def __init__(self, sitting: Sitting, name: str) -> None:
        self.sitting, self.name, self.index = sitting, name, sitting.names.index(name)
        self.orders = sitting.orders_of(name)
        self._seed = (sitting.match.seed + 1) % 2**64
        self._others = {other: self._expected_of(other, sheet) for other, sheet in sitting.sheets().items()}

    def _expected_of(self, other: str, sheet: Data) -> Data:
        if self.sitting.side_of(other) == self.sitting.side_of(self.name):
            return self.sitting.orders_of(other) | {"fire": False}
        had = self.sitting.match.rounds[-1]["inputs"].get("orders", {}).get(other, {})
        visible = {word: had[word] for word in ("row", "back", "anchor", "ship_oars", "board") if word in had}
        return visible | ({"speed": min(100, abs(sheet["speed"]))} if sheet["speed"] or had.get("speed") == 0 else {})

    @contextmanager
    def _trial(self) -> Iterator[Match]:
        with self.sitting.as_ruled(self._seed) as match:
            if Sails in match.batch:
                enemies = match.batch[Ship]["side"] != self.sitting.side_of(self.name)
                match.batch[Sails]["maneuver_rounds"][enemies] = 0
            yield match

    def _play(self, match: Match, orders: Data, dice: dict[str, int] | None = None) -> Data:
        given = [{"ship": self.name, "roll": k, "face": v} for k, v in (dice or {}).items() if k in PURPOSES.values()]
        return match.play({"orders": self._others | {self.name: orders}, "dice": given})

    def tried(self, orders: Data) -> Data:
        """The record of the next round, with these orders added to hers and no mishap at the helm."""
        with self._trial() as match:
            return self._play(match, self.orders | orders, {"irons": 100})

    def would_act_on(self, candidates: list[Data]) -> list[Data]:
        """Those that she does not refuse, and that make some difference to the next round."""

        def outcome(orders: Data) -> State | None:
            with self._trial() as match:
                refused = refusals_in(self._play(match, self.orders | orders)["events"], self.name)
                return None if refused.keys() & orders.keys() else match.snapshot()

        def differ(one: State, other: State) -> bool:
            return any((one[kind] != other[kind]).any() for kind in one.arrays if not issubclass(kind, OrderRecord))

        usual = outcome({})
        assert usual is not None
        return [orders for orders in candidates if (state := outcome(orders)) is not None and differ(state, usual)]

    def refusals(self, orders: Data) -> dict[str, Data]:
        return refusals_in(self.tried(orders)["events"], self.name)

    def turn_to(self, heading: str) -> Turn | Data | None:
        """The turn; or the event of her refusing it; or None if she would not come round."""
        orders = self.orders | {"steer": heading, "fire": False}
        with self._trial() as match:
            slowest = self._play(match, orders, {"maneuver": 10**6, "irons": 100})
        if refusal := refusals_in(slowest["events"], self.name).get("steer"):
            return refusal
        timers, irons = [event["rounds"] for event in self._hers(slowest, "maneuver_begun")], 0
        with self._trial() as match:
            for rounds in range(1, _LONGEST_TURN + 1):
                record = self._play(match, orders, {"maneuver": 1, "irons": 1})
                timers += [event["rounds"] for event in self._hers(record, "maneuver_begun")]
                for mishap in self._hers(record, "in_irons"):
                    irons = mishap["chance"] if mishap["cause"] in ("maneuver", "oars") else irons
                if grid.COMPASS[record["ships"][self.index]["heading"] // 30] == heading:
                    timers = timers or [0 if rounds == 1 else rounds]
                    break
                if match.over or self._hers(record, "in_irons"):
                    break
                if timers and Sails in match.batch:  # only its end is still of interest
                    match.batch[Sails]["maneuver_rounds"][0, self.index] = 1
        return Turn((min(timers), max(timers)), irons) if timers else None

    def _hers(self, record: Data, kind: str) -> list[Data]:
        return [event for event in record["events"] if event["kind"] == kind and event["ship"] == self.name]

    def effects(self, candidates: list[Data]) -> list[Effect]:
        """What the next round does if each of these is added to her orders, with the same dice. None omits a word."""
        with self._trial() as match:
            hers = ({k: v for k, v in (self.orders | each).items() if v is not None} for each in candidates)
            moments = [match.under_orders(self._others | {self.name: orders}) for orders in hers]
        copies = min(400, max(10, _SHIPS_TRIED // (len(candidates) * len(self._others))))
        copies = match.game.affordable(copies, rounds=len(candidates), seconds=0.15)
        state = State.joined(moments).take(np.repeat(np.arange(len(candidates)), copies))
        state[Battle]["number"] = np.arange(len(state)) % copies
        reseed(state[Battle], self._seed)
        before, batch = state[Ship].copy(), Batch(state, match.game.common)
        with running(Mode.BACKGROUND):
            run_phases(batch, match.game.round)
        enemies = before["side"] != self.sitting.side_of(self.name)
        hull, people = (before[field].astype(np.int64) - batch[Ship][field] for field in ("hull", "hands"))
        lashed = batch[Way]["held"][:, self.index] & Held.LASHED.value != 0
        columns = (hull * enemies).sum(1), (people * enemies).sum(1), hull[:, self.index], people[:, self.index], lashed
        return [Effect(*row) for row in np.array(columns).reshape(len(columns), -1, copies).mean(2).T.tolist()]
