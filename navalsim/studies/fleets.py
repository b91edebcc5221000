"""Two fleets at a time, out of many, under the same rules and settings."""

from collections.abc import Sequence
from itertools import combinations, permutations
from typing import Any

from navalsim.errors import InputError
from navalsim.inputs import names
from navalsim.rulebook.house import Rules
from navalsim.rulebook.tables import values_of
from navalsim.scenario.fleets import SIDE_NAMES, fleet_of, fleet_text
from navalsim.scenario.loading import Source
from navalsim.studies.cells import Cell, Settings, cell_of
from navalsim.studies.values import MOST_SCENARIOS

BLUE_FLEET, RED_FLEET = (f"{side}_fleet" for side in SIDE_NAMES)


class Roster:
    """The fleets named, or else one ship of each type in the rules."""

    def __init__(self, fleets: Sequence[str], rules: Rules, settings: Settings | None) -> None:
        source = Source((), rules, dict(settings or {})).spelled_out()
        self._rules, self.settings = source.rules, source.settings
        self.amendments, book = source.amendments(), source.book()
        self.fleets = list(dict.fromkeys(fleet_text(fleet_of(fleet, book)) for fleet in fleets or book.types))
        if len(self.fleets) < 2:
            raise InputError("give at least two different fleets, or none for every type in the rules")
        first = self.cell(self.fleets[0], self.fleets[1]).setup
        self.book, self.files = first.book, first.files

    def type_named(self, name: str) -> str:
        """One of its own."""
        if (found := self.book.type_named(name)) not in self.fleets:
            raise InputError(
                f"{found} is not among the types given" if found else names.unknown("type", name, self.fleets)
            )
        return str(found)

    def inputs(self) -> dict[str, Any]:
        """What decides the rows: every scenario is made from these."""
        types = self.book.types.unlisted | self.book.types
        book = {"rules": self.book.name, "tables": values_of(self.book.tables), "types": types}
        return {"fleets": self.fleets, **book, "settings": self.settings}

    def cell(self, blue: str, red: str, usual: Settings | None = None, /, **labels: str) -> Cell:
        """The `usual` settings give way to its own."""
        cell = cell_of([blue, red], self._rules, {**(usual or {}), **self.settings})
        return cell.labelled(**labels, **{BLUE_FLEET: blue, RED_FLEET: red})

    def cells(self, both_ways: bool) -> list[Cell]:
        count = len(self.fleets)
        if (pairs := count * (count - 1) // (1 if both_ways else 2)) > MOST_SCENARIOS:
            raise InputError(f"{count:,} fleets make {pairs:,} scenarios, more than the limit of {MOST_SCENARIOS:,}")
        return [self.cell(*pair) for pair in (permutations if both_ways else combinations)(self.fleets, 2)]


def one_sided(settings: Settings | None, bots: object) -> bool:
    """Whether it may matter which fleet is Blue."""
    return bool(bots) or any(
        path.startswith("sides.") or (path == "berths.gauge" and value not in ("random", "neither"))
        for path, value in (settings or {}).items()
    )


def fleets_of(cell: Cell) -> tuple[str, str]:
    return cell.labels[BLUE_FLEET], cell.labels[RED_FLEET]
