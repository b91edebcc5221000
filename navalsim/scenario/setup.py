"""A scenario with everything settled: groups counted out, types looked up, tables complete."""

from functools import cached_property
from pathlib import Path
from typing import Any

from attrs import frozen

from navalsim.rulebook.orders import Known
from navalsim.rulebook.rulebook import Damage, Options, Rulebook, Sections
from navalsim.rulebook.vessel import Abilities, Vessel
from navalsim.scenario.chart import Chart
from navalsim.scenario.model import Berths, Event, Map, NewWind, Objective, Person, ShipEntry


@frozen
class WindSetup:
    from_: int | str
    force: int | None  # None: rolled
    gusts: bool
    shifting: bool


@frozen(kw_only=True)
class ShipSetup:
    name: str
    side: int
    type: str
    vessel: Vessel
    damage: Damage
    entry: ShipEntry  # her own keys, with her own place if she is one of a group
    place: str  # where the file speaks of her, for messages

    @property
    def people(self) -> list[Person]:
        """Her named people, by name: the order of the file must not matter."""
        listed = {person.name for person in self.entry.people}
        others = [Person(name=name) for name in self.vessel.named_people() if name not in listed]
        return sorted([*self.entry.people, *others], key=lambda person: person.name)


@frozen(kw_only=True)
class Side:
    name: str
    objective: Objective
    party: int  # the number of the first by name of this side and its allies
    neutral: bool = False
    commodore: bool = True
    prizes: bool = False  # its captains man the ships that they take


@frozen(kw_only=True, slots=False, eq=False)
class Setup:
    name: str
    description: str
    book: Rulebook  # with house rules and the scenario's own tables and types applied
    max_rounds: int
    visibility: int | None  # in hexes, at the start; None if it is unlimited
    wind: WindSetup
    berths: Berths
    map: Map
    chart: Chart
    options: Options
    sections: Sections
    sides: list[Side]
    ships: list[ShipSetup]
    events: tuple[Event, ...] = ()  # in the order of their rounds
    document: dict[str, Any]  # the scenario in full: it resolves to this set-up again, with no other file
    files: tuple[Path, ...] = ()  # what it was read from
    map_note: str = ""  # how the tiles of a map file became hexes

    @cached_property
    def known(self) -> Known:
        """The names that orders and events may mention."""
        people = [person.name for ship in self.ships for person in ship.people]
        scene = {"sides": [side.name for side in self.sides], "texts": [event.text.strip() for event in self.events]}
        return {"ships": [ship.name for ship in self.ships], "people": people, **scene, **self.sections.vocabulary()}

    @cached_property
    def groups(self) -> dict[str, list[str]]:
        """The ships that one order can be given to at once: a side's, or those numbered under one name."""
        groups: dict[str, list[str]] = {}
        for ship in self.ships:
            stem, _, number = ship.name.rpartition(" ")
            for name in {self.sides[ship.side].name, *([stem] if stem and number.isdigit() else [])}:
                groups.setdefault(name, []).append(ship.name)
        return {name: groups[name] for name in sorted(groups.keys() - set(self.known["ships"]))}

    @property
    def drawn_berths(self) -> bool:
        return next((ship for ship in self.ships if not ship.entry.reserve), self.ships[0]).entry.at is None

    @property
    def starting_sides(self) -> list[int]:
        """Those with a ship that is not in reserve."""
        return sorted({ship.side for ship in self.ships if not ship.entry.reserve})

    @property
    def wind_may_change(self) -> bool:
        return self.wind.shifting or any(event.wind != NewWind() for event in self.events)

    @property
    def has_prizes(self) -> bool:
        return any(side.prizes for side in self.sides)

    @cached_property
    def has_secrets(self) -> bool:
        """Whether a ship on the water may be unseen, or taken for another."""
        lights = (self.visibility, *(event.visibility for event in self.events))
        return any(hexes is not None for hexes in lights) or any(ship.entry.appears_as for ship in self.ships)

    def table(self, table: str, entry: str) -> Any:
        return self.book.table(table, entry)

    def abilities(self, ship: ShipSetup) -> Abilities:
        """What she can do in the scenario's wind."""
        return ship.vessel.abilities(self.book.tables, self.wind.force)

    def allied(self, side: int, other: int) -> bool:
        """A side is its own ally."""
        return self.sides[side].party == self.sides[other].party

    def alliance(self, side: int) -> list[str]:
        """The names of a side and its allies, in the order of their names."""
        return sorted(each.name for each in self.sides if each.party == self.sides[side].party)

    def ship_index(self, name: str) -> int:
        return self.known["ships"].index(name)
