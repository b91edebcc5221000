"""Printing to a terminal. Nothing that a user wrote is ever read as markup or as a control code."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_NUMBER = re.compile(r"[-+]?[\d,.]+%?( ?[/(-].*)?|-?")


def text(value: object, style: str = "") -> Text:
    return Text(_CONTROL.sub("\ufffd", str(value)), style)


def console(stderr: bool = False) -> Console:
    """Into a pipe or a file, lines are as long as they need to be."""
    plain = Console(stderr=stderr, markup=False, highlight=False, emoji=False)
    if not plain.is_terminal:
        plain.width = 10_000
    return plain


def say(line: object = "", style: str = "") -> None:
    console().print(line if isinstance(line, Text | Table) else text(line, style))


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
