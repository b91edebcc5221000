"""Fleets made up of some types of ship, played against each other with each type fought her own way."""

import random
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from navalsim.engine.core import NO_SIDE
from navalsim.errors import InputError
from navalsim.inputs import names
from navalsim.rulebook.house import Rules
from navalsim.rulebook.vessel import Vessel
from navalsim.scenario.fleets import SIDE_NAMES, fleet_text
from navalsim.scenario.model import DOCTRINES
from navalsim.studies.cells import Cell, Settings
from navalsim.studies.dispatch import pieces_of
from navalsim.studies.fleets import Roster
from navalsim.studies.lab import Lab
from navalsim.studies.measures import Measure, score
from navalsim.studies.readings import Reading, readings_of

Fleet = tuple[int, ...]  # how many of each type
Matchup = tuple[Fleet, Fleet]
Doctrine = str | Mapping[str, Any]  # as a scenario gives it
GivenDoctrine = str | Mapping[str, Doctrine] | None  # for every type, or by type
MOST_SHIPS = 20  # in a fleet
Item = TypeVar("Item")
_MEASURES = [
    score(SIDE_NAMES, 0),
    Measure("Blue_points", "mean Blue_points", lambda rows: rows["points"][:, 0]),
    Measure("Red_points", "mean Red_points", lambda rows: rows["points"][:, 1]),
    Measure("no_winner", "the share with no winner", lambda rows: rows["winner"] == NO_SIDE, 1),
]
NO_WINNER = 3  # its place among those


class CutShort(Exception):
    """Ctrl-C came before the bouts were all played."""


class Draws:
    """Choices that a seed fixes in every version of Python, which promises that only of `random()`."""

    def __init__(self, seed: int) -> None:
        self.fraction = random.Random(seed).random

    def below(self, count: int) -> int:
        return int(self.fraction() * count)

    def some(self, items: Sequence[Item], count: int) -> list[Item]:
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in range(min(count, len(left)))]


class Bout(NamedTuple):
    blue: Fleet
    red: Fleet
    numbers: range
    blue_doctrine: Doctrine | None = None  # for all Blue's ships, in place of each type's own


def to_the_finish(name: str) -> Doctrine:
    return {"name": name, "flee_at": 0, "strike_at": 0}


def name_of(doctrine: Doctrine | None) -> str:
    return doctrine if isinstance(doctrine, str) else str(doctrine.get("name", "auto")) if doctrine else "as set"


def text_of(fleet: Fleet, types: Sequence[str]) -> str:
    return fleet_text({name: count for name, count in zip(types, fleet, strict=True) if count})


def even_up(battles: float) -> int:
    """Whole swapped pairs, and at least one."""
    return max(2, 2 * -int(-battles // 2))


def roster_of_types(study: str, types: Sequence[str], rules: Rules, settings: Settings | None) -> Roster:
    roster = Roster(types, rules, settings)
    if stray := [fleet for fleet in roster.fleets if not roster.book.type_named(fleet)]:
        raise InputError(f'{study} takes types of ship, and makes its own fleets of them: "{stray[0]}" is a fleet')
    return roster


def doctrines_open(roster: Roster, given: GivenDoctrine) -> list[list[Doctrine | None]]:
    """For each type, the ways of fighting her that are to be tried, likeliest first. None leaves it to the settings."""
    if isinstance(given, str):
        if (name := names.find(given, DOCTRINES)) is None:
            raise InputError(names.unknown("doctrine", given, DOCTRINES))
        return [[name] for _ in roster.fleets]
    by_type: dict[str, Doctrine] = {}
    for type_name, doctrine in (given or {}).items():
        by_type[roster.type_named(type_name)] = doctrine
        # A bad one is refused before any battle.
        roster.cell(roster.fleets[0], roster.fleets[1], {"sides.Blue.doctrine": doctrine})
    if any(path.startswith("sides.") and ".doctrine" in path for path in roster.settings):
        return [[by_type.get(name)] for name in roster.fleets]
    return [
        [by_type[name]] if name in by_type else _ways_of(roster.book.vessel_of(name), roster) for name in roster.fleets
    ]


def _ways_of(vessel: Vessel, roster: Roster) -> list[Doctrine | None]:
    ram, armed = vessel.abilities(roster.book.tables, None).ram, vessel.longest_range(roster.book.tables) > 1
    likeliest = "rammer" if ram else "gunner" if armed else "boarder"
    useless = {"runner", *["rammer"] * (not ram), *["gunner", "line"] * (not armed)}
    return [to_the_finish(name) for name in dict.fromkeys([likeliest, *DOCTRINES]) if name not in useless]


class Arena:
    def __init__(self, lab: Lab, roster: Roster, ways: list[list[Doctrine | None]]) -> None:
        self._lab, self._roster, self._ways = lab, roster, ways
        self._shapes = [roster.book.vessel_of(name).shape for name in roster.fleets]
        self._next_number = 0
        self.doctrines = [each[0] for each in ways]

    def fresh_dice(self, battles: int) -> range:
        """Battle numbers that nothing else has been given."""
        first, self._next_number = self._next_number, self._next_number + even_up(battles)
        return range(first, first + battles)

    def play(self, bouts: Sequence[Bout], stage: str) -> list[Reading]:
        """Blue's score and each side's points in each. Like bouts are played together, to share batches."""
        order = sorted(range(len(bouts)), key=lambda place: self._likeness(bouts[place]))
        pieces = (piece for at in order for piece in pieces_of([self._cell(bouts[at], stage)], bouts[at].numbers))
        readings = readings_of(self._lab.play_pieces(pieces, sum(len(bout.numbers) for bout in bouts)), _MEASURES)
        if self._lab.stopped:
            raise CutShort
        return [reading for _, reading in sorted(zip(order, readings, strict=True))]

    def choose_doctrines(self, trials_of: Callable[[int], list[Matchup]], battles: int) -> None:
        """Fight each type every way open to her, as Blue in the same matchups on the same dice, and keep the best."""
        tried = [
            (kind, place, Bout(*matchup, numbers, way))
            for kind, ways in enumerate(self._ways)
            for matchup in (trials_of(kind) if len(ways) > 1 else ())
            for numbers in [self.fresh_dice(battles)]
            for place, way in enumerate(ways)
        ]
        merits = [[0.0] * len(ways) for ways in self._ways]
        for (kind, place, _), reading in zip(tried, self.play([bout for *_, bout in tried], "doctrine"), strict=True):
            merits[kind][place] += _merit(reading)
        self.doctrines = [ways[own.index(max(own))] for ways, own in zip(self._ways, merits, strict=True)]

    def _likeness(self, bout: Bout) -> tuple[int, list[str]]:
        shapes = {shape for shape, *counts in zip(self._shapes, bout.blue, bout.red, strict=True) if any(counts)}
        return sum(bout.blue) + sum(bout.red), sorted(shapes - {"ship"})

    def _cell(self, bout: Bout, stage: str) -> Cell:
        types, settings, labels = self._roster.fleets, dict[str, Doctrine](), {"stage": stage}
        for side, fleet, overruled in zip(SIDE_NAMES, bout[:2], (bout.blue_doctrine, None), strict=True):
            own = {types[kind]: overruled or self.doctrines[kind] for kind, count in enumerate(fleet) if count}
            settings |= {f"ships.{side} {name}.doctrine": doctrine for name, doctrine in own.items() if doctrine}
            labels[f"{side}_doctrine"] = " + ".join(map(name_of, own.values()))
        return self._roster.cell(text_of(bout.blue, types), text_of(bout.red, types), settings, **labels)


def _merit(reading: Reading) -> float:
    """Her score. Where every way wins, or none does, her share of the points tells them apart."""
    own, enemy = reading.moments.totals[1:3]
    return float(reading.mean().value + 0.1 * (own + 1) / (own + enemy + 2))
