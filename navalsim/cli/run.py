"""`navalsim run`."""

from pathlib import Path
from typing import Annotated

import typer

from navalsim.cli import options, showing
from navalsim.inputs.files import check_outputs


def run(
    scenario: options.Scenario,
    seed: options.Seed = None,
    battle: Annotated[
        int, typer.Option(metavar="K", min=0, max=2**62, help="Play battle K of a study with this seed.")
    ] = 0,
    log: options.LogOut = None,
    side: showing.As = None,
    html: showing.Html = None,
    open: showing.Open = False,
    odds: showing.WithOdds = False,
    png: showing.Png = None,
    force: options.Force = False,
    verbose: options.Verbose = False,
    as_json: options.Json = False,
    rules: options.Rules = None,
    settings: options.Settings = None,
    bots: options.Bots = None,
    modules: options.Modules = None,
    swap: options.Swap = False,
    range: options.Range = None,
    gauge: options.WeatherGauge = None,
) -> None:
    """Play one battle, and tell its story."""
    setup = options.source_of(scenario, rules, settings, swap, range, gauge, modules).load()
    dice = options.seed_of(seed)
    captains = options.bots_of(bots)
    showing.check_view(side, [each.name for each in setup.sides], odds)
    check_outputs([log, html, png], [*setup.files, *(Path(bot.file) for bot in captains)], force)

    from navalsim.battle.recorder import Recorder
    from navalsim.battle.simulator import Simulator
    from navalsim.logs.write import log_of, write_log

    played = log_of(Recorder(Simulator(setup, captains), dice, battle).play_to_the_end())
    if log:
        write_log(played, log)
    showing.Showing(html, open, odds, png).show(showing.known_to(side, played, odds), as_json, verbose)
