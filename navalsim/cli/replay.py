"""`navalsim replay`."""

from typing import TYPE_CHECKING, Annotated

import typer
from attrs import asdict

from navalsim.cli import options, sequel, showing
from navalsim.errors import InputError
from navalsim.inputs.files import check_outputs
from navalsim.views import terminal

if TYPE_CHECKING:
    from navalsim.logs.log import Log
    from navalsim.logs.verify import Verified


def replay(
    path: options.LogIn,
    verify: Annotated[bool, typer.Option("--verify", help="Play it again from its orders, and compare.")] = False,
    round: Annotated[
        int | None, typer.Option(metavar="N", help="Show the state after round N; 0 is the set-up.")
    ] = None,
    side: showing.As = None,
    html: showing.Html = None,
    open: showing.Open = False,
    odds: showing.WithOdds = False,
    png: showing.Png = None,
    next: sequel.Next = None,
    at_sea: sequel.AtSea = 0,
    in_dock: sequel.InDock = 0,
    against: sequel.Against = None,
    modules: options.Modules = None,
    force: options.Force = False,
    verbose: options.Verbose = False,
    as_json: options.Json = False,
) -> None:
    """Tell, check or draw a recorded battle."""
    from navalsim.logs.read import read_log

    log = read_log(path)
    if round is not None and not 0 <= round <= log.last_round:
        raise InputError(f"--round {round}: this log has rounds 0 to {log.last_round}")
    if side is not None and (verify or next):
        raise InputError(
            f"--{'verify' if verify else 'next'} tells of the whole battle, so it cannot be used with --as"
        )
    shown = showing.known_to(side, log, odds, round)
    check_outputs([html, png, next], [path, *options.load_modules(modules)], force)
    verified = _verified(log) if verify else None
    carried = sequel.write_next(log, round, next, at_sea, in_dock, against)
    more: dict[str, object] = {"next": carried} if carried else {}
    if verified:
        unchecked = [asdict(rounds) for rounds in verified.unchecked]
        more |= {"verified": True} | ({"unchecked": unchecked} if unchecked else {})
    showing.Showing(html, open, odds, png).show(shown, as_json, verbose, round, **more)
    if carried and not as_json:
        sequel.print_next(carried)
    if verified and not as_json:
        _print_verified(log, verified)


def _verified(log: "Log") -> "Verified":
    from navalsim.logs.verify import verify

    with options.verifying():
        return verify(log)


def _print_verified(log: "Log", verified: "Verified") -> None:
    terminal.say()
    for part in verified.unchecked:
        terminal.say(
            f"Rounds {part.first} to {part.last} were played under another version's rules, those of navalsim"
            f" {part.version}, and are taken as recorded.",
            "yellow",
        )
    rounds = log.last_round - sum(part.last - max(0, part.first - 1) for part in verified.unchecked)
    terminal.say(
        f"Verified: {rounds} rounds played again from their orders, and {verified.values:,} values agree.", "green"
    )
