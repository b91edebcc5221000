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
    named = {roll for telling in log.story.events.values() for roll in telling.dice}
    return [_shown(line, dice, places) for _, lines in rounds for line, dice in _with_dice(list(lines), named)]


def _with_dice(lines: list[Line], named: set[str]) -> list[tuple[Line, list[Values]]]:
    """One round's lines. A roll that accounts for no event, or that was given by hand, is a line of its own."""
    concerning: dict[str | None, list[int]] = defaultdict(list)
    for place, line in enumerate(lines):
        if line.event["kind"] != "roll":
            for ship in {line.event.get("ship"), line.parties[0]}:
                concerning[ship].append(place)
    dice: dict[int, list[Values]] = defaultdict(list)
    absorbed = set()
    for place, line in enumerate(lines):
        if line.event["kind"] == "roll":
            outcome = _outcome(lines, place, concerning[line.event["ship"]], named)
            if outcome is not None:
                dice[outcome].append({key: line.event[key] for key in _DIE})
                absorbed |= set() if line.event["given"] else {place}
    _share_pools(lines, dice)
    return [(line, dice[place]) for place, line in enumerate(lines) if place not in absorbed]


def _share_pools(lines: list[Line], dice: dict[int, list[Values]]) -> None:
    """Each hit that a pool of dice makes has a line of its own, which shows the attack's dice again."""
    pools: dict[tuple[str, str, str], list[Values]] = {}
    for place, line in enumerate(lines):
        if line.telling.pool:
            ship, pool = line.event["ship"], line.telling.pool(line.event)
            dice[place] = [*pools.get((line.telling.follows, ship, pool), ()), *dice[place]]
            pools[line.event["kind"], ship, pool] = dice[place]


def _outcome(lines: list[Line], roll: int, hers: list[int], named: set[str]) -> int | None:
    """The event that a roll led to: the next that concerns the same ship, unless some events have `named` the roll."""
    purpose, later = lines[roll].event["roll"], [place for place in hers if place > roll]
    later = [
        place for place in later if (pool := lines[place].telling.pool) and pool(lines[place].event) == purpose
    ] or later
    if purpose not in named:
        return later[0] if later else None
    earlier = [place for place in reversed(hers) if place < roll]
    return next((place for place in later + earlier if purpose in lines[place].telling.dice), None)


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
