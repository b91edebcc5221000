"""`navalsim new`."""

import sys
import tomllib
from pathlib import Path
from typing import Annotated

import typer

from navalsim.cli import options
from navalsim.errors import InputError
from navalsim.inputs.files import check_outputs, named_from, replacing
from navalsim.views import terminal


def new(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[FLEET FLEET] [FILE.toml]",
            help='Two fleets such as frigate "2 brig". For an encounter: none, or your own.',
        ),
    ] = None,
    era: Annotated[
        str | None,
        typer.Option("--era", metavar="ERA", help="A random encounter: ancient, viking, medieval or age-of-sail."),
    ] = None,
    seed: Annotated[
        str | None, typer.Option("--seed", metavar="N", help="Fixes an encounter. With two fleets, it draws the wind.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option("--out", metavar="FILE", help="Write it here, and do not print it.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
    rules: options.Rules = None,
    range: options.Range = None,
) -> None:
    """Write a commented scenario to start from: two fleets, or a random encounter."""
    from navalsim.rulebook.house import find_rules
    from navalsim.rulebook.registry import DEFAULT_RULES
    from navalsim.scenario.draft import draft_of_fleets
    from navalsim.scenario.encounters import drawn_wind, encounter, era_named
    from navalsim.scenario.resolve import resolve
    from navalsim.scenario.warnings import warnings_of
    from navalsim.views.scenario_file import text_of

    fleets = list(words or [])
    if fleets and out is None and fleets[-1].lower().endswith(".toml"):
        out = Path(fleets.pop())
    if len(fleets) not in ((0, 2) if era is None else (0, 1)):
        raise InputError(
            'give two fleets, as in: navalsim new frigate "2 brig"; '
            "or an era and at most one fleet, as in: navalsim new --era viking longship"
        )
    if range is not None and not 2 <= range <= 10_000:
        raise InputError(f"--range must be from 2 to 10,000 hexes, not {range}")
    book = find_rules(rules or DEFAULT_RULES)
    check_outputs([out], book.files, force)
    if out and out.is_file() and not force:
        raise InputError(f"{out}: it exists already; give another name, or --force to replace it")
    if len(fleets) == 2:
        wind = 0 if seed is None else drawn_wind(options.seed_of(seed))
        draft = draft_of_fleets(fleets[0], fleets[1], book, wind, range)
    else:
        known = None if era is None else era_named(era)
        draft = encounter(book, known, options.seed_of(seed), fleets[0] if fleets else None, range)
    folder = out.parent if out else Path()
    text = text_of(draft, _from_folder(rules or book.name, folder))
    for warning in warnings_of(resolve(tomllib.loads(text), "the new scenario", folder)):
        terminal.warn(f"Warning: {warning}", "yellow")
    _deliver(text, out)


def _from_folder(rules: str, folder: Path) -> str:
    """A scenario names its house rules file from its own folder."""
    return named_from(folder, Path(rules)) if rules.lower().endswith(".toml") else rules


def _deliver(text: str, out: Path | None) -> None:
    if out is None:
        # TOML is UTF-8 whatever the terminal's encoding, and this may be going to a file.
        sys.stdout.buffer.write(text.encode())
        sys.stdout.flush()
        return
    with replacing(out) as draft:
        draft.write_text(text, encoding="utf-8")
    terminal.warn(f"Wrote {out}.")
