"""Playing a log's inputs again, with no captain, and comparing everything that comes of them."""

import json
from collections.abc import Iterator
from typing import Any

from attrs import frozen

from navalsim.battle import Game
from navalsim.errors import InputError
from navalsim.fields import parse_seed, shown
from navalsim.logs.log import Data, Log
from navalsim.logs.scenario import setup_of
from navalsim.logs.write import header_of
from navalsim.match import Match
from navalsim.version import VERSION

_ABSENT = object()


class Mismatch(Exception):
    """A log does not play as it says that it did."""

    def __init__(self, cause: str, versions: str = "") -> None:
        super().__init__(cause + versions)
        self.cause = cause


@frozen
class Verified:
    match: Match  # as it stands after the last round checked
    values: int  # how many were compared


def verify(log: Log, until: int | None = None) -> Verified:
    """Check the rounds up to `until`; by default the whole log, which must then reach the end of its battle."""
    comparer = _Comparer(log)
    try:
        setup = setup_of(log.header["scenario"])
    except InputError as error:
        raise comparer.mismatch(str(error)) from None
    header = header_of(setup, parse_seed(log.header["seed"]), log.header["battle"])
    derived = [key for key in header if key not in ("version", "format", "scenario")]
    comparer.compare("the header", *({key: each.get(key) for key in derived} for each in (log.header, header)))
    match = comparer.replay(Game(setup), log.last_round if until is None else until)
    if until is None:
        if log.result is None:
            raise Mismatch(f"the log is partial: it stops after round {log.last_round}, and has no result")
        comparer.compare("the result", log.result, match.result() if match.over else None)
    return Verified(match, comparer.values)


def replay_in(game: Game, log: Log, until: int) -> Match:
    """Play a log's first rounds in another scenario, in which they must come out the same."""
    return _Comparer(log).replay(game, until)


class _Comparer:
    def __init__(self, log: Log) -> None:
        self.log, self.header = log, log.header
        self.values = 0

    def replay(self, game: Game, until: int) -> Match:
        where, seed = "round 0", parse_seed(self.header["seed"])
        try:
            match = Match(game, seed, self.header["battle"], self.log.rounds[0]["inputs"].get("dice"))
            for logged in self.log.rounds[: until + 1]:
                where = f"round {logged['round']}"
                played = match.play(logged["inputs"]) if logged["round"] else match.rounds[0]
                self.compare(where, self.by_ship(logged), self.by_ship(played))
                match.rounds[-1] = logged  # they are equal, and a long battle is held only once
        except InputError as error:
            raise self.mismatch(f"{where} cannot be played: {error}") from None
        return match

    def by_ship(self, record: Data) -> Data:
        """A round with its sheets and events under names that a person can look up."""
        ships = [ship["name"] for ship in self.header["ships"]]
        if len(ships) != len(record["ships"]):
            raise self.mismatch(f"the log has {len(ships)} ships, but playing it gives {len(record['ships'])}")
        events = [{f"{event['ship'] or 'the battle'}, {event['kind']}": event} for event in record["events"]]
        return record | {"events": events, "ships": dict(zip(ships, record["ships"], strict=True))}

    def compare(self, where: str, logged: Any, played: Any) -> None:
        # Through JSON, as the log's own values have been.
        for path, ours, theirs in self._differences("", logged, json.loads(json.dumps(played))):
            has, gives = ("nothing" if value is _ABSENT else shown(value) for value in (ours, theirs))
            raise self.mismatch(f"{where},{path[:200]}: the log has {has}, but playing it gives {gives}")

    def mismatch(self, cause: str) -> Mismatch:
        return Mismatch(cause, f" (written by navalsim {self.header['version']}, checked by navalsim {VERSION})")

    def _differences(self, path: str, logged: Any, played: Any) -> Iterator[tuple[str, Any, Any]]:
        if isinstance(logged, dict) and isinstance(played, dict):
            for key in played | logged:
                yield from self._differences(f"{path} {key}", logged.get(key, _ABSENT), played.get(key, _ABSENT))
        elif isinstance(logged, list) and isinstance(played, list) and any(isinstance(item, dict) for item in played):
            for place in range(max(len(logged), len(played))):
                ours, theirs = (items[place] if place < len(items) else _ABSENT for items in (logged, played))
                yield from self._differences(path, ours, theirs)
        else:
            self.values += 1
            if logged != played or isinstance(logged, bool) != isinstance(played, bool):
                yield path, logged, played
