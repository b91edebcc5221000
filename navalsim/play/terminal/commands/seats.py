"""Handing ships between players and captains."""

from collections.abc import Iterable

from navalsim.play.terminal.commands.registry import command
from navalsim.play.terminal.table import Table
from navalsim.play.terminal.words import Words
from navalsim.views import terminal


def _ships_and_sides(table: Table, typed: list[str]) -> Iterable[str]:
    return [*table.session.names, *table.groups]


def _ships_in(table: Table, words: Words) -> list[str]:
    name = (
        words.one_of("ship or side", [*table.session.names, *table.groups]) if words or not table.ship else table.ship
    )
    words.end()
    return table.groups.get(name, [name])


@command("auto [SHIP]", "Hand a ship, a group, a side or `all` to the captains.", _ships_and_sides)
def do_auto(table: Table, words: Words) -> None:
    ships = _ships_in(table, words)
    _seat(table, [ship for ship in table.session.players if ship not in ships])


@command("take SHIP", "Take command of a ship, a group, a side or `all`.", _ships_and_sides)
def do_take(table: Table, words: Words) -> None:
    ships = _ships_in(table, words)
    _seat(table, [ship for ship in table.session.names if ship in (*ships, *table.session.players)])
    table.chosen = ships[0]


def _seat(table: Table, players: list[str]) -> None:
    table.session.hand_over(players)
    players = table.session.players
    terminal.say(f"Players command {', '.join(players)}." if players else "Captains command every ship.")
    table.session.save()
