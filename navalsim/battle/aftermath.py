"""Completing a watched round's events with what no single rule can know. Nothing here changes the battle."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from navalsim.scenario.means import lack_of
from navalsim.scenario.setup import Setup

Data = dict[str, Any]
Numbers = Mapping[str, int]  # a ship's orders, encoded

_TOWS = ("tow", "boats")  # where towing is played, its own rule says when it cannot be done
# An order that only qualifies another is not refused a second time.
_QUALIFIES = {"cast_at": "cast", "aim": "cast", "within": "fire", "back": "row"}
# Blows to a hull, by kind of event: the value that names the ship struck, and the one that counts the points.
_HULL_BLOWS = {
    **dict.fromkeys(("rammed", "monster_rammed", "monster_crushed", "catapults", "cannonade"), (("target", "damage"),)),
    **dict.fromkeys(("ran_aground", "wall_struck", "blaze_burned", "burned"), (("ship", "damage"),)),
    "volley": (("target", "hull"),),
    "collided": (("ship", "damage"), ("other", "dealt")),
}


def unread_orders(setup: Setup, index: int, round: int, unread: Collection[str]) -> Data:
    """A ship's written orders for this round that no rule of the scenario reads, and so no record holds."""
    due = (order for order in setup.ships[index].entry.orders if order["round"] == round)
    return {word: value for order in due for word, value in order.items() if word in unread}


def completed(
    setup: Setup,
    events: list[Data],
    sheets: Sequence[Data],
    orders: Sequence[Mapping[str, int]],
    unread: Collection[str],
) -> list[Data]:
    """A round's events, with each order refused that a ship lacks the means for, and no loss greater than she had.

    `sheets` are from before the round, `orders` are each ship's as numbers, and no rule reads the `unread` words.
    """
    refusals = [
        refusal
        for index, sheet in enumerate(sheets)
        if sheet["fate"] == "afloat"
        for refusal in _refusals(setup, index, sheets, orders[index], unread)
    ]
    # A rule that refused the same order knew less of the reason, or said the same.
    told = {(refusal["ship"], refusal[key]) for refusal in refusals for key in ("order", "reason")}
    rest = [
        event
        for event in events
        if event["kind"] != "refused" or not told & {(event["ship"], event["order"]), (event["ship"], event["reason"])}
    ]
    return refusals + _within_losses(setup, rest, sheets)


def _refusals(
    setup: Setup, index: int, sheets: Sequence[Data], orders: Numbers, unread: Collection[str]
) -> Iterator[Data]:
    ship, reasons = setup.ships[index], {}
    for word in setup.book.orders:
        number = orders.get(word.name, word.blank)
        if number == word.blank or (word.name in _TOWS and word.name not in unread):
            continue
        if lack := lack_of(setup, ship, word, number, sheets[index]["gauges"]):
            reasons[word.name] = lack.reason
        elif word.hostile and number >= 0 and sheets[number]["fate"] != "afloat":
            reasons[word.name] = "not an enemy in action"
        elif word.name == "boats":  # she has them, so towing was left out for the wind
            reasons[word.name] = "too windy for boats"
    for name, reason in reasons.items():
        if _QUALIFIES.get(name) not in reasons:
            yield {"kind": "refused", "ship": ship.name, "order": name, "reason": reason}


def _within_losses(setup: Setup, events: list[Data], sheets: Sequence[Data]) -> list[Data]:
    """A round's blows are rolled together, and can add up to more than there was to lose. The last find less."""
    # Raiders have a hull only for form's sake: a blow to it fells one of them.
    hulls = {
        ship.name: sheet["hands" if getattr(ship.vessel, "role", "") == "raiders" else "hull"][0]
        for ship, sheet in zip(setup.ships, sheets, strict=True)
    }
    people = {event["ship"]: 0 for event in events if event["kind"] == "casualties"}
    for event in events:
        if event["kind"] == "casualties":
            people[event["ship"]] += event["fallen"]
        elif event["kind"] == "sheltered" and event["ship"] in people:  # first told as hit, and then as saved
            people[event["ship"]] += event["by_castles"] + event["by_netting"]
    for event in events:
        for left, blows in ((hulls, _blows_to_hulls(event)), (people, _blows_to_people(event))):
            for victim, count in blows:
                if event[victim] in left:
                    event[count] = min(event[count], left[event[victim]])
                    left[event[victim]] -= event[count]
    return events


def _blows_to_hulls(event: Data) -> Sequence[tuple[str, str]]:
    if event["kind"] == "spell_struck" and event["aim"] == "hull":
        return [("target", "damage")]
    if event["kind"] == "critical_hit" and event["effect"] == "hull":
        return [("ship", "amount")]
    return _HULL_BLOWS.get(event["kind"], ())


def _blows_to_people(event: Data) -> Sequence[tuple[str, str]]:
    if "felled" in event:
        return [("target" if "target" in event else "ship", "felled")]
    if event["kind"] == "cannonade" and event["at_person"]:
        return [("target", "hits")]
    if event["kind"] == "critical_hit" and event["effect"] == "casualties":
        return [("ship", "amount")]
    return [("ship", "rowers")] if event["kind"] == "sheared" else []
