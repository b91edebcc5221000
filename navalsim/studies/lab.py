"""Running a study: cutting it into jobs, finding them workers, and handing the rows back in order.

A study asks for pieces, whose bounds are fixed. How pieces are bundled into jobs follows the clock and the number of
workers, and never shows in a result.
"""

import json
import secrets
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypedDict, TypeVar

from attrs import frozen

from navalsim.errors import InputError
from navalsim.fields import parse_seed
from navalsim.studies.cells import Cell
from navalsim.studies.playing import Job, Played, compile_for, play_pieces, rules_version
from navalsim.studies.rows import Rows, table_of
from navalsim.studies.workers import LocalWorkers, Workers, cores, on_interrupt
from navalsim.version import VERSION

if TYPE_CHECKING:
    import pyarrow as pa

    from navalsim.studies.store import Store

MOST_BATTLES = 10**12
SHIPS_A_PIECE = 4_096
JOB_SECONDS = 2.0  # long enough to hide a job's last few battles, short enough to lose little to Ctrl-C
POOL_SECONDS = 3.0  # less work than this is done before worker processes would have started
_MOST_SHIPS_A_JOB = 128 * SHIPS_A_PIECE


class Running(TypedDict, total=False):
    """How any study is run. Only the seed changes its result."""

    seed: int | None  # drawn, if left out
    workers: int | None  # processes; by default one a core, if the study is long enough to need them
    scheduler: str | None  # the address of a Dask scheduler
    out: str | Path | None  # a .csv or .parquet file, for a row a battle
    resume: bool
    keep_rows: bool  # hold a row a battle in memory, as the result's `rows`
    progress: Callable[[int, int], None] | None  # told the battles done, and those asked for so far
    check_files: Callable[[list[Path]], None] | None  # told which files the study has read, before it plays


@frozen(kw_only=True)
class Run:
    """What was played."""

    seed: int
    battles: int
    ship_rounds: int
    stopped: bool  # by Ctrl-C
    resumed: int  # battles taken over from an earlier run
    out: Path | None
    rows: "pa.Table | None"
    flags: tuple[str, ...] = ()  # what a `run` command needs besides its scenario

    def command(self, cell: Cell, battle: int) -> str | None:
        return cell.command(self.seed, battle, self.flags)

    def summary(self) -> dict[str, Any]:
        counts = {"battles": self.battles, "ship_rounds": self.ship_rounds}
        return {"seed": str(self.seed), "version": VERSION, **counts, "stopped": self.stopped}


class Stopped(KeyboardInterrupt):
    """Ctrl-C stopped a study. `result` is what was done by then, or None if that is too little to report."""

    def __init__(self, result: Any = None) -> None:
        self.result = result


class Piece(NamedTuple):
    cell: Cell
    numbers: range

    @property
    def ships(self) -> int:
        return len(self.numbers) * len(self.cell.setup.ships)


def piece_size(cell: Cell) -> int:
    """Always even, so that no swapped pair is cut in two."""
    searching = any(ship.entry.captain == "admiral" for ship in cell.setup.ships)
    return 2 * max(1, (64 if searching else SHIPS_A_PIECE) // 2 // len(cell.setup.ships))


def cut(numbers: range, size: int) -> Iterator[range]:
    return (numbers[first : first + size] for first in range(0, len(numbers), size))


def check_battles(battles: int) -> None:
    if not 1 <= battles <= MOST_BATTLES:
        raise InputError(f"the number of battles must be from 1 to {MOST_BATTLES:,}, not {battles:,}")


Result = TypeVar("Result")


class Lab:
    """One study's run. `inputs` is everything that decides its rows, as plain data."""

    def __init__(self, study: str, inputs: dict[str, Any], files: Sequence[Path], running: Running) -> None:
        if stray := running.keys() - Running.__annotations__.keys():
            raise TypeError(f"{study}() got an unexpected keyword argument {min(stray)!r}")
        self._running = running
        self._slots = cores() if (workers := running.get("workers")) is None else workers
        if self._slots < 1:
            raise InputError(f"a study needs at least 1 worker, not {self._slots}")
        if check := running.get("check_files"):
            check(list(files))
        self._store: Store | None = None
        if out := running.get("out"):
            from navalsim.studies import store

            self._store = store.Store(Path(out), list(files))
        self._about = self._settle({"study": study, "version": VERSION, "rules_version": rules_version()} | inputs)
        self.seed = parse_seed(self._about["seed"])
        self.stopped = False
        self._workers: Workers | None = None
        self._kept: list[pa.Table] = []
        self._compiled: set[object] = set()
        self._stage = self._asked = self._battles = self._ship_rounds = self._resumed = 0
        self._pace = self._last_job = 0.0  # ships a second, and the most ships in a job so far
        self._waiting = False
        self._out: Path | None = None
        self._exits = ExitStack()

    def _settle(self, about: dict[str, Any]) -> dict[str, Any]:
        """Choose the seed, and refuse to resume another study."""
        seed, earlier = self._running.get("seed"), None
        if self._running.get("resume"):
            if self._store is None:
                raise InputError("--resume needs the --out file of the run that it is to finish")
            earlier = self._store.earlier()
        drawn = earlier.get("seed", 0) if earlier else secrets.randbelow(10**9)
        about = json.loads(json.dumps(about | {"seed": str(parse_seed(drawn if seed is None else seed))}, default=str))
        if earlier and (changed := [key.replace("_", " ") for key in about if about[key] != earlier.get(key)]):
            raise InputError(
                f"{self._running['out']}: cannot resume: it was begun with different inputs ({', '.join(changed)}). "
                "Give the same command as before, or leave out --resume to start again."
            )
        return about

    def __enter__(self) -> Self:
        with ExitStack() as exits:
            if address := self._running.get("scheduler"):
                from navalsim.studies.cluster import ClusterWorkers

                self._workers = ClusterWorkers(address)
            exits.enter_context(on_interrupt(self._interrupt))
            exits.callback(lambda: self._workers and self._workers.close())
            if self._store:
                self._store.begin(self._about)
            self._exits = exits.pop_all()
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        with self._exits:
            if self._store:
                self._out = self._store.close(finished=kind is None and not self.stopped)

    def _interrupt(self, *_: object) -> None:
        """Ctrl-C breaks into playing and waiting, but never into counting or writing."""
        self.stopped = True
        if self._waiting:
            raise KeyboardInterrupt

    @contextmanager
    def _interruptible(self) -> Iterator[None]:
        self._waiting = True
        try:
            if self.stopped:
                raise KeyboardInterrupt
            yield
        finally:
            self._waiting = False

    def conclude(self, report: Callable[[Run], Result], enough: object = True) -> Result:
        """The study's result; after Ctrl-C it is raised, inside `Stopped`."""
        if self.stopped and not (self._battles and enough):
            raise Stopped
        rows = None
        if self._kept:
            import pyarrow as pa

            rows = pa.concat_tables(self._kept)
        counts = {"battles": self._battles, "ship_rounds": self._ship_rounds, "resumed": self._resumed}
        result = report(Run(seed=self.seed, stopped=self.stopped, out=self._out, rows=rows, flags=(), **counts))
        if self.stopped:
            raise Stopped(result)
        return result

    def play(self, cells: Sequence[Cell], numbers: range) -> Iterator[tuple[Cell, Rows]]:
        """The same battles of each scenario in turn."""
        pieces = (Piece(cell, part) for cell in cells for part in cut(numbers, piece_size(cell)))
        return self.play_pieces(pieces, len(cells) * len(numbers))

    def play_pieces(self, pieces: Iterator[Piece], battles: int) -> Iterator[tuple[Cell, Rows]]:
        """Each piece's rows, in order, until Ctrl-C. A study may stop reading early; what it has read is recorded."""
        self._stage, self._asked = self._stage + 1, self._battles + battles
        self._tell()
        try:
            for piece, rows in self._saved_then_played(pieces):
                self._battles += len(rows)
                self._ship_rounds += int(rows["ship_rounds"].sum())
                if self._store:
                    self._store.add(piece.cell, rows)
                if self._running.get("keep_rows"):
                    self._kept.append(table_of(piece.cell, rows))
                self._tell()
                yield piece.cell, rows
        except KeyboardInterrupt:
            self.stopped = True

    def _tell(self) -> None:
        if progress := self._running.get("progress"):
            progress(self._battles, self._asked)

    def _saved_then_played(self, pieces: Iterator[Piece]) -> Iterator[tuple[Piece, Rows]]:
        done = 0
        for rows, piece in zip(self._store.saved(self._stage) if self._store else (), pieces, strict=False):
            if self.stopped:
                return
            done, self._resumed = done + 1, self._resumed + len(rows)
            yield piece, rows
        for job, (played, seconds) in self._jobs_played(pieces):
            ships = sum(piece.ships for piece in job)
            self._pace, self._last_job = ships / max(seconds, 1e-3), max(self._last_job, ships)
            if self._store:
                self._store.save(self._stage, done, played)
            done += len(job)
            yield from zip(job, played, strict=True)

    def _jobs_played(self, pieces: Iterator[Piece]) -> Iterator[tuple[list[Piece], Played]]:
        """The first job is played here: it compiles the rules, and shows whether workers are worth starting."""
        left = self._asked - self._battles
        while self._workers is None:
            if not (job := self._bundle(pieces, left, 1)):
                return
            with self._interruptible():
                played = play_pieces(self.seed, [(cell.setup, numbers) for cell, numbers in job])
            yield job, played
            battles = sum(len(piece.numbers) for piece in job)
            left -= battles
            if self._slots > 1 and self._worth_workers(left / battles * played[1]):
                self._workers = LocalWorkers(self._slots)
        sent: deque[tuple[list[Piece], Any]] = deque()
        while True:
            while len(sent) < 2 * self._workers.slots and (job := self._bundle(pieces, left, self._workers.slots)):
                left -= sum(len(piece.numbers) for piece in job)
                sent.append((job, self._submit(self._workers, job)))
            if not sent:
                return
            job, ticket = sent.popleft()
            with self._interruptible():
                played = self._workers.result(ticket)
            yield job, played

    def _worth_workers(self, seconds_left: float) -> bool:
        """The very first job also loads the rules, so it makes any study look long."""
        if self._running.get("workers"):
            return seconds_left > 0
        warm, self._warm = getattr(self, "_warm", False), True
        return warm and seconds_left > POOL_SECONDS

    def _bundle(self, pieces: Iterator[Piece], battles_left: int, slots: int) -> list[Piece]:
        """A job's worth. Towards the end jobs shrink, so that the workers finish together."""
        job = list(islice(pieces, 1))
        ships = min(self._pace * JOB_SECONDS, 8 * self._last_job, _MOST_SHIPS_A_JOB)
        if job and slots > 1:
            ships = min(ships, max(ships / 4, battles_left * len(job[0].cell.setup.ships) / (slots + 1)))
        ships = max(ships, SHIPS_A_PIECE if job and piece_size(job[0].cell) > 64 else 0)
        ships -= sum(piece.ships for piece in job)
        while ships > 0 and (piece := next(pieces, None)):
            job.append(piece)
            ships -= piece.ships
        return job

    def _submit(self, workers: Workers, job: list[Piece]) -> Any:
        for cell in dict.fromkeys(cell for cell, _ in job) if isinstance(workers, LocalWorkers) else ():
            # A new type of ship, size of battle or setting is what brings new rules in.
            source, ships = cell.source, cell.setup.ships
            traits = {len(ships), *(ship.type for ship in ships), str(source and (source.rules, source.settings))}
            if not traits <= self._compiled:
                self._compiled |= traits
                with self._interruptible():
                    compile_for(cell.setup)
        return workers.submit(Job(rules_version(), self.seed, [(cell.setup.document, part) for cell, part in job]))
