"""One run of a study: its seed, its rows in order, what is written of them, and Ctrl-C."""

import json
import secrets
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypedDict, TypeVar

from attrs import asdict, frozen

from navalsim.captains.bot import Bot
from navalsim.captains.function_bot import Bots, FunctionBot, bots_of
from navalsim.cores import cores
from navalsim.errors import InputError
from navalsim.inputs.files import sole_writer
from navalsim.inputs.values import parse_seed
from navalsim.studies.cells import Cell
from navalsim.studies.deciders import deciders_in, shares_of
from navalsim.studies.dispatch import Dispatcher, Piece, pieces_of
from navalsim.studies.interrupts import Interrupts
from navalsim.studies.playing import rules_version
from navalsim.studies.rows import Rows, table_of
from navalsim.studies.scoring import SCORES, rescored, score_named
from navalsim.version import VERSION

if TYPE_CHECKING:
    import pyarrow as pa

    from navalsim.studies.store import Store

MOST_BATTLES = 10**12


class Running(TypedDict, total=False):
    """How any study is run. Only the seed, the score, the bots and the modules change its result."""

    seed: int | str | None  # drawn, if left out
    score: str  # what wins a battle: wins, fights or points
    bots: Bots
    modules: Sequence[str | Path]  # rule modules: Python files, or the names of bundled ones
    workers: int | None  # the most processes; by default one a core. A short study starts none
    scheduler: str | None  # the address of a Dask scheduler
    out: str | Path | None  # a .csv or .parquet file, for a row a battle
    resume: bool  # finish the broken run that wrote `out`
    restart: bool  # discard it instead
    force: bool  # let `out` replace what is not a study's
    keep_rows: bool  # hold a row a battle in memory, as the result's `rows`
    progress: Callable[[int, int], None] | None  # told the battles done, and those asked for so far
    # Told which files the study has read, before it plays. It answers with those that its caller will write.
    check_files: Callable[[list[Path]], list[Path]] | None


@frozen(kw_only=True)
class Run:
    """What was played."""

    seed: int
    score: str
    decided_by: dict[str, float]  # the shares of battles that flight and the like decided
    battles: int
    ship_rounds: int
    stopped: bool  # by Ctrl-C
    resumed: int  # battles taken over from an earlier run
    out: Path | None
    rows: "pa.Table | None"
    bots: tuple[Bot, ...]

    def command(self, cell: Cell, battle: int) -> str | None:
        """None if no command line can name the scenario or a bot."""
        if any(isinstance(bot, FunctionBot) for bot in self.bots):
            return None
        return cell.command(self.seed, battle, [word for bot in self.bots for word in ("--bot", str(bot))])

    def summary(self) -> dict[str, Any]:
        counts = {"battles": self.battles, "ship_rounds": self.ship_rounds}
        about = {"seed": str(self.seed), "version": VERSION, "score": self.score}
        return {**about, **counts, "stopped": self.stopped, "decided_by": self.decided_by}


class Stopped(KeyboardInterrupt):
    """Ctrl-C stopped a study. `result` is what was done by then, or None if that is too little to report."""

    def __init__(self, result: Any = None) -> None:
        self.result = result


def check_battles(battles: int, fewest: int = 1) -> None:
    if not fewest <= battles <= MOST_BATTLES:
        raise InputError(f"the number of battles must be from {fewest} to {MOST_BATTLES:,}, not {battles:,}")


Result = TypeVar("Result")


class Lab:
    """One study's run. `inputs` is everything that decides its rows, as plain data."""

    def __init__(self, study: str, inputs: dict[str, Any], files: Sequence[Path], running: Running) -> None:
        self._running, self.bots = running, bots_of(running.get("bots"))
        self._score = score_named(running.get("score", SCORES[0]))
        self._deciders: Counter[str] = Counter()
        slots = cores() if (workers := running.get("workers")) is None else workers
        if slots < 1:
            raise InputError(f"a study needs at least 1 worker, not {slots}")
        if running.get("resume") and running.get("restart"):
            raise InputError("give --resume or --restart, not both")
        in_use = [*files, *(Path(bot.file) for bot in self.bots)]
        if check := running.get("check_files"):
            in_use += check(in_use)
        self._store: Store | None = None
        if out := running.get("out"):
            from navalsim.studies import store

            self._store = store.Store(Path(out))
            self._store.check(in_use, running.get("force", False))
        elif running.get("resume"):
            raise InputError("--resume needs the --out file of the run that it is to finish")
        versions = {"study": study, "version": VERSION, "rules_version": rules_version()}
        bots = [bot.identity() if isinstance(bot, FunctionBot) else asdict(bot) for bot in self.bots]
        self._inputs = versions | inputs | {"score": self._score, "bots": bots}
        self._slots, self._interrupts = slots, Interrupts()
        self._kept: list[pa.Table] = []
        self._stage = self._asked = self._battles = self._ship_rounds = self._resumed = 0
        self._out: Path | None = None
        self._exits = ExitStack()

    def __enter__(self) -> Self:
        with ExitStack() as exits:
            if self._store:
                exits.enter_context(sole_writer(self._store.path))
            about = self._settle()
            self.seed = parse_seed(about["seed"])
            self._dispatcher = Dispatcher(self.seed, self.bots, self._slots, self._interrupts.allowed)
            if address := self._running.get("scheduler"):
                from navalsim.studies.cluster import ClusterWorkers

                self._dispatcher.workers = ClusterWorkers(address)
            exits.enter_context(self._interrupts.handled())
            exits.callback(self._dispatcher.close)
            if self._store:
                self._store.begin(about, afresh=not self._running.get("resume"))
            self._exits = exits.pop_all()
        return self

    def _settle(self) -> dict[str, Any]:
        """Choose the seed. A broken run is neither mixed with another study nor discarded unasked."""
        seed, earlier = self._running.get("seed"), None
        if self._store and self._running.get("resume"):
            earlier = self._store.earlier()
        elif self._store and self._store.parts.hold_work() and not self._running.get("restart"):
            raise InputError(
                f"{self._store.path}: an unfinished study has its work in {self._store.parts.folder}. "
                "Give its command with --resume to finish it, or add --restart to discard it."
            )
        drawn = earlier.get("seed", 0) if earlier else secrets.randbelow(10**9)
        about = self._inputs | {"seed": str(parse_seed(drawn if seed is None else seed))}
        about = dict(json.loads(json.dumps(about, default=str)))
        if earlier and (cause := _mismatch(earlier, about)):
            again = "or give --restart in place of --resume to start again"
            raise InputError(f"{self._running['out']}: cannot resume: {cause}, {again}.")
        return about

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        with self._exits:
            if self._store is None:
                return
            if error:
                self._store.abandon()
            else:
                try:
                    self._out = self._store.close(self.stopped)
                except InputError as failure:
                    error = failure
            if isinstance(error, InputError):
                kept = f"\nThe work so far is kept in {self._store.parts.folder}, for --resume."
                raise InputError(f"{error}{kept}") if self._store.parts.hold_work() else error

    @property
    def stopped(self) -> bool:
        return self._interrupts.heard

    def conclude(self, report: Callable[[Run], Result], enough: object = True) -> Result:
        """The study's result; after Ctrl-C it is raised, inside `Stopped`."""
        if self.stopped and not (self._battles and enough):
            raise Stopped
        rows = None
        if self._kept:
            import pyarrow as pa

            rows = pa.concat_tables(self._kept)
        counts = {"battles": self._battles, "ship_rounds": self._ship_rounds, "resumed": self._resumed}
        told: dict[str, Any] = {"score": self._score, "decided_by": shares_of(self._deciders, self._battles), **counts}
        result = report(Run(seed=self.seed, stopped=self.stopped, out=self._out, rows=rows, bots=self.bots, **told))
        if self.stopped:
            raise Stopped(result)
        return result

    def play(self, cells: Sequence[Cell], numbers: range) -> Iterator[tuple[Cell, Rows]]:
        """The same battles of each scenario in turn."""
        pieces = (piece for cell in cells for piece in pieces_of([cell], numbers))
        return self.play_pieces(pieces, len(cells) * len(numbers))

    def play_pieces(self, pieces: Iterator[Piece], battles: int) -> Iterator[tuple[Cell, Rows]]:
        """Each piece's rows, in order, until Ctrl-C. A study may stop reading early; what it has read is recorded."""
        self._stage, self._asked = self._stage + 1, self._battles + battles
        self._tell()
        try:
            for piece, played in self._saved_then_played(pieces):
                rows = rescored(played, self._score, piece.cell.setup)
                self._deciders.update(deciders_in(rows))
                self._battles += len(rows)
                self._ship_rounds += int(rows["ship_rounds"].sum())
                if self._store:
                    self._store.add(piece.cell, rows)
                if self._running.get("keep_rows"):
                    self._kept.append(table_of(piece.cell, rows))
                self._tell()
                yield piece.cell, rows
        except KeyboardInterrupt:
            self._interrupts.caught()

    def _tell(self) -> None:
        if progress := self._running.get("progress"):
            progress(self._battles, self._asked)

    def _saved_then_played(self, pieces: Iterator[Piece]) -> Iterator[tuple[Piece, Rows]]:
        """Every sound part of an earlier run is used, and whatever lies between or beyond them is played."""
        done = 0
        for first in self._store.parts.firsts(self._stage) if self._store else ():
            assert self._store
            if not (saved := self._store.parts.read(self._stage, first)):
                continue
            if first > done:
                yield from self._played(islice(pieces, first - done), done)
                done = first
            for rows, piece in zip(saved[done - first :], pieces, strict=False):
                if self.stopped:
                    raise KeyboardInterrupt
                done, self._resumed = done + 1, self._resumed + len(rows)
                yield piece, rows
        yield from self._played(pieces, done)

    def _played(self, pieces: Iterator[Piece], first: int) -> Iterator[tuple[Piece, Rows]]:
        for job, played in self._dispatcher.play(pieces, self._asked - self._battles):
            if self._store:
                self._store.save(self._stage, first, played)
            first += len(job)
            yield from zip(job, played, strict=True)


def _mismatch(earlier: dict[str, Any], about: dict[str, Any]) -> str | None:
    """Why this study's rows cannot follow those of the earlier one, and what would let them."""
    if (version := earlier.get("rules_version")) != about["rules_version"]:
        return f"it was begun by navalsim {version}, and this is {about['rules_version']}. Finish it with that version"
    if changed := [key.replace("_", " ") for key in about if about[key] != earlier.get(key)]:
        return f"it was begun with different inputs ({', '.join(changed)}). Give the same command as before"
    return None
