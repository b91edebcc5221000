import functools
import json
import tomllib
from pathlib import Path

import pytest
from jsonschema import Draft7Validator

from navalsim import InputError, build, load
from navalsim.rulebook.house import find_rules
from navalsim.rulebook.registry import ruleset_names
from navalsim.scenario.encounters import encounter
from navalsim.scenario.loading import bundled_scenarios
from navalsim.scenario.paths import with_value
from navalsim.scenario.schema import schema_of, schema_of_all
from navalsim.views.scenario_file import text_of


@functools.cache
def validator(rules=None):
    return Draft7Validator(schema_of(find_rules(rules)) if rules else schema_of_all())


def bundled(name):
    return tomllib.loads(bundled_scenarios()[name].read_text(encoding="utf-8"))


def duel(path, value):
    return with_value(bundled("frigate-duel"), path, value)


def test_the_command_prints_a_valid_schema(navalsim):
    Draft7Validator.check_schema(json.loads(navalsim("schema")))
    assert navalsim("schema --rules powder --out powder.json") == ""
    assert json.loads(Path("powder.json").read_text(encoding="utf-8")) == validator("powder").schema


@pytest.mark.parametrize("name", bundled_scenarios())
def test_every_bundled_scenario_is_valid_as_written_and_in_full(name):
    setup = load(name)
    validator().validate(bundled(name))
    validator(setup.book.name).validate(bundled(name))
    validator(setup.book.name).validate(json.loads(json.dumps(setup.document)))


@pytest.mark.parametrize("rules", ruleset_names())
def test_what_new_writes_is_valid(rules):
    for seed in range(20):
        validator().validate(tomllib.loads(text_of(encounter(find_rules(rules), None, seed), rules)))


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("rules", "historical"),
        ("sides.Blue.doctrine", "gunner"),
        ("sides.Blue.doctrine", {"name": "line", "range": 4}),
        ("sides.Blue.objective", "escape"),
        ("sides.Blue.marines", 10),
        ("tables.wind.point_percent", {"tacking": 50}),
        ("tables.irons.rounds", "2d6"),
        ("types.razee", {"based_on": "frigate", "hull": 70}),
        ("map.patches", [{"at": [90, 90], "rows": "##\n##"}]),
        ("ships.Valiant.heading", 120),
        ("ships.Valiant.orders", [{"round": 1, "speed": "full", "fire": "hold", "fother": True}]),
    ],
)
def test_what_loads_is_valid(path, value):
    build(duel(path, value))
    validator().validate(duel(path, value))


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("max_round", 10),
        ("rules", "high-sees"),
        ("wind.force", 18),
        ("wind.from", "NEE"),
        ("options.fire", "massed"),
        ("sides.Blue.crew", "elite"),
        ("sides.Blue.at", [0, 0]),
        ("sides.Blue.ships", []),
        ("sides.Blue.ships", [{"at": [0, 0], "heading": "E"}]),
        ("ships.Valiant.hul", 40),
        ("ships.Valiant.hull", 2.5),
        ("ships.Valiant.cannon", 4),
        ("ships.Valiant.at", [1]),
        ("ships.Valiant.heading", 45),
        ("ships.Valiant.damage.sails", 4),
        ("ships.Valiant.orders", [{"steer": "E"}]),
        ("ships.Valiant.orders", [{"round": 1, "stear": "E"}]),
        ("tables.wind.least_force", [1, 2]),
        ("tables.sinking.chance", 5),
    ],
)
def test_what_does_not_load_is_invalid(path, value):
    with pytest.raises(InputError):
        build(duel(path, value))
    assert not validator().is_valid(duel(path, value))
    assert not validator("high-seas").is_valid(duel(path, value))


def test_under_a_file_of_house_rules_any_rulesets_keys_will_do():
    ours = duel("rules", "ours.toml")
    assert validator().is_valid(with_value(ours, "ships.Valiant.cannon", 4))
    assert not validator().is_valid(with_value(ours, "ships.Valiant.canon", 4))


@pytest.mark.parametrize("rules", ruleset_names())
def test_every_key_has_a_description(rules):
    def bare(schema):
        if isinstance(schema, list):
            return [key for item in schema for key in bare(item)]
        if not isinstance(schema, dict):
            return []
        keys = schema.get("properties", {}) | schema.get("definitions", {})
        own = [key for key, value in keys.items() if not value.keys() & {"description", "$ref"}]
        inner = [schema.get(word) for word in ("items", "additionalProperties")]
        # The places of a table's row are described by the row.
        shorts = [] if "default" in schema else schema.get("anyOf")
        return own + bare([*keys.values(), *inner, shorts])

    assert bare(validator(rules).schema) == []
