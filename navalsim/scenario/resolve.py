"""Turning a scenario's tables into a `Setup`, finding every mistake on the way."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

from attrs import evolve

from navalsim import names
from navalsim.errors import InputError, Mistake, Mistakes
from navalsim.fields import keys_of, load, shown, written
from navalsim.rulebooks.house import find_rules
from navalsim.rulebooks.rulebook import DEFAULT_RULES, Rulebook
from navalsim.rulebooks.tables import values_of
from navalsim.scenario.chart import chart_of
from navalsim.scenario.check import faults_in
from navalsim.scenario.formations import stations
from navalsim.scenario.model import FORMAT, MOST_SHIPS, Scenario, ShipEntry, SideEntry
from navalsim.scenario.setup import Setup, ShipSetup, Side

Model = TypeVar("Model")
Table = dict[str, Any]
# Keys that make sense for one ship or group only, and so cannot be a side's default.
_OWN_KEYS = {"name", "at", "count", "lashed_to", "people"}


def resolve(document: Table, source: str = "scenario", folder: Path = Path()) -> Setup:
    """Raises `Mistakes`, under the name `source`. House rules files are looked for from `folder`."""
    mistakes: list[Mistake] = []
    book = _rulebook(document, source, folder)
    own, theirs = _split(document, keys_of(Scenario), keys_of(book.sections), "", mistakes)
    scenario = _salvaged(Scenario, _in_full(own), "", mistakes) or Scenario()
    book = book.amended(scenario.tables, scenario.types, mistakes)
    book = evolve(book, house_rules=book.house_rules or scenario.house_rules)
    options = load(book.options, scenario.options, "options", mistakes) or book.options()
    sections = load(book.sections, theirs, "", mistakes) or book.sections()
    if (hexes := sections.playing_area(book.tables)) and not scenario.map.rows:
        scenario = evolve(scenario, map=evolve(scenario.map, rows=["." * hexes] * hexes))
    earlier = len(mistakes)
    muster = _Muster(book, scenario.ships, mistakes)
    for number, side in enumerate(scenario.sides, 1):
        muster.add_side(side, number)
    whole = len(mistakes) == earlier and scenario.sides == own.get("sides", [])
    setup = Setup(
        name=scenario.name,
        description=scenario.description,
        book=book,
        max_rounds=scenario.max_rounds,
        wind=scenario.wind if scenario.wind.force is not None else evolve(scenario.wind, force=book.usual_force),
        berths=evolve(scenario.berths, range=scenario.berths.range or book.usual_range),
        map=scenario.map,
        chart=chart_of(scenario.map, mistakes),
        options=options,
        sections=sections,
        sides=muster.sides,
        ships=muster.ships,
        document=_standing_alone(document, book, muster.ships),
        files=book.files,
    )
    mistakes.extend(faults_in(setup, muster.names, list(scenario.ships), whole))
    if mistakes:
        raise Mistakes(source, mistakes)
    return setup


def _rulebook(document: Table, source: str, folder: Path) -> Rulebook:
    version, rules = document.get("format"), document.get("rules", DEFAULT_RULES)
    if type(version) is int and version > FORMAT:
        raise InputError(f"{source}: scenario format {version} is newer than this navalsim's {FORMAT}; upgrade it")
    try:
        if not isinstance(rules, str):
            raise InputError(f"expected a ruleset's name or a file's, not {shown(rules)}")
        return find_rules(rules, folder)
    except Mistakes:
        raise
    except InputError as error:
        raise Mistakes(source, [Mistake("rules", str(error))]) from None


def _standing_alone(document: Table, book: Rulebook, ships: list[ShipSetup]) -> Table:
    types = {name: written(book.vessel_of(name)) for name in sorted({ship.type for ship in ships})}
    house = {"house_rules": book.house_rules} if book.house_rules else {}
    return document | {"format": FORMAT, "rules": book.name, **house, "tables": values_of(book.tables), "types": types}


def _split(table: Table, own: list[str], other: list[str], place: str, mistakes: list[Mistake]) -> tuple[Table, Table]:
    for key in table.keys() - {*own, *other}:
        mistakes.append(Mistake(place, names.unknown("key", key, own + other)))
    ours = {key: value for key, value in table.items() if key in own}
    return ours, {key: value for key, value in table.items() if key in other and key not in own}


def _in_full(table: Table) -> Table:
    """Spell out the short forms: a doctrine or an objective as one word, a map's rows as one block of text."""
    full = dict(table)
    if isinstance(full.get("doctrine"), str):
        full["doctrine"] = {"name": full["doctrine"]}
    if isinstance(full.get("objective"), str):
        full["objective"] = {full["objective"].lower(): True}
    if isinstance(full.get("rows"), str):
        full["rows"] = full["rows"].splitlines()
    if isinstance(full.get("map"), dict):
        full["map"] = _in_full(full["map"])
    if isinstance(full.get("patches"), list):
        full["patches"] = [_in_full(patch) if isinstance(patch, dict) else patch for patch in full["patches"]]
    return full


def _salvaged(model: type[Model], table: Table, place: str, mistakes: list[Mistake]) -> Model | None:
    """Load a model. If some keys are wrong, load it without them, so that the rest can still be checked."""
    found: list[Mistake] = []
    if loaded := load(model, table, "", found):
        return loaded
    mistakes.extend(evolve(mistake, place=".".join(filter(None, (place, mistake.place)))) for mistake in found)
    wrong = {mistake.place.replace("[", ".").split(".")[0] for mistake in found}
    return load(model, {key: value for key, value in table.items() if key not in wrong}, "", [])


class _Muster:
    """Counts out each side's ships."""

    def __init__(self, book: Rulebook, amendments: Table, mistakes: list[Mistake]) -> None:
        self.book, self.amendments, self.mistakes = book, amendments, mistakes
        self.sides: list[Side] = []
        self.ships: list[ShipSetup] = []
        self.names: list[str] = []  # of every ship, even one that has a mistake
        self._stats = keys_of(book.vessel)

    def add_side(self, table: Table, number: int) -> None:
        place = f"sides.{table['name']}" if isinstance(table.get("name"), str) else f"sides[{number}]"
        defaults = [key for key in keys_of(ShipEntry) + self._stats if key not in _OWN_KEYS]
        own, inherited = _split(table, keys_of(SideEntry), defaults, place, self.mistakes)
        if (side := _salvaged(SideEntry, _in_full(own), place, self.mistakes)) is None:
            return
        if own.get("ships", []) == []:
            self.mistakes.append(Mistake(place, "a side needs at least one ship"))
        self.sides.append(Side(name=side.name, objective=side.objective))
        for position, ship in enumerate(side.ships, 1):
            where = f"ships.{ship['name']}" if isinstance(ship.get("name"), str) else f"{place}.ships[{position}]"
            self._add_group(inherited | ship, side, where)

    def _add_group(self, table: Table, side: SideEntry, place: str) -> None:
        if (group := self._ship(table, place)) is None:
            self.names.append(str(table.get("name")))
            return
        entry = group.entry
        if len(self.ships) + entry.count > MOST_SHIPS:
            self.mistakes.append(Mistake("sides", f"there are more ships than the limit of {MOST_SHIPS:,}"))
            return
        for name, at in zip(self._names(group, side), self._places(entry), strict=False):
            self.names.append(name)
            ship: ShipSetup | None = evolve(group, entry=evolve(entry, at=at))
            if amended := names.find(name, self.amendments):
                changes = self.amendments[amended]
                if not isinstance(changes, dict) or changes.keys() & {"name", "count"}:
                    self.mistakes.append(Mistake(f"ships.{name}", "expected a table, without a name or a count"))
                    continue
                ship = self._ship(table | ({"at": at} if at else {}) | changes, f"ships.{name}")
            if ship:
                self.ships.append(evolve(ship, name=name))

    def _names(self, group: ShipSetup, side: SideEntry) -> Iterator[str]:
        """Ships of a group are numbered. So are nameless ships of one type, through the whole side."""
        stem, count = group.entry.name or f"{side.name} {group.type}", group.entry.count
        nameless = [ship for ship in side.ships if "name" not in ship]
        alike = sum(self.book.type_named(str(ship.get("type"))) == group.type for ship in nameless)
        if count == 1 and (group.entry.name or alike < 2):
            yield stem
            return
        taken = set() if group.entry.name else set(self.names)
        yield from [name for number in range(1, len(taken) + count + 1) if (name := f"{stem} {number}") not in taken]

    @staticmethod
    def _places(entry: ShipEntry) -> list[tuple[int, int] | None]:
        if entry.at is None:
            return [None] * entry.count
        return [*stations(entry.at, (entry.heading or 0) // 30, entry.formation, entry.count, entry.spacing)]

    def _ship(self, table: Table, place: str) -> ShipSetup | None:
        own, stats = _split(table, keys_of(ShipEntry), self._stats, place, self.mistakes)
        if (entry := _salvaged(ShipEntry, _in_full(own), place, self.mistakes)) is None:
            return None
        damage = load(self.book.damage, entry.damage, f"{place}.damage", self.mistakes) or self.book.damage()
        if (type_name := self.book.type_named(entry.type)) is None:
            known = [*self.book.types, *self.book.aliases]
            self.mistakes.append(Mistake(f"{place}.type", names.unknown("type", entry.type, known)))
            return None
        printed = self.book.types[type_name]
        vessel = load(self.book.vessel, printed | stats, place, self.mistakes)
        side = len(self.sides) - 1
        return ShipSetup(
            name="",
            side=side,
            type=type_name,
            vessel=vessel or self.book.vessel_of(type_name),
            damage=damage,
            entry=entry,
            place=place,
        )
