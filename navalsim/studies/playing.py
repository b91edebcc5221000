"""What a worker does: play some pieces of a study, and give back their rows."""

import functools
import hashlib
import time
from collections.abc import Hashable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from attrs import frozen

from navalsim import grid
from navalsim.battle.simulator import Simulator
from navalsim.captains.bot import Bot
from navalsim.engine.batch import Kind, State
from navalsim.engine.core import IN_RESERVE, NO_SIDE, BattleState, Fate, Ship
from navalsim.errors import InputError
from navalsim.mechanics.damage.people import People, fates_of
from navalsim.mechanics.outcome.prizes import Colours
from navalsim.rulebook.modules import Module
from navalsim.rulebook.registry import book_folder, ruleset_names
from navalsim.scenario.resolve import resolve
from navalsim.scenario.setup import Setup
from navalsim.studies.rows import OUTCOMES, Rows, met, row_type
from navalsim.studies.scoring import points_of
from navalsim.version import VERSION

_PACKAGE = Path(__file__).parents[1]


@functools.cache
def rules_version() -> str:
    """Tells apart any two copies of navalsim that might give different rows, released or not."""
    digest = hashlib.sha256()
    for file in sorted(path.relative_to(_PACKAGE).as_posix() for path in _PACKAGE.rglob("*.py")):
        if not file.startswith(("cli/", "views/")):
            digest.update((_PACKAGE / file).read_text(encoding="utf-8").encode())
    for folder in (book_folder(name).parent for name in ruleset_names()):
        for path in sorted(folder.rglob("*.py")) if not folder.is_relative_to(_PACKAGE) else ():
            digest.update(path.read_text(encoding="utf-8").encode())
    return f"{VERSION} ({digest.hexdigest()[:10]})"


@frozen
class Job:
    """Everything that a worker on another machine needs: it opens no file."""

    version: str
    seed: int
    pieces: list[tuple[dict[str, Any], range]]  # a scenario in full, and which of its battles
    bots: tuple[Bot, ...]
    modules: tuple[Module, ...] = ()  # the user's own, that the scenarios name


Played = tuple[list[Rows], float]  # each piece's rows, and the seconds that they took


def play_job(job: Job) -> Played:
    if job.version != rules_version():
        raise InputError(f"a worker has navalsim {rules_version()}, and this study needs {job.version}")
    for module in job.modules:
        module.load()
    documents = {id(document): document for document, _ in job.pieces}
    setups = {key: resolve(document) for key, document in documents.items()}
    return play_pieces(job.seed, [(setups[id(document)], numbers) for document, numbers in job.pieces], job.bots)


def play_pieces(seed: int, pieces: Sequence[tuple[Setup, range]], bots: Sequence[Bot]) -> Played:
    """Scenarios that can share a batch do, so that the longest battles of each do not have the loop to themselves."""
    began = time.perf_counter()
    games = {setup: Simulator(setup, bots) for setup in dict.fromkeys(setup for setup, _ in pieces)}
    kinds = {setup: _kind_of(simulator) for setup, simulator in games.items()}
    sheets = [_Sheet(games[setup], numbers) for setup, numbers in pieces]
    for kind in dict.fromkeys(kinds.values()):
        _play_together(seed, [sheet for sheet in sheets if kinds[sheet.simulator.setup] == kind])
    return [sheet.rows for sheet in sheets], time.perf_counter() - began


def compile_for(setup: Setup, bots: Sequence[Bot]) -> None:
    """Play a round, so that the wait for the compiler is not taken for the pace of play."""
    simulator = Simulator(setup, bots)
    next(simulator.finish(simulator.fresh(0, range(2))))


def _kind_of(simulator: Simulator) -> Hashable:
    common = frozenset((kind, np.asarray(value).tobytes()) for kind, value in simulator.common.items())
    phases = tuple(step.key for step in (*simulator.orders, *simulator.round))
    return simulator.template.ships, frozenset(simulator.template.arrays), phases, common


class _Sheet:
    """The rows of one piece, as they are filled in."""

    def __init__(self, simulator: Simulator, numbers: range) -> None:
        self.simulator, self.numbers = simulator, numbers
        self.sides = np.array([ship.side for ship in simulator.setup.ships])
        people = len(simulator.setup.known["people"])
        self.rows = np.zeros(len(numbers), row_type(len(simulator.setup.sides), len(self.sides), people))
        self.first_hulls = np.zeros((len(numbers), len(self.sides)), np.int32)

    def open(self, state: State) -> None:
        """Losses count from how each ship began."""
        places, ships = state[BattleState]["number"] - self.numbers.start, state[Ship]
        self.rows["casualties"][places] = self._by_side(ships["hands"])
        self.rows["damage"][places] = self._by_side(ships["hull"])
        self.first_hulls[places] = ships["hull"]
        self.rows["gauge"][places] = self._to_windward(state)

    def close(self, ended: State) -> None:
        """Given every battle's end, in order."""
        rows, battles, ships = self.rows, ended[BattleState], ended[Ship]
        # A row counts each ship with the side that she began on, to which a prize is lost however well she sails.
        ships["fate"][ships["prize"] & (ships["fate"] <= Fate.ESCAPED)] = Fate.CAPTURED
        ships["fate"][ships["left"] == IN_RESERVE] = Fate.AWAITED
        if Colours in ended:
            ships["hands"] += ended[Colours]["moved"]
        for column, field in (("battle", "number"), ("rounds", "round"), ("wind", "first_wind")):
            rows[column] = battles[field]
        for column in ("ship_rounds", "winner", "reason", "cause"):
            rows[column] = battles[column]
        rows["held_field"], rows["fates"] = battles["winner"], ships["fate"]
        rows["points"] = points_of(self.simulator.setup, self.first_hulls, ships)
        for place, fates in enumerate(fates_of(self.simulator.setup, ended).values()):
            rows["people"][:, place] = fates
        for outcome in OUTCOMES:
            rows[outcome] = self._by_side(met(rows["fates"], outcome))
        for loss, field in (("casualties", "hands"), ("damage", "hull")):
            rows[loss] = np.maximum(0, rows[loss] - self._by_side(np.maximum(0, ships[field])))

    def _by_side(self, values: Rows) -> Rows:
        by_ship = np.ascontiguousarray(values.T)
        return np.stack([by_ship[self.sides == side].sum(0) for side in range(len(self.simulator.setup.sides))], 1)

    def _to_windward(self, state: State) -> Rows | int:
        """Which of two sides has the weather gauge: neither, if the wind is within 15 degrees of square across."""
        if len(self.simulator.setup.sides) != 2 or any(ship.entry.reserve for ship in self.simulator.setup.ships):
            return NO_SIDE
        counts = np.bincount(self.sides)
        q, r = (self._by_side(state[Ship][axis]) @ [counts[1], -counts[0]] for axis in "qr")
        east, north = 1.5 * q, -(3**0.5) * (r + q / 2)
        wind = state[BattleState]["first_wind"] * (2 * np.pi / len(grid.COMPASS))
        upwind, square = east * np.sin(wind) + north * np.cos(wind), 0.26 * np.hypot(east, north)
        return np.where(upwind > square, 0, np.where(upwind < -square, 1, NO_SIDE))


def _play_together(seed: int, sheets: list[_Sheet]) -> None:
    simulator = sheets[0].simulator
    kept: list[Kind] = [*[People] * (People in simulator.template), *[Colours] * simulator.mans_prizes]
    finished = simulator.finish(_fresh(seed, sheets), kept)
    ended = State.joined([state for state in finished if len(state)])
    order = np.lexsort((ended[BattleState]["number"], ended[BattleState]["variant"]))
    for sheet, places in zip(sheets, np.split(order, np.cumsum([len(s.numbers) for s in sheets[:-1]])), strict=True):
        sheet.close(ended.take(places))


def _fresh(seed: int, sheets: list[_Sheet]) -> Iterator[State]:
    """The first state sets the size of the batch, so small pieces are joined to make it."""
    first: list[State] | None = []
    for variant, sheet in enumerate(sheets):
        for state in sheet.simulator.fresh(seed, sheet.numbers):
            state[BattleState]["variant"] = variant
            sheet.open(state)
            if first is None:
                yield state
                continue
            first.append(state)
            if sum(map(len, first)) >= sheet.simulator.batch_size:
                yield State.joined(first)
                first = None
    if first:
        yield State.joined(first)
