"""Written orders that a ship can never obey."""

from collections.abc import Iterator
from typing import Any

from navalsim.errors import Mistake
from navalsim.rulebook import orders
from navalsim.rulebook.errands import errand_in, in_plain_form, without_errand
from navalsim.scenario.errands import doubt_of
from navalsim.scenario.means import lack_of
from navalsim.scenario.setup import Setup, ShipSetup
from navalsim.scenario.warnings.facts import top_speed, unsailable


def futile_orders(setup: Setup) -> Iterator[Mistake]:
    words = {word.name: word for word in setup.book.orders}
    for ship in setup.ships:
        last = max((order["round"] for order in ship.entry.orders), default=0)
        sent = any(errand_in(order) for order in ship.entry.orders)  # then her orders may outlast their last line
        for position, order in enumerate(ship.entry.orders, 1):
            place, due = f"{ship.place}.orders[{position}]", int(order["round"])
            given = {name: value for name, value in order.items() if name != "round"}
            if given and due > setup.max_rounds:
                yield Mistake(place, f"round {due:,} is after max_rounds, which is {setup.max_rounds:,}")
            if (errand := errand_in(given)) and (doubt := _doubt(setup, ship, given)):
                yield Mistake(f"{place}.{errand}", doubt)
            for name, number in orders.encode(setup.book.orders, without_errand(given), setup.known).items():
                lapses = last < ship.entry.arrives and not sent
                if due < ship.entry.arrives and (lapses or not words[name].standing):
                    yield Mistake(place, f"she does not arrive until round {ship.entry.arrives:,}")
                elif number != words[name].blank and (why := _hindrance(setup, ship, words[name], number)):
                    yield Mistake(f"{place}.{name}", why)
                elif (
                    due == last < setup.max_rounds and words[name].lasting == number and (name == "anchor" or not sent)
                ):
                    yield Mistake(
                        f"{place}.{name}",
                        "this holds for one round only, since her captain takes over after her last order; "
                        f"to keep it in force, end her orders with {{ round = {setup.max_rounds} }}",
                    )


def _doubt(setup: Setup, ship: ShipSetup, given: dict[str, Any]) -> str | None:
    plain = in_plain_form(setup.book.orders, given, setup.known)
    # An order to a whole group to follow one of them leaves her to her captain, as is meant.
    if plain.get("follow") == ship.name and sum(other.entry.orders == ship.entry.orders for other in setup.ships) == 1:
        return "she cannot follow herself"
    return doubt_of(setup, ship, plain)


def _hindrance(setup: Setup, ship: ShipSetup, word: orders.Word, number: int) -> str | None:
    if lack := lack_of(setup, ship, word, number):
        return lack.advice
    name, able = word.name, setup.abilities(ship)
    if name == "steer" and not (able.oars or setup.wind_may_change):
        return unsailable(setup, able, 30 * number)
    if name == "speed" and number > 100 * top_speed(setup, ship):
        return f"she cannot make {number / 100:g}: a speed is in hexes a round, not inches or knots"
    if word.most_force and not setup.wind_may_change and (setup.wind.force or 0) > setup.table(*word.most_force):
        return f"that can be done only at wind force {setup.table(*word.most_force)} or less"
    return None
