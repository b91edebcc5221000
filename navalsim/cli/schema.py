"""`navalsim schema`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from navalsim.cli import options
from navalsim.inputs.files import check_outputs, replacing


def schema(
    rules: Annotated[
        str | None, typer.Option("--rules", metavar="NAME", help="For this ruleset or these house rules alone.")
    ] = None,
    out: Annotated[Path | None, typer.Option("--out", metavar="FILE", help="Write it here, and print nothing.")] = None,
    force: options.Force = False,
) -> None:
    """Print the scenario format as a JSON Schema, which gives editors completion."""
    from navalsim.rulebook.house import find_rules
    from navalsim.scenario.schema import schema_of, schema_of_all

    book = find_rules(rules) if rules is not None else None
    check_outputs([out], book.files if book else (), force)
    text = json.dumps(schema_of(book) if book else schema_of_all(), indent=2)
    if out is None:
        print(text, flush=True)
        return
    with replacing(out) as draft:
        draft.write_text(text + "\n", encoding="utf-8")
