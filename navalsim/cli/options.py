"""Arguments and options that several commands share."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from navalsim.views import terminal

if TYPE_CHECKING:
    from navalsim.captains.bot import Bot
    from navalsim.scenario.loading import Source

_SCENARIO = "Scenario"
Scenario = Annotated[
    list[str],
    typer.Argument(
        metavar="SCENARIO | FLEET FLEET", help='A file, a bundled scenario, or two fleets such as frigate "2 brig".'
    ),
]
Rules = Annotated[
    str | None, typer.Option("--rules", metavar="NAME", help="A ruleset, or house rules.", rich_help_panel=_SCENARIO)
]
Settings = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="PATH=VALUE",
        help="Change the scenario; `check --paths` lists the paths.",
        rich_help_panel=_SCENARIO,
    ),
]
Swap = Annotated[
    bool, typer.Option("--swap", help="Exchange the two sides' berths in odd battles.", rich_help_panel=_SCENARIO)
]
Range = Annotated[
    int | None,
    typer.Option("--range", metavar="HEXES", help="How far apart two fleets start.", rich_help_panel=_SCENARIO),
]
WeatherGauge = Annotated[
    str | None,
    typer.Option(
        "--gauge", metavar="SIDE", help="The fleet that starts to windward, or `neither`.", rich_help_panel=_SCENARIO
    ),
]
Seed = Annotated[
    str | None, typer.Option("--seed", metavar="N", help="Fixes the dice. Without it, one is drawn and printed.")
]
Bots = Annotated[
    list[str] | None,
    typer.Option(
        "--bot", metavar="SIDE=FILE.py:FUNCTION", help="Give a side a captain of your own.", rich_help_panel=_SCENARIO
    ),
]
Modules = Annotated[
    list[str] | None,
    typer.Option(
        "--rule", metavar="FILE.py", help="Add a rule module: your own, or a bundled one.", rich_help_panel=_SCENARIO
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]
Force = Annotated[bool, typer.Option("--force", help="Let an output replace a game, a scenario or house rules.")]
Verbose = Annotated[bool, typer.Option("--verbose", "-v", help="Show every roll with its modifiers.")]
LogOut = Annotated[
    Path | None, typer.Option("--log", metavar="FILE", help="Write the log: JSON Lines, or gzip if it ends in .gz.")
]
LogIn = Annotated[Path, typer.Argument(metavar="LOG", help="A log that `run --log` wrote.")]


def source_of(
    words: list[str],
    rules: str | None,
    settings: list[str] | None,
    swap: bool = False,
    range: int | None = None,
    gauge: str | None = None,
    modules: list[str] | None = None,
) -> "Source":
    from navalsim.rulebook.modules import settings_with
    from navalsim.scenario.loading import Source
    from navalsim.scenario.paths import parse_setting

    berths: dict[str, Any] = {"berths.swap": swap or None, "berths.range": range, "berths.gauge": gauge}
    given = {path: value for path, value in berths.items() if value is not None}
    return Source(tuple(words), rules, settings_with(given | dict(map(parse_setting, settings or [])), modules))


def load_modules(given: list[str] | None) -> list[Path]:
    """For a log that names them. Gives their files, which no output may replace."""
    from navalsim.rulebook.modules import load_module

    return [Path(file.path) for each in given or [] for file in load_module(each).code.files]


def bots_of(given: list[str] | None) -> tuple["Bot", ...]:
    from navalsim.captains.bot import Bot

    return tuple(map(Bot.parse, given or []))


def seed_of(given: str | None) -> int:
    from navalsim.inputs.values import parse_seed

    return secrets.randbelow(10**9) if given is None else parse_seed(given)


@contextmanager
def verifying(complaint: str = "Verification failed") -> Iterator[None]:
    """A log that does not play as written ends the command with status 1."""
    from navalsim.logs.compare import Mismatch

    try:
        yield
    except Mismatch as error:
        terminal.warn(f"{complaint}: {error}", "red")
        raise typer.Exit(1) from None
