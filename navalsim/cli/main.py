"""The `navalsim` command. Exit status: 0 done, 1 a log failed verification, 2 bad input, 130 stopped."""

import functools
import importlib
import io
import os
import re
import sys
from collections.abc import Callable
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from navalsim.errors import InputError
from navalsim.inputs.files import reserving_outputs
from navalsim.inputs.shell_quoting import VERBATIM
from navalsim.version import VERSION
from navalsim.views import terminal

# Each is a module of this package with a function of the same name, with underscores for hyphens.
COMMANDS = {
    "Battles": ("run", "replay", "fork", "play", "serve"),
    "Studies": ("balance", "matrix", "sweep", "compare", "tune", "price", "best-fleet"),
    "Look-up and authoring": ("ships", "rules", "scenarios", "check", "new", "schema"),
}


def _tidy(params: list[Any]) -> None:
    """Help gives no type for a switch, and no limits: a mistake names those."""
    for param in params:
        param.min = param.max = None
        if getattr(param, "is_flag", False):
            param.metavar = ""


def _taking_only_text(command: Callable[..., None]) -> Callable[..., None]:
    """Python hands over bytes that are not UTF-8 as surrogates. A file's name may hold those, but no text may."""

    @functools.wraps(command)
    def checked(**given: Any) -> None:
        for word in (word for value in given.values() for word in (value if isinstance(value, list) else [value])):
            if isinstance(word, str) and re.search(r"[\ud800-\udfff]", word) and not os.path.isfile(word):  # noqa: PTH113
                raise InputError(f'"{word}" is not UTF-8 text; set the terminal to UTF-8, or save the script as UTF-8')
        command(**given)

    return checked


class _Command(TyperCommand):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _tidy(self.get_params(ctx))
        super().format_help(ctx, formatter)


class _Group(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _tidy(self.get_params(ctx))
        super().format_help(ctx, formatter)


app = typer.Typer(
    cls=_Group, no_args_is_help=True, pretty_exceptions_enable=False, add_completion=False, rich_markup_mode="markdown"
)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"navalsim {VERSION}")
        raise typer.Exit


@app.callback()
def navalsim(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Naval battles on a hex grid: run a scenario, replay its log, or balance two fleets.

    Try `navalsim run frigate-duel`, then `navalsim balance frigate "2 brig"`.
    """


for panel, commands in COMMANDS.items():
    for name in commands:
        module = name.replace("-", "_")
        command = getattr(importlib.import_module(f"navalsim.cli.{module}"), module)
        app.command(name, cls=_Command, rich_help_panel=panel)(_taking_only_text(command))


def _use_utf8() -> None:
    """Windows would read and write files and pipes in its ANSI code page."""
    sys.stdin = sys.stdin or io.StringIO()
    if isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
        sys.stdin.reconfigure(encoding="utf-8", errors="surrogateescape", newline=None)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # What is sent to a file must be readable as a scenario, and a name that a terminal cannot show is no error.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")


def main() -> None:
    _use_utf8()
    if sys.argv[1:2] == [VERBATIM]:
        del sys.argv[1]
    try:
        with terminal.outlasting_readers(), reserving_outputs():
            app(prog_name="navalsim")
    except InputError as error:
        terminal.warn(f"Error: {error}", "red")
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
    except MemoryError:
        terminal.warn("Error: there is not enough memory; try fewer ships or fewer rounds", "red")
        sys.exit(2)
