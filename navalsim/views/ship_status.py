"""What lasts from round to round and shows on a chart: fire, irons and the like, and lines between ships."""

from collections import defaultdict
from typing import TypedDict

from navalsim.logs.log import Log, fate_of
from navalsim.logs.types import Round, Sheet, ShipHeader, values_of
from navalsim.views.cues import centre

_FATES = {"captured": "taken", "awaited": "to come"}


class Hold(TypedDict):
    """One ship's hold on another. Both are places in the log's list."""

    ship: int
    lines: int
    target: int
    gear: str


class Statuses:
    """Follows a battle, given its rounds in order."""

    def __init__(self, log: Log) -> None:
        self._story, self._ships = log.story, log.header["ships"]
        worst_first = sorted(self._story.gauges.items(), key=lambda item: -item[1].urgency)
        self._gauges = {name: gauge.status for name, gauge in worst_first if gauge.status}
        self._lasting: dict[str | None, set[str]] = defaultdict(set)

    def after(self, record: Round) -> list[list[str]]:
        """For each ship: her fate if she is out of the action, and otherwise all that ails her, the worst first."""
        for event in record["events"]:
            telling, hers = self._story.telling(event), self._lasting[event["ship"]]
            self._lasting[event["ship"]] = (hers | {telling.begins}) - {telling.ends, ""}
        return list(map(self._status, self._ships, record["ships"]))

    def _status(self, ship: ShipHeader, sheet: Sheet) -> list[str]:
        if "last_seen" in sheet:
            return [f"last seen in round {sheet['last_seen']}" if sheet["last_seen"] else "last seen at the start"]
        if sheet["fate"] != "afloat":
            return [_FATES.get(sheet["fate"]) or fate_of(ship, sheet)]
        ailing = [words for name, words in self._gauges.items() if sheet["gauges"].get(name, 0) not in (0, "no")]
        return sorted(self._lasting[ship["name"]]) + ailing


class Holds:
    """Follows a battle, given its rounds in order."""

    def __init__(self, log: Log) -> None:
        self._story = log.story
        self._places = {ship["name"]: place for place, ship in enumerate(log.header["ships"])}
        self._thrown: dict[int, tuple[int, str]] = {}
        self._ties: dict[tuple[int, int], tuple[int, str]] = {}

    def after(self, record: Round) -> list[Hold]:
        """Who has hold of whom."""
        story, thrown, ties, sheets = self._story, self._thrown, self._ties, record["ships"]
        for event in map(values_of, record["events"]):
            telling = story.telling(event)
            ship, target = (self._places.get(name or "") for name in telling.parties(event))
            if ship is None or target is None:
                continue
            grip = count if type(count := event.get(telling.grip)) is int else 1
            if telling.cue_of(event) == "grapple":
                thrown[ship] = target, event.get("gear", "grapples")
            elif telling.ties:
                ties[ship, target] = grip, telling.ties
            elif telling.unties:
                ties.pop((ship, target), None)
            elif telling.grip and (target, ship) in ties:
                ties[target, ship] = grip, ties[target, ship][1]
        self._ties = {
            pair: (grip, gear)
            for pair, (grip, gear) in ties.items()
            if grip and (gear == "tow" or sheets[pair[0]]["fate"] == "afloat")
        }
        lines = {place: count for place, sheet in enumerate(sheets) if (count := story.reading(sheet, "lines"))}
        self._thrown = {place: thrown.get(place) or _lashed(sheets, place) for place in lines}
        held = [(ship, lines[ship], *hold) for ship, hold in self._thrown.items()]
        held += [(ship, grip, target, gear) for (ship, target), (grip, gear) in self._ties.items()]
        return [Hold(ship=ship, lines=count, target=target, gear=gear) for ship, count, target, gear in held]


def statuses_of(log: Log) -> list[list[list[str]]]:
    return list(map(Statuses(log).after, log.rounds))


def holds_of(log: Log) -> list[list[Hold]]:
    return list(map(Holds(log).after, log.rounds))


def _lashed(sheets: list[Sheet], place: int) -> tuple[int, str]:
    """Lines that no event tells of were made fast before the battle, or by the referee, to a ship alongside."""
    here = centre(sheets[place]["at"])
    others = (other for other in range(len(sheets)) if other != place)
    return min(others, key=lambda other: abs(centre(sheets[other]["at"]) - here)), "grapples"
