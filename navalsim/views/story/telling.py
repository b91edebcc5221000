"""Turning a log's events into lines of story."""

import functools
import importlib
import pkgutil
from collections.abc import Callable, Iterator
from enum import IntEnum
from pathlib import Path
from typing import Any

from attrs import frozen

from navalsim.logs.log import Log
from navalsim.logs.types import Values
from navalsim.rulebook.registry import has_part, part_of, ruleset_names


class Weight(IntEnum):
    DETAIL = 0  # dice and bookkeeping: only with --verbose
    MINOR = 1  # told of a few ships
    NORMAL = 2  # told of a squadron
    KEY = 3  # always told


@frozen
class Line:
    round: int
    text: str
    weight: Weight
    event: Values
    working: str = ""  # the modifiers and odds behind it


Teller = Callable[[Values], str]


@frozen
class Telling:
    teller: Teller
    weight: Weight | Callable[[Values], Weight]
    working: Teller | None


_TELLINGS: dict[str, Telling] = {}


def tell(
    kind: str, weight: Weight | Callable[[Values], Weight], words: str | Teller, working: str | Teller | None = None
) -> None:
    """Say how a kind of event is told: by a format string over its values, or by a function of them."""

    def teller(how: str | Teller) -> Teller:
        return how.format_map if isinstance(how, str) else how

    _TELLINGS[kind] = Telling(teller(words), weight, teller(working) if working else None)


@functools.cache
def tellings() -> dict[str, Telling]:
    for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
        importlib.import_module(f"navalsim.views.story.{module.name}")
    for name in ruleset_names():
        if has_part(name, "story"):
            part_of(name, "story")
    return _TELLINGS


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def wind_strength(rules: str, force: int) -> str:
    """Powder's wind is a roll of hexes, and no Beaufort force."""
    return f"{counted(force, 'hex', 'hexes')} a round" if rules == "powder" else f"force {force}"


def with_rounds(words: str) -> Teller:
    """A format string in which `{rounds}` reads "1 round" or "3 rounds"."""
    return lambda event: words.format_map({**event, "rounds": counted(event["rounds"], "round")})


def listed(parts: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))


def line_of(round: int, event: Values) -> Line:
    """An event of a kind or a shape that this version does not know is still told, as its bare values."""
    try:
        telling = tellings()[event["kind"]]
        weight = telling.weight if isinstance(telling.weight, Weight) else telling.weight(event)
        return Line(round, telling.teller(event), weight, event, telling.working(event) if telling.working else "")
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError):
        values = ", ".join(f"{key} {value}" for key, value in event.items() if key not in ("kind", "ship"))
        return Line(round, f"{event.get('ship') or 'The battle'}: {event['kind']} ({values})", Weight.NORMAL, event)


def story_of(log: Log) -> Iterator[Line]:
    """Every event. A standing order that is refused round after round is news only the first time."""
    refused: list[Any] = []
    beasts = log.beasts
    for record in log.rounds:
        for event in record["events"]:
            scene: dict[str, Any] = {"at_beast": True} if event.get("target") in beasts else {}
            if log.header["rules"] == "shipwright" and event["kind"] in ("grappled", "refused"):
                scene["from_castle"] = True  # her gangplank plays as a corvus
            if event["kind"] == "wind_changed":
                scene["rules"] = log.header["rules"]
            line = line_of(record["round"], {**event, **scene} if scene else event)
            yield Line(line.round, line.text, Weight.DETAIL, event) if event in refused else line
        refused = [event for event in record["events"] if event["kind"] == "refused"]


def usual_weight(log: Log) -> Weight:
    """The more ships, the less is told of each."""
    ships = len(log.header["ships"])
    return Weight.MINOR if ships <= 3 else Weight.NORMAL if ships <= 8 else Weight.KEY
