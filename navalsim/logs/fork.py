"""What if: playing on from a moment of a log, with other orders, captains or dice."""

import copy
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from attrs import Factory, evolve, frozen

from navalsim.battle.recorder import Recorder
from navalsim.battle.simulator import Simulator, in_order
from navalsim.captains.bot import Bot
from navalsim.engine.batch import State
from navalsim.engine.core import BattleState
from navalsim.errors import InputError
from navalsim.inputs import names
from navalsim.logs.compare import Comparer, Mismatch, OtherRules, first_round, version_at
from navalsim.logs.log import Log
from navalsim.logs.resume import at_start_of, resume, simulator_in
from navalsim.logs.scenario import scenario_in, setup_of
from navalsim.logs.types import Die, Document, Edit, Inputs, Orders
from navalsim.logs.verify import replay
from navalsim.logs.write import log_of
from navalsim.rulebook.errands import errand_in
from navalsim.rulebook.orders import own_words
from navalsim.scenario.paths import with_value
from navalsim.version import VERSION


@frozen(kw_only=True)
class Changes:
    settings: Mapping[str, Any] = Factory(dict)  # paths into the scenario, such as a side's captain
    orders: Sequence[tuple[str, Orders]] = ()  # a ship and her written orders, for the next round unless they say
    bots: Sequence[Bot] = ()
    edits: Sequence[Edit] = ()
    dice: Sequence[Die] = ()  # given by hand, for the next round


class Fork:
    """A log's battle as it stood after a round. Raises Mismatch if the log contradicts itself."""

    def __init__(self, log: Log, round: int) -> None:
        last = log.last_round - (log.result is not None)
        if not 0 <= round <= last:
            choice = f"fork it after a round from 0 to {last}" if last >= 0 else "it ends at its set-up"
            raise InputError(f"there is nothing to play on from round {round} of this log; {choice}")
        self.log, self.round = log, round
        self.recorder = resume(simulator_in(log), log, round)

    def changed(self, changes: Changes) -> Recorder:
        """The same moment, in the scenario as changed."""
        document = copy.deepcopy(scenario_in(self.log))
        for path, value in changes.settings.items():
            document = with_value(document, path, value)
        if changes.orders:
            self._write_orders(document, changes.orders)
        simulator = Simulator(setup_of(document, "the log's scenario, as changed"), changes.bots)
        try:
            if changes.settings:
                self._check_past(simulator)
            return resume(simulator, self.log, self.round)
        except Mismatch as error:
            complaint = f"that change would alter what has already happened: {error.difference}"
            raise InputError(f"{complaint}. Use --edit to change a ship's state") from None

    def _check_past(self, simulator: Simulator) -> None:
        """Raises Mismatch unless the set-up, and the rounds that today's rules can play, are unchanged in it."""
        usual, changed = (at_start_of(each, self.log, 0).rounds[0] for each in (self.recorder.simulator, simulator))
        Comparer(self.log, VERSION).rounds(usual, changed)
        if all(join["same"] for number, join in self.recorder.joins.items() if number > self.round):
            comparer = Comparer(self.log, version_at(self.log, self.round))
            replay(simulator, self.log, first_round(self.log, self.round), self.round, comparer)

    def inputs(self, recorder: Recorder, changes: Changes, seed: int | None) -> Inputs:
        """Those of the first round after the fork."""
        with recorder.trying(list(changes.edits), seed):
            orders = recorder.captains_orders()
        inputs: Inputs = {"orders": orders}
        if changes.edits:
            inputs["edits"] = list(changes.edits)
        if changes.dice:
            inputs["dice"] = list(changes.dice)
        return inputs if seed is None else inputs | {"seed": str(seed)}

    def play(self, changes: Changes, seed: int | None = None, told: Sequence[str] = ()) -> Log:
        """With nothing changed the log's own inputs are followed, a player's among them. Otherwise captains command."""
        forks = self.log.header.get("forks", [])
        if changes == Changes() and seed is None:
            recorder = self._as_recorded()
        else:
            recorder = self.changed(changes)
            recorder.play(self.inputs(recorder, changes, seed))
            forks = [fork for fork in forks if fork["round"] < self.round]
        log = log_of(recorder.play_to_the_end())
        forks = [*forks, {"round": self.round, "changes": list(told)}]
        return evolve(log, header=log.header | {"version": self.log.header["version"], "forks": forks})

    def _as_recorded(self) -> Recorder:
        """The log's own inputs, for as long as they give the battle that it records."""
        recorder = resume(self.recorder.simulator, self.log, self.round)
        for record in self.log.rounds[self.round + 1 :]:
            comparer = Comparer(self.log, version_at(self.log, record["round"]))
            if recorder.over:
                break
            played = recorder.play(record["inputs"])
            try:
                comparer.sheets(record, recorder.sheets(), played["wind"], "playing it")
            except Mismatch as error:
                if isinstance(error, OtherRules) or self.round < first_round(self.log, record["round"]):
                    break
                raise
        return recorder

    def playouts(self, changes: Changes, seed: int, battles: int) -> State:
        """How it ends with so many fresh sets of dice, which are the same whatever the changes."""
        recorder = self.changed(changes)
        if changes.dice:
            return in_order(recorder.simulator.finish(self._after_given_dice(recorder, changes, seed, battles)))
        with recorder.trying(list(changes.edits)):
            return recorder.simulator.play_on(recorder.snapshot(), seed, range(battles))

    def _after_given_dice(self, recorder: Recorder, changes: Changes, seed: int, battles: int) -> Iterator[State]:
        """Only a watched battle takes dice by hand, so each plays its first round alone."""
        for numbers in np.array_split(np.arange(battles), -(-battles // recorder.simulator.batch_size)):
            states = []
            for number in numbers:
                with recorder.trying():
                    recorder.batch[BattleState]["number"] = number
                    recorder.play(self.inputs(recorder, changes, seed))
                    states.append(recorder.snapshot())
            yield State.joined(states)

    def _write_orders(self, document: Document, given: Sequence[tuple[str, Orders]]) -> None:
        """New orders amend those that she had for the next round, and join the scenario's written ones."""
        following = self.log.rounds[self.round + 1 : self.round + 2]
        had = following[0]["inputs"].get("orders", {}) if following else self.recorder.captains_orders()
        setup, amended = setup_of(document), document.setdefault("ships", {})
        for ship in dict(given):
            script = {order["round"]: order for order in setup.ships[setup.ship_index(ship)].entry.orders}
            # On an errand the helm is her navigator's, so none of what she had is kept.
            sent = any(errand_in(orders) and "round" not in orders for name, orders in given if name == ship)
            script[self.round + 1] = {"round": self.round + 1} | ({} if sent else own_words(had.get(ship, {})))
            for orders in (orders for name, orders in given if name == ship):
                if (due := orders.get("round", self.round + 1)) <= self.round:
                    raise InputError(f"{ship}: round {due} is played already; the next is {self.round + 1}")
                script[due] = script.get(due, {"round": due}) | orders
            amended.setdefault(names.find(ship, amended) or ship, {})["orders"] = [script[n] for n in sorted(script)]
