"""What the first sentences of any report add: which fleet is which, and what decided the battles."""

from collections import Counter
from collections.abc import Iterable, Mapping

from navalsim.scenario.fleets import fleet_text
from navalsim.studies.cells import Cell
from navalsim.telling.words import listed
from navalsim.views.studies.figures import percent

_COLOURS = ("blue", "red", "green", "yellow", "gold", "orange", "purple", "white", "grey", "gray", "black")
_MOST_TYPES = 3
_LARGE, _WORTH_NAMING = 0.2, 0.05  # of the battles: all deciders together, and each of them
_DECIDERS = {"round limit": "the round limit", "weather": "the weather"}


def fleets_of_colours(cell: Cell) -> dict[str, str]:
    """The fleet of each side whose name is only a colour."""
    fleets = {
        name: Counter(ship.type for ship in cell.setup.ships if ship.side == side)
        for side, name in enumerate(cell.sides)
        if name.lower() in _COLOURS
    }
    return {
        name: fleet_text(fleet) if len(fleet) <= _MOST_TYPES else f"{fleet.total():,} ships"
        for name, fleet in fleets.items()
    }


def who_is_who(cells: Iterable[Cell]) -> str:
    """A sentence to add, for the sides whose fleets the study does not vary."""
    first, *others = map(fleets_of_colours, cells)
    told = [f"{side} is {fleet}" for side, fleet in first.items() if all(each[side] == fleet for each in others)]
    return f" {listed(told)}." if told else ""


def what_decided(shares: Mapping[str, float], score: str, runner: str | None = None) -> str:
    """A sentence to add, if a large share of the battles were not fought out. `runner` is whose flight it was."""
    named = sorted((name for name in shares if shares[name] >= _WORTH_NAMING), key=lambda name: -shares[name])
    if sum(shares.values()) < _LARGE or not named:
        return ""
    words = _DECIDERS | ({"flight": f"the flight of {runner}"} if runner else {})
    verb = "decided" if score == "wins" else "ended"
    first = f"{words.get(named[0], named[0])} {verb} {percent(shares[named[0]], 0)} of battles"
    told = listed([first, *(f"{words.get(name, name)} {percent(shares[name], 0)}" for name in named[1:])])
    return f" {told[0].upper()}{told[1:]}."
