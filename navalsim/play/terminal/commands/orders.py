"""Giving a ship her orders."""

from navalsim.errors import InputError
from navalsim.play.orders import give
from navalsim.play.terminal import screen
from navalsim.play.terminal.commands.registry import COMMANDS
from navalsim.play.terminal.table import Table
from navalsim.play.terminal.words import Words, orders_in
from navalsim.views import terminal


def give_orders(table: Table, words: Words) -> None:
    named = words.maybe_ship(table.session.names, table.order_words)
    orders = orders_in(words, table.setup, [*COMMANDS, *table.session.players])
    table.require_play()
    if (ship := named or table.ship) is None:
        raise InputError("no player has a ship in action; `take SHIP` takes command of one")
    if ship not in table.session.commanded():
        why = "is not in action" if ship in table.session.players else f"has a captain; `take {ship}` relieves him"
        raise InputError(f"{ship} {why}")
    if orders:
        terminal.say(give(table.session, ship, orders))
    else:
        table.chosen = ship
        screen.show_round(table.session, ship)
