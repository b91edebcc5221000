"""The story as the page tells it: each line with its ships, its look and the dice behind it."""

import itertools
from collections import defaultdict

from navalsim.logs.log import Data, Log
from navalsim.views.cues import cue_of, harm_of, is_aside, parties
from navalsim.views.story.telling import Line, story_of

_DIE = ("roll", "die", "faces", "given")
# Dice that are often rolled to no effect, and the only events that they can account for.
_ACCOUNTS_FOR = {
    "irons": ("in_irons", "came_about", "turned"),
    "maneuver": ("maneuver_begun", "heaving_to", "getting_under_way"),
    "grapple": ("grappled", "grapple_missed"),
    "cut": ("lines_cut",),
    "mast": ("mast_fell",),
    "patch_fails": ("hole_patched",),
    "fire_spreads": ("blaze_spread",),
    "caster_falls": ("caster_fell",),
    "named_casualty": ("person",),
    "lost_ram": ("lost_ram", "backed_off"),
    "shipping_water": ("shipped_water",),
    "ram_hole": ("rammed",),
    "monster_grip": ("monster_gripped", "arms_hacked"),
    "hack_free": ("arms_hacked", "monster_gripped"),
    "contested_hex": ("blocked", "collided"),
    "casualty": ("casualties", "captain_fell", "helmsman_fell"),
}


def lines_of(log: Log) -> list[Data]:
    places = {ship["name"]: place for place, ship in enumerate(log.header["ships"])}
    rounds = itertools.groupby(story_of(log), lambda line: line.round)
    return [_shown(line, dice, places) for _, lines in rounds for line, dice in _with_dice(list(lines))]


def _with_dice(lines: list[Line]) -> list[tuple[Line, list[Data]]]:
    """One round's lines. A roll that accounts for no event, or that was given by hand, is a line of its own."""
    concerning: dict[str | None, list[int]] = defaultdict(list)
    for place, line in enumerate(lines):
        if line.event["kind"] != "roll":
            for ship in {line.event.get("ship"), parties(line.event)[0]}:
                concerning[ship].append(place)
    dice: dict[int, list[Data]] = defaultdict(list)
    absorbed = set()
    for place, line in enumerate(lines):
        if line.event["kind"] == "roll" and line.event.keys() >= set(_DIE):
            outcome = _outcome(lines, place, concerning[line.event["ship"]])
            if outcome is not None:
                dice[outcome].append({key: line.event[key] for key in _DIE})
                absorbed |= set() if line.event["given"] else {place}
    _share_pools(lines, dice)
    return [(line, dice[place]) for place, line in enumerate(lines) if place not in absorbed]


def _share_pools(lines: list[Line], dice: dict[int, list[Data]]) -> None:
    """Each hit that a pool of dice makes has a line of its own, which shows the attack's dice again."""
    pools: dict[tuple[str, str], list[Data]] = {}
    for place, line in enumerate(lines):
        pool = line.event["ship"], str(line.event.get("pool"))
        if line.event["kind"] == "pool_attack":
            pools[pool] = dice[place]
        elif line.event["kind"] == "set_hit":
            dice[place] = [*pools.get(pool, ()), *dice[place]]


def _outcome(lines: list[Line], roll: int, hers: list[int]) -> int | None:
    """The event that a roll led to: as a rule, the next that concerns the same ship."""
    later = [place for place in hers if place > roll]
    later = [place for place in later if f"{lines[place].event.get('pool')}_pool" == lines[roll].event["roll"]] or later
    if (kinds := _ACCOUNTS_FOR.get(str(lines[roll].event["roll"]))) is None:
        return later[0] if later else None
    earlier = [place for place in reversed(hers) if place < roll]
    return next((place for place in later + earlier if lines[place].event["kind"] in kinds), None)


def _shown(line: Line, dice: list[Data], places: dict[str, int]) -> Data:
    ship, target = parties(line.event)
    shown = {
        "round": line.round,
        "text": line.text,
        "weight": line.weight,
        "working": line.working or None,
        "dice": dice or None,
        "cue": cue_of(line.event),
        "ship": places.get(ship or ""),
        "target": places.get(target or ""),
        "turns": line.event["kind"] in ("came_about", "turned", "helm_over", "swung") or None,
        "side": line.event.get("side") if cue_of(line.event) == "shear" else None,
        "aside": is_aside(line.event) or None,
        "harm": harm_of(line.event),
    }
    return {key: value for key, value in shown.items() if value is not None}
