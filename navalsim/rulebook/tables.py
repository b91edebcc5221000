"""Rule tables: every number with the mark that says where it came from.

In a rulebook's TOML a value's key is its mark:

    tack_factor = { printed = 3, note = "Multiplies the roll and the chance of irons across the wind." }

An override must have the shape of the value it replaces, and lie in its `range` (0 to 10,000 unless stated).
"""

from typing import Any

from attrs import evolve, frozen

from navalsim.errors import Mistake
from navalsim.inputs import names
from navalsim.inputs.values import DiceText, Whole, shown

MARKS = {
    "printed": "in the ruleset's own text",
    "corrected": "the text is wrong or lost, and the value follows from evidence",
    "borrowed": "from another of the five texts, or from the parent game",
    "ruling": "our own choice",
}
HOUSE = "house"
Value = int | bool | str | list[int]


@frozen
class Entry:
    value: Value
    mark: str
    note: str = ""
    least: int = 0
    most: int = 10_000
    labels: tuple[str, ...] = ()  # what each place of a list stands for

    def parse(self, value: Any) -> Value:
        whole = Whole(self.least, self.most)
        match self.value:
            case bool():
                if not isinstance(value, bool):
                    raise ValueError(f"expected true or false, not {shown(value)}")
                return value
            case int():
                return whole.parse(value)
            case str():
                return DiceText().parse(value)
        if isinstance(value, dict):
            return [whole.parse(item) for item in self._with_places(self.value, value)]
        if not isinstance(value, list) or len(value) != len(self.value):
            raise ValueError(f"expected a list of {len(self.value)} whole numbers, not {shown(value)}")
        return [whole.parse(item) for item in value]

    def places(self) -> list[str]:
        """The names by which single places of a list can be set."""
        return list(self.labels or map(str, range(len(self.value)))) if isinstance(self.value, list) else []

    def _with_places(self, old: list[int], changes: dict[str, Any]) -> list[Any]:
        """`all` is the whole list, and the other keys are single places."""
        changes = dict(changes)
        places, new = self.places(), changes.pop("all", old)
        if not isinstance(new, list) or len(new) != len(old):
            raise ValueError(f"expected a list of {len(old)} whole numbers, not {shown(new)}")
        new = list(new)
        for label, value in changes.items():
            if (place := names.find(label, places)) is None:
                raise ValueError(names.unknown("place", label, places))
            new[places.index(place)] = value
        return new


Tables = dict[str, dict[str, Entry]]


def entry_of(written: dict[str, Any]) -> Entry:
    (mark,) = MARKS.keys() & written.keys()
    least, most = written.get("range", (0, 10_000))
    return Entry(written[mark], mark, written.get("note", ""), least, most, tuple(written.get("labels", ())))


def overridden(tables: Tables, overrides: dict[str, Any], mistakes: list[Mistake]) -> Tables:
    """The tables with some values replaced. Those that differ are marked as house rules."""
    changed = {name: dict(table) for name, table in tables.items()}
    for name, values in overrides.items():
        if name not in tables:
            mistakes.append(Mistake("tables", names.unknown("table", name, tables), name))
        elif not isinstance(values, dict):
            mistakes.append(Mistake(f"tables.{name}", f"expected a table, not {shown(values)}"))
        else:
            for key, value in values.items():
                try:
                    changed[name][key] = _replaced(tables[name], key, value)
                except ValueError as error:
                    mistakes.append(Mistake(f"tables.{name}.{key}", str(error)))
    return changed


def _replaced(table: dict[str, Entry], key: str, written: Any) -> Entry:
    if key not in table:
        raise ValueError(names.unknown("entry", key, table))
    value = table[key].parse(written)
    return table[key] if value == table[key].value else evolve(table[key], value=value, mark=HOUSE)


def value_of(tables: Tables, table: str, entry: str) -> Any:
    return tables[table][entry].value


def values_of(tables: Tables) -> dict[str, dict[str, Value]]:
    return {name: {key: entry.value for key, entry in table.items()} for name, table in tables.items()}
