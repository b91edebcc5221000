"""`navalsim scenarios`."""

from typing import Annotated

import typer

from navalsim.cli import options
from navalsim.errors import InputError
from navalsim.inputs import names
from navalsim.views import terminal


def scenarios(
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="Print this one's file, to copy and change.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """List the bundled scenarios, or print one."""
    from navalsim.inputs.files import read_toml
    from navalsim.rulebook.registry import DEFAULT_RULES
    from navalsim.scenario.loading import bundled_scenarios

    bundled = bundled_scenarios()
    if name is not None:
        if (known := names.find(name, bundled)) is None:
            raise InputError(names.unknown("scenario", name, bundled))
        bundled = {known: bundled[known]}
        if not as_json:
            print(bundled[known].read_text(encoding="utf-8"), end="")
            return
    documents = {key: read_toml(path) for key, path in bundled.items()}
    rows = [
        {"name": key, "rules": document.get("rules", DEFAULT_RULES), "description": document.get("description", "")}
        for key, document in documents.items()
    ]
    if as_json:
        terminal.print_json(rows)
    else:
        terminal.say(terminal.table(["Name", "Rules", "About"], [list(row.values()) for row in rows]))
