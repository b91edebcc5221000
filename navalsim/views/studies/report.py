"""A study's report, as the terminal and the page both show it: a verdict, then sections."""

import importlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from attrs import Factory, evolve, frozen

from navalsim.rulebook.rulebook import Rulebook
from navalsim.studies.cells import Cell, typed
from navalsim.studies.lab import Run
from navalsim.studies.result import Result
from navalsim.studies.statistics import Estimate
from navalsim.views import terminal
from navalsim.views.studies.figures import amount, fixed, percent
from navalsim.views.studies.headline import what_decided

Data = dict[str, Any]
# Given a `Charts`, it draws some SVG. So a report in the terminal never imports matplotlib.
Chart = Callable[[Any], str]
_WIDEST_GRID = 10  # columns, in the terminal
_SCORES = {"fights": " A flight counts as a draw.", "points": " The side with more points wins a battle."}


@frozen(kw_only=True)
class Section:
    title: str = ""
    text: Sequence[str] = ()
    hints: Sequence[str] = ()  # of options to give, so for the terminal alone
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
    runner: str | None = None  # the side that fled in nearly every flight
    sections: list[Section] = Factory(list)


def report_of(result: Result) -> Report:
    """Each study's module has a namesake here."""
    study = type(result).__module__.rpartition(".")[2]
    report: Report = importlib.import_module(f"{__package__}.{study}").report_of(result)
    decided = what_decided(result.decided_by, result.run.score, report.runner)
    return evolve(report, verdict=report.verdict + decided, sections=list(filter(None, map(_shown, report.sections))))


def _shown(section: Section) -> Section | None:
    """A study in Python may have no command that would play its battles."""
    commands = [(caption, command) for caption, command in section.commands if command]
    if section.commands and not (commands or section.text or section.rows):
        return None
    return evolve(section, commands=commands)


def facts_of(run: Run, rules: str, cell: Cell) -> str:
    battles = f"{run.battles:,} battle{'s' * (run.battles != 1)}{' in swapped pairs' * (cell.unit == 2)}"
    stopped, scored = ", then stopped" * run.stopped, _SCORES.get(run.score, "")
    return f"{rules}, seed {run.seed}, {battles}{stopped}.{scored} Ranges in brackets are 95% intervals."


def rules_of(book: Rulebook) -> str:
    return book.name + (f" with {book.house_rules}" if book.house_rules else "")


def label(value: Any) -> str:
    return value if isinstance(value, str) else typed(value)


def sentence(words: str) -> str:
    """A measure's title at the start of a sentence. A side's name is left as it is."""
    return words[0].upper() + words[1:] if words.startswith(("the ", "mean ")) else words


def estimate(line: Data, name: str = "value") -> Estimate:
    """The estimate of this name, in a line of a summary."""
    return Estimate(line[name], *(line[f"{name}_{end}" if f"{name}_{end}" in line else end] for end in ("low", "high")))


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
    shown: Callable[[float], str] = {"amount": amount, "change": lambda value: fixed(100 * value, 1, "+")}.get(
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
        for line in (*section.text, *section.hints):
            terminal.say(line)
        if section.rows:
            terminal.say(terminal.table(section.headings, section.rows))
        for caption, command in section.commands:
            terminal.say(caption)
            # Wrapped by the terminal alone, so that it is copied as one line.
            terminal.console().print(terminal.text(f"  {command}", "green"), soft_wrap=True)
