"""Ships' sheets, to print for the table."""

from collections.abc import Iterable
from pathlib import Path

import jinja2

from navalsim.inputs.files import replacing
from navalsim.rulebook.registry import part_of
from navalsim.rulebook.rulebook import Rulebook
from navalsim.views.sheets.parts import Sheet


def sheet_of(book: Rulebook, type_name: str) -> Sheet:
    """A type's sheet, as its ruleset draws it up."""
    sheet: Sheet = part_of(book.name, "sheet").sheet_of(book, type_name, book.vessel_of(type_name))
    return sheet


def write_sheets(book: Rulebook, type_names: Iterable[str], path: Path) -> None:
    """One file that needs no other, with a page for each type."""
    pages = jinja2.Environment(loader=jinja2.FileSystemLoader(Path(__file__).parent), autoescape=True)
    page = pages.get_template("sheet.html").render(book=book, sheets=[sheet_of(book, name) for name in type_names])
    with replacing(path) as draft:
        draft.write_text(page, encoding="utf-8", errors="replace")
