"""Playing a log's inputs again, with no captain, and comparing everything that comes of them."""

import json
from collections.abc import Iterator
from typing import Any

from attrs import frozen

from navalsim.battle import Game
from navalsim.errors import InputError
from navalsim.fields import parse_seed, shown
from navalsim.logs.log import Data, Log
from navalsim.logs.write import header_of
from navalsim.match import Match
from navalsim.scenario.resolve import resolve
from navalsim.version import VERSION


class Mismatch(Exception):
    """A log does not play as it says that it did."""


@frozen
class Verified:
    match: Match  # as it stands after the last round checked
    values: int  # how many were compared


def verify(log: Log, until: int | None = None) -> Verified:
    """Check the rounds up to `until`; by default the whole log, which must then reach the end of its battle."""
    setup = resolve(log.header["scenario"], "the log's scenario")
    seed, number = parse_seed(log.header["seed"]), log.header["battle"]
    comparer = _Comparer(log)
    played_header = header_of(setup, seed, number)
    comparer.compare(
        "the header",
        *(
            {key: header.get(key) for key in ("name", "rules", "sides", "ships", "chart")}
            for header in (log.header, played_header)
        ),
    )
    match = Match(Game(setup), seed, number, log.rounds[0]["inputs"].get("dice"))
    for logged in log.rounds[: None if until is None else until + 1]:
        where = f"round {logged['round']}"
        try:
            played = match.play(logged["inputs"]) if logged["round"] else match.rounds[0]
        except InputError as error:
            raise comparer.mismatch(f"{where} cannot be played: {error}") from None
        comparer.compare(where, comparer.by_ship(logged), comparer.by_ship(played))
    if until is None:
        if log.result is None:
            raise Mismatch(f"the log is partial: it stops after round {log.last_round}, and has no result")
        comparer.compare("the result", log.result, match.result() if match.over else None)
    return Verified(match, comparer.values)


class _Comparer:
    def __init__(self, log: Log) -> None:
        self.header = log.header
        self.values = 0

    def by_ship(self, record: Data) -> Data:
        """A round with its sheets and events under names that a person can look up."""
        sheets = {ship["name"]: sheet for ship, sheet in zip(self.header["ships"], record["ships"], strict=False)}
        events = [{f"{event.get('ship') or 'the battle'}, {event.get('kind')}": event} for event in record["events"]]
        return record | {"events": events, "ships": sheets}

    def compare(self, where: str, logged: Any, played: Any) -> None:
        # Through JSON, as the log's own values have been.
        for path, ours, theirs in self._differences("", logged, json.loads(json.dumps(played))):
            raise self.mismatch(f"{where},{path}: the log has {shown(ours)}, but playing it gives {shown(theirs)}")

    def mismatch(self, cause: str) -> Mismatch:
        return Mismatch(f"{cause} (written by navalsim {self.header['version']}, checked by navalsim {VERSION})")

    def _differences(self, path: str, logged: Any, played: Any) -> Iterator[tuple[str, Any, Any]]:
        if isinstance(logged, dict) and isinstance(played, dict):
            for key in played | logged:
                yield from self._differences(f"{path} {key}", logged.get(key), played.get(key))
        elif isinstance(logged, list) and isinstance(played, list) and any(isinstance(item, dict) for item in played):
            for place in range(max(len(logged), len(played))):
                ours, theirs = (items[place] if place < len(items) else None for items in (logged, played))
                yield from self._differences(path, ours, theirs)
        else:
            self.values += 1
            if logged != played:
                yield path, logged, played
