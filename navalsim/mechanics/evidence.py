"""What an old log's events tell of a ship, for a plan's `followers` to set the state that its sheets lack."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from attrs import frozen

from navalsim.engine.batch import State
from navalsim.engine.records import Ints, ShipRecord
from navalsim.inputs.values import Choice
from navalsim.scenario.setup import Setup


@frozen
class Evidence:
    """One ship's events in one round. They come from a file, so a follower parses every value that it takes."""

    setup: Setup
    state: State  # the battle after the round, to be corrected
    before: State  # as the round began
    index: int
    events: Sequence[Mapping[str, Any]]

    def of(self, *kinds: str) -> Iterator[Mapping[str, Any]]:
        return (event for event in self.events if event["kind"] in kinds)

    def record(self, kind: type[ShipRecord]) -> Any:
        return self.state[kind][0, self.index]

    def ship_named(self, name: object) -> int:
        ships = tuple(self.setup.known["ships"])
        return ships.index(Choice("ship", ships).parse(name))


def recount(owed: Ints, was: Ints, fired: dict[int, int], unloaded: int) -> None:
    """Make the work owed on some weapons agree with which of them fired, and with how many are unloaded."""
    for place in range(len(owed)):
        if (owed[place] > was[place]) != (place in fired):
            owed[place] = fired.get(place, was[place])
    while np.count_nonzero(owed) > unloaded:
        owed[min(np.flatnonzero(owed), key=lambda place: owed[place])] = 0
    for place in np.flatnonzero((owed == 0) & (was > 0))[: unloaded - np.count_nonzero(owed)]:
        owed[place] = 1
