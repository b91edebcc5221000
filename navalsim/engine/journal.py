"""The journal of a watched battle: its events and dice, and the dice that were given by hand.

A rule declares an event beside itself, and notes it through the referee. Unwatched battles pay one test for it.

    CAME_ABOUT = event("came_about", heading=HEADING)
    note(ref, CAME_ABOUT, ship, ship.heading)
"""

import zlib
from collections.abc import Sequence
from enum import IntEnum
from typing import Annotated, NamedTuple

import numpy as np

from navalsim.engine.core import BattleState, Ship
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.records import I32, Each, Ints, Shared

# How a log shows an event's number: as it is; as true or false; as a ship's name; as a compass name; as hexes for
# hundredths; as one of a list of words or an enum's; or, for any other string, by that list of `Setup.known`.
Shown = type[int] | type[bool] | str | Sequence[str] | type[IntEnum]
SHIP, HEADING, HEXES = "ships", "heading", "hexes"
MOST_VALUES = 8
_PADDING = (0,) * MOST_VALUES  # every note has the same length, so that `write` is compiled once
EVENTS: dict[int, tuple[str, dict[str, Shown]]] = {}
PURPOSES: dict[int, str] = {}


class Entry(Shared):
    """Entry 0 counts the rest: `values[0]` dice given by hand come first, and `kind` is the last one in use."""

    kind: I32
    ship: I32
    values: Annotated[Ints, np.int32, MOST_VALUES]


class Referee(NamedTuple):
    """Rolls the dice and takes the notes of one battle."""

    battle: BattleState
    journal: Each[Entry]


def code_of(name: str) -> int:
    """A name's number is its hash, so that adding a rule moves nobody else's dice."""
    return zlib.crc32(name.encode()) >> 1


def event(name: str, /, **values: Shown) -> int:
    """Declare a kind of event, and the values that `note` gives with it, in order."""
    assert len(values) <= MOST_VALUES and not values.keys() & {"kind", "ship"}
    declared = EVENTS.setdefault(code_of(name), (name, values))
    assert declared == (name, values), f"two events are named {name}"
    return code_of(name)


def purpose(name: str) -> int:
    """Declare something that dice are rolled for."""
    declared = PURPOSES.setdefault(code_of(name), name)
    assert declared == name
    return code_of(name)


@kernel
def write(journal: Each[Entry], kind: int, ship: int, values: tuple[int, ...]) -> None:
    journal[0].kind += 1
    if journal[0].kind < len(journal):
        entry = journal[journal[0].kind]
        entry.kind, entry.ship = kind, ship
        for place in range(len(values)):
            entry.values[place] = values[place]


@inlined
def note(ref: Referee, kind: int, ship: Ship, *values: int) -> None:
    """Record what befell a ship."""
    if ref.battle.watched:
        write(ref.journal, kind, ship.index, (values + _PADDING)[:8])


@inlined
def note_all(ref: Referee, kind: int, *values: int) -> None:
    """Record what befell no ship in particular."""
    if ref.battle.watched:
        write(ref.journal, kind, -1, (values + _PADDING)[:8])
