"""Finding the line of a TOML file that a mistake's place stands for. tomllib keeps no positions."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from attrs import evolve

from navalsim.errors import Mistake
from navalsim.inputs.files import read_text

_PART = r"""[\w-]+|"[^"\n]*"|'[^'\n]*'"""
_KEYS = rf"(?:{_PART})(?:[ \t]*\.[ \t]*(?:{_PART}))*"
_STATEMENT = re.compile(
    rf"""^[ \t]*(?:(?P<open>\[\[?)[ \t]*(?P<table>{_KEYS})[ \t]*\]\]?[ \t]*(?:\#.*)?$"""
    rf"""|(?P<key>{_KEYS})[ \t]*=[ \t]*(?P<block>"{{3}}[\s\S]*?"{{3}}|'{{3}}[\s\S]*?'{{3}})?)""",
    re.MULTILINE,
)


def with_lines(mistakes: Iterable[Mistake], path: Path, aliases: dict[str, str] | None = None) -> list[Mistake]:
    """`aliases` gives the position in the file, such as `sides[2]`, of each place that goes by a name."""
    # A pipe cannot be read twice.
    lines = dict(reversed(list(_places_in(read_text(path))))) if path.is_file() else {}
    return [evolve(mistake, line=_line_of(mistake, lines, aliases or {})) for mistake in mistakes]


def _line_of(mistake: Mistake, lines: dict[str, int], aliases: dict[str, str]) -> int:
    place = ".".join(filter(None, (mistake.place, mistake.key)))
    spellings = [_stems(place)]
    if named := next((stem for stem in spellings[0] if stem in aliases), None):
        spellings = [spellings[0][: spellings[0].index(named) + 1], _stems(aliases[named] + place[len(named) :])]
    return next((lines[stem] for stems in spellings for stem in stems if stem in lines), 0)


def _stems(place: str) -> list[str]:
    """A place, and then each that holds it."""
    return [place, *(place[: cut.start()] for cut in reversed(list(re.finditer(r"[.\[]", place))))]


def _places_in(text: str) -> Iterator[tuple[str, int]]:
    counts: Counter[str] = Counter()
    table, line, seen = "", 1, 0
    for found in _STATEMENT.finditer(text):
        line, seen = line + text.count("\n", seen, found.start()), found.start()
        place = "" if found["table"] else table
        parts = re.findall(_PART, found["table"] or found["key"])
        for number, part in enumerate(parts, 1):
            place += "." * bool(place) + part.strip("\"'")
            if found["open"] == "[[" and number == len(parts):
                counts[place] += 1
            place += f"[{counts[place]}]" if counts[place] else ""
            yield place, line
        table = place if found["table"] else table
        if block := found["block"]:
            first = line + (block[3] == "\n")
            yield from ((f"{place}[{row + 1}]", first + row) for row in range(block.count("\n")))
