"""Completing a watched round's events with what no single rule can know. Nothing here changes the battle."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, cast

from navalsim.battle.simulator import Simulator
from navalsim.engine.journal import BLOWS
from navalsim.logs.types import Event, Orders, Sheet, Values, event_of
from navalsim.scenario.means import lack_of
from navalsim.scenario.setup import Setup

Numbers = Mapping[str, int]  # a ship's orders, encoded

_TOWS = ("tow", "boats")  # where towing is played, its own rule says when it cannot be done


def unread_orders(setup: Setup, index: int, round: int, unread: Collection[str]) -> Orders:
    """A ship's written orders for this round that no rule of the scenario reads, and so no record holds."""
    due = (order for order in setup.ships[index].entry.orders if order["round"] == round)
    return {word: value for order in due for word, value in order.items() if word in unread}


def completed(
    simulator: Simulator,
    events: list[Event],
    sheets: Sequence[Sheet],
    orders: Sequence[Numbers],
    unread: Collection[str],
) -> list[Event]:
    """A round's events, with each order refused that a ship lacks the means for, and no loss greater than she had.

    `sheets` are from before the round, `orders` are each ship's as numbers, and no rule reads the `unread` words.
    """
    sides = {ship.name: s["side"] for ship, s in zip(simulator.setup.ships, sheets, strict=True) if "side" in s}
    refusals = [
        refusal
        for index, sheet in enumerate(sheets)
        if sheet["fate"] == "afloat"
        for refusal in _refusals(simulator.setup, index, sheets, orders[index], unread, sides)
    ]
    # A rule that refused the same order knew less of the reason, or said the same.
    told = {said for refusal in refusals for said in _said_by(refusal)}
    rest = [event for event in events if event["kind"] != "refused" or not told & _said_by(event)]
    _cut_blows_to_losses(simulator, cast(list[dict[str, Any]], rest), sheets)
    return refusals + rest


def _said_by(refusal: Values) -> set[tuple[str, str]]:
    return {(refusal["ship"], refusal[key]) for key in ("order", "reason")}


def _refusals(
    setup: Setup,
    index: int,
    sheets: Sequence[Sheet],
    orders: Numbers,
    unread: Collection[str],
    sides: Mapping[str, str],
) -> Iterator[Event]:
    ship, reasons = setup.ships[index], {}
    for word in setup.book.orders:
        number = orders.get(word.name, word.blank)
        if number == word.blank or (word.name in _TOWS and word.name not in unread):
            continue
        if lack := lack_of(setup, ship, word, number, sheets[index]["gauges"], sides):
            reasons[word.name] = lack.reason
        elif word.hostile and number >= 0 and sheets[number]["fate"] != "afloat":
            reasons[word.name] = "not an enemy in action"
        elif word.name == "boats":  # she has them, so towing was left out for the wind
            reasons[word.name] = "too windy for boats"
    for word in setup.book.orders:
        if word.name in reasons and word.qualifies not in reasons:
            yield event_of("refused", ship.name, order=word.name, reason=reasons[word.name])


def _cut_blows_to_losses(simulator: Simulator, events: list[dict[str, Any]], sheets: Sequence[Sheet]) -> None:
    """A round's blows are rolled together, and can add up to more than there was to lose. The last find less."""
    hulls = {
        ship.name: sheet["hands"][0] if index in simulator.plan.hulless else sheet["hull"][0]
        for index, (ship, sheet) in enumerate(zip(simulator.setup.ships, sheets, strict=True))
    }
    people: Counter[str] = Counter()
    for event in events:
        if event["kind"] == "casualties":
            people[event["ship"]] += event["fallen"]
    blows = [
        (event, blow)
        for event in events
        for blow in BLOWS.get(event["kind"], ())
        if not blow.only_if or event[blow.only_if[0]] == blow.only_if[1]
    ]
    for event, blow in sorted(blows, key=lambda each: not each[1].averted):
        left, victim = hulls if blow.to == "hull" else people, event[blow.victim]
        if victim in left and blow.averted:
            left[victim] += event[blow.amount]
        elif victim in left:
            event[blow.amount] = min(event[blow.amount], left[victim])
            left[victim] -= event[blow.amount]
