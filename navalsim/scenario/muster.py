"""Counting out each side's ships.

What is said of a ship comes in layers: her type, her side's defaults, her own table, and the top-level `ships`. Later
ones win, key by key, and a mistake is placed in the layer that made it.
"""

import itertools
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from attrs import evolve

from navalsim.errors import Mistake
from navalsim.inputs import names
from navalsim.inputs.loading import keys_of, load, salvaged, within
from navalsim.rulebook.rulebook import Rulebook
from navalsim.scenario.formations import stations
from navalsim.scenario.model import MOST_SHIPS, ShipEntry, SideEntry
from navalsim.scenario.setup import ShipSetup, Side

Table = dict[str, Any]
# Keys that make sense for one ship or group only, and so cannot be a side's default.
OWN_KEYS = frozenset({"name", "at", "count", "lashed_to", "people", "reserve"})
_LIST_OF_KEYS = "docs/scenarios.md, and `navalsim ships TYPE` for her statistics"
# What people call a key, where the likeness of spelling would suggest the wrong one.
_OTHER_WORDS = {
    **dict.fromkeys(("position", "pos", "location", "hex", "x", "y"), "at"),
    **dict.fromkeys(("facing", "course", "direction"), "heading"),
    **dict.fromkeys(("number", "quantity"), "count"),
    **dict.fromkeys(("class", "kind"), "type"),
    **dict.fromkeys(("hp", "hitpoints"), "hull"),
}


class _Layer(NamedTuple):
    place: str
    entry: Table
    stats: Table


def split(table: Table, own: list[str], other: list[str], place: str, mistakes: list[Mistake]) -> tuple[Table, Table]:
    for key in sorted(table.keys() - {*own, *other}):
        if (meant := _OTHER_WORDS.get(names.plain(key))) in own + other:
            mistakes.append(Mistake(place, f'unknown key "{key}"; did you mean "{meant}"?', key))
        else:
            mistakes.append(Mistake(place, names.unknown("key", key, own + other, _LIST_OF_KEYS), key))
    ours = {key: value for key, value in table.items() if key in own}
    return ours, {key: value for key, value in table.items() if key in other and key not in own}


def in_full(table: Table) -> Table:
    """Spell out the short forms: a doctrine or an objective as one word, a map's rows as one block of text."""
    full = dict(table)
    if isinstance(full.get("doctrine"), str):
        full["doctrine"] = {"name": full["doctrine"]}
    if isinstance(full.get("objective"), str):
        full["objective"] = {full["objective"].strip().lower(): True}
    if isinstance(full.get("rows"), str):
        full["rows"] = full["rows"].splitlines()
    if isinstance(full.get("map"), dict):
        full["map"] = in_full(full["map"])
    if isinstance(full.get("patches"), list):
        full["patches"] = [in_full(patch) if isinstance(patch, dict) else patch for patch in full["patches"]]
    return full


def tables_under(table: Table, key: str) -> list[Table]:
    items = table.get(key)
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []


def positions_in(document: Table) -> dict[str, str]:
    """Where in the file each side and ship is, by the place that messages give her."""
    positions = {}
    for number, side in enumerate(tables_under(document, "sides"), 1):
        place = _place_of(side, "sides", f"sides[{number}]")
        positions[place] = f"sides[{number}]"
        for rank, ship in enumerate(tables_under(side, "ships"), 1):
            positions[_place_of(ship, "ships", f"{place}.ships[{rank}]")] = f"sides[{number}].ships[{rank}]"
    return positions


def _place_of(table: Table, what: str, nameless: str) -> str:
    return f"{what}.{table['name']}" if isinstance(table.get("name"), str) and table["name"].strip() else nameless


def _refused(ship: Table, key: str) -> bool:
    """Whether a ship's table has this key, with a value that is a mistake."""
    return key in ship and load(ShipEntry, {"type": "any", key: ship[key]}, "", []) is None


def _words_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _words_in(item)


def _merged(old: Table, new: Table) -> Table:
    both = {key for key, value in new.items() if isinstance(value, dict) and isinstance(old.get(key), dict)}
    return old | new | {key: _merged(old[key], new[key]) for key in both}


class Muster:
    def __init__(self, book: Rulebook, amendments: Table, mistakes: list[Mistake]) -> None:
        self.book, self.amendments, self.mistakes = book, amendments, mistakes
        self.sides: list[Side] = []
        self.ships: list[ShipSetup] = []
        self.names: list[str] = []  # of every ship, even one that has a mistake
        self._in_doubt: list[str] = []  # patterns of the names that ships may have once their mistakes are mended
        self._stats = keys_of(book.vessel)
        self._allies: list[list[str]] = []
        self._full = False

    def add_side(self, table: Table, number: int) -> None:
        place = _place_of(table, "sides", f"sides[{number}]")
        misplaced = sorted(table.keys() & OWN_KEYS - {"name"})
        self.mistakes += [Mistake(f"{place}.{key}", "this key is for a ship, not a whole side") for key in misplaced]
        table = {key: value for key, value in table.items() if key not in misplaced}
        own, inherited = split(table, keys_of(SideEntry), keys_of(ShipEntry) + self._stats, place, self.mistakes)
        if (side := salvaged(SideEntry, in_full(own), place, self.mistakes)) is None:
            self._in_doubt.append(".+")
            return
        if own.get("ships", []) == []:
            self.mistakes.append(Mistake(place, "a side needs at least one ship"))
        party = len(self.sides)
        self.sides.append(
            Side(
                name=side.name,
                objective=side.objective,
                party=party,
                neutral=side.neutral,
                prizes=side.prizes,
                commodore=side.commodore,
            )
        )
        self._allies.append(side.allies)
        defaults = self._layer(inherited, place)
        types = [str((inherited | ship).get("type")) for ship in side.ships[:MOST_SHIPS] if "name" not in ship]
        nameless = Counter(map(self.book.type_named, types))
        for rank, ship in enumerate(side.ships, 1):
            if not self._full:
                layer = self._layer(ship, _place_of(ship, "ships", f"{place}.ships[{rank}]"))
                self._add_group([defaults, layer], nameless)

    def make_alliances(self) -> None:
        """Once every side is in. It is enough for one of two allies to say so, and an ally's ally is an ally."""
        known = [side.name for side in self.sides]
        for number, allies in enumerate(self._allies):
            for name in allies:
                if (ally := names.find(name, known)) is None or ally == known[number]:
                    cause = "a side cannot be its own ally" if ally else names.unknown("side", name, known)
                    self.mistakes.append(Mistake(f"sides.{known[number]}.allies", cause))
                    continue
                joined = self.sides[number].party, self.sides[known.index(ally)].party
                party = min(joined, key=known.__getitem__)
                self.sides[:] = [evolve(side, party=party) if side.party in joined else side for side in self.sides]

    def possible_names(self, document: Table) -> list[str]:
        """Every ship's name, and each word of the document that a mistake may have kept from being one."""
        words = _words_in([document.get("sides"), document.get("ships")]) if self._in_doubt else ()
        pattern = re.compile("|".join(dict.fromkeys(self._in_doubt)))
        return list(dict.fromkeys([*self.names, *(word for word in words if pattern.fullmatch(names.plain(word)))]))

    def _layer(self, table: Table, place: str) -> _Layer:
        entry, stats = split(table, keys_of(ShipEntry), self._stats, place, self.mistakes)
        return _Layer(place, in_full(entry), stats)

    def _add_group(self, layers: list[_Layer], nameless: Counter[str | None]) -> None:
        group, given = self._ship(layers), layers[-1].entry
        if group is None or _refused(given, "count") or _refused(given, "name"):
            self._in_doubt.append(self._pattern_of_names(given))
        if len(self.names) + (group.entry.count if group else 1) > MOST_SHIPS:
            self.mistakes.append(Mistake("sides", f"there are more ships than the limit of {MOST_SHIPS:,}"))
            self._in_doubt.append(".+")
            self._full = True
        elif group is None:
            self.names.append(str(given.get("name")))
        else:
            for at, name in zip(self._places(group.entry), self._names(group, nameless, given), strict=False):
                self.names.append(name)
                if ship := self._amended(evolve(group, entry=evolve(group.entry, at=at)), name, layers):
                    self.ships.append(evolve(ship, name=name))

    def _pattern_of_names(self, given: Table) -> str:
        if "name" not in given:
            return re.escape(names.plain(self.sides[-1].name)) + ".+"
        return ".+" if _refused(given, "name") else re.escape(names.plain(given["name"])) + r"\d*" * ("count" in given)

    def _amended(self, ship: ShipSetup, name: str, layers: list[_Layer]) -> ShipSetup | None:
        if not (key := names.find(name, self.amendments)):
            return ship
        changes = self.amendments[key]
        if not isinstance(changes, dict) or changes.keys() & {"name", "count"}:
            self.mistakes.append(Mistake(f"ships.{key}", "expected a table, without a name or a count"))
            return None
        station = {"at": ship.entry.at} if ship.entry.at else {}
        return self._ship([*layers, self._layer(station | changes, f"ships.{key}")])

    def _names(self, group: ShipSetup, nameless: Counter[str | None], given: Table) -> Iterator[str]:
        """Ships of a group are numbered. So are nameless ships of one type, through the whole side."""
        stem = group.entry.name or f"{self.sides[-1].name} {group.type}"
        if group.entry.count == 1 and not _refused(given, "count") and (group.entry.name or nameless[group.type] < 2):
            return iter([stem])
        taken = set() if group.entry.name else set(self.names)
        return (name for number in itertools.count(1) if (name := f"{stem} {number}") not in taken)

    @staticmethod
    def _places(entry: ShipEntry) -> list[tuple[int, int] | None]:
        if entry.at is None:
            return [None] * entry.count
        return [*stations(entry.at, (entry.heading or 0) // 30, entry.formation, entry.count, entry.spacing)]

    def _ship(self, layers: list[_Layer]) -> ShipSetup | None:
        found: list[Mistake] = []
        ship = self._loaded(layers, found)
        self.mistakes += [evolve(mistake, place=within(_maker(mistake, layers), mistake.place)) for mistake in found]
        return ship

    def _loaded(self, layers: list[_Layer], found: list[Mistake]) -> ShipSetup | None:
        own: Table = {}
        for layer in layers:
            own = _merged(own, layer.entry)
        if (entry := salvaged(ShipEntry, own, "", found)) is None:
            return None
        damage = load(self.book.damage, entry.damage, "damage", found) or self.book.damage()
        if (type_name := self.book.type_named(entry.type)) is None:
            known = [*self.book.types, *self.book.aliases]
            found.append(Mistake("type", names.unknown("type", entry.type, known, "`navalsim ships`")))
            return None
        stats = self.book.types[type_name]
        for layer in layers:
            stats = self.book.vessel.restated(stats, layer.stats)
        return ShipSetup(
            name="",
            side=len(self.sides) - 1,
            type=type_name,
            vessel=load(self.book.vessel, stats, "", found) or self.book.vessel_of(type_name),
            damage=damage,
            entry=entry,
            place=layers[-1].place,
        )


def _maker(mistake: Mistake, layers: list[_Layer]) -> str:
    """The place of the last layer that wrote the key at fault."""
    key, *inner = re.split(r"[.\[]", within(mistake.place, mistake.key))
    for layer in reversed(layers):
        value = (layer.entry | layer.stats).get(key)
        if value is not None and not (inner and isinstance(value, dict) and inner[0] not in value):
            return layer.place
    return layers[-1].place
