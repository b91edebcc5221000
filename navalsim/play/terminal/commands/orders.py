"""Giving a ship her orders."""

from navalsim.errors import InputError
from navalsim.logs.types import Orders
from navalsim.play.orders import give
from navalsim.play.terminal import screen
from navalsim.play.terminal.commands.registry import COMMANDS
from navalsim.play.terminal.table import Table
from navalsim.play.terminal.words import Words, orders_in
from navalsim.views import terminal


def give_orders(table: Table, words: Words) -> None:
    rest = Words(words.left, words.letters)
    group = rest.maybe([*table.session.names, *table.groups])
    if group in table.groups and Words(rest.left).maybe(table.order_words):
        _give_group(table, group, orders_in(rest, table.setup))
        return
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


def _give_group(table: Table, group: str, orders: Orders) -> None:
    """Those who can obey do. If none can, it is a wrong command."""
    table.require_play()
    ships = [ship for ship in table.session.commanded() if ship in table.groups[group]]
    if not ships:
        raise InputError(f"no player has a ship of {group} in action; `take {group}` takes command of them")
    ships, refusals = [ship for ship in ships if ship != orders.get("follow")] or ships, []
    for ship in ships:
        try:
            terminal.say(give(table.session, ship, orders))
        except InputError as error:
            refusals.append(str(error))
    if len(refusals) == len(ships):
        raise InputError(refusals[0])
    for refusal in refusals:
        terminal.warn(refusal, "red")
