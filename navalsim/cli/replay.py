"""`navalsim replay`."""

from typing import TYPE_CHECKING, Annotated

import typer

from navalsim.cli import options
from navalsim.errors import InputError
from navalsim.views import terminal

if TYPE_CHECKING:
    from navalsim.logs.log import Log


def replay(
    path: options.LogIn,
    verify: Annotated[bool, typer.Option("--verify", help="Play it again from its orders, and compare.")] = False,
    round: Annotated[
        int | None, typer.Option(metavar="N", help="Show the state after round N; 0 is the set-up.")
    ] = None,
    verbose: options.Verbose = False,
    as_json: options.Json = False,
) -> None:
    """Tell, check or draw a recorded battle."""
    from navalsim.logs.read import read_log
    from navalsim.views.battle import print_battle

    log = read_log(path)
    if round is not None and not 0 <= round <= log.last_round:
        raise InputError(f"--round {round}: this log has rounds 0 to {log.last_round}")
    values = _verified(log) if verify else None
    if as_json:
        terminal.print_json(log.summary(round) | ({"verified": True} if verify else {}))
        return
    print_battle(log, verbose, round)
    if verify:
        terminal.say(
            f"\nVerified: {log.last_round} rounds played again from their orders, and {values:,} values agree.", "green"
        )


def _verified(log: "Log") -> int:
    options.announce_compiling()
    from navalsim.logs.verify import Mismatch, verify

    try:
        return verify(log).values
    except Mismatch as error:
        terminal.warn(f"Verification failed: {error}", "red")
        raise typer.Exit(1) from None
