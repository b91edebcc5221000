"""Changing a scenario by path, as in `--set ships.Heron.hull=40`."""

import copy
import re
from collections.abc import Iterator
from typing import Any

from navalsim.errors import InputError
from navalsim.inputs import names
from navalsim.inputs.files import MOST_DEPTH, parse_toml
from navalsim.inputs.loading import keys_of, written
from navalsim.scenario.model import Doctrine, ShipEntry
from navalsim.scenario.muster import Table, in_full, tables_under
from navalsim.scenario.setup import Setup

_NO_SUCH_PATH = "there is no such path; `navalsim check --paths` lists them"
# Where a ship's name ends in a path, if it does not run to the last dot.
_NESTED = re.compile(r"\.(?=(?:damage|doctrine|history|people|orders|casters)[.\[])")
# It ends at the first `=` that comes after both a name and a key.
_NAMED_PATH = re.compile(r"""\s*(?P<path>(sides|ships|types)\.("[^"]*"|'[^']*'|.+?)(\.[\w\[\]-]+)+)\s*=""")


def parse_value(text: str) -> Any:
    """A TOML value; anything else is text, so that names need no quotes."""
    if text.strip().lower() in ("true", "false"):
        return text.strip().lower() == "true"
    try:
        value = parse_toml(f"value = {text}")["value"]
    except ValueError:
        return text.strip()
    return value if isinstance(value, bool | int | float | str | list | dict) else text.strip()


def split_setting(setting: str) -> tuple[str, str]:
    """The path, and the text after its `=`. A name in the path may hold an `=` of its own."""
    if named := _NAMED_PATH.match(setting):
        return named["path"], setting[named.end() :]
    path, _, text = setting.partition("=")
    return path.strip(), text


def parse_setting(setting: str) -> tuple[str, Any]:
    path, text = split_setting(setting)
    if not (path and "=" in setting):
        raise InputError(f'expected PATH=VALUE, such as wind.force=6, not "{setting}"')
    return path, parse_value(text)


def with_value(document: Table, path: str, value: Any) -> Table:
    """A copy of a scenario with one value set. `resolve` then judges the key and the value."""
    if path.count(".") > MOST_DEPTH:
        raise InputError(f"{path}: {_NO_SUCH_PATH}")
    changed = copy.deepcopy(document)
    head, _, rest = path.partition(".")
    if head == "sides" and rest:
        _put_on_side(changed, rest, value, path)
    elif head == "ships" and rest:
        _put_on_ship(changed, rest, value, path)
    else:
        _put(changed, path, value, path)
    return changed


def _put_on_side(document: Table, rest: str, value: Any, path: str) -> None:
    """Said of a side, it is meant for all her ships, whatever the file says of each."""
    sides = tables_under(document, "sides")
    side, keys = _named(sides, rest)
    if side is None:
        known = [str(side.get("name")) for side in sides]
        if names.find(rest, known):
            raise InputError(f"{path}: expected sides.NAME.KEY")
        raise InputError(f"{path}: {names.unknown('side', rest.partition('.')[0], known)}")
    _put(side, keys, value, path)
    if keys.partition(".")[0] not in ("name", "ships"):
        for ship in tables_under(side, "ships"):
            _overrule([ship, *_members(document, side, ship)], keys, value, path)


def _put_on_ship(document: Table, rest: str, value: Any, path: str) -> None:
    fleet = [(side, ship) for side in tables_under(document, "sides") for ship in tables_under(side, "ships")]
    named, keys = _named([ship for _, ship in fleet], rest)
    if named is None:
        _put_on_member(document, rest, value, path)
        return
    _put(named, keys, value, path)
    _overrule(_members(document, next(side for side, ship in fleet if ship is named), named), keys, value, path)


def _members(document: Table, side: Table, group: Table) -> list[Table]:
    """The changes that the top-level `ships` makes to this group's ships."""
    given = document.get("ships")
    changes = {name: table for name, table in given.items() if isinstance(table, dict)} if type(given) is dict else {}
    stem = re.escape(names.plain(str(group.get("name", side.get("name")))))
    pattern = stem + (".+" if "name" not in group else r"\d+" if group.get("count", 1) != 1 else "")
    return [table for name, table in changes.items() if re.fullmatch(pattern, names.plain(name))]


def _overrule(tables: list[Table], keys: str, value: Any, path: str) -> None:
    for table in tables:
        if keys.partition(".")[0] in table:
            _put(table, keys, value, path)


def _named(tables: list[Table], path: str) -> tuple[Table | None, str]:
    """The table whose name begins the path, and the rest of the path. A name may hold dots."""
    by_name = {table["name"]: table for table in tables if isinstance(table.get("name"), str)}
    for cut in reversed([place for place, character in enumerate(path) if character == "."]):
        if name := names.find(path[:cut].strip("\"'"), by_name):
            return by_name[name], path[cut + 1 :]
    return None, path


def _put_on_member(document: Table, rest: str, value: Any, path: str) -> None:
    """One ship of a group has no table of her own, so the change goes under the top-level `ships`."""
    cut = nested.start() if (nested := _NESTED.search(rest)) else max(0, rest.rfind("."))
    name = rest[:cut].strip("\"'")
    members = document.setdefault("ships", {})
    if not name or not isinstance(members, dict):
        raise InputError(f"{path}: expected ships.NAME.KEY")
    _put(members.setdefault(names.find(name, members) or name, {}), rest[cut + 1 :], value, path)


def _put(table: Any, keys: str, value: Any, path: str) -> None:
    """A list's items are `[1]` and on, as in messages, or `.0` and on."""
    key, dot, rest = re.sub(r"\[([0-9]{1,8})\]", lambda item: f".{int(item[1]) - 1}", keys).partition(".")
    if isinstance(table, list) and key.isdecimal() and len(key) < 9 and int(key) < len(table):
        if dot:
            _put(table[int(key)], rest, value, path)
        else:
            table[int(key)] = copy.deepcopy(value)
    elif not isinstance(table, dict) or not key:
        raise InputError(f"{path}: {_NO_SUCH_PATH}")
    elif dot:
        inner = in_full({key: table.get(key, {})})[key]
        # A rule's list goes by its labels, whether or not the scenario has already replaced it.
        table[key] = {"all": inner} if isinstance(inner, list) and path.startswith("tables.") else inner
        _put(table[key], rest, value, path)
    else:
        table[key] = copy.deepcopy(value)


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
        yield from ((f"sides.{side.name}.{key}", getattr(side, key)) for key in ("neutral", "prizes"))
        yield f"sides.{side.name}.allies", None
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
