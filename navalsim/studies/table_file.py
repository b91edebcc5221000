"""Rows streamed into a CSV or Parquet file.

Files are opened here, never by pyarrow: it takes a name with a colon for a URI, and leaves a CSV file open.
"""

import codecs
import json
import os
import re
from pathlib import Path
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv, parquet

from navalsim.studies.parts import About

_ROWS_A_WRITE = 65_536
_FORMULA = r"^([=+\-@\t\r])"  # a spreadsheet would run a cell that starts so


def is_csv(path: Path) -> bool:
    return path.suffix.lower() == ".csv"


class TableFile:
    """The file is made when its first rows are written."""

    def __init__(self, path: Path, about: About) -> None:
        self._path, self._about = path, about
        self._file: BinaryIO | None = None
        self._writer: Any = None
        self._waiting: list[pa.Table] = []
        self._waiting_rows = 0

    def add(self, table: pa.Table) -> None:
        self._waiting.append(table)
        self._waiting_rows += len(table)
        if self._waiting_rows >= _ROWS_A_WRITE:
            self._flush()

    def close(self) -> bool:
        """Whether it has any rows. They are on the disk itself when this returns."""
        try:
            self._flush()
        finally:
            if self._file:
                with self._file as file:
                    if self._writer:
                        self._writer.close()
                    file.flush()
                    os.fsync(file.fileno())
        return self._file is not None

    def _flush(self) -> None:
        if not self._waiting:
            return
        table = pa.concat_tables(self._waiting)
        self._waiting, self._waiting_rows = [], 0
        as_csv = is_csv(self._path)
        table = _for_csv(table) if as_csv else table.replace_schema_metadata({"navalsim": json.dumps(self._about)})
        if self._file is None:
            self._file = self._path.open("wb")
            if as_csv:
                self._file.write(codecs.BOM_UTF8)  # without it, Excel reads names in the local code page
            self._writer = (csv.CSVWriter if as_csv else parquet.ParquetWriter)(self._file, table.schema)
        self._writer.write_table(table)


def about_parquet(path: Path) -> About | None:
    try:
        with path.open("rb") as file:
            return dict(json.loads(parquet.read_schema(file).metadata[b"navalsim"]))
    except (OSError, ValueError, KeyError, TypeError):
        return None


def _for_csv(table: pa.Table) -> pa.Table:
    names = [re.sub(_FORMULA, r"'\1", name) for name in table.column_names]
    return pa.table(list(map(_csv_column, table.columns)), names)


def _csv_column(column: pa.ChunkedArray) -> pa.ChunkedArray:
    if column.type == pa.string():
        return pc.replace_substring_regex(column, _FORMULA, r"'\1")
    if column.type == pa.float64():
        # pyarrow writes 1.0 as 1, and a reader that judges a column by its first rows then fails on 1.5.
        return pc.replace_substring_regex(column.cast(pa.string()), r"^(-?\d+)$", r"\1.0")
    return column
