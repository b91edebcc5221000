"""The scenario format as a JSON Schema (draft 7), generated from the models that load it."""

import functools
import inspect
from pathlib import Path
from types import NoneType
from typing import Annotated, Any, get_args, get_origin

import attrs

from navalsim.inputs.loading import key_of
from navalsim.inputs.values import Kind, Whole
from navalsim.rulebook.errands import ERRANDS
from navalsim.rulebook.house import bundled_house_rules, find_rules
from navalsim.rulebook.registry import DEFAULT_RULES, ruleset_names
from navalsim.rulebook.rulebook import Rulebook, printed_rulebook, read_bundled
from navalsim.rulebook.tables import Entry
from navalsim.scenario.map_file import SCENERY
from navalsim.scenario.model import GROUNDS, MOST_ROUNDS, TARGETS, Bottom, Map, Patch, Scenario, ShipEntry, SideEntry
from navalsim.scenario.muster import OWN_KEYS

Schema = dict[str, Any]
_DRAFT = "http://json-schema.org/draft-07/schema#"
_HOUSE_FILE = {"type": "string", "pattern": r"\.[tT][oO][mM][lL]$"}
_PLAIN: dict[Any, Schema] = {bool: {"type": "boolean"}, str: {"type": "string"}, Any: {}}


def schema_of(book: Rulebook) -> Schema:
    """For scenarios under one ruleset, or one set of house rules."""
    scenario, definitions = _scenario(book)
    title = f"A navalsim scenario for {book.house_rules or book.name}"
    return {"$schema": _DRAFT, "title": title, **scenario, "definitions": definitions}


def schema_of_all() -> Schema:
    """For any scenario: its `rules` picks the ruleset. Under a file of house rules, it must suit one of them."""
    definitions: dict[str, Schema] = {}
    cases = []
    for name in ruleset_names():
        scenario, own = _scenario(printed_rulebook(name))
        definitions |= {name: scenario, **own}
        named = {"properties": {"rules": {"enum": _names_of(name)}}, "required": ["rules"] * (name != DEFAULT_RULES)}
        cases.append({"if": named, "then": _ref(name)})
    return {
        "$schema": _DRAFT,
        "title": "A navalsim scenario",
        "allOf": cases,
        "anyOf": [_ref(name) for name in ruleset_names()],
        "definitions": definitions,
    }


def _scenario(book: Rulebook) -> tuple[Schema, dict[str, Schema]]:
    """A ship's keys may stand in four places, so each is defined once and referred to."""
    stats = _properties(book.vessel)
    keys = stats | _ship_keys(book)
    refs = {key: _ref(f"{book.name}.{key}") for key in keys}
    ship = _table(refs)
    side = _model(SideEntry)
    side["properties"] |= {key: ref for key, ref in refs.items() if key not in OWN_KEYS}
    _refine(side, ships={"items": ship, "minItems": 1})
    _shorten(side["properties"], "objective", {"enum": ["escape"]})
    side["required"].append("ships")
    side |= {"if": {"required": ["type"]}, "else": {"properties": {"ships": {"items": {"required": ["type"]}}}}}
    based_on = {"description": "The type whose statistics this one starts from.", **_suggesting(_type_names(book))}
    member = _table({key: ref for key, ref in refs.items() if key not in ("name", "count")})
    scenario = _model(Scenario)
    scenario["properties"] |= _properties(book.sections)
    scenario["required"] = ["sides"]
    force = f"{book.force_unit}. Left out, it is {'rolled' if book.usual_force is None else book.usual_force}."
    _refine(scenario["properties"]["wind"], force={"description": force, **Whole(*book.forces).schema()})
    _refine(
        scenario,
        rules={"anyOf": [{"enum": _names_of(book.name)}, _HOUSE_FILE], "default": book.name},
        map=_map(),
        options=_model(book.options),
        tables=_table({name: _rule_table(name, table) for name, table in book.tables.items()}),
        types={"additionalProperties": _table({"based_on": based_on} | {key: refs[key] for key in stats})},
        ships={"additionalProperties": member},
        sides={"items": side, "minItems": 2},
    )
    return scenario, {f"{book.name}.{key}": schema for key, schema in keys.items()}


def _ship_keys(book: Rulebook) -> dict[str, Schema]:
    ship = _model(ShipEntry)
    due = {"description": "The round in which the order is given.", **Whole(1, MOST_ROUNDS).schema()}
    words = {
        word.name: {"description": word.help + " It stands until changed." * word.standing, **word.schema()}
        for word in (*book.orders, *ERRANDS.values())
    }
    _refine(
        ship,
        type=_suggesting(_type_names(book)),
        damage=_model(book.damage),
        orders={"items": _table({"round": due, **words}, ["round"])},
    )
    keys: dict[str, Schema] = ship["properties"]
    _refine(keys["doctrine"], target=_suggesting(list(TARGETS)))
    _shorten(keys, "doctrine", keys["doctrine"]["properties"]["name"])
    return keys


def _map() -> Schema:
    drawn, patch = _model(Map), _model(Patch)
    for piece in (drawn, patch):
        _shorten(piece["properties"], "rows", {"type": "string"})
    _refine(
        drawn,
        patches={"items": patch},
        legend={"additionalProperties": {"anyOf": [_model(Bottom), {"enum": [*GROUNDS, SCENERY]}]}},
    )
    # Longer keys name tiles.
    characters = {"propertyNames": {"minLength": 1, "maxLength": 1}, "additionalProperties": {"type": "object"}}
    drawn |= {"if": {"required": ["file"]}, "else": {"properties": {"legend": characters}}}
    return drawn


def _rule_table(name: str, table: dict[str, Entry]) -> Schema:
    entries = {key: _rule_entry(entry) for key, entry in table.items()}
    return {"description": f"The {name.replace('_', ' ')} table, as `navalsim rules` lists it.", **_table(entries)}


def _rule_entry(entry: Entry) -> Schema:
    by = f"By {', '.join(entry.labels)}." * bool(entry.labels)
    about = {"description": " ".join(filter(None, (entry.note, by, f"({entry.mark})"))), "default": entry.value}
    whole = Whole(entry.least, entry.most).schema()
    if isinstance(entry.value, list):
        row = {"type": "array", "items": whole, "minItems": len(entry.value), "maxItems": len(entry.value)}
        return about | {"anyOf": [row, _table(dict.fromkeys(entry.places(), whole))]}
    kinds: dict[type, Schema] = {bool: _PLAIN[bool], int: whole, str: {"type": ["string", "integer"]}}
    return about | kinds[type(entry.value)]


def _model(model: type) -> Schema:
    return _table(_properties(model), [key_of(f) for f in attrs.fields(model) if f.default is attrs.NOTHING])


def _properties(model: type) -> dict[str, Schema]:
    described = _descriptions(Path(__file__).parent) | _descriptions(Path(inspect.getfile(model)).parent)
    notes = [described.get(name, {}) for name in (*(each.__name__ for each in model.__mro__), "any")]
    properties = {}
    for field in attrs.fields(model):
        key, schema = key_of(field), _value(field.type)
        if description := next((note[key] for note in notes if key in note), None):
            schema = {"description": description, **schema}
        properties[key] = schema | ({"default": field.default} if isinstance(field.default, int | str) else {})
    return properties


def _value(annotation: Any) -> Schema:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        kind: Kind = arguments[1]
        return kind.schema()
    if NoneType in arguments:  # TOML has no null: the key is left out
        return _value(next(argument for argument in arguments if argument is not NoneType))
    if origin is list:
        return {"type": "array", "items": _value(arguments[0])}
    if origin is dict:
        return {"type": "object"}
    return _model(annotation) if attrs.has(annotation) else dict(_PLAIN[annotation])


def _table(properties: dict[str, Schema], required: list[str] | None = None) -> Schema:
    needed = {"required": required} if required else {}
    return {"type": "object", "properties": properties, "additionalProperties": False, **needed}


def _refine(table: Schema, **keys: Schema) -> None:
    """Say more of some keys than their model can: it leaves them to the ruleset."""
    for key, more in keys.items():
        table["properties"][key] = table["properties"][key] | more


def _shorten(properties: dict[str, Schema], key: str, short: Schema) -> None:
    """Allow a short form of a key as well."""
    full = dict(properties[key])
    properties[key] = {"description": full.pop("description"), "anyOf": [short, full]}


def _suggesting(choices: list[str]) -> Schema:
    """Editors offer the choices, but a scenario may define other names."""
    return {"anyOf": [{"enum": choices}, {"type": "string"}]}


def _ref(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def _type_names(book: Rulebook) -> list[str]:
    return list(dict.fromkeys([*book.types, *book.types.unlisted]))


@functools.cache
def _names_of(ruleset: str) -> list[str]:
    """Its own name, and those of the bundled house rules that extend it."""
    return [ruleset, *(name for name in bundled_house_rules() if find_rules(name).name == ruleset)]


@functools.cache
def _descriptions(folder: Path) -> dict[str, dict[str, str]]:
    """What each key means, by model, for the models of one folder."""
    return read_bundled(folder / "descriptions.toml")
