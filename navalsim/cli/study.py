"""What the commands for studies share: their options, the progress bar, and showing the result."""

import functools
import importlib
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from attrs import frozen

from navalsim.cli import options
from navalsim.cli.progress import showing_progress
from navalsim.errors import InputError
from navalsim.inputs.files import check_outputs
from navalsim.views import terminal

if TYPE_CHECKING:
    from navalsim.scenario.loading import Source
    from navalsim.studies.result import Result

STOPPED = 130  # the exit status that shells give to Ctrl-C
_RUNNING, _OUTPUT = "Running", "Output"


def battles_option(help: str) -> Any:
    return typer.Option("-n", "--battles", metavar="N", min=1, help=help)


def share_option(help: str) -> Any:
    """A number, which may be written as a percentage."""

    def number(text: str) -> float:
        try:
            return float(text[:-1]) / 100 if text.endswith("%") else float(text)
        except ValueError:
            raise typer.BadParameter(f"expected a number such as 0.5 or 50%, not {text!r}") from None

    return typer.Option(metavar="NUMBER", parser=number, help=help)


def paths_to_vary(given: list[str]) -> dict[str, str]:
    from navalsim.scenario.paths import split_setting

    paths = {}
    for text in given:
        path, values = map(str.strip, split_setting(text))
        if not (path and values):
            raise InputError(f'expected PATH=VALUES, such as wind.force=2..6 or sides.Red.crew=poor,good, not "{text}"')
        if path in paths:
            raise InputError(f"{path} is varied twice: give all its values at once, with commas between")
        paths[path] = values
    return paths


def _option(name: str, metavar: str | None, panel: str, help: str, **limits: Any) -> Any:
    return typer.Option(name, metavar=metavar, help=help, rich_help_panel=panel, **limits)


Measures = Annotated[
    list[str] | None,
    typer.Option(
        "--measure",
        metavar="NAME",
        help='What to measure: `Blue_wins`, `rounds`, `casualties`, any column, or a condition such as "cause = ram".',
    ),
]
Types = Annotated[list[str] | None, typer.Argument(metavar="[TYPE]...", help="By default, every type.")]
Doctrine = Annotated[
    str | None, typer.Option(metavar="NAME", help="Fight every ship by this doctrine, and not each type her best way.")
]


@frozen
class Study:
    """The options that every study takes."""

    seed: options.Seed = None
    score: Annotated[
        str,
        typer.Option(
            metavar="NAME",
            help="What wins a battle. `wins`: holding the field. `fights`: the same, but a flight is a draw. "
            "`points`: destroying or taking more worth than the enemy.",
        ),
    ] = "wins"
    rules: options.Rules = None
    settings: options.Settings = None
    swap: options.Swap = False
    range: options.Range = None
    gauge: options.WeatherGauge = None
    bots: options.Bots = None
    modules: options.Modules = None
    workers: Annotated[
        int | None, _option("--workers", "N", _RUNNING, "The most processes; by default one a core.", min=1, max=1024)
    ] = None
    scheduler: Annotated[
        str | None, _option("--scheduler", "ADDRESS", _RUNNING, "Play on the workers of this Dask scheduler.")
    ] = None
    resume: Annotated[bool, _option("--resume", None, _RUNNING, "Finish the broken run that wrote --out.")] = False
    restart: Annotated[bool, _option("--restart", None, _RUNNING, "Discard that run, and start again.")] = False
    out: Annotated[Path | None, _option("--out", "FILE", _OUTPUT, "Write a row a battle: .csv or .parquet.")] = None
    html: Annotated[Path | None, _option("--html", "FILE", _OUTPUT, "Write a report with charts, as one page.")] = None
    as_json: Annotated[bool, _option("--json", None, _OUTPUT, "Print one JSON value and nothing else.")] = False
    force: options.Force = False

    def source(self, words: list[str]) -> "Source":
        return options.source_of(words, self.rules, self.settings, self.swap, self.range, self.gauge, self.modules)

    def conduct(self, name: str, words: list[str], *, outputs: dict[Path, bool] | None = None, **asked: Any) -> Any:
        """Call the study of this name, and show what it finds.

        `outputs` are the files that the command writes afterwards, and whether each may be replaced without --force.
        """
        from navalsim.studies.lab import Stopped

        source, study = self.source(words), getattr(importlib.import_module(f"navalsim.studies.{name}"), name)
        seed = None if self.seed is None else options.seed_of(self.seed)
        running: dict[str, Any] = {"seed": seed, "workers": self.workers, "scheduler": self.scheduler}

        reports = [*([(self.html, False)] if self.html else []), *(outputs or {}).items()]

        def guard(inputs: list[Path]) -> list[Path]:
            checked: list[Path] = []
            for path, replaceable in reports:
                check_outputs([path], [*inputs, *checked], self.force or replaceable)
                checked.append(path)
            return checked

        try:
            with showing_progress() as progress:
                running |= {
                    "bots": options.bots_of(self.bots),
                    "score": self.score,
                    "out": self.out,
                    "resume": self.resume,
                    "restart": self.restart,
                    "force": self.force,
                    "progress": progress,
                    "check_files": guard,
                }
                result = study(*words, rules=source.rules, settings=source.settings, **asked, **running)
        except KeyboardInterrupt as stop:
            if isinstance(stop, Stopped) and stop.result:
                self._show(stop.result)
            flag = "--resume in place of --restart" if self.restart else "--resume"
            more = f" Give the same command with {flag} to finish." if self.out else ""
            unwritten = f", without writing {' or '.join(str(path) for path, _ in reports)}" if reports else ""
            terminal.warn(f"Stopped before the end{unwritten}.{more}", "yellow")
            raise typer.Exit(STOPPED) from None
        self._show(result)
        return result

    def _show(self, result: "Result") -> None:
        from navalsim.views.studies.report import print_report, report_of

        if self.as_json:
            terminal.print_json(result.summary())
        else:
            print_report(report_of(result))
        if result.run.resumed:
            terminal.warn(f"Resumed with {result.run.resumed:,} battles already played.", "dim")
        elif self.resume:
            terminal.warn("There was no broken run to resume, so this one began at the first battle.", "dim")
        if result.run.out:
            terminal.warn(f"Wrote {result.run.battles:,} rows to {result.run.out}.", "dim")
        # Charts take longer to draw than Ctrl-C may wait.
        if self.html and not result.run.stopped:
            from navalsim.views.studies.page import write_report

            write_report(result, self.html, self.force)
            terminal.warn(f"Wrote the report to {self.html}.", "dim")


def study_command(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command every option of `Study`, in place of its first parameter."""
    own = list(inspect.signature(command).parameters.values())[1:]
    shared = inspect.signature(Study).parameters

    @functools.wraps(command)
    def with_options(**given: Any) -> None:
        command(Study(**{name: given.pop(name) for name in shared}), **given)

    parameters = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in (*own, *shared.values())]
    with_options.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    with_options.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return with_options
