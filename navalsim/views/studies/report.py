"""A study's report, as the terminal and the page both show it: a verdict, then sections."""

import importlib
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from attrs import Factory, frozen

from navalsim.rulebook.rulebook import Rulebook
from navalsim.studies.cells import Cell, typed
from navalsim.studies.lab import Run
from navalsim.studies.result import Result
from navalsim.studies.statistics import Estimate
from navalsim.views import terminal

Data = dict[str, Any]
# Given the module `charts`, it draws some SVG. So a report in the terminal never imports matplotlib.
Chart = Callable[[Any], str]
_WIDEST_GRID = 10  # columns, in the terminal


@frozen(kw_only=True)
class Section:
    title: str = ""
    text: Sequence[str] = ()
    headings: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    commands: Sequence[tuple[str, str | None]] = ()  # what each shows, and the command
    charts: Sequence[Chart] = ()
    charted: bool = True  # the charts show what the rows do, so the page folds the rows away
    in_terminal: bool = True


@frozen(kw_only=True)
class Report:
    title: str
    facts: str
    verdict: str
    sections: list[Section] = Factory(list)


def report_of(result: Result) -> Report:
    """Each study's module has a namesake here."""
    study = type(result).__module__.rpartition(".")[2]
    report: Report = importlib.import_module(f"{__package__}.{study}").report_of(result)
    return report


def facts_of(run: Run, rules: str, cell: Cell) -> str:
    battles = f"{run.battles:,} battle{'s' * (run.battles != 1)}{' in swapped pairs' * (cell.unit == 2)}"
    stopped = ", then stopped" * run.stopped
    return f"{rules}, seed {run.seed}, {battles}{stopped}. Ranges in brackets are 95% intervals."


def rules_of(book: Rulebook) -> str:
    return book.name + (f" with {book.house_rules}" if book.house_rules else "")


def percent(share: float) -> str:
    """Never 0% or 100% for what is only nearly so."""
    gap = min(share, 1 - share)
    places = math.ceil(-math.log10(100 * gap)) if 0 < gap < 0.0006 else 1
    return f"{100 * share:.{places}f}%"


def amount(number: float, sign: str = "") -> str:
    return f"{number:{sign},.{0 if abs(number) >= 1000 else 1 if abs(number) >= 10 else 2}f}"


def label(value: Any) -> str:
    return value if isinstance(value, str) else typed(value)


def sentence(words: str) -> str:
    """A measure's title at the start of a sentence. A side's name is left as it is."""
    return words[0].upper() + words[1:] if words.startswith(("the ", "mean ")) else words


def estimate(line: Data, name: str = "value") -> Estimate:
    """The estimate of this name, in a line of a summary."""
    return Estimate(line[name], *(line[f"{name}_{end}" if f"{name}_{end}" in line else end] for end in ("low", "high")))


def figure(number: float, share: object) -> str:
    return percent(number) if share else amount(number)


def with_interval(mean: Estimate, share: object = True) -> str:
    if share:
        return f"{percent(mean.value)} ({100 * mean.low:.1f}-{100 * mean.high:.1f})"
    return f"{amount(mean.value)} ({amount(mean.low)}-{amount(mean.high)})"


def to_within(shares: Iterable[Estimate]) -> str:
    widest = max(max(share.high - share.value, share.value - share.low) for share in shares)
    return f"to within {100 * widest:.1f} points"


def change(difference: Estimate, share: object = True) -> str:
    """Of shares, in percentage points."""
    value, low, high = (
        f"{100 * number:+z.1f}" if share else amount(number, "+z")
        for number in (difference.value, difference.low, difference.high)
    )
    return f"{value} ({low} to {high})"


def grid_section(
    title: str,
    text: Sequence[str],
    values: Mapping[tuple[str, str], float],
    rows: Sequence[str],
    columns: Sequence[str],
    titles: tuple[str, str, str],
    kind: str = "score",
) -> Section:
    """A heat map on the page; a table in the terminal, if it fits. `charts.heat_map` explains the last two."""
    cells = [[values.get((row, column)) for column in columns] for row in rows]
    shown: Callable[[float], str] = {"amount": amount, "change": lambda value: f"{100 * value:+z.1f}"}.get(
        kind, percent
    )
    fits = len(columns) <= _WIDEST_GRID
    lines = [[row, *("-" if v is None else shown(v) for v in line)] for row, line in zip(rows, cells, strict=True)]
    return Section(
        title=title,
        text=text,
        headings=[f"{titles[0]} / {titles[1]}", *columns],
        rows=lines if fits else (),
        charts=[lambda draw: draw.heat_map(cells, rows, columns, titles, kind)],
        in_terminal=fits,
    )


def print_report(report: Report) -> None:
    terminal.say(report.title, "bold")
    terminal.say(report.facts, "dim")
    terminal.say()
    terminal.say(report.verdict, "bold")
    for section in report.sections:
        if not section.in_terminal:
            continue
        terminal.say()
        if section.title:
            terminal.say(section.title, "bold cyan")
        for line in section.text:
            terminal.say(line)
        if section.rows:
            terminal.say(terminal.table(section.headings, section.rows))
        for caption, command in section.commands:
            terminal.say(caption)
            # Wrapped by the terminal alone, so that it is copied as one line.
            terminal.console().print(terminal.text(f"  {command}", "green"), soft_wrap=True)
