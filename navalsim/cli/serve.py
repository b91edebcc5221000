"""`navalsim serve`."""

import io
import json
import secrets
import sys
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from navalsim.cli import options
from navalsim.cli.play import REFEREE, Battle, GameLog, Humans, Page, Restart, game_for, saved_game
from navalsim.errors import InputError
from navalsim.inputs import names
from navalsim.inputs.shell_quoting import command_line
from navalsim.views import terminal

if TYPE_CHECKING:
    from navalsim.play.session import Session
    from navalsim.play.web.listening import Listening
    from navalsim.play.web.seats_file import Kept
    from navalsim.play.web.tickets import Ticket

_NETWORK = "Network"


def serve(
    scenario: Battle,
    humans: Humans = None,
    seed: Annotated[
        str | None, typer.Option("--seed", metavar="N", help="Fixes the dice, for anyone who can guess it.")
    ] = None,
    log: GameLog = None,
    html: Page = None,
    force: Restart = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the links as one line of JSON.")] = False,
    port: Annotated[
        int | None, typer.Option(min=0, max=65_535, metavar="N", help="0 picks one.", rich_help_panel=_NETWORK)
    ] = None,
    lan: Annotated[
        bool | None,
        typer.Option(
            "--lan/--no-lan",
            help="Open it to the local network, which must be one that you trust, and show QR codes.",
            show_default=False,
            rich_help_panel=_NETWORK,
        ),
    ] = None,
    address: Annotated[
        str | None,
        typer.Option(metavar="IP", help="With --lan: which of this machine's to use.", rich_help_panel=_NETWORK),
    ] = None,
    rules: options.Rules = None,
    settings: options.Settings = None,
    bots: options.Bots = None,
    modules: options.Modules = None,
    range: options.Range = None,
    gauge: options.WeatherGauge = None,
) -> None:
    """Play a battle in browsers: a link for the referee, for each player, and for a shared screen."""
    from navalsim.play.web.hub import Hub
    from navalsim.play.web.listening import listen
    from navalsim.play.web.seats_file import Kept, read_kept
    from navalsim.play.web.server import Server
    from navalsim.play.web.table import Table
    from navalsim.play.web.tickets import tickets_for
    from navalsim.rulebook.modules import options_for

    saved = saved_game(scenario)
    seed = str(secrets.randbits(64)) if seed is None and not saved else seed
    with redirect_stdout(sys.stderr):
        game, _ = game_for(
            scenario, humans, [REFEREE], seed, log, html, force, rules, settings, bots, modules, range, gauge
        )
    kept = read_kept(saved, game.header["seed"]) if saved else Kept(game.header["seed"])
    kept.tickets = tickets_for(game, _ships_named(game, humans or []), kept.tickets, anew=bool(humans))
    kept.address = _address(kept, lan, address)
    listening = listen(kept.address, port, kept.port)
    if kept.port not in (0, listening.port) and not port:
        terminal.warn(f"Port {kept.port} is in use, so the links are not those that this game had.", "yellow")
    kept.port = listening.port
    table = Table(game, kept)
    table.save()
    if table.unsaved:
        raise InputError(table.unsaved)
    server = Server(Hub(table, partial(_write_page, game, html)), listening)
    if as_json:
        seats = [{"name": ticket.name, "url": listening.link(ticket.token)} for ticket in kept.tickets]
        print(json.dumps({"seats": seats}), flush=True)
    else:
        _announce(game, kept, listening)
    try:
        server.run_table()
    except KeyboardInterrupt:
        go_on = command_line(["navalsim", "serve", str(game.file.path), *options_for(game.setup.book.modules)])
        terminal.warn(f"\n{table.unsaved}." if table.unsaved else f"\nIt is saved. `{go_on}` goes on with it.", "dim")
        raise
    finally:
        _write_page(game, html, live=False)


def _ships_named(game: "Session", humans: list[str]) -> set[str]:
    """As opposed to sides."""
    sides, typed = game.setup.known["sides"], [name for text in humans for name in (text, *text.split(","))]
    return {ship for name in typed if not names.find(name, sides) and (ship := names.find(name, game.names))}


def _address(kept: "Kept", lan: bool | None, wanted: str | None) -> str | None:
    """A game that was open to a network is opened again only while the machine has the address that it had there."""
    from navalsim.play.web.listening import address_to_open, local_addresses

    if wanted and not lan:
        raise InputError("--address goes with --lan")
    if lan is not None or not kept.address:
        return address_to_open(wanted, kept.address) if lan else None
    if kept.address in local_addresses():
        terminal.warn("It is open to the local network, as it was before. --no-lan keeps it to this machine.", "yellow")
        return kept.address
    terminal.warn(f"This machine is no longer {kept.address}. --lan opens the game to its present network.", "yellow")
    return None


def _write_page(game: "Session", path: Path | None, live: bool = True) -> None:
    from navalsim.views.page import write_page

    try:
        if path:
            write_page(game.log(), path, round=game.recorder.round, live=live)
    except InputError as error:
        terminal.warn(error, "red")


def _announce(game: "Session", kept: "Kept", listening: "Listening") -> None:
    from navalsim.play.web.listening import local_addresses

    terminal.say(game.setup.name, "bold")
    terminal.say(f"{game.setup.book.name}. Saving to {game.file.path}.", "dim")
    for ticket in kept.tickets:
        terminal.say()
        terminal.say(terminal.text(ticket.name, "bold") + terminal.text(f"  {_about(ticket)}", "dim"))
        terminal.console().print(link := listening.link(ticket.token), soft_wrap=True)
        if kept.address:
            terminal.console().print(_qr_code(link), style="#ffffff on #000000", soft_wrap=True)
    notes = ["Whoever has a link has that seat. Ctrl-C stops the server."]
    if len({ticket.side for ticket in kept.tickets if ticket.side}) < len(game.setup.sides):
        notes.insert(0, "Captains command the other ships. `--human all` gives every side a link.")
    if not kept.address:
        notes.insert(0, "These links work on this machine only. `--lan` opens the table to phones.")
    elif others := [address for address in local_addresses() if address != kept.address]:
        notes.insert(0, f"If phones cannot reach it, try --address with {' or '.join(others)}.")
    terminal.say("\n" + "\n".join(notes), "dim")


def _about(ticket: "Ticket") -> str:
    if ticket.role == "player":
        return f"a ship of {ticket.side}" if ticket.ship else "a side"
    return "sees everything" if ticket.role == "referee" else "shows only what every player knows"


def _qr_code(link: str) -> str:
    """Its light squares are the characters, so it must be printed light on dark."""
    import segno

    segno.make_qr(link).terminal(drawn := io.StringIO(), compact=True, border=2)
    return drawn.getvalue().rstrip("\n")
