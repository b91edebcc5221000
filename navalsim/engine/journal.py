"""The journal of a watched battle: its events and dice, and the dice that were given by hand.

A rule declares an event beside itself, and notes it through the referee. Unwatched battles pay one test for it.

    CAME_ABOUT = event("came_about", heading=HEADING)
    note(ref, CAME_ABOUT, ship, ship.heading)
"""

import zlib
from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import Annotated, Literal, NamedTuple

import numpy as np

from navalsim.engine.core import BattleState, Ship
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.records import I32, Each, Ints, Shared
from navalsim.inputs.code import File

# How a log shows an event's number: as it is; as true or false; as a ship's name; as a compass name; as hexes for
# hundredths; as a word of a list, a mapping or an enum; or, for any other string, by that list of `Setup.known`.
Shown = type[int] | type[bool] | str | Sequence[str] | Mapping[int, str] | type[IntEnum]
SHIP, HEADING, HEXES = "ships", "heading", "hexes"
MOST_VALUES = 8
_PADDING = (0,) * MOST_VALUES  # every note has the same length, so that `write` is compiled once
EVENTS: dict[int, tuple[str, dict[str, Shown]]] = {}
DECLARED_AT: dict[int, tuple[File, int]] = {}  # the file and line of a rule module's event
PURPOSES: dict[int, str] = {}
WORDS: dict[int, str] = {}


class Blow(NamedTuple):
    """A loss that an event tells. A round's blows are rolled together, so a log cuts them to what there was to lose."""

    to: Literal["hull", "people"]
    amount: str  # the value that counts the loss
    victim: str = "target"  # the value that names the ship struck
    only_if: tuple[str, object] | None = None  # a value, and what the log must show for it
    averted: bool = False  # it takes back so much of an earlier blow


FELLS, DAMAGES, DAMAGES_HER = Blow("people", "felled"), Blow("hull", "damage"), Blow("hull", "damage", "ship")
BLOWS: dict[str, tuple[Blow, ...]] = {}  # by kind of event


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


def event(name: str, /, *blows: Blow, **values: Shown) -> int:
    """Declare a kind of event, the losses that it tells, and the values that `note` gives with it, in order.

    Several rulesets may declare one name, if they declare it alike.
    """
    assert len(values) <= MOST_VALUES and not values.keys() & {"kind", "ship"}
    declared, known = EVENTS.setdefault(code_of(name), (name, values))
    if (declared, _form(known), BLOWS.setdefault(name, blows)) != (name, _form(values), blows):
        raise ValueError(f"two different events are named {name}; give one of them another name")
    return code_of(name)


def _form(values: dict[str, Shown]) -> list[tuple[str, object]]:
    """Equal for values that are logged alike: an enum counts by its members, and not by where it was defined."""
    return [(key, getattr(how, "__members__", how)) for key, how in values.items()]


def word(text: str) -> int:
    """Declare a text for an event's value that is shown by `WORDS`, and give its number. Any rule may add one."""
    declared = WORDS.setdefault(code_of(text), text)
    assert declared == text
    return code_of(text)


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
