"""The story as the page tells it: each line with its ships, its look and the dice behind it."""

import itertools
from collections import defaultdict

from navalsim.logs.log import Log
from navalsim.logs.types import Values
from navalsim.telling.descriptions import Line
from navalsim.views.story import story_of

_DIE = ("roll", "die", "faces", "given")


def lines_of(log: Log, first: int = 0) -> list[Values]:
    places = {ship["name"]: place for place, ship in enumerate(log.header["ships"])}
    rounds = itertools.groupby(story_of(log, first), lambda line: line.round)
    return [_shown(line, dice, places) for _, lines in rounds for line, dice in with_dice(list(lines))]


def with_dice(lines: list[Line]) -> list[tuple[Line, list[Values]]]:
    """One round's lines. A roll that decided none of them, or that was given by hand, is a line of its own."""
    rolled: dict[str | None, list[int]] = defaultdict(list)
    dice: dict[int, list[int]] = defaultdict(list)
    shown: set[int] = set()
    for place, line in enumerate(lines):
        hers = rolled[line.event["ship"]]
        if line.event["kind"] == "roll":
            hers.append(place)
        elif hers:
            dice[place] = _deciding(line, {roll: lines[roll].event["roll"] for roll in hers}, shown)
            shown.update(dice[place])
    return [
        (line, [{key: lines[roll].event[key] for key in _DIE} for roll in dice[place]])
        for place, line in enumerate(lines)
        if place not in shown or line.event["given"]
    ]


def _deciding(line: Line, rolls: dict[int, str], shown: set[int]) -> list[int]:
    """Of her rolls so far, by place and purpose, those that its description names."""
    telling, event = line.telling, line.event
    try:
        named = telling.dice(event) if callable(telling.dice) else telling.dice
        pool = telling.pool and telling.pool(event)
    except (LookupError, TypeError):  # an event of another version, which is told as its bare values
        return []
    own = [roll for roll, purpose in rolls.items() if purpose in named and roll not in shown]
    start = max((roll for roll in own if telling.last_try and rolls[roll] == named[0]), default=0)
    return [roll for roll, purpose in rolls.items() if purpose == pool] + [roll for roll in own if roll >= start]


def _shown(line: Line, dice: list[Values], places: dict[str, int]) -> Values:
    ship, target = line.parties
    shown = {
        "round": line.round,
        "text": line.text,
        "weight": line.weight,
        "working": line.working or None,
        "dice": dice or None,
        "cue": line.cue,
        "ship": places.get(ship or ""),
        "target": places.get(target or ""),
        "turns": line.telling.turns or None,
        "side": line.event.get("side") if line.cue == "shear" else None,
        "aside": line.telling.aside or None,
        "harm": line.harm,
    }
    return {key: value for key, value in shown.items() if value is not None}
