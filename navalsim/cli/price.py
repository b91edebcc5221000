"""`navalsim price`."""

import re
from pathlib import Path
from typing import Annotated, Any

import typer

from navalsim.cli.study import Doctrine, Study, Types, battles_option, study_command
from navalsim.errors import InputError
from navalsim.views import terminal


@study_command
def price(
    study: Study,
    types: Types = None,
    matchups: Annotated[
        int | None, typer.Option(metavar="N", help="Meetings of near equal fleets to fit to: 30 a type.")
    ] = None,
    battles: Annotated[int, battles_option("Battles for each matchup.")] = 40,
    anchor: Annotated[
        str | None, typer.Option(metavar="TYPE=POINTS", help="Scale the points so that this type has so many.")
    ] = None,
    doctrine: Doctrine = None,
    write: Annotated[
        Path | None, typer.Option(metavar="FILE.toml", help="Write the points as costs, in house rules.")
    ] = None,
) -> None:
    """Fit a point value to each type of ship, and check that fleets of equal points are even."""
    if write and write.suffix.lower() != ".toml":
        raise InputError(f"{write}: the name of house rules must end in .toml")
    from navalsim.studies.price_list import is_unedited_price_list

    outputs = {write: is_unedited_price_list(write)} if write else {}
    asked: dict[str, Any] = {
        "matchups": matchups,
        "battles": battles,
        "anchor": _anchor_in(anchor),
        "doctrine": doctrine,
    }
    prices = study.conduct("price", types or [], outputs=outputs, **asked)
    if write:
        missed = prices.write_house_rules(write, study.force)
        terminal.warn(f"Wrote the house rules to {write}.", "dim")
        if missed:
            cause = "has too few points for a whole cost, or for her outfit: give a larger --anchor"
            terminal.warn(f"The cost written is not true for {', '.join(missed)}, which {cause}.", "yellow")


def _anchor_in(text: str | None) -> dict[str, float] | None:
    if text is None:
        return None
    name, _, points = text.rpartition("=")
    if not (name.strip() and re.fullmatch(r"(\d{1,3}(,\d{3})+|\d+)(\.\d+)?", points.strip())):
        raise InputError(f'expected --anchor TYPE=POINTS, such as first-rate=1000, not "{text}"')
    return {name.strip(): float(points.replace(",", ""))}
