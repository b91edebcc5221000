"""`navalsim tune`."""

from typing import Annotated

import typer

from navalsim.cli import options
from navalsim.cli.study import Study, battles_option, paths_to_vary, share_option, study_command
from navalsim.errors import InputError


@study_command
def tune(
    study: Study,
    scenario: options.Scenario,
    vary: Annotated[
        list[str], typer.Option(metavar="PATH=LOW..HIGH", help="What to change. A list of values will also do.")
    ],
    side: Annotated[str | None, typer.Option(metavar="NAME", help="Tune this side's win rate.")] = None,
    measure: Annotated[
        str | None, typer.Option(metavar="NAME", help="Tune `casualties`, `rounds`, any column, or a condition.")
    ] = None,
    target: Annotated[float | None, share_option("What the measure should be; for a win rate, even.")] = None,
    tolerance: Annotated[float | None, share_option("How near is near enough: 0.02, or 2% of an amount.")] = None,
    battles: Annotated[int, battles_option("Battles at each value tried.")] = 10_000,
) -> None:
    """Find the value that makes a fight fair, or brings any measure to a target."""
    if side is not None and measure is not None:
        raise InputError("give --side or --measure, not both; a side's own measures are like Blue_casualties")
    measure, paths = measure if side is None else f"{side}_wins", paths_to_vary(vary)
    study.conduct("tune", scenario, vary=paths, measure=measure, target=target, tolerance=tolerance, battles=battles)
