"""A study's rows on disk: the `--out` table, and the parts from which a broken run is resumed.

While a study runs, FILE.parts/ holds what it is (`study.json`), each finished job's rows, and the table so far.
"""

import json
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from numpy.lib.format import read_array, write_array
from pyarrow import csv, parquet

from navalsim.errors import InputError
from navalsim.files import check_outputs, replacing
from navalsim.studies.cells import Cell
from navalsim.studies.rows import Rows, table_of

About = dict[str, Any]
_ROWS_A_WRITE = 65_536
_FORMULA = r"^([=+\-@\t\r])"  # a spreadsheet would run a cell that starts so


class Store:
    def __init__(self, path: Path, inputs: list[Path]) -> None:
        if path.suffix.lower() not in (".csv", ".parquet"):
            raise InputError(f"{path}: the name of a table must end in .csv or .parquet")
        self.path, self._csv = path, path.suffix.lower() == ".csv"
        self._label, self._parts = Path(f"{path}.json"), Path(f"{path}.parts")
        self._manifest, self._draft = self._parts / "study.json", self._parts / f"rows{path.suffix}"
        check_outputs([path, self._label if self._csv else None], inputs)
        if self._parts.exists() and not self._manifest.exists() and (self._parts.is_file() or os.listdir(self._parts)):  # noqa: PTH208
            raise InputError(f"{self._parts}: it is in the way; move it, or give --out another name")
        self._writer: Any = None
        self._waiting: list[pa.Table] = []
        self._waiting_rows = 0
        self._about: About = {}

    def earlier(self) -> About | None:
        """What was last written here: a broken run, or else a finished one."""
        return _json_in(self._manifest) or self._about_table()

    def begin(self, about: About) -> None:
        """Parts of this very study are kept. Those of any other are thrown away, as its table will be."""
        self._about = about
        with self._writing():
            if self._manifest.exists() and _json_in(self._manifest) != about:
                shutil.rmtree(self._parts)
            self._parts.mkdir(exist_ok=True)
        _write_json(self._manifest, about)

    def saved(self, stage: int) -> Iterator[Rows]:
        """The pieces of one stage that an earlier run finished, in order, up to any that is missing or damaged."""
        done = 0
        while (part := self._part(stage, done)).exists():
            try:
                with pa.input_stream(part, compression="zstd") as stream:
                    pieces = [read_array(stream) for _ in range(int.from_bytes(stream.read(4), "little"))]
            except (OSError, ValueError, EOFError):
                return
            if not pieces:
                return
            done += len(pieces)
            yield from pieces

    def save(self, stage: int, first: int, pieces: list[Rows]) -> None:
        with replacing(self._part(stage, first)) as draft, pa.output_stream(draft, compression="zstd") as stream:
            stream.write(len(pieces).to_bytes(4, "little"))
            for rows in pieces:
                write_array(stream, rows, allow_pickle=False)

    def add(self, cell: Cell, rows: Rows) -> None:
        self._waiting.append(table_of(cell, rows))
        self._waiting_rows += len(rows)
        if self._waiting_rows >= _ROWS_A_WRITE:
            with self._writing():
                self._flush()

    def close(self, failed: bool, stopped: bool) -> Path | None:
        """Put the table in its place, and say where. Part of a study never replaces another's table."""
        with self._writing():
            self._flush()
            if self._writer is None:
                if not any(self._parts.glob("*.part")):
                    shutil.rmtree(self._parts)
                return None
            self._writer.close()
            if failed or (stopped and self.path.exists()):
                return self._draft
            shutil.move(self._draft, self.path.resolve())
            if self._csv:
                _write_json(self._label, self._about)
            if not stopped:
                shutil.rmtree(self._parts)
        return self.path

    def _flush(self) -> None:
        if not self._waiting:
            return
        table = pa.concat_tables(self._waiting)
        self._waiting, self._waiting_rows = [], 0
        table = _as_text(table) if self._csv else table.replace_schema_metadata({"navalsim": json.dumps(self._about)})
        if self._writer is None:
            self._writer = (csv.CSVWriter if self._csv else parquet.ParquetWriter)(str(self._draft), table.schema)
        self._writer.write_table(table)

    def _part(self, stage: int, first: int) -> Path:
        return self._parts / f"{stage}-{first}.part"

    def _about_table(self) -> About | None:
        if self._csv:
            return _json_in(self._label) if self.path.exists() else None
        try:
            return dict(json.loads(parquet.read_schema(self.path).metadata[b"navalsim"]))
        except (OSError, ValueError, KeyError, TypeError):
            return None

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise InputError(f"{self.path}: cannot be written: {error.strerror or error}") from None


def _as_text(table: pa.Table) -> pa.Table:
    columns = [
        pc.replace_substring_regex(column, _FORMULA, r"'\1") if column.type == pa.string() else column
        for column in table.columns
    ]
    return pa.table(columns, [re.sub(_FORMULA, r"'\1", name) for name in table.column_names])


def _json_in(path: Path) -> About | None:
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError):
        return None


def _write_json(path: Path, about: About) -> None:
    with replacing(path) as draft:
        draft.write_text(json.dumps(about, indent=1), encoding="utf-8")
