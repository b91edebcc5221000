"""Giving a ship her orders."""

from navalsim.errors import InputError
from navalsim.logs.types import Orders
from navalsim.play.choices import Choices, Turn
from navalsim.play.terminal import screen
from navalsim.play.terminal.advice import reason_of, turn_told
from navalsim.play.terminal.commands.registry import COMMANDS
from navalsim.play.terminal.table import Table
from navalsim.play.terminal.words import Words, orders_in, spoken
from navalsim.scenario.means import lack_of
from navalsim.views import terminal

_HELM = ("steer", "row", "mast")  # a refusal of these is certain beforehand; the rest depend on the enemy


def give_orders(table: Table, words: Words) -> None:
    named = words.maybe(table.session.names)
    orders = orders_in(words, table.setup, [*COMMANDS, *table.session.players])
    table.require_play()
    if (ship := named or table.ship) is None:
        raise InputError("no player has a ship in action; `take SHIP` takes command of one")
    if ship not in table.session.commanded():
        why = "is not in action" if ship in table.session.players else f"has a captain; `take {ship}` relieves him"
        raise InputError(f"{ship} {why}")
    if orders:
        _give(table, ship, orders)
    else:
        table.chosen = ship
        screen.show_round(table.session, ship)


def _give(table: Table, ship: str, orders: Orders) -> None:
    for word, value in orders.items():
        if word not in table.session.words:
            raise InputError(f"no ship in this battle can {word}")
        hostile = word in ("fire", "ram", "shear", "grapple", "board") and isinstance(value, str)
        if hostile and table.session.side_of(value) == table.session.side_of(ship):
            raise InputError(f"{word}: {value} is no enemy of {ship}")
        given, meaning = table.setup.ships[table.setup.ship_index(ship)], table.session.words[word]
        number, gauges = meaning.encode(value, table.setup.known), table.session.sheets()[ship]["gauges"]
        if lack := lack_of(table.setup, given, meaning, number, gauges):
            raise InputError(f"{ship} cannot {spoken({word: value})}: {lack.advice}")
    refusals = Choices(table.session, ship).refusals(orders)
    for word in orders.keys() & refusals.keys() & set(_HELM):
        raise InputError(f"{ship} cannot {word} {orders[word]}: {reason_of(table.session, refusals[word])}")
    table.session.orders[ship] = table.session.orders.get(ship, {}) | orders
    notes = [f"{word} must wait: {reason_of(table.session, refusals[word])}" for word in orders if word in refusals]
    if "steer" in orders and isinstance(turn := Choices(table.session, ship).turn_to(orders["steer"]), Turn):
        notes.insert(0, f"she comes round {turn_told(turn)}")
    told = spoken(table.session.orders_of(ship)) or "as she goes"
    terminal.say(f"{ship}: {told}" + (f" ({'; '.join(notes)})." if notes else "."))
