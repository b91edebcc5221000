"""A study's report, as the terminal and the page both show it: a verdict, then sections."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from attrs import Factory, frozen

from navalsim.studies.lab import Run
from navalsim.views import terminal

Data = dict[str, Any]
Figures = Mapping[str, float]  # an estimate's summary: its value under any name, `low` and `high`


@frozen(kw_only=True)
class Section:
    title: str = ""
    text: Sequence[str] = ()
    headings: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    commands: Sequence[tuple[str, str | None]] = ()  # what each shows, and the command
    chart: Callable[[], str] | None = None  # draws its SVG; only the page asks
    page_only: bool = False


@frozen(kw_only=True)
class Report:
    title: str
    facts: str
    verdict: str
    sections: list[Section] = Factory(list)


def facts_of(run: Run, rules: str, paired: bool) -> str:
    battles = f"{run.battles:,} battle{'s' * (run.battles != 1)}{' in swapped pairs' * paired}"
    stopped = ", then stopped" * run.stopped
    return f"{rules}, seed {run.seed}, {battles}{stopped}. Ranges in brackets are 95% intervals."


def rules_of(book: Any) -> str:
    return str(book.name + (f" with {book.house_rules}" if book.house_rules else ""))


def percent(share: float) -> str:
    """Never 0% or 100% for what is only nearly so."""
    gap = min(share, 1 - share)
    places = math.ceil(-math.log10(100 * gap)) if 0 < gap < 0.0006 else 1
    return f"{100 * share:.{places}f}%"


def amount(number: float, sign: str = "") -> str:
    return f"{number:{sign},.{0 if abs(number) >= 1000 else 1 if abs(number) >= 10 else 2}f}"


def with_interval(figures: Figures, share: bool = True, key: str = "value") -> str:
    if share:
        return f"{percent(figures[key])} ({100 * figures['low']:.1f}-{100 * figures['high']:.1f})"
    return f"{amount(figures[key])} ({amount(figures['low'])}-{amount(figures['high'])})"


def change(figures: Figures, share: bool = True, key: str = "value") -> str:
    """A difference; of shares, in percentage points."""
    value, low, high = (
        f"{100 * figures[name]:+z.1f}" if share else amount(figures[name], "+z") for name in (key, "low", "high")
    )
    return f"{value} ({low} to {high})"


def print_report(report: Report) -> None:
    terminal.say(report.title, "bold")
    terminal.say(report.facts, "dim")
    terminal.say()
    terminal.say(report.verdict, "bold")
    for section in report.sections:
        if section.page_only:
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
