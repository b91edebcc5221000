"""Comparing what a log records with what the rules give, and saying where they first differ."""

import json
from collections.abc import Iterator
from typing import Any

from navalsim.inputs.values import shown
from navalsim.logs.log import Log
from navalsim.logs.types import Round, Sheet, Values, Wind
from navalsim.version import VERSION

_ABSENT = object()


class Mismatch(Exception):
    """A log does not play as it says that it did."""

    def __init__(self, message: str, difference: str = "") -> None:
        super().__init__(message)
        self.difference = difference


class OtherRules(Mismatch):
    """A log was played under another version's rules, so today's cannot tell whether it follows from its orders."""


def version_at(log: Log, round: int) -> str:
    """The version of navalsim that played a round."""
    return log.rounds[first]["join"]["version"] if (first := first_round(log, round)) else log.header["version"]


def first_round(log: Log, round: int) -> int:
    """The first of the rounds that one version played up to this one: the last join, or 0."""
    return next((number for number in range(round, 0, -1) if "join" in log.rounds[number]), 0)


class Comparer:
    """Compares the rounds that one version played. Today's rules may say more than another version's did."""

    def __init__(self, log: Log, version: str) -> None:
        self.log, self.version = log, version
        self.values = 0  # how many have been compared

    def rounds(self, logged: Round, played: Round) -> None:
        """Raises Mismatch."""
        own = ("state", "join") if self.version != VERSION else ()
        ours, theirs = ({key: value for key, value in each.items() if key not in own} for each in (logged, played))
        self.compare(f"round {logged['round']}", self._by_ship(ours), self._by_ship(theirs))

    def sheets(self, logged: Round, sheets: list[Sheet], wind: Wind, source: str = "its saved state") -> None:
        """Raises Mismatch unless a round's record shows these sheets and this wind."""
        shown = [{key: value for key, value in sheet.items() if key != "path"} for sheet in logged["ships"]]
        if (shown, logged["wind"]) != (sheets, wind):
            ours, theirs = {"ships": shown, "wind": logged["wind"]}, {"ships": sheets, "wind": wind}
            self.compare(f"round {logged['round']}", self._by_ship(ours), self._by_ship(theirs), source)

    def compare(self, where: str, logged: Any, played: Any, source: str = "playing it") -> None:
        # Through JSON, as the log's own values have been.
        for path, ours, theirs in self._differences("", logged, json.loads(json.dumps(played))):
            has, gives = ("nothing" if value is _ABSENT else shown(value) for value in (ours, theirs))
            raise self.mismatch(f"{where},{path[:200]}: the log has {has}, but {source} gives {gives}")

    def mismatch(self, cause: str) -> Mismatch:
        versions = f"(written by navalsim {self.version}, checked by navalsim {VERSION})"
        if self.version != VERSION:
            return OtherRules(
                f"it was played under another version's rules. They first differ at {cause} {versions}", cause
            )
        return Mismatch(f"it does not follow from its orders: {cause} {versions}", cause)

    def _by_ship(self, record: Values) -> Values:
        """A round with its sheets and events under names that a person can look up."""
        ships = [ship["name"] for ship in self.log.header["ships"]]
        if len(ships) != len(record["ships"]):
            raise self.mismatch(f"the log has {len(ships)} ships, but playing it gives {len(record['ships'])}")
        events = [{f"{event['ship'] or 'the battle'}, {event['kind']}": event} for event in record.get("events", ())]
        return {**record, "events": events, "ships": dict(zip(ships, record["ships"], strict=True))}

    def _differences(self, path: str, logged: Any, played: Any) -> Iterator[tuple[str, Any, Any]]:
        if isinstance(logged, dict) and isinstance(played, dict):
            for key in played | logged if self.version == VERSION else logged:
                yield from self._differences(f"{path} {key}", logged.get(key, _ABSENT), played.get(key, _ABSENT))
        elif isinstance(logged, list) and isinstance(played, list) and any(isinstance(item, dict) for item in played):
            for place in range(max(len(logged), len(played))):
                ours, theirs = (items[place] if place < len(items) else _ABSENT for items in (logged, played))
                yield from self._differences(path, ours, theirs)
        else:
            self.values += 1
            if logged != played or isinstance(logged, bool) != isinstance(played, bool):
                yield path, logged, played
