"""Changing a scenario by path, as in `--set ships.Heron.hull=40`."""

import copy
import tomllib
from collections.abc import Iterator
from typing import Any

from navalsim import names
from navalsim.errors import InputError
from navalsim.fields import keys_of, written
from navalsim.scenario.model import Doctrine, ShipEntry
from navalsim.scenario.setup import Setup

Table = dict[str, Any]


def parse_value(text: str) -> Any:
    """A TOML value; anything else is text, so that names need no quotes."""
    try:
        value = tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return text.strip()
    return value if isinstance(value, bool | int | float | str | list | dict) else text.strip()


def parse_setting(setting: str) -> tuple[str, Any]:
    path, equals, text = setting.partition("=")
    if not (equals and path.strip()):
        raise InputError(f'expected PATH=VALUE, such as wind.force=6, not "{setting}"')
    return path.strip(), parse_value(text)


def with_value(document: Table, path: str, value: Any) -> Table:
    """A copy of a scenario with one value set. `resolve` then judges the key and the value."""
    changed = copy.deepcopy(document)
    head, _, rest = path.partition(".")
    if head == "sides" and rest:
        sides = _tables(changed, "sides")
        side, rest = _named(sides, rest)
        if side is None:
            known = [str(side.get("name")) for side in sides]
            raise InputError(f"{path}: {names.unknown('side', rest.rpartition('.')[0] or rest, known)}")
        _put(side, rest, value, path)
        # Said of a side, it is meant for all her ships, whatever the file says of each.
        key = rest.partition(".")[0]
        for ship in _tables(side, "ships"):
            if key in ship and key not in ("name", "ships"):
                _put(ship, rest, value, path)
    elif head == "ships" and rest:
        ships = [ship for side in _tables(changed, "sides") for ship in _tables(side, "ships")]
        named, keys = _named(ships, rest)
        if named:
            _put(named, keys, value, path)
        else:
            _put_on_member(changed, rest, value, path)
    else:
        _put(changed, path, value, path)
    return changed


def _tables(table: Table, key: str) -> list[Table]:
    items = table.get(key)
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []


def _named(tables: list[Table], path: str) -> tuple[Table | None, str]:
    """The table whose name begins the path, and the rest of the path. A name may hold dots."""
    by_name = {table["name"]: table for table in tables if isinstance(table.get("name"), str)}
    for cut in reversed([place for place, character in enumerate(path) if character == "."]):
        if name := names.find(path[:cut].strip("\"'"), by_name):
            return by_name[name], path[cut + 1 :]
    return None, path


def _put_on_member(document: Table, rest: str, value: Any, path: str) -> None:
    """One ship of a group has no table of her own, so the change goes under the top-level `ships`."""
    parts = rest.split(".")
    cut = -2 if len(parts) > 2 and parts[-2] in ("damage", "doctrine") else -1
    name = ".".join(parts[:cut]).strip("\"'")
    members = document.setdefault("ships", {})
    if not name or not isinstance(members, dict):
        raise InputError(f"{path}: expected ships.NAME.KEY")
    _put(members.setdefault(names.find(name, members) or name, {}), ".".join(parts[cut:]), value, path)


def _put(table: Any, keys: str, value: Any, path: str) -> None:
    key, dot, rest = keys.partition(".")
    if isinstance(table, list) and key.isdecimal() and len(key) < 9 and int(key) < len(table):
        if dot:
            _put(table[int(key)], rest, value, path)
        else:
            table[int(key)] = value
    elif not isinstance(table, dict) or not key:
        raise InputError(f"{path}: there is no such path; `navalsim check --paths` lists them")
    elif dot:
        if key == "doctrine" and isinstance(table.get(key), str):
            table[key] = {"name": table[key]}
        _put(table.setdefault(key, {}), rest, value, path)
    else:
        table[key] = value


def paths_of(setup: Setup) -> Iterator[tuple[str, Any]]:
    """Every path that can be set, with its present value (None if it has none)."""

    def under(prefix: str, model: object) -> Iterator[tuple[str, Any]]:
        values = written(model)
        return ((f"{prefix}.{key}", values.get(key)) for key in keys_of(type(model)))

    yield from (("name", setup.name), ("max_rounds", setup.max_rounds))
    for prefix, model in (("wind", setup.wind), ("berths", setup.berths), ("options", setup.options)):
        yield from under(prefix, model)
    yield from ((f"map.{key}", written(setup.map).get(key)) for key in ("current", "tide"))
    for side in setup.sides:
        yield from ((f"sides.{side.name}.{key}", None) for key in ("captain", "doctrine", "crew"))
        yield from ((f"sides.{side.name}.doctrine.{key}", None) for key in keys_of(Doctrine))
        yield from under(f"sides.{side.name}.objective", side.objective)
    groups = {ship.entry.name: ship.entry for ship in setup.ships if ship.entry.name}
    for name, entry in groups.items():
        yield from ((f"ships.{name}.{key}", getattr(entry, key)) for key in ("count", "formation", "spacing"))
    skipped = {"name", "count", "formation", "spacing", "damage", "doctrine"}
    for ship in setup.ships:
        prefix, own = f"ships.{ship.name}", written(ship.entry)
        yield from ((f"{prefix}.{key}", own.get(key)) for key in keys_of(ShipEntry) if key not in skipped)
        yield from under(f"{prefix}.doctrine", ship.entry.doctrine)
        yield from under(f"{prefix}.damage", ship.damage)
        yield from under(prefix, ship.vessel)
    for name in sorted({ship.type for ship in setup.ships}):
        yield from under(f"types.{name}", setup.book.vessel_of(name))
    for table, entries in setup.book.tables.items():
        for key, row in entries.items():
            yield f"tables.{table}.{key}", row.value
            if isinstance(row.value, list):
                yield from zip((f"tables.{table}.{key}.{place}" for place in row.places()), row.value, strict=True)
