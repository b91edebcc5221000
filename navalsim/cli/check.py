"""`navalsim check`."""

from typing import Annotated

import typer

from navalsim.cli import options, showing
from navalsim.inputs.files import check_outputs
from navalsim.views import terminal


def check(
    scenario: options.Scenario,
    paths: Annotated[bool, typer.Option("--paths", help="List every path that --set takes, with its value.")] = False,
    png: showing.Png = None,
    force: options.Force = False,
    as_json: options.Json = False,
    rules: options.Rules = None,
    settings: options.Settings = None,
    modules: options.Modules = None,
    swap: options.Swap = False,
) -> None:
    """Find every mistake in a scenario, and warn of what cannot work as meant, without playing it."""
    from navalsim.inputs.values import shown
    from navalsim.scenario.paths import paths_of
    from navalsim.scenario.warnings import warnings_of
    from navalsim.views.reference import print_setup
    from navalsim.views.warnings import print_warnings

    setup = options.source_of(scenario, rules, settings, swap, modules=modules).load()
    check_outputs([png], setup.files, force)
    if png:
        from navalsim.views.pictures.setup import draw_setup

        draw_setup(setup, png)
    if as_json:
        about: dict[str, object] = {"name": setup.name, "rules": setup.book.name, "ships": setup.known["ships"]}
        about["warnings"] = [{"place": each.place, "cause": each.cause} for each in warnings_of(setup)]
        about |= {"map": setup.map_note} if setup.map_note else {}
        terminal.print_json(about | ({"paths": dict(paths_of(setup))} if paths else {}))
    elif paths:
        terminal.say(
            "\n".join(path if value is None else f"{path} = {shown(value)}" for path, value in paths_of(setup))
        )
    else:
        print_setup(setup)
        print_warnings(warnings_of(setup))
