"""Battles from Python: load a scenario, run it, or step through it with your own orders."""

import secrets
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from navalsim.battle.errands import by_ship, inputs_for, standing_errands
from navalsim.battle.recorder import Recorder
from navalsim.battle.simulator import Simulator
from navalsim.captains.function_bot import Bots, bots_of
from navalsim.drawable import Drawable
from navalsim.errors import InputError
from navalsim.inputs.arguments import checked
from navalsim.inputs.files import check_outputs, sole_writer
from navalsim.inputs.values import Whole, parse_seed
from navalsim.logs import read, side_view, verify, write
from navalsim.logs.log import Log
from navalsim.logs.reserves import with_reserve
from navalsim.logs.types import Die, Edit, Event, Orders, Sheet
from navalsim.rulebook.errands import errand_in
from navalsim.rulebook.house import Rules
from navalsim.rulebook.modules import settings_with
from navalsim.scenario.loading import Source, with_module
from navalsim.scenario.resolve import resolve
from navalsim.scenario.setup import Setup
from navalsim.views.digest import usual_story
from navalsim.views.story import story_of

Scenario = Setup | str | Path


@checked
def load(
    *scenario: str | Path,
    rules: Rules = None,
    settings: Mapping[str, Any] | None = None,
    modules: Sequence[str | Path] = (),
) -> Setup:
    """A scenario from a file, a bundled name or two fleets. `settings` maps paths to values, as `--set` does.

    `modules` are rule modules, as `--rule` takes them.
    """
    return Source(tuple(map(str, scenario)), rules, settings_with(settings, modules)).load()


@checked
def build(document: Mapping[str, Any], modules: Sequence[str | Path] = ()) -> Setup:
    """A scenario from the tables that its file would hold."""
    tables = dict(document)
    for path, version in settings_with({}, modules).items():
        tables = with_module(tables, path, version, "scenario")
    return resolve(tables)


class Battle(Drawable):
    """One battle, played a round at a time. Ships that are given no orders are left to their captains."""

    @checked
    def __init__(self, scenario: Scenario, seed: int | str | None = None, number: int = 0, bots: Bots = ()) -> None:
        try:
            number = Whole(0, 2**62).parse(number)
        except ValueError as error:
            raise InputError(f"the battle's number: {error}") from None
        setup = scenario if isinstance(scenario, Setup) else load(scenario)
        self._recorder = Recorder(
            Simulator(setup, bots_of(bots)), secrets.randbelow(10**9) if seed is None else parse_seed(seed), number
        )

    @property
    def round(self) -> int:
        """The last round played. 0 is the set-up."""
        return self._recorder.round

    @property
    def over(self) -> bool:
        return self._recorder.over

    @property
    def log(self) -> Log:
        return write.log_of(self._recorder)

    @property
    def ships(self) -> dict[str, Sheet]:
        """Each ship's sheet as it stands, by her name."""
        return dict(zip(self._recorder.setup.known["ships"], self._recorder.rounds[-1]["ships"], strict=True))

    @property
    def errands(self) -> dict[str, Orders]:
        """The orders of each ship that is still on an errand that `step` gave her."""
        return {name: orders for name, orders in standing_errands(self._recorder).items() if errand_in(orders)}

    def advice(self) -> dict[str, Orders]:
        """The orders that the captains would give now."""
        return self._recorder.captains_orders()

    @checked
    def step(
        self,
        orders: Mapping[str, Mapping[str, Any]] | None = None,
        dice: Sequence[Die] = (),
        edits: Sequence[Edit] = (),
    ) -> list[Event]:
        """Play a round, and give its events. A ship's orders, if given, take the place of all her captain's.

        Orders with an errand stand until it is done, or she is given others. A group or a side may be named for a ship.
        The referee's `edits` are made first.
        """
        given = self.errands | by_ship(self._recorder.setup, orders or {})
        with self._recorder.trying(list(edits)):
            inputs = inputs_for(self._recorder, given)
        if dice:
            inputs["dice"] = list(dice)
        if edits:
            inputs["edits"] = list(edits)
        return self._recorder.play(inputs)["events"]

    @checked
    def play_on(self, rounds: int = 1) -> None:
        """Set the verdict aside, and have no other for so many rounds."""
        self._recorder.play_on(rounds)

    @checked
    def reserve(self, side: str, ship: Mapping[str, Any]) -> None:
        """Give a side, old or new, a ship that an `add` edit can bring in. `ship` is her table, as in a scenario."""
        old = self._recorder
        self._recorder = with_reserve(self.log, side, dict(ship), old.simulator.bots)
        if old.playing_on:
            self._recorder.play_on(old.playing_on)

    def finish(self) -> Log:
        """Leave the rest to the captains, who first finish their errands."""
        while self.errands and not self.over:
            self.step()
        self._recorder.play_to_the_end()
        return self.log


@checked
def run(scenario: Scenario, seed: int | str | None = None, number: int = 0, bots: Bots = ()) -> Log:
    """Play one battle to its end. It is battle `number` of any study with this seed."""
    return Battle(scenario, seed, number, bots).finish()


@checked
def story(log: Log, verbose: bool = False) -> list[tuple[int, str]]:
    """What `navalsim replay` tells: each line with its round."""
    return [(line.round, line.text) for line in (story_of(log) if verbose else usual_story(log))]


@checked
def as_known_to(log: Log, side: str, round: int | None = None) -> Log:
    """The battle as a side knows it after a round, by default the last. It can be told and drawn, but not played."""
    return side_view.as_known_to(log, side, round)


@checked
def read_log(path: str | Path, modules: Sequence[str | Path] = ()) -> Log:
    """It needs its rule modules only to be verified or played on."""
    settings_with({}, modules)
    return read.read_log(Path(path))


@checked
def write_log(log: Log, path: str | Path, force: bool = False) -> None:
    """Only with `force` does it replace a game that `navalsim play` saved, a scenario or house rules."""
    if "known_to" in log.header:
        raise InputError("a side's view cannot be written as a log; write the whole battle")
    with sole_writer(Path(path)):
        check_outputs([Path(path)], force=force)
        write.write_log(log, Path(path))


@checked
def verify_log(log: Log) -> int:
    """Play a log again from its orders. Gives how many values agreed, or raises `Mismatch`."""
    return verify.verify(log).values
