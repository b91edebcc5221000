"""A log's events as lines of story."""

from collections.abc import Iterator

from attrs import evolve

from navalsim.logs.log import Log
from navalsim.logs.types import values_of
from navalsim.telling.descriptions import Line, Weight
from navalsim.telling.library import rolls_for


def story_of(log: Log, first: int = 0) -> Iterator[Line]:
    """Every event from round `first`, with `at_beast` set if it is aimed at one.

    An order refused round after round is news only once.
    """
    story, beasts = log.story, log.beasts
    made_by_others = {name: roll for name, roll in rolls_for(log.header["rules"]).items() if roll.made_by}
    for round, record in enumerate(log.rounds[first:], first):
        refused = [event for event in log.rounds[round - 1]["events"] if round and event["kind"] == "refused"]
        for place, event in enumerate(map(values_of, record["events"])):
            at_beast = event.get(story.telling(event).at) in beasts
            line = story.line(record["round"], {**event, "at_beast": True} if at_beast else event)
            if event["kind"] == "roll" and (roll := made_by_others.get(event["roll"])):
                who = roll.event_in(record["events"][place:], event["ship"]).get(roll.made_by, event["ship"])
                line = evolve(line, text=story.line(round, {**event, "ship": who}).text)
            yield evolve(line, weight=Weight.DETAIL) if event in refused else line


def usual_weight(log: Log) -> Weight:
    """The more ships, the less is told of each."""
    ships = len(log.header["ships"])
    return Weight.MINOR if ships <= 3 else Weight.NORMAL if ships <= 8 else Weight.KEY
