"""`navalsim balance`."""

from typing import Annotated

import typer

from navalsim.cli import options
from navalsim.cli.study import Study, battles_option, share_option, study_command


@study_command
def balance(
    study: Study,
    scenario: options.Scenario,
    battles: Annotated[int | None, battles_option("Battles to play: 10,000, or the most for --precision.")] = None,
    precision: Annotated[
        float | None, share_option("Play until the fight is known to be fair or not, to within this: 0.01 is a point.")
    ] = None,
    find: Annotated[
        str | None,
        typer.Option(metavar="CONDITION", help='List battles to replay, such as "winner = Red and cause = boarding".'),
    ] = None,
    limit: Annotated[int, typer.Option(metavar="N", min=0, help="How many battles --find lists.")] = 10,
    every_doctrine: Annotated[
        bool, typer.Option("--every-doctrine", help="See whether the verdict holds however the ships are fought.")
    ] = False,
) -> None:
    """Play many battles, and report who wins, how, and at what price."""
    study.conduct(
        "balance", scenario, battles=battles, precision=precision, find=find, limit=limit, every_doctrine=every_doctrine
    )
