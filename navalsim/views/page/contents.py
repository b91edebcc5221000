"""A log as the page's scripts want it. Ships and sides are given by their places in the lists."""

import itertools
from typing import Any

from attrs import asdict

from navalsim.inputs import names
from navalsim.logs.log import UNMASKED, UNSIGHTED, Log
from navalsim.logs.odds import Odds
from navalsim.logs.sides import side_of
from navalsim.logs.types import Arc, Orders, Round, Sheet, Values
from navalsim.rulebook.orders import BY_CAPTAIN
from navalsim.telling.descriptions import Weight
from navalsim.telling.words import counted
from navalsim.views.battle import origin_of
from navalsim.views.endings import aim_of, verdict
from navalsim.views.page.fates import Fates, closing_of
from navalsim.views.page.lines import lines_of
from navalsim.views.ship_status import Holds, Statuses
from navalsim.views.side_colours import side_colours
from navalsim.views.story import usual_weight
from navalsim.views.strength import strength_of, turning_points

FEWEST_LINES = 15
_OF_A_GAUGE = ("label", "per", "unit", "usual", "until", "of_creatures")


class Feed:
    """Keeps a page up with a battle that grows. Records that it has seen must not be changed in place."""

    def __init__(self) -> None:
        self._seen: Log | None = None

    def update(self, log: Log) -> dict[str, Any]:
        """What the page's `show` needs since the last call: only the new rounds, and `first` is the first of them.

        At the first call, or if the header or an earlier round differs, it is the whole battle, and `first` is 0.
        """
        seen, self._seen = self._seen, Log(log.header, list(log.rounds), log.result)
        grown = seen and seen.header == log.header and seen.rounds == log.rounds[: len(seen.rounds)]
        first = len(seen.rounds) if seen and grown else 0
        if not first:
            self._statuses, self._holds, self._fates = Statuses(log), Holds(log), Fates(log)
        story, records = log.story, log.rounds[first:]
        lines, so_far = lines_of(log, first), f"The battle so far: {counted(log.last_round, 'round')}."
        told = {round: list(those) for round, those in itertools.groupby(lines, lambda line: line["round"])}
        return {
            **({} if first else _setting(log) | {"usualWeight": _opening_weight(log, lines)}),
            "first": first,
            "verdict": verdict(log.summary()) if log.result else so_far,
            "partial": log.result is None,
            "forces": {force: story.wind(force) for force in sorted({record["wind"]["force"] for record in records})},
            "rounds": [self._round(log, record, told.get(record["round"], [])) for record in records],
            "lines": lines,
            "strength": strength_of(log, first),
            "closing": closing_of(log),
        }

    def _round(self, log: Log, record: Round, lines: list[Values]) -> dict[str, object]:
        ships, sides = log.header["ships"], {side["name"]: place for place, side in enumerate(log.header["sides"])}
        sheets = [
            {**sheet, "plights": plights, "side": sides[side_of(ship, sheet)], "end": end} | _unlisted(sheet)
            for ship, sheet, plights, end in zip(
                ships, record["ships"], self._statuses.after(record), self._fates.after(record, lines), strict=True
            )
        ]
        orders = _orders(record, [ship["name"] for ship in ships])
        weather = {"wind": record["wind"], "visibility": record.get("visibility")}
        return weather | {"ships": sheets, "orders": orders, "holds": self._holds.after(record)}


def contents_of(log: Log, odds: Odds | None = None, round: int | None = None) -> dict[str, Any]:
    """The whole battle, to open at `round`."""
    contents = Feed().update(log) | {"odds": odds and _odds(log, odds)}
    return contents if round is None else contents | {"opensAt": round}


def _setting(log: Log) -> dict[str, Any]:
    """All that is the same in every round."""
    header, story, sides = log.header, log.story, [side["name"] for side in log.header["sides"]]
    return {
        "name": header["name"],
        "description": header.get("description", ""),
        "origin": origin_of(header),
        "opensAt": 0 if log.result else log.last_round,
        "hexYards": header["hex_yards"],
        "gauges": {name: {key: getattr(gauge, key) for key in _OF_A_GAUGE} for name, gauge in story.gauges.items()},
        "roles": {gauge.role: name for name, gauge in story.gauges.items() if gauge.role},
        "chart": header["chart"],
        "current": _current(header["scenario"].get("map")),
        "forks": header.get("forks", []),
        "sides": [
            {**side, "colour": colours.on_sea, "mark": colours.mark, "aim": aim_of(side["objective"])}
            for side, colours in zip(header["sides"], side_colours(sides), strict=True)
        ],
        "ships": [
            {**ship, "side": sides.index(ship["side"]), "arcs": _distinct(ship["arcs"])} for ship in header["ships"]
        ],
        "odds": None,
    }


def _opening_weight(log: Log, lines: list[Values]) -> int:
    """As much as the terminal tells; or more, where that would leave the story all but empty."""
    weights = range(usual_weight(log), Weight.MINOR, -1)
    return next(
        (least for least in weights if sum(line["weight"] >= least for line in lines) >= FEWEST_LINES), Weight.MINOR
    )


def _distinct(arcs: list[Arc]) -> list[Arc]:
    """Some rulesets give an arc for each weapon, however many are alike."""
    return [arc for place, arc in enumerate(arcs) if arc not in arcs[:place]]


def _current(map: object) -> object:
    return map.get("current") if isinstance(map, dict) else None


def _unlisted(sheet: Sheet) -> dict[str, bool]:
    return {"unlisted": True} if sheet.get("reserve") or sheet["fate"] in (UNSIGHTED, UNMASKED) else {}


def _orders(record: Round, ships: list[str]) -> dict[int, Orders]:
    """A player may have typed a name in another case."""
    places = {name: place for place, name in enumerate(ships)}
    given = record["inputs"].get("orders", {})
    known = {name if name in places else names.find(name, ships): orders for name, orders in given.items()}
    return {
        places[name]: {word: value for word, value in orders.items() if word != BY_CAPTAIN.name}
        for name, orders in known.items()
        if name
    }


def _odds(log: Log, odds: Odds) -> dict[str, object]:
    sides = [side["name"] for side in log.header["sides"]]
    turns = [asdict(turn) | {"side": sides.index(turn.side)} for turn in turning_points(log, odds)]
    return asdict(odds) | {"margin": odds.margin, "turns": turns}
