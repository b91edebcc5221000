"""`navalsim replay`."""

from typing import TYPE_CHECKING, Annotated

import typer

from navalsim.cli import options, sequel, showing
from navalsim.errors import InputError
from navalsim.files import check_outputs
from navalsim.views import terminal

if TYPE_CHECKING:
    from navalsim.logs.log import Log


def replay(
    path: options.LogIn,
    verify: Annotated[bool, typer.Option("--verify", help="Play it again from its orders, and compare.")] = False,
    round: Annotated[
        int | None, typer.Option(metavar="N", help="Show the state after round N; 0 is the set-up.")
    ] = None,
    html: showing.Html = None,
    open: showing.Open = False,
    odds: showing.WithOdds = False,
    png: showing.Png = None,
    next: sequel.Next = None,
    at_sea: sequel.AtSea = 0,
    in_dock: sequel.InDock = 0,
    against: sequel.Against = None,
    verbose: options.Verbose = False,
    as_json: options.Json = False,
) -> None:
    """Tell, check or draw a recorded battle."""
    from navalsim.logs.read import read_log

    log = read_log(path)
    if round is not None and not 0 <= round <= log.last_round:
        raise InputError(f"--round {round}: this log has rounds 0 to {log.last_round}")
    check_outputs([html, png, next], [path])
    values = _verified(log) if verify else None
    carried = sequel.write_next(log, round, next, at_sea, in_dock, against)
    more = ({"verified": True} if verify else {}) | ({"next": carried} if carried else {})
    showing.Showing(html, open, odds, png).show(log, as_json, verbose, round, **more)
    if carried and not as_json:
        sequel.print_next(carried)
    if verify and not as_json:
        terminal.say(
            f"\nVerified: {log.last_round} rounds played again from their orders, and {values:,} values agree.", "green"
        )


def _verified(log: "Log") -> int:
    options.announce_compiling()
    from navalsim.logs.verify import verify

    with options.verifying():
        return verify(log).values
