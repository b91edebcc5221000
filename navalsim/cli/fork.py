"""`navalsim fork`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from navalsim.cli import options, showing
from navalsim.cli.progress import showing_progress
from navalsim.inputs.files import check_outputs
from navalsim.views import terminal


def _change(name: str, metavar: str, help: str) -> Any:
    return typer.Option(name, metavar=metavar, help=help, rich_help_panel="What if")


def fork(
    path: options.LogIn,
    round: Annotated[int, typer.Option(metavar="N", help="Play on from the state after round N; 0 is the set-up.")],
    orders: Annotated[list[str] | None, _change("--order", "TEXT", 'Other orders: "Valiant steer SE speed 4".')] = None,
    settings: Annotated[
        list[str] | None, _change("--set", "PATH=VALUE", "Other captains or doctrines: sides.Red.captain=random.")
    ] = None,
    seed: Annotated[str | None, _change("--seed", "N", "Other dice from here on.")] = None,
    dice: Annotated[list[str] | None, _change("--die", "TEXT", 'A die of the next round: "Heron sinking 100".')] = None,
    edits: Annotated[list[str] | None, _change("--edit", "TEXT", 'The referee\'s word: "Heron hull 20".')] = None,
    bots: options.Bots = None,
    modules: options.Modules = None,
    battles: Annotated[
        int | None, typer.Option("-n", metavar="N", min=1, max=1_000_000, help="Report the odds, from N playouts.")
    ] = None,
    log: options.LogOut = None,
    html: showing.Html = None,
    open: showing.Open = False,
    png: showing.Png = None,
    force: options.Force = False,
    verbose: options.Verbose = False,
    as_json: options.Json = False,
) -> None:
    """What if: play a recorded battle on from one of its rounds, with other orders, captains or dice."""
    from navalsim.logs.read import read_log
    from navalsim.scenario.paths import parse_setting

    recorded, captains = read_log(path), options.bots_of(bots)
    new_seed = None if seed is None else options.seed_of(seed)
    check_outputs(
        [log, html, png], [path, *options.load_modules(modules), *(Path(bot.file) for bot in captains)], force
    )

    from navalsim.logs.fork import Changes, Fork
    from navalsim.logs.write import write_log
    from navalsim.play.terminal.what_if import odds_of, print_odds, with_typed
    from navalsim.views.battle import print_battle

    told = [text for given in (orders, settings, dice, edits, bots) for text in given or []]
    one_battle = log or html or open or png or not battles
    with options.verifying("The battle cannot be forked"):
        moment = Fork(recorded, round)
        changes = Changes(settings=dict(map(parse_setting, settings or [])), bots=captains)
        changes = with_typed(moment, changes, orders or [], edits or [], dice or [], new_seed)
        if one_battle:
            played = moment.play(changes, new_seed, told + ([] if seed is None else [f"seed {new_seed}"]))
    if log:
        write_log(played, log)
    if one_battle:
        showing.Showing(html, open, False, png).write(played)
    if battles:
        with showing_progress():
            odds = odds_of(moment, changes, options.seed_of(seed), battles)
        terminal.print_json(odds) if as_json else print_odds(odds, told)
    elif as_json:
        terminal.print_json(played.summary())
    else:
        print_battle(played, verbose, after=round)
