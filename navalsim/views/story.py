"""A log's events as lines of story."""

from collections.abc import Iterator

from attrs import evolve

from navalsim.logs.log import Log
from navalsim.telling.descriptions import Line, Weight


def story_of(log: Log, first: int = 0) -> Iterator[Line]:
    """Every event from round `first`, with `at_beast` set if it is aimed at one.

    An order refused round after round is news only once.
    """
    story, beasts = log.story, log.beasts
    for round, record in enumerate(log.rounds[first:], first):
        refused = [event for event in log.rounds[round - 1]["events"] if round and event["kind"] == "refused"]
        for event in record["events"]:
            at_beast = event.get(story.telling(event).at) in beasts
            line = story.line(record["round"], {**event, "at_beast": True} if at_beast else event)
            yield evolve(line, weight=Weight.DETAIL) if event in refused else line


def usual_weight(log: Log) -> Weight:
    """The more ships, the less is told of each."""
    ships = len(log.header["ships"])
    return Weight.MINOR if ships <= 3 else Weight.NORMAL if ships <= 8 else Weight.KEY
