"""A player's orders, at the prompt or from Python: turning errands into helm orders, and keeping them standing.

A round's inputs hold the helm orders under `orders`, like any others. Under `errands` they also hold what the player
said, for each ship that was on one. Playing the round does not read that; the next round's orders start from it.
"""

from collections.abc import Mapping
from typing import Any

from navalsim import grid
from navalsim.battle.recorder import Recorder
from navalsim.captains.errands import Errand, has_reached, tasks_of
from navalsim.errors import InputError
from navalsim.inputs import names
from navalsim.inputs.values import shown
from navalsim.logs.types import Inputs, Orders
from navalsim.rulebook.errands import ERRANDS, errand_in, in_plain_form, without_errand
from navalsim.rulebook.orders import NOBODY
from navalsim.scenario.errands import refusal_of
from navalsim.scenario.setup import Setup


def by_ship(setup: Setup, given: Mapping[str, Mapping[str, Any]]) -> dict[str, Orders]:
    """Orders to ships, groups and sides, as each ship's. Those to the fewest ships count. Raises InputError."""
    ships = {name: [name] for name in setup.known["ships"]} | setup.groups
    addressed = []
    for name, orders in given.items():
        if not (known := names.find(str(name), ships)):
            raise InputError(names.unknown("ship", str(name), ships))
        if not isinstance(orders, Mapping):
            raise InputError(f"{name}: expected a dict of orders, not {shown(orders)}")
        addressed.append((ships[known], orders))
    addressed.sort(key=lambda each: -len(each[0]))
    return {name: checked(setup, name, orders) for group, orders in addressed for name in group}


def checked(setup: Setup, name: str, orders: Mapping[str, Any]) -> Orders:
    """Her orders, in plain form if they speak of an errand. Raises InputError."""
    try:
        plain = in_plain_form(setup.book.orders, orders, setup.known)
    except ValueError as error:
        raise InputError(f"{name}: {error}") from None
    if refusal := refusal_of(setup, setup.ships[setup.ship_index(name)], plain):
        raise InputError(f"{name}: {refusal}")
    return plain if orders.keys() & ERRANDS.keys() else dict(orders)


def inputs_for(recorder: Recorder, given: Mapping[str, Orders]) -> Inputs:
    """The next round's orders for every ship: the players', and the captains' for the rest. Asking changes nothing.

    On an errand a captain handles the ship in all that the player has not spoken of, but neither strikes nor runs.
    """
    setup = recorder.setup
    indexes = {name: setup.ship_index(name) for name in given}
    tasks = tasks_of(setup, {indexes[name]: orders for name, orders in given.items()})
    with recorder.trying():
        for name, index in indexes.items():
            errand = recorder.batch.each(Errand)[index]
            errand.overruled = errand.by_player = True
            if task := tasks.get(index):
                errand.duty, errand.ship, errand.hexes = task.duty, task.ship, task.hexes
                errand.q, errand.r = task.places[0] if task.places else (0, 0)
                errand.speed = round(100 * _speed_limit(given[name]))
        orders = recorder.captains_orders()
    errands = {name: given[name] for name, index in indexes.items() if index in tasks and name in orders}
    for name, said in given.items():
        orders[name] = _overruled(orders[name], said) if name in errands else without_errand(said)
    return {"orders": orders, "errands": errands} if errands else {"orders": orders}


def _speed_limit(orders: Orders) -> float:
    """0 for none."""
    return 0 if orders.get("speed", "full") == "full" else float(orders["speed"])


def _overruled(captains: Orders, players: Orders) -> Orders:
    orders = {word: value for word, value in captains.items() if word not in ("strike", "flee")}
    slower = "speed" in captains and (players.get("speed", "full") == "full" or captains["speed"] < players["speed"])
    return orders | without_errand(players) | ({"speed": captains["speed"]} if slower else {})


def standing_errands(recorder: Recorder) -> dict[str, Orders]:
    """The standing orders of each ship that was on a player's errand last round, less whatever of it she has done."""
    setup, last = recorder.setup, recorder.rounds[-1]
    had = by_ship(setup, last["inputs"]["errands"]) if "errands" in last["inputs"] else {}
    fleeting = {word.name for word in setup.book.orders if not word.standing}
    standing = {}
    for index, task in tasks_of(setup, {setup.ship_index(name): orders for name, orders in had.items()}).items():
        name, sheet = setup.ships[index].name, last["ships"][index]
        orders = {word: value for word, value in had[name].items() if word not in fleeting}
        done = sheet["fate"] != "afloat"
        if task.places:
            (q, r), (to_q, to_r) = grid.axial(*sheet["at"]), task.places[0]
            if has_reached(to_q - q, to_r - r, round(100 * sheet["speed"]), task.hexes, len(task.places) == 1):
                done |= len(task.places) == 1
                orders |= {"route": orders["route"][1:]} if errand_in(orders) == "route" else {}
        elif task.ship != NOBODY:
            done |= last["ships"][task.ship]["fate"] not in ("afloat", "awaited")
        standing[name] = without_errand(orders) if done else orders
    return standing
