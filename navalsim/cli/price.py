"""`navalsim price`."""

from pathlib import Path
from typing import Annotated

import typer

from navalsim.cli.study import Study, battles_option, study_command
from navalsim.errors import InputError
from navalsim.views import terminal


@study_command
def price(
    study: Study,
    types: Annotated[list[str] | None, typer.Argument(metavar="[TYPE]...", help="By default, every type.")] = None,
    matchups: Annotated[
        int | None, typer.Option(metavar="N", help="Meetings of mixed fleets to fit to: 30 a type.")
    ] = None,
    battles: Annotated[int, battles_option("Battles for each matchup.")] = 40,
    write: Annotated[
        Path | None, typer.Option(metavar="FILE.toml", help="Write the points as costs, in house rules.")
    ] = None,
) -> None:
    """Fit a point value to each type of ship, and list the bargains."""
    if write and write.suffix.lower() != ".toml":
        raise InputError(f"{write}: the name of house rules must end in .toml")
    from navalsim.studies.price import is_unedited_price_list

    outputs = {write: is_unedited_price_list(write)} if write else {}
    prices = study.conduct("price", types or [], outputs=outputs, matchups=matchups, battles=battles)
    if write:
        prices.write_house_rules(write, study.force)
        terminal.warn(f"Wrote the house rules to {write}.", "dim")
