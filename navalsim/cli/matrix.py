"""`navalsim matrix`."""

from typing import Annotated

import typer

from navalsim.cli.study import Measures, Study, battles_option, study_command


@study_command
def matrix(
    study: Study,
    fleets: Annotated[
        list[str] | None, typer.Argument(metavar="[FLEET]...", help="By default, one ship of every type.")
    ] = None,
    battles: Annotated[int, battles_option("Battles for each pair.")] = 1_000,
    measures: Measures = None,
) -> None:
    """Play every pair of some fleets, and report ratings and what beats what."""
    study.conduct("matrix", fleets or [], battles=battles, measures=measures or ())
