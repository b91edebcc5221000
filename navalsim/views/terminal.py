"""Printing to a terminal. Nothing that a user wrote is ever read as markup or as a control code."""

import errno
import json
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO, cast

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from navalsim.errors import InputError
from navalsim.inputs import names

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_NUMBER = re.compile(r"[-+]?[\d,.]+%?( ?[/(-].*)?|-?")


class _Outlet:
    """A stream that takes what it is given even when its reader has gone. Libraries' messages pass through it too."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, words: str) -> int:
        try:
            self._stream.write(names.in_order(words))
            self._stream.flush()
        except OSError as error:
            # Python flushes the stream once more on the way out.
            os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())
            if error.errno not in (errno.EPIPE, errno.EINVAL):  # the second is a closed pipe on Windows
                raise InputError(f"the output cannot be written: {error.strerror}") from None
        return len(words)


@contextmanager
def outlasting_readers() -> Iterator[None]:
    """After `| head` has had enough, a command still writes its files and ends with its own status."""
    out, err = (cast(TextIO, _Outlet(stream)) if stream else stream for stream in (sys.stdout, sys.stderr))
    with redirect_stdout(out), redirect_stderr(err):
        yield


def text(value: object, style: str = "") -> Text:
    return Text(_CONTROL.sub("\ufffd", names.in_order(str(value))), style)


def console(stderr: bool = False) -> Console:
    """Into a pipe or a file, lines are as long as they need to be."""
    plain = Console(stderr=stderr, markup=False, highlight=False, emoji=False)
    if not plain.is_terminal:
        plain.width = 10_000
    return plain


def say(line: object = "", style: str = "") -> None:
    out = console()
    if isinstance(line, Table) and not out.is_terminal:
        with out.capture() as drawn:
            out.print(line)
        line = "\n".join(row.rstrip() for row in drawn.get().splitlines())  # a file needs no padding after a row
    out.print(line if isinstance(line, Text | Table) else text(line, style))


def warn(line: object, style: str = "") -> None:
    """Progress and complaints go to standard error."""
    console(stderr=True).print(text(line, style), soft_wrap=True)


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=2), flush=True)


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> Table:
    """Columns of numbers are set to the right. Long cells wrap: nothing is cut short."""
    cells = [[cell if isinstance(cell, Text) else text(cell) for cell in row] for row in rows]
    drawn = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column, heading in enumerate(headings):
        numeric = bool(cells) and all(_NUMBER.fullmatch(row[column].plain) for row in cells)
        drawn.add_column(text(heading), justify="right" if numeric else "left", overflow="fold")
    for row in cells:
        drawn.add_row(*row)
    return drawn
