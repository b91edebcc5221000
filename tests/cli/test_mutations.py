"""Seeded mutations of everything that users write. Each gives a result or an InputError; what loads can be played."""

import copy
import datetime
import random
import tomllib

import pytest
import tomli_w

from navalsim.errors import InputError
from navalsim.rulebook.house import bundled_house_rules
from navalsim.rulebook.registry import ruleset_names
from navalsim.rulebook.rulebook import printed_rulebook
from navalsim.scenario.fleets import fleet_of, fleet_text
from navalsim.scenario.loading import Source, bundled_scenarios
from navalsim.scenario.paths import parse_setting, paths_of
from navalsim.scenario.resolve import resolve
from tests.promises.random_scenarios import random_scenario
from tests.support.extremes import play_and_check

ODD_VALUES = [
    *(0, 1, -1, 2, 7, 100, 128, 10_000, 32_768, 2**31, 2**63 - 1, 0.5, -0.0, 1e300, float("inf"), float("nan")),
    *(True, False, "", " ", "7", "random", "N", "1d0", "2d6", "Blue", "brig", "a\nb", "\0.toml", "[bold]", "é" * 101),
    *([], [0], [1, 2], [[1, 2]], ["a"], [{}], [{"round": 1}], {}, {"name": 1}, {"": {}}, datetime.date(1805, 10, 21)),
]
ODD_TEXT = [*"\"'[]{}=.,#+-x09 \n\\é²٣\0", "[[", '"""', "9" * 5_000]
PLAYED = 2  # of the mutants of each scenario that load


def slots(value):
    """Every (table or list, key) in a document."""
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list):
            yield from slots(inner)


def mutated(document, dice, keys=()):
    document = copy.deepcopy(document)
    for _ in range(dice.choice([1, 1, 2, 4])):
        if not (places := list(slots(document))):
            break
        (holder, key), (other, other_key) = dice.choices(places, k=2)
        value = copy.deepcopy(other[other_key] if dice.random() < 0.2 else dice.choice(ODD_VALUES))
        match dice.randrange(4):
            case 0:
                del holder[key]
            case 1 if isinstance(holder, dict):
                holder[dice.choice([str(other_key), *keys])] = value
            case 1:
                holder.append(copy.deepcopy(holder[key]))
            case _:
                holder[key] = value
    return document


def mistyped(text, dice):
    for _ in range(dice.randint(1, 3)):
        cut = dice.randint(0, len(text))
        text = text[:cut] + dice.choice(["", *ODD_TEXT]) + text[cut + dice.choice([0, 1, 1, 5]) :]
    return text


def loadable(sources):
    """The set-ups of those that load. Some must, and some must not."""
    setups, refusals = [], []
    for source in sources:
        try:
            setups.append(source.load())
        except InputError as error:
            refusals.append(str(error))
    assert setups
    assert refusals
    assert all(refusals)
    return setups


def play_some(setups, seed):
    for setup in [setup for setup in setups if len(setup.ships) < 60][:PLAYED]:
        alone = resolve(setup.document)
        assert dict(paths_of(alone)).items() >= {("name", setup.name), ("wind.force", setup.wind.force)}
        assert [ship.vessel for ship in alone.ships] == [ship.vessel for ship in setup.ships]
        play_and_check(resolve(setup.document | {"max_rounds": min(setup.max_rounds, 20)}), seed)


def saved(document, dice, path, keys=()):
    text = (
        mistyped(tomli_w.dumps(document), dice) if dice.random() < 0.2 else tomli_w.dumps(mutated(document, dice, keys))
    )
    path.write_text(text, encoding="utf-8")
    return str(path)


def keys_in(setup):
    return sorted({part for path, _ in paths_of(setup) if not path.startswith("tables") for part in path.split(".")})


@pytest.mark.parametrize("name", [*bundled_scenarios(), *ruleset_names()])
def test_a_mutated_scenario_loads_and_plays_or_is_refused(name, tmp_path, seed=0, mutants=60):
    dice, bundled = random.Random(f"{name} {seed}"), bundled_scenarios().get(name)
    document = tomllib.loads(bundled.read_text(encoding="utf-8")) if bundled else random_scenario(name, 5)
    keys = keys_in(resolve(document))
    play_some(loadable(Source((saved(document, dice, tmp_path / "a.toml", keys),)) for _ in range(mutants)), seed)


def test_mutated_house_rules_load_and_play_or_are_refused(tmp_path, seed=0, mutants=200):
    dice = random.Random(seed)
    house = tomllib.loads(bundled_house_rules()["historical"].read_text(encoding="utf-8"))
    house["types"] = {
        "brig": {"hull": 50},
        "razee": {"based_on": "frigate", "heavy": 9},
        "xebec": {"based_on": "razee"},
    }
    files = (saved(house, dice, tmp_path / "house.toml", ["based_on", "extends", "all"]) for _ in range(mutants))
    play_some(loadable(Source(("xebec", "brig"), file) for file in files), seed)


@pytest.mark.parametrize("rules", ruleset_names())
def test_a_mistyped_fleet_is_a_fleet_or_is_refused(rules, seed=0, mutants=150):
    dice, book = random.Random(f"{rules} {seed}"), printed_rulebook(rules)
    fleets = [mistyped("2 {} + {}".format(*dice.sample(list(book.types), 2)), dice) for _ in range(mutants)]
    setups = loadable(Source((fleet, next(iter(book.types))), rules) for fleet in fleets)
    for setup in setups:
        types = [ship.type for ship in setup.ships if ship.side == 0]
        fleet = {name: types.count(name) for name in types}
        assert fleet_of(fleet_text(fleet), book) == fleet
    play_some(setups, seed)


@pytest.mark.parametrize("rules", ruleset_names())
def test_any_value_at_any_path_takes_effect_or_is_refused(rules, seed=0, mutants=250):
    dice = random.Random(f"{rules} {seed}")
    first, *_, last = printed_rulebook(rules).types
    source = Source((f"2 {first}", last), rules)
    paths = [path for path, _ in paths_of(source.load())]

    def settings():
        for _ in range(mutants):
            path, value = dice.choice(paths), dice.choice(ODD_VALUES)
            if dice.random() < 0.3 and (typed := mistyped(f"{path}={value}", dice)).partition("=")[0].strip():
                path, value = parse_setting(typed + "=" * ("=" not in typed))
            yield source.with_settings({path: value})

    play_some(loadable(settings()), seed)
