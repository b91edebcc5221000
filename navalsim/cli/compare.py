"""`navalsim compare`."""

from typing import Annotated

import typer

from navalsim.cli.study import Measures, Study, battles_option, study_command
from navalsim.errors import InputError


@study_command
def compare(
    study: Study,
    changes: Annotated[
        list[str],
        typer.Option("--with", metavar="CHANGE", help="PATH=VALUE, house rules or a rule module; repeatable."),
    ],
    scenario: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[SCENARIO | FLEET FLEET...]", help="More than two fleets make a matrix; none, one of every type."
        ),
    ] = None,
    matrix: Annotated[bool, typer.Option("--matrix", help="Compare every pair of the fleets.")] = False,
    battles: Annotated[int | None, battles_option("Battles of each variant: 10,000, or 1,000 a pair.")] = None,
    measures: Measures = None,
) -> None:
    """See what a change or a house rule does, on the same dice."""
    from navalsim.rulebook.modules import is_module
    from navalsim.scenario.paths import parse_setting

    modules = [change for change in changes if "=" not in change and is_module(change)]
    houses = [change for change in changes if "=" not in change and change not in modules]
    if len(houses) > 1:
        raise InputError(f"--with takes one set of house rules, not {len(houses)}: let one of them extend the other")
    study.conduct(
        "compare",
        scenario or [],
        with_settings=dict(parse_setting(change) for change in changes if "=" in change),
        with_rules=houses[0] if houses else None,
        with_modules=modules,
        matrix=matrix,
        battles=battles,
        measures=measures or (),
    )
