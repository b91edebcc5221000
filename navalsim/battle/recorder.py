"""One battle, played a round at a time from inputs, and described in plain data as a log holds it."""

import functools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Concatenate, ParamSpec, TypeVar

import numpy as np

from navalsim.battle import saved_state
from navalsim.battle.aftermath import completed, unread_orders
from navalsim.battle.edits import PLAYED_ON, apply_edits, play_on
from navalsim.battle.recording import add_colours, events_of, people_of, sheets_of, wind_of
from navalsim.battle.secret_sheets import add_secrets, name_aliases
from navalsim.battle.simulator import Simulator
from navalsim.battle.verdict import result_of
from navalsim.engine.batch import Batch, GivenDie, State
from navalsim.engine.checking import doubting
from navalsim.engine.core import BattleState, Fate, Ship
from navalsim.engine.dice import EVERY, reseed
from navalsim.engine.journal import PURPOSES, code_of
from navalsim.engine.loop import run_phases
from navalsim.engine.phase import Phase
from navalsim.errors import InputError
from navalsim.inputs import names
from navalsim.inputs.values import Whole, parse_seed, shown
from navalsim.logs.types import Die, Edit, Event, Inputs, Join, Orders, Result, Round, Sheet, event_of
from navalsim.mechanics.damage.people import People
from navalsim.mechanics.sight.light import Light
from navalsim.rulebook import orders as vocabulary

P = ParamSpec("P")
T = TypeVar("T")
_INPUTS = ("orders", "dice", "seed", "edits", "errands")
_ONLY = np.zeros(1, np.intp)


def _asks_to_play_on(inputs: Inputs) -> Any:
    """The value of a first edit that sets a verdict aside, or None."""
    first = edits[0] if isinstance(edits := inputs.get("edits"), list) and edits else None
    return first["play_on"] if isinstance(first, dict) and first.keys() == {"play_on"} else None


def _doubting(method: Callable[Concatenate["Recorder", P], T]) -> Callable[Concatenate["Recorder", P], T]:
    """For a method that reads the state outside any phase, and may fail on one that has a doubt."""

    @functools.wraps(method)
    def guarded(self: "Recorder", /, *arguments: P.args, **keywords: P.kwargs) -> T:
        with doubting(self.batch.doubt):
            return method(self, *arguments, **keywords)

    return guarded


class Recorder:
    """`rounds` holds the record of the set-up and of each round played.

    A round's inputs are `orders` (by ship), and optionally `dice` given by hand, a new `seed`, and the referee's
    `edits`, which are made before the round. `errands` are only kept: see `battle.errands`.
    """

    def __init__(self, simulator: Simulator, seed: int, number: int = 0, dice: list[Die] | None = None) -> None:
        self.simulator, self.setup, self.seed, self.number = simulator, simulator.setup, seed, number
        self.batch = Batch(simulator.unopened(seed, np.array([number])), simulator.common, watched=True)
        self.rounds: list[Round] = []
        self.joins: dict[int, Join] = {}  # by the first round played after another version's
        self.recorded_result: Result | None = None  # of a battle that was over when it was taken up
        # By the round of a verdict that is set aside: for how many rounds, the battle as it had ended, and the verdict.
        self._reopened: dict[int, tuple[int, State, Result]] = {}
        self._unread = {word.name for word in self.setup.book.orders if not simulator.order_record(word.name)}
        self.unopened = self.snapshot()
        self.batch.give_dice(self._dice(dice or []))
        run_phases(self.batch, simulator.opening)
        self.opened = self.snapshot()
        self._record({"dice": dice} if dice else {}, self.unopened)

    @property
    def round(self) -> int:
        """The last round played."""
        return len(self.rounds) - 1

    @property
    def over(self) -> bool:
        return bool(self.batch[BattleState]["over"][0])

    @_doubting
    def captains_orders(self, phases: list[Phase] | None = None) -> dict[str, Orders]:
        """What the captains and the written orders would have each ship in action do next. Asking changes nothing."""
        before = self.snapshot()
        run_phases(self.batch, phases or self.simulator.orders)
        fates = self.batch[Ship]["fate"][0]
        given: dict[str, Orders] = {
            name: {} for name, fate in zip(self._names, fates, strict=True) if fate == Fate.AFLOAT
        }
        for word in self.setup.book.orders:
            if record := self.simulator.order_record(word.name):
                for name, number in zip(self._names, self.batch[record][word.name][0].tolist(), strict=True):
                    if number != word.blank and name in given:
                        given[name][word.name] = word.decode(number, self.setup.known)
        self.batch.put(_ONLY, before)
        for index, name in enumerate(self._names):
            if name in given:  # no record holds these, but `play` must have them to refuse them
                given[name] |= unread_orders(self.setup, index, self.round + 1, self._unread)
        return given

    @_doubting
    def play(self, inputs: Inputs) -> Round:
        """Play one round, and give its record. Bad inputs raise InputError and change nothing."""
        if (rounds := _asks_to_play_on(inputs)) is not None:
            return self._play_on_and_play(rounds, inputs)
        if self.over:
            raise InputError("the battle is over")
        if stray := sorted(inputs.keys() - set(_INPUTS)):
            raise InputError(names.unknown("input", stray[0], _INPUTS))
        numbers = self._orders(inputs.get("orders", {}))
        seed = parse_seed(inputs["seed"]) if "seed" in inputs else None
        self.batch.give_dice(self._dice(inputs.get("dice", [])))
        before = self.snapshot()
        if "edits" in inputs:
            self._edit(inputs["edits"])
        if seed is not None:
            reseed(self.batch[BattleState], seed)
        self._write_orders(numbers)
        sheets = self.sheets() if "edits" in inputs else self.rounds[-1]["ships"]
        if not self.simulator.mans_prizes and any("man" in ship for ship in numbers):
            run_phases(self.batch, self.simulator.prizes)
        run_phases(self.batch, self.simulator.round)
        if self.round in self._reopened:
            rounds, before, _ = self._reopened[self.round]
            inputs = inputs | {"edits": [{"play_on": rounds}, *inputs.get("edits", [])]}
            self.batch.notes.insert(0, (PLAYED_ON, -1, {"rounds": rounds}))
        record = self._record(inputs, before)
        record["events"] = completed(self.simulator, record["events"], sheets, numbers, self._unread)
        if join := self.joins.get(self.round):
            record["join"] = join
            change = event_of("rules_changed", None, was=join["was"], now=join["version"])
            record["events"][:0] = [] if join["same"] else [change]
        return record

    def play_on(self, rounds: int = 1) -> None:
        """Set the verdict aside, and give no other for so many rounds. It is logged as the next round's first edit."""
        if not self.over:
            raise InputError("the battle is not over, so there is no verdict to set aside")
        ended, result = self.snapshot(), self.result()
        play_on(self.batch, self.setup, result["reason"], rounds)
        self._reopened[self.round], self.recorded_result = (rounds, ended, result), None

    def let_verdict_stand(self) -> None:
        """Take back a `play_on` that no round has followed."""
        if self.playing_on:
            _, ended, self.recorded_result = self._reopened[self.round]
            self.restore(ended, self.round)

    def standing_result(self) -> Result | None:
        """The result for a log of the rounds so far. One that was set aside stands until another round is played."""
        return self._reopened[self.round][2] if self.playing_on else self.result() if self.over else None

    @property
    def playing_on(self) -> int | None:
        """For how many rounds, if a verdict has been set aside since the last round."""
        return self._reopened[self.round][0] if self.round in self._reopened else None

    def _play_on_and_play(self, rounds: Any, inputs: Inputs) -> Round:
        self.play_on(rounds)
        try:
            return self.play(inputs | {"edits": inputs["edits"][1:]})
        except InputError:
            self.let_verdict_stand()
            raise

    @contextmanager
    def trying(self, edits: list[Edit] | None = None, seed: int | None = None) -> Iterator[list[Event]]:
        """Everything done within is taken back. It starts with these edits and dice, and gives the edits' events."""
        snapshot, round = self.snapshot(), self.round
        try:
            self._edit(edits or [])
            events, _ = events_of(self.batch.notes, self.setup.known)
            self.batch.notes.clear()
            if seed is not None:
                reseed(self.batch[BattleState], seed)
            yield events
        finally:
            self.restore(snapshot, round)

    def under_orders(self, orders: dict[str, Orders]) -> State:
        """A snapshot with these orders given, ready for the phases of a round."""
        with self.trying():
            self._write_orders(self._orders(orders))
            return self.snapshot()

    @_doubting
    def sheets(self) -> list[Sheet]:
        """Every ship's sheet as it stands."""
        sheets = sheets_of(self.batch, self.simulator.plan.gauges)
        for index in np.flatnonzero(self.batch[People]["count"][0]).tolist() if People in self.batch else ():
            sheets[index]["people"] = people_of(self.batch, self.setup, index)
        add_colours(sheets, self.batch, self.setup)
        if self.setup.has_secrets:
            add_secrets(self.simulator, self.batch, sheets)
        # A battle that another version began keeps the gauges that it began with.
        for sheet, last in zip(sheets, self.rounds[-1]["ships"] if self.rounds else (), strict=False):
            if sheet["gauges"].keys() != last["gauges"].keys():
                sheet["gauges"] = {name: sheet["gauges"].get(name, was) for name, was in last["gauges"].items()}
        return sheets

    def play_to_the_end(self) -> "Recorder":
        while not self.over:
            self.play({"orders": self.captains_orders()})
        return self

    def snapshot(self) -> State:
        """A copy of the battle as it stands, for `restore` or for `Simulator.play_on`."""
        return self.batch.take(_ONLY)

    def restore(self, snapshot: State, round: int) -> None:
        """Go back to a snapshot that was taken after this round."""
        self.batch.put(_ONLY, snapshot)
        self.batch.notes.clear()
        del self.rounds[round + 1 :]
        self._reopened = {at: how for at, how in self._reopened.items() if at < round + (not self.over)}

    def ready_dice(self) -> None:
        """After the state has been set from a log: the next round's dice follow from the last seed that was given."""
        seeds = (record["inputs"]["seed"] for record in reversed(self.rounds) if "seed" in record["inputs"])
        reseed(self.batch[BattleState], parse_seed(next(seeds, self.seed)))

    @_doubting
    def result(self) -> Result:
        return self.recorded_result or result_of(self.batch, self.setup, self.round)

    @property
    def _names(self) -> list[str]:
        return list(self.setup.known["ships"])

    @_doubting
    def _edit(self, edits: Any) -> None:
        before = self.snapshot()
        try:
            apply_edits(self.simulator, self.batch, edits)
        except InputError:
            self.restore(before, self.round)
            raise

    def _write_orders(self, numbers: list[dict[str, int]]) -> None:
        for word in self.setup.book.orders:
            if record := self.simulator.order_record(word.name):
                self.batch[record][word.name][0] = [ship.get(word.name, word.blank) for ship in numbers]

    def _ship(self, name: Any) -> int:
        if not isinstance(name, str) or (known := names.find(name, self.setup.known["ships"])) is None:
            raise InputError(names.unknown("ship", str(name), self._names))
        return self._names.index(known)

    def _orders(self, given: Any) -> list[dict[str, int]]:
        if not isinstance(given, dict) or not all(isinstance(orders, dict) for orders in given.values()):
            raise InputError(f"expected each ship's orders by her name, not {shown(given)}")
        numbers: list[dict[str, int]] = [{} for _ in self._names]
        for name, orders in given.items():
            try:
                numbers[self._ship(name)] = vocabulary.encode(self.setup.book.orders, orders, self.setup.known)
            except ValueError as error:
                raise InputError(f"{name}: {error}") from None
        return numbers

    def _dice(self, given: Any) -> list[GivenDie]:
        if not isinstance(given, list) or not all(isinstance(die, dict) for die in given):
            raise InputError(f"expected a list of dice, not {shown(given)}")
        dice = []
        for die in given:
            if (purpose := names.find(str(die.get("roll")), PURPOSES.values())) is None:
                raise InputError(names.unknown("roll", str(die.get("roll")), PURPOSES.values()))
            try:
                index, face = (
                    Whole(EVERY, 2**31 - 1).parse(die.get("index", EVERY)),
                    Whole(1, 10**6).parse(die.get("face")),
                )
            except ValueError as error:
                raise InputError(f"the {purpose} die: {error}") from None
            dice.append(
                GivenDie(code_of(purpose), EVERY if die.get("ship") is None else self._ship(die["ship"]), index, face)
            )
        return dice

    def _record(self, inputs: Inputs, before: State) -> Round:
        events, paths = events_of(self.batch.notes, self.setup.known)
        self.batch.notes.clear()
        ships = [sheet | {"path": paths.get(index, [])} for index, sheet in enumerate(self.sheets())]
        # Most gauges stay as they were, and a long battle's would fill the memory.
        for sheet, last in zip(ships, self.rounds[-1]["ships"] if self.rounds else (), strict=False):
            if sheet["gauges"] == last["gauges"]:
                sheet["gauges"] = last["gauges"]
        wind, state = wind_of(self.batch), saved_state.changes(self.batch, before)
        record = Round(round=len(self.rounds), inputs=inputs, events=events, wind=wind, ships=ships, state=state)
        if self.setup.has_secrets:
            name_aliases(self.setup, events)
            if visibility := int(self.batch.one(Light).visibility):
                record["visibility"] = visibility
        self.rounds.append(record)
        return record
