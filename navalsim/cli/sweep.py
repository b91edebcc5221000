"""`navalsim sweep`."""

from typing import Annotated

import typer

from navalsim.cli import options
from navalsim.cli.study import Measures, Study, battles_option, paths_to_vary, study_command


@study_command
def sweep(
    study: Study,
    scenario: options.Scenario,
    vary: Annotated[
        list[str],
        typer.Option(metavar="PATH=VALUES", help="Once or twice. Values are like `2..6`, `0..100:25` or `poor,good`."),
    ],
    battles: Annotated[int, battles_option("Battles at each value.")] = 2_000,
    measures: Measures = None,
) -> None:
    """See what a number does, by playing the same battles at each of its values."""
    study.conduct("sweep", scenario, vary=paths_to_vary(vary), battles=battles, measures=measures or ())
