"""Ships' sheets, to print for the table."""

from collections.abc import Iterable
from pathlib import Path

import jinja2

from navalsim.inputs.files import replacing
from navalsim.rulebook.rulebook import Rulebook
from navalsim.views.sheets.rulesets import sheet_of


def write_sheets(book: Rulebook, type_names: Iterable[str], path: Path) -> None:
    """One file that needs no other, with a page for each type."""
    pages = jinja2.Environment(loader=jinja2.FileSystemLoader(Path(__file__).parent), autoescape=True)
    page = pages.get_template("sheet.html").render(book=book, sheets=[sheet_of(book, name) for name in type_names])
    with replacing(path) as draft:
        draft.write_text(page, encoding="utf-8", errors="replace")
