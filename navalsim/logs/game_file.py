"""The file of a game in progress. Rounds are appended as they are played, and those taken back are kept beside it."""

import gzip
import itertools
import os
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from navalsim.errors import InputError
from navalsim.inputs.files import writing
from navalsim.logs.log import Log
from navalsim.logs.read import is_packed, read_log
from navalsim.logs.types import Values
from navalsim.logs.write import encoded, lines_of, write_log


class GameFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.saved: Log | None = None  # what the file holds
        self._size: int | None = None  # its bytes, if more can be appended to them

    @classmethod
    def holding(cls, path: Path, log: Log) -> "GameFile":
        """The file that this log was read from. One that is cut short, or saved by an editor, will be written anew."""
        file = cls(path)
        file.saved = log
        with suppress(OSError, EOFError, zlib.error), gzip.open(path) if is_packed(path) else path.open("rb") as lines:
            if all(a == b for a, b in itertools.zip_longest(lines, map(encoded, (log.header, *lines_of(log))))):
                file._size = path.stat().st_size
        return file

    def holds(self, log: Log) -> bool:
        return self.saved is not None and _shared(self.saved, log) == _length(log) == _length(self.saved)

    def save(self, log: Log) -> None:
        """Raises InputError. The file is then still a whole log, and `saved` says which."""
        if self._size is not None and self.path.is_file():
            if self.path.stat().st_size != self._size:
                self.saved = None
                raise InputError(f"{self.path}: another program has changed it, so it is left as it is")
            if self.saved and (held := _length(self.saved)) == _shared(self.saved, log):
                self._append(lines_of(log, held))
                self.saved = Log(self.saved.header, log.rounds, log.result)
                if self.saved.header == log.header:
                    return
        write_log(log, self.path)
        self.saved, self._size = log, self.path.stat().st_size

    def _append(self, lines: Iterator[Values]) -> None:
        if not (data := b"".join(map(encoded, lines))):
            return
        data = gzip.compress(data, 6, mtime=0) if is_packed(self.path) else data
        with writing(self.path), self.path.open("r+b", buffering=0) as file:
            size = file.seek(0, os.SEEK_END)
            try:
                while file.tell() < size + len(data):
                    file.write(data[file.tell() - size :])
                os.fsync(file.fileno())
            except BaseException:
                file.truncate(size)
                raise
        self._size = size + len(data)

    def keep_taken_back(self, log: Log) -> Path:
        """Put a copy of the game aside before some of it is undone, unless one has all of it already."""
        shorter = None
        for path, kept in self._taken_back(log):
            if (shared := _shared(kept, log)) == _length(log):
                with suppress(OSError):
                    path.touch()
                return path
            shorter = shorter or (path if shared == _length(kept) else None)
        names = (self._aside / f"{number}.jsonl{'.gz' * is_packed(self.path)}" for number in itertools.count(1))
        path = shorter or next(name for name in names if not name.exists())
        with writing(path):
            self._aside.mkdir(exist_ok=True)
        write_log(log, path)
        return path

    def continuation_of(self, log: Log) -> Log | None:
        """The game as it went on from here before it was taken back; of several, the latest."""
        longer = (kept for _, kept in self._taken_back(log) if kept.last_round > log.last_round)
        return next((kept for kept in longer if _shared(kept, log) == _length(log)), None)

    @cached_property
    def _aside(self) -> Path:
        if self.path.exists() and not self.path.is_file():  # a device has no folder to call its own
            return Path(tempfile.mkdtemp(prefix="navalsim-"))
        return self.path.with_name(f"{self.path.name[:200]}.undone")

    def _taken_back(self, log: Log) -> Iterator[tuple[Path, Log]]:
        """The copies of this game, latest first."""
        for path in sorted(self._aside.glob("[0-9]*.jsonl*"), key=lambda path: -path.stat().st_mtime_ns):
            with suppress(InputError):
                kept = read_log(path)
                if all(kept.header[key] == log.header[key] for key in ("seed", "battle", "scenario")):
                    yield path, kept


def _length(log: Log) -> int:
    """Its lines after the header."""
    return len(log.rounds) + (log.result is not None)


def _shared(one: Log, other: Log) -> int:
    """How many lines after the header two logs begin with alike."""
    pairs = zip([*one.rounds, one.result], [*other.rounds, other.result], strict=False)
    return sum(1 for _ in itertools.takewhile(lambda p: p[0] is not None and (p[0] is p[1] or p[0] == p[1]), pairs))
