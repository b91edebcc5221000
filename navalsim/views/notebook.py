"""Results, logs, battles and listings as HTML, for Jupyter."""

import tempfile
from html import escape
from pathlib import Path
from typing import Any

from navalsim.logs.log import Log
from navalsim.studies.result import Result
from navalsim.views.listings import Listing
from navalsim.views.page import write_page
from navalsim.views.studies.page import page_of
from navalsim.views.studies.report import report_of

_HEIGHT = 640  # pixels


def html_of(shown: Any) -> str:
    if isinstance(shown, Listing):
        return _table(shown)
    if isinstance(shown, Result):
        return _framed(page_of(report_of(shown)), "Report")
    with tempfile.TemporaryDirectory() as folder:
        write_page(shown if isinstance(shown, Log) else shown.log, path := Path(folder, "battle.html"))
        return _framed(path.read_text(encoding="utf-8"), "Battle")


def _framed(page: str, title: str) -> str:
    """In a frame, a page's style and keys are kept apart from the notebook's."""
    style = f"width: 100%; height: {_HEIGHT}px; border: 0; resize: vertical"
    return f'<div><iframe title="{title}" style="{style}" srcdoc="{escape(page)}"></iframe></div>'


def _table(lines: Listing) -> str:
    """Columns that hold nothing are left out."""
    headings = list(dict.fromkeys(key for line in lines for key in line if any(each.get(key) for each in lines)))
    cells = [["" if (value := line.get(key)) is None else escape(str(value)) for key in headings] for line in lines]
    head = "".join(f"<th>{escape(key)}</th>" for key in headings)
    body = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in cells)
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
