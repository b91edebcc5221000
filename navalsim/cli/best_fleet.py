"""`navalsim best-fleet`."""

import re
from typing import Annotated

import typer

from navalsim.cli.study import Doctrine, Study, Types, battles_option, study_command


def _whole(text: str) -> int:
    """`navalsim ships` prints costs with commas."""
    if not re.fullmatch(r"\d{1,3}(,\d{3}){1,5}|\d{1,18}", text.strip()):
        raise typer.BadParameter(f"expected a whole number such as 60000 or 60,000, not {text!r}")
    return int(text.replace(",", ""))


@study_command
def best_fleet(
    study: Study,
    budget: Annotated[
        int,
        typer.Option(metavar="N", parser=_whole, help="The most that it may cost; in hull, where there is no cost."),
    ],
    types: Types = None,
    most_ships: Annotated[int, typer.Option(metavar="N", min=1, help="The most ships in a fleet.")] = 20,
    battles: Annotated[int, battles_option("Battles to decide a close pair.")] = 600,
    doctrine: Doctrine = None,
) -> None:
    """Find the strongest fleet for a budget, and the types that are never worth buying."""
    study.conduct("best_fleet", types or [], budget=budget, most_ships=most_ships, battles=battles, doctrine=doctrine)
