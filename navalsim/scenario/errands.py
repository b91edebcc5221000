"""Errands that a ship cannot be sent on, or may never finish."""

from collections.abc import Mapping
from typing import Any

from navalsim.rulebook.errands import errand_in
from navalsim.scenario.setup import Setup, ShipSetup


def waypoints_in(orders: Mapping[str, Any]) -> list[list[int]]:
    return [orders["goto"]] if orders.get("goto") else orders.get("route") or []


def refusal_of(setup: Setup, ship: ShipSetup, orders: Mapping[str, Any]) -> str | None:
    """Why she cannot be given the errand in these orders, which are in plain form. None if she can."""
    if not (word := errand_in(orders)):
        return None
    if setup.abilities(ship).only_orders:
        return f"{word} is an order for a ship, and {ship.name} is not one"
    if ship.entry.captain == "random":
        return f'{word} needs a navigator, and the captain of {ship.name} is "random"'
    if word == "chase" and any(
        other.name == orders[word] and _are_friends(setup, ship, other) for other in setup.ships
    ):
        return f"chase: {orders[word]} is on her own side; `follow` keeps company with a consort"
    for at in waypoints_in(orders):
        if setup.chart.bottom(*at).ground == "land":
            return f"{word}: {at} is land"
        if setup.chart.edged and not setup.chart.covers(*at):
            return f"{word}: {at} is off the map"
    return None


def _are_friends(setup: Setup, ship: ShipSetup, other: ShipSetup) -> bool:
    """Where prizes are manned a ship may change sides, so nobody is a friend for certain."""
    return other is ship or (setup.allied(ship.side, other.side) and not setup.has_prizes)


def doubt_of(setup: Setup, ship: ShipSetup, orders: Mapping[str, Any]) -> str | None:
    """Why she may not be able to finish it."""
    high_water = setup.map.tide.feet if setup.map.tide else 0
    for at in waypoints_in(orders):
        if (depth := setup.chart.bottom(*at).depth + high_water) < ship.vessel.draft_ft:
            return f"{at} has at most {depth} feet of water, and she draws {ship.vessel.draft_ft}"
    if errand_in(orders) and (orders.get("anchor") or orders.get("speed") == 0):
        return "she is also told to lie still"
    return None
