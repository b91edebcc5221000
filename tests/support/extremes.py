"""Seeded scenarios whose statistics and table values lie at the ends of their legal ranges."""

import itertools
import random
from typing import get_args

import attrs

from navalsim.battle.recorder import Recorder
from navalsim.battle.simulator import Simulator
from navalsim.engine.core import BattleState, Reason, Ship
from navalsim.errors import InputError
from navalsim.inputs.loading import key_of
from navalsim.inputs.values import DiceText, Whole
from navalsim.logs.write import log_of
from navalsim.rulebook.rulebook import printed_rulebook
from navalsim.scenario.resolve import resolve
from tests.promises.random_scenarios import random_scenario
from tests.promises.test_invariants import check_round

DICE = ("0", "100d100", "1d1x10000")


def table_ends(book):
    """(table, entry, value) for the least and the most of every number."""
    for table, entries in book.tables.items():
        for key, entry in entries.items():
            if isinstance(entry.value, str):
                yield from ((table, key, dice) for dice in DICE)
            elif isinstance(entry.value, list):
                yield from ((table, key, [end] * len(entry.value)) for end in (entry.least, entry.most))
            elif not isinstance(entry.value, bool):
                yield from ((table, key, end) for end in (entry.least, entry.most))


def statistic_ends(book):
    """(statistic, value), likewise."""
    for field in attrs.fields(book.vessel):
        parts = get_args(field.type)
        for kind in (*parts, *(inner for part in parts for inner in get_args(part))):
            if isinstance(kind, Whole):
                yield from ((key_of(field), end) for end in (kind.least, kind.most))
            elif isinstance(kind, DiceText):
                yield from ((key_of(field), dice) for dice in DICE)


def is_legal(document):
    try:
        return bool(resolve(document))
    except InputError:
        return False


def extreme_scenario(rules, seed, entries=12):
    """Some table values, and about a third of each ship's statistics, are at an end of their range."""
    dice, book = random.Random(f"extreme {rules} {seed}"), printed_rulebook(rules)
    document = random_scenario(rules, seed) | {"max_rounds": 40, "tables": {}}
    for table, key, value in dice.sample(list(table_ends(book)), entries):
        tried = document["tables"] | {table: document["tables"].get(table, {}) | {key: value}}
        if is_legal(document | {"tables": tried}):
            document["tables"] = tried
    ends, tables = list(statistic_ends(book)), resolve(document).book.tables
    for ship in (ship for side in document["sides"] for ship in side["ships"]):
        vessel = book.vessel_of(ship["type"])
        for key, value in dice.sample(ends, len(ends) // 3):
            changed = attrs.evolve(vessel, **{key: value})
            if not list(changed.faults(tables)):
                vessel, ship[key] = changed, value
        if not is_legal(document):
            for key, _ in ends:
                ship.pop(key, None)
    return document


def play_and_check(setup, seed):
    simulator = Simulator(setup)
    recorder = Recorder(simulator, seed).play_to_the_end()
    for before, record in itertools.pairwise(recorder.rounds):
        check_round(setup, before, record)
        for sheet in record["ships"]:
            assert sheet["speed"] >= 0
            for gauge, value in sheet["gauges"].items():
                assert isinstance(value, str) or min(value if isinstance(value, list) else [value]) >= 0, gauge
    ended = simulator.play(seed, range(6))
    assert (ended[BattleState]["reason"] != Reason.NONE).all()
    assert ((ended[Ship]["hull"] >= 0) & (ended[Ship]["hull"] <= ended[Ship]["hull_full"])).all()
    assert (ended[Ship]["hands"] >= 0).all()
    return log_of(recorder)
