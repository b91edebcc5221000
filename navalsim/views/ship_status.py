"""What lasts from round to round and shows on a chart: fire, irons and the like, and lines between ships."""

from collections import defaultdict
from typing import TypedDict

from navalsim.logs.log import Log, fate_of
from navalsim.logs.types import Sheet, ShipHeader, values_of
from navalsim.views.cues import centre

_FATES = {"captured": "taken", "awaited": "to come"}


class Hold(TypedDict):
    """One ship's hold on another. Both are places in the log's list."""

    ship: int
    lines: int
    target: int
    gear: str


def statuses_of(log: Log) -> list[list[list[str]]]:
    """[round][ship]: her fate if she is out of the action, and otherwise all that ails her, the worst first."""
    story, statuses = log.story, []
    worst_first = sorted(story.gauges.items(), key=lambda item: -item[1].urgency)
    gauges = {name: gauge.status for name, gauge in worst_first if gauge.status}
    lasting: dict[str | None, set[str]] = defaultdict(set)

    def status(ship: ShipHeader, sheet: Sheet) -> list[str]:
        if sheet["fate"] != "afloat":
            return [_FATES.get(sheet["fate"]) or fate_of(ship, sheet)]
        ailing = [words for name, words in gauges.items() if sheet["gauges"].get(name, 0) not in (0, "no")]
        return sorted(lasting[ship["name"]]) + ailing

    for record in log.rounds:
        for event in record["events"]:
            telling = story.telling(event)
            lasting[event["ship"]] = (lasting[event["ship"]] | {telling.begins}) - {telling.ends, ""}
        statuses.append(list(map(status, log.header["ships"], record["ships"])))
    return statuses


def holds_of(log: Log) -> list[list[Hold]]:
    """For each round, who has hold of whom."""
    story, places = log.story, {ship["name"]: place for place, ship in enumerate(log.header["ships"])}
    thrown: dict[int, tuple[int, str]] = {}
    ties: dict[tuple[int, int], str] = {}
    holds = []
    for record in log.rounds:
        sheets = record["ships"]
        for event in map(values_of, record["events"]):
            telling = story.telling(event)
            ship, target = (places.get(name or "") for name in telling.parties(event))
            if ship is None or target is None:
                continue
            if telling.cue_of(event) == "grapple":
                thrown[ship] = target, event.get("gear", "grapples")
            elif telling.ties:
                ties[ship, target] = telling.ties
            elif telling.unties:
                ties.pop((ship, target), None)
            elif telling.frees and telling.frees(event):
                ties.pop((target, ship), None)
        ties = {pair: gear for pair, gear in ties.items() if gear == "tow" or sheets[pair[0]]["fate"] == "afloat"}
        lines = {place: count for place, sheet in enumerate(sheets) if (count := story.reading(sheet, "lines"))}
        thrown = {place: thrown.get(place) or _lashed(sheets, place) for place in lines}
        held = [(ship, lines[ship], *hold) for ship, hold in thrown.items()]
        held += [(ship, 1, target, gear) for (ship, target), gear in ties.items()]
        holds.append([Hold(ship=ship, lines=count, target=target, gear=gear) for ship, count, target, gear in held])
    return holds


def _lashed(sheets: list[Sheet], place: int) -> tuple[int, str]:
    """Lines that no event tells of were made fast before the battle, or by the referee, to a ship alongside."""
    here = centre(sheets[place]["at"])
    others = (other for other in range(len(sheets)) if other != place)
    return min(others, key=lambda other: abs(centre(sheets[other]["at"]) - here)), "grapples"
