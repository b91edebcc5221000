"""What a rulebook is, and reading one by name.

A ruleset's `book` package defines `BOOK`, and holds `ships.toml` and `tables/*.toml`. It may add `unlisted.toml`: types
of our own, which can be named but are not listed with the printed ones.
"""

import functools
import tomllib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from attrs import Factory, evolve, field, frozen

from navalsim.errors import InputError, Mistake
from navalsim.inputs import names
from navalsim.inputs.loading import load
from navalsim.inputs.values import Choice, Count, Label, Whole, shown
from navalsim.rulebook.orders import Word
from navalsim.rulebook.registry import book_folder, part_of, ruleset_names
from navalsim.rulebook.tables import Tables, entry_of, overridden
from navalsim.rulebook.vessel import Vessel

if TYPE_CHECKING:
    from navalsim.rulebook.modules import Module

COMMON = Path(__file__).parent / "common"
GRADES = ("very-poor", "poor", "acceptable", "good", "excellent")
SHEARED_SIDES = ("no", "port", "starboard", "both")
MOST_HOLES = 10
Sheared = Annotated[str, Choice("sheared side", SHEARED_SIDES)]
HoleCount = Annotated[int, Whole(0, MOST_HOLES)]
MOST_BASES = 20  # types based one on another
_PLURALS = {"s": "", "es": "", "ies": "y", "men": "man"}


@frozen(kw_only=True)
class Damage:
    """What a ship has lost before the battle."""

    hull: Count = 0

    def faults(self, vessel: Vessel) -> Iterable[str]:
        """What is wrong with this damage to this ship, beyond her `damage_limits`."""
        return ()


@frozen(kw_only=True)
class Options:
    """A scenario's `[options]`."""


@frozen(kw_only=True)
class Sections:
    """Top-level keys of a scenario that only this ruleset has."""

    def vocabulary(self) -> dict[str, list[str]]:
        """The names that each `NameWord` of the orders may take."""
        return {}

    def faults(self, vessel: Vessel) -> Iterable[str]:
        """What is wrong with a ship in the light of these sections."""
        return ()

    def playing_area(self, tables: Tables) -> int:
        """The hexes each way of the edged sea that a scenario with no `map.rows` is played on. 0 if it has no edge."""
        return 0


class Types(dict[str, dict[str, Any]]):
    """Statistics by type. The unlisted ones are found only by asking for them by name."""

    def __init__(self, listed: dict[str, Any], unlisted: dict[str, Any]) -> None:
        super().__init__(listed)
        self.unlisted = unlisted

    def __missing__(self, name: str) -> dict[str, Any]:
        stats = dict(self.unlisted[name])
        return (self[stats.pop("based_on")] if "based_on" in stats else {}) | stats


@frozen(kw_only=True)
class Rulebook:
    """All that a scenario may say under one ruleset: its models, order words, tables and ship types."""

    title: str
    credit: str
    vessel: type[Vessel]
    orders: tuple[Word, ...]  # its part of the order vocabulary
    damage: type[Damage] = Damage
    options: type[Options] = Options
    sections: type[Sections] = Sections
    hex_yards: float = 30
    shared_hexes: bool = False
    forces: tuple[int, int] = (0, 17)  # the range of `wind.force`
    usual_force: int | None = 4  # None: rolled, unless the scenario gives one
    usual_range: int = 40  # hexes between two fleets at the start
    force_unit: str = "Beaufort force"
    graded_crews: bool = False  # whether a ship's `crew` grade does anything
    lacks: dict[str, str] = Factory(dict)  # the story's words for the reasons of its own that `Vessel.lack` gives
    examples: tuple[tuple[str, Any, str], ...] = ()  # a ship's keys that `navalsim new` shows: key, value and comment
    common_tables: tuple[str, ...] = ()  # files of rulebook/common that its own tables add to
    table_faults: Callable[[Tables], Iterable[Mistake]] = lambda tables: ()
    # From its package and its files:
    name: str = ""
    tables: Tables = Factory(dict)
    types: Types = Factory(lambda: Types({}, {}))
    aliases: dict[str, str] = Factory(dict)
    marks: dict[str, dict[str, str]] = Factory(dict)  # by type, the statistics that are not as printed
    house_rules: str | None = None
    modules: tuple["Module", ...] = ()  # its tables, orders and vessel include what they add
    files: tuple[Path, ...] = field(default=(), eq=False)  # the user's files that it was read from

    def table(self, table: str, entry: str) -> Any:
        """The value of one entry."""
        return self.tables[table][entry].value

    def type_named(self, name: str) -> str | None:
        """The type that a user means by "First Rate", "SOL I" or "brigs"."""
        spellings = self.aliases | {known: known for known in self.types}
        singulars = [name[: -len(many)] + one for many, one in _PLURALS.items() if name.lower().endswith(many)]
        for guess in (name, *singulars):
            if found := names.find(guess, self.types) or names.find(guess, spellings):
                return spellings[found]
        return None

    def vessel_of(self, type_name: str) -> Vessel:
        """A type's statistics. The name must be exact: see `type_named`."""
        mistakes: list[Mistake] = []
        vessel = load(self.vessel, self.types[type_name], type_name, mistakes)
        assert vessel, mistakes
        return vessel

    def amended(self, tables: dict[str, Any], types: dict[str, Any], mistakes: list[Mistake]) -> "Rulebook":
        """This rulebook with table values replaced, and ship types changed or added."""
        copied = Types(self.types, self.types.unlisted)
        book = evolve(self, tables=overridden(self.tables, tables, mistakes), types=copied)
        mistakes.extend(self.table_faults(book.tables))
        for name in types:
            book._add_type(name, types, mistakes, ())
        return book

    def _add_type(self, name: str, types: dict[str, Any], mistakes: list[Mistake], chain: tuple[str, ...]) -> None:
        place, given = f"types.{name}", types[name]
        try:
            Label().parse(name)
            if not isinstance(given, dict):
                raise ValueError(f"expected a table, not {shown(given)}")
            if len(chain) > MOST_BASES:
                raise ValueError(f"at most {MOST_BASES} types may be based one on another")
        except ValueError as error:
            mistakes.append(Mistake(place, str(error)))
            return
        parent = str(given.get("based_on", name))
        if (sibling := names.find(parent, types)) not in (None, name):
            if sibling in chain:
                mistakes.append(Mistake(place, "it is based on itself, by way of " + ", ".join(chain)))
                return
            self._add_type(str(sibling), types, mistakes, (*chain, name))
        base = self.type_named(parent)
        if base is None and ("based_on" in given or "hull" not in given):
            hint = "" if "based_on" in given else ' A new type needs based_on = "TYPE".'
            mistakes.append(Mistake(place, names.unknown("type", parent, self.types) + hint))
            return
        changes = {key: value for key, value in given.items() if key != "based_on"}
        stats = self.vessel.restated(self.types[base], changes) if base else changes
        if load(self.vessel, stats, place, mistakes):
            self.types[(names.find(name, self.types) if "based_on" in given else base) or name] = stats


@functools.cache
def printed_rulebook(name: str) -> Rulebook:
    """A ruleset's book with no house rules, by its name as a user types it. Raises InputError if there is none."""
    if (known := names.find(name, ruleset_names())) is None:
        raise InputError(names.unknown("ruleset", name, ruleset_names()))
    folder = book_folder(known)
    book: Rulebook = part_of(known, "book").BOOK
    tables: Tables = {}
    common = [COMMON / f"{topic}.toml" for topic in (*book.common_tables, "waters")]
    for path in common + sorted(folder.glob("tables/*.toml")):
        for table, entries in read_bundled(path).items():
            tables.setdefault(table, {}).update({key: entry_of(entry) for key, entry in entries.items()})
    types = read_bundled(folder / "ships.toml")
    aliases = {alias: name for name, stats in types.items() for alias in stats.pop("aliases", ())}
    marks = {name: stats.pop("marks", {}) for name, stats in types.items()}
    unlisted = read_bundled(folder / "unlisted.toml")
    aliases |= {name: name for name in unlisted}
    for name, stats in unlisted.items():
        stated = stats.pop("marks", {})
        own = dict.fromkeys(stats.keys() - {"based_on"}, "ruling") | stated
        marks[name] = marks.get(stats.get("based_on", ""), {}) | dict(sorted(own.items()))
    return evolve(book, name=known, tables=tables, types=Types(types, unlisted), aliases=aliases, marks=marks)


def read_bundled(path: Path) -> dict[str, Any]:
    """A TOML file of our own, which needs no checks. Empty if there is none."""
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
