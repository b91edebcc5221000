"""Bundling a study's pieces into jobs, and finding them workers.

A piece's bounds are fixed. How pieces are bundled follows the clock and the number of workers, and never shows in a
result.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

from navalsim.captains.bot import Bot
from navalsim.studies.cells import Cell
from navalsim.studies.playing import Job, Played, compile_for, play_pieces, rules_version
from navalsim.studies.rows import Rows
from navalsim.studies.workers import LocalWorkers, Workers

SHIPS_A_PIECE = 4_096
JOB_SECONDS = 4.0  # long enough to hide a job's last few battles, short enough to lose little to Ctrl-C
POOL_SECONDS = 3.0  # less work than this is done almost before worker processes would have started
_SURELY_LONG = 500_000  # this many ships are worth worker processes, with no need to time a first job
_ADMIRALS_A_PIECE = 64  # a captain who searches plays hundreds of battles for each of his own
_MOST_SHIPS_A_JOB = 64 * SHIPS_A_PIECE


class Piece(NamedTuple):
    cell: Cell
    numbers: range

    @property
    def ships(self) -> int:
        return len(self.numbers) * len(self.cell.setup.ships)


def piece_size(cell: Cell) -> int:
    """Always even, so that no swapped pair is cut in two."""
    searching = any(ship.entry.captain == "admiral" for ship in cell.setup.ships)
    return 2 * max(1, (_ADMIRALS_A_PIECE if searching else SHIPS_A_PIECE) // 2 // len(cell.setup.ships))


def pieces_of(cells: Sequence[Cell], numbers: range) -> Iterator[Piece]:
    """These battles, a piece at a time. Several cells take turns, so that their rows can be set side by side."""
    size = min(map(piece_size, cells))
    return (Piece(cell, numbers[first : first + size]) for first in range(0, len(numbers), size) for cell in cells)


class Dispatcher:
    """Plays here until the work left is seen to be worth `slots` processes, unless it is given `workers`."""

    def __init__(
        self, seed: int, bots: tuple[Bot, ...], slots: int, waiting: Callable[[], AbstractContextManager[None]]
    ) -> None:
        self.workers: Workers | None = None
        self._seed, self._bots, self._slots, self._waiting = seed, bots, slots, waiting
        self._compiled: set[object] = set()
        self._pace = 0.0  # ships a second
        self._largest = self._battles_left = 0

    def close(self) -> None:
        if self.workers:
            self.workers.close()

    def play(self, pieces: Iterator[Piece], battles: int) -> Iterator[tuple[list[Piece], list[Rows]]]:
        """Each job with its rows, in order."""
        self._battles_left = battles
        for job, (rows, seconds) in self._played(pieces):
            ships = sum(piece.ships for piece in job)
            self._pace, self._largest = ships / max(seconds, 1e-3), max(self._largest, ships)
            yield job, rows

    def _played(self, pieces: Iterator[Piece]) -> Iterator[tuple[list[Piece], Played]]:
        while self.workers is None:
            if not (job := self._bundle(pieces, 1)):
                return
            if self._slots > 1 and self._battles_left * len(job[0].cell.setup.ships) > _SURELY_LONG:
                self.workers = LocalWorkers(self._slots)
            self._compile(job)
            with self._waiting():
                played = play_pieces(self._seed, [(cell.setup, numbers) for cell, numbers in job], self._bots)
            yield job, played
            seconds_left = self._battles_left * played[1] / sum(map(len, played[0]))
            if self.workers is None and self._slots > 1 and seconds_left > POOL_SECONDS:
                self.workers = LocalWorkers(self._slots)
        sent: deque[tuple[list[Piece], Any]] = deque()
        while True:
            while len(sent) < 2 * self.workers.slots and (job := self._bundle(pieces, self.workers.slots)):
                if isinstance(self.workers, LocalWorkers):
                    self._compile(job)
                documents = [(cell.setup.document, numbers) for cell, numbers in job]
                modules = {each for cell, _ in job for each in cell.setup.book.modules if not each.bundled}
                work = Job(rules_version(), self._seed, documents, self._bots, tuple(modules))
                sent.append((job, self.workers.submit(work)))
            if not sent:
                return
            job, ticket = sent.popleft()
            with self._waiting():
                played = self.workers.result(ticket)
            yield job, played

    def _bundle(self, pieces: Iterator[Piece], slots: int) -> list[Piece]:
        """A job's worth. Towards the end jobs shrink, so that the workers finish together."""
        if (first := next(pieces, None)) is None:
            return []
        job, each = [first], len(first.cell.setup.ships)
        ships = min(self._pace * JOB_SECONDS, 8 * self._largest, _MOST_SHIPS_A_JOB)
        if slots > 1:
            ships = min(ships, max(ships / 8, self._battles_left * each / (slots + 1)))
        ships = max(ships, piece_size(first.cell) * each) - first.ships
        while ships > 0 and (piece := next(pieces, None)):
            job.append(piece)
            ships -= piece.ships
        self._battles_left -= sum(len(piece.numbers) for piece in job)
        return job

    def _compile(self, job: list[Piece]) -> None:
        """Once, here, and off the clock. A new type of ship, size of battle or setting is what brings in new rules."""
        for cell in dict.fromkeys(cell for cell, _ in job):
            source, ships = cell.source, cell.setup.ships
            given = {"rules": source.rules, **source.settings} if source else {}
            settings = ((path.rpartition(".")[2], str(value)) for path, value in given.items())
            traits = {len(ships), *(ship.type for ship in ships), *settings}
            if not traits <= self._compiled:
                self._compiled |= traits
                with self._waiting():
                    compile_for(cell.setup, self._bots)
