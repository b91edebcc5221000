"""A story cut to what its reader wants: fewer lines for a fleet, with the gunfire summed up."""

import itertools
from collections import Counter
from collections.abc import Collection, Iterable

from navalsim.logs.log import Log
from navalsim.logs.sides import side_of
from navalsim.telling.descriptions import Line, Telling, Weight
from navalsim.telling.words import counted, listed
from navalsim.views.story import story_of, usual_weight

_SUMMED_ROUNDS = 10  # in one line of a whole battle's story
_FOLLOWED = 3  # players with more ships than this are told of them as of a fleet
_RECALLED = 6  # turning points, in a recap
_ON_THE_WATER = ("afloat", "crippled", "struck", "captured", "sinking")
_SUMMARY = Telling(Weight.KEY, "")


def usual_story(log: Log, after: int = -1) -> list[Line]:
    """What `run` tells. A fleet's single volleys are beneath notice, so they are summed up every ten rounds."""
    least, lines = usual_weight(log), list(story_of(log, after + 1))
    told: list[Line] = []
    for _, run in itertools.groupby(lines, lambda line: (line.round - 1) // _SUMMED_ROUNDS):
        span = list(run)
        told += [line for line in span if line.weight >= least]
        told += summed_up(log, span) if least == Weight.KEY else []
    return sorted(told, key=lambda line: line.round)


def digests(log: Log, ours: Collection[str], since: int) -> list[list[Line]]:
    """The rounds after `since`, for the players of the ships `ours`. Each telling is shorter than the one before.

    The first has every round. The next two sum up all but the last round, and the fourth sums up that too.
    """
    lines = [line for line in story_of(log, since + 1) if not _is_private(line, ours)]
    rounds = [list(run) for _, run in itertools.groupby(lines, lambda line: line.round)]
    full = [line for each in rounds for line in _in_full(log, each, ours)]
    earlier, last = ([line for line in lines if (line.round == log.last_round) == is_last] for is_last in (False, True))

    def brief(span: list[Line], least: Weight) -> list[Line]:
        kept = [line for line in full if span and span[0].round <= line.round <= span[-1].round]
        kept = [line for line in kept if line.weight >= least and not _is_exchange(line) and line.telling != _SUMMARY]
        return sorted(kept + summed_up(log, span), key=lambda line: line.round)

    latest = [line for line in full if line.round == log.last_round]
    turning_points = brief(earlier, Weight.KEY)
    return [
        full,
        brief(earlier, Weight.NORMAL) + latest,
        turning_points + latest,
        turning_points + brief(last, Weight.NORMAL),
    ]


def recap_of(log: Log, ours: Collection[str]) -> list[Line]:
    """For players who take a game up again: its latest turning points, its fighting in sum, and its last round."""
    lines = digests(log, ours, 0)[2]
    earlier = [line for line in lines if line.round < log.last_round]
    kept = [line for line in earlier if line.telling != _SUMMARY][-_RECALLED:]
    return [line for line in lines if line in kept or line.telling == _SUMMARY or line.round == log.last_round]


def _is_private(line: Line, ours: Collection[str]) -> bool:
    return line.telling.private and bool(ours) and line.event["ship"] not in ours


def _is_exchange(line: Line) -> bool:
    """Volleys, their hits and the blows of a melee: many lines that one can stand for."""
    return line.cue in ("shot", "arrows", "melee") or bool(line.telling.follows)


def _in_full(log: Log, round: list[Line], ours: Collection[str]) -> list[Line]:
    """The players' own ships are told of in more detail, down to volleys that do no harm."""
    least, followed = usual_weight(log), ours if len(ours) <= _FOLLOWED else ()
    hits_follow = {telling.follows for telling in log.story.events.values()}

    def worth_telling(line: Line) -> bool:
        own = line.event["ship"] in ours and line.telling.private and not line.telling.aside
        if not any(ship in followed for ship in line.parties):
            return line.weight >= least or (own and least < Weight.KEY)
        volley = (line.cue == "shot" and line.event["kind"] not in hits_follow) or bool(line.telling.follows)
        return line.weight >= Weight.MINOR or own or volley

    untold = any(line.cue == "shot" and not worth_telling(line) for line in round)
    return [*filter(worth_telling, round), *(summed_up(log, round) if untold and least == Weight.KEY else [])]


def summed_up(log: Log, lines: Iterable[Line]) -> list[Line]:
    """One line for the fighting among these: each side's volleys, and all that it lost meanwhile. Empty if none."""
    if not (exchanges := list(filter(_is_exchange, lines))):
        return []
    first, last, ships = exchanges[0].round, exchanges[-1].round, log.header["ships"]
    places = {ship["name"]: place for place, ship in enumerate(ships)}
    volleys, hull, people = Counter[str](), Counter[str](), Counter[str]()
    for line in exchanges:
        if line.cue == "shot" and (place := places.get(line.event["ship"])) is not None:
            volleys[side_of(ships[place], log.rounds[line.round]["ships"][place])] += 1
    for before, after in itertools.pairwise(log.rounds[max(0, first - 1) : last + 1]):
        for ship, was, now in zip(ships, before["ships"], after["ships"], strict=False):
            if was["fate"] == "afloat" and now["fate"] in (*_ON_THE_WATER, "sunk"):
                hull[side_of(ship, was)] += max(0, was["hull"][0] - now["hull"][0])
            if was["fate"] == "afloat" and now["fate"] in _ON_THE_WATER:  # the drowned are told with their ship
                people[side_of(ship, was)] += max(0, was["hands"][0] - now["hands"][0])
    told = []
    for side in (side["name"] for side in log.header["sides"]):
        lost = [f"{hull[side]:,} hull"] * bool(hull[side]) + [counted(people[side], "hand")] * bool(people[side])
        deeds = [f"{counted(volleys[side], 'volley')} fired"] * bool(volleys[side]) + [f"{listed(lost)} lost"] * bool(
            lost
        )
        told += [f"{side}: {', '.join(deeds)}."] * bool(deeds)
    when = f"Rounds {first}-{last} in sum." if first < last else "In sum."
    summary = Line(last, " ".join([when, *told]), Weight.NORMAL, {"kind": "summary", "ship": None}, _SUMMARY)
    return [summary] if told else []
