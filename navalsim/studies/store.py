"""What `--out` keeps on disk: the table, a CSV's metadata beside it, and the parts until the study ends."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from navalsim.errors import InputError
from navalsim.inputs.files import check_outputs, move, replacing
from navalsim.studies.cells import Cell
from navalsim.studies.parts import About, Parts, about_in
from navalsim.studies.rows import Rows, table_of
from navalsim.studies.table_file import TableFile, about_parquet, is_csv


class Store:
    def __init__(self, path: Path) -> None:
        if path.suffix.lower() not in (".csv", ".parquet"):
            raise InputError(f"{path}: the name of a table must end in .csv or .parquet")
        self.path, self.parts = path, Parts(Path(f"{path}.parts"), path.suffix)
        self._metadata = Path(f"{path}.json") if is_csv(path) else None
        self._about: About = {}
        self._table = TableFile(self.parts.table, self._about)

    def check(self, others: list[Path], force: bool) -> None:
        """Refuse a table that cannot be written, or whose files would take the place of `others` or of a user's own."""
        check_outputs([self.path, self._metadata], others, force)
        if self.path.exists() and not self.path.is_file():
            raise InputError(f"{self.path}: cannot be written: a table must be an ordinary file")
        if self._metadata and self._metadata.exists() and not (force or about_in(self._metadata)):
            raise InputError(
                f"{self._metadata} is where the table's metadata goes, and it holds something else; "
                "give --out another name, or --force to replace it"
            )
        with self._writing():
            folder = self.parts.folder.resolve()
            if inside := [other for other in others if other.resolve().is_relative_to(folder)]:
                raise InputError(f"{inside[0]}: the study keeps its work in {self.parts.folder}; use another place")
            self.parts.check_is_ours()

    def earlier(self) -> About | None:
        """What was last written here: a broken run, or else a finished one."""
        if about := self.parts.about():
            return about
        if self._metadata:
            return about_in(self._metadata) if self.path.exists() else None
        return about_parquet(self.path)

    def begin(self, about: About, afresh: bool) -> None:
        self._about, self._table = about, TableFile(self.parts.table, about)
        with self._writing():
            if afresh:
                self.parts.discard()
            self.parts.begin(about)

    def save(self, stage: int, first: int, pieces: list[Rows]) -> None:
        with self._writing():
            self.parts.write(stage, first, pieces)

    def add(self, cell: Cell, rows: Rows) -> None:
        with self._writing():
            self._table.add(table_of(cell, rows))

    def abandon(self) -> None:
        """After an error, which nothing here may hide."""
        with suppress(OSError):
            self._table.close()
        self._tidy(finished=False)

    def close(self, stopped: bool) -> Path | None:
        """Put the table in its place, and say where. Part of a study never replaces another table."""
        with self._writing():
            if not self._table.close():
                self._tidy(finished=False)
                return None
            if stopped and self.path.exists():
                return self.parts.table
            self._place_table()
        self._tidy(finished=not stopped)
        return self.path

    def _place_table(self) -> None:
        """The metadata is drafted first and placed last, so that a failure leaves an old table with its own."""
        if self._metadata is None:
            move(self.parts.table, self.path)
            return
        with replacing(self._metadata) as draft:
            draft.write_text(json.dumps(self._about, indent=1), encoding="utf-8")
            move(self.parts.table, self.path)

    def _tidy(self, finished: bool) -> None:
        with suppress(OSError):  # a virus scanner may be holding a part, and the study is none the worse
            if finished or not self.parts.hold_work():
                self.parts.discard()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise InputError(f"{self.path}: cannot be written: {error.strerror or error}") from None
