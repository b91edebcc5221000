"""What lies within the stated limits is played, and what lies past them is refused."""

import re
import sys
from pathlib import Path

import numpy as np
import pytest
import tomli_w

from navalsim.battle.recorder import Recorder
from navalsim.battle.simulator import Simulator
from navalsim.engine.core import BattleState, Reason
from navalsim.engine.records import Table
from navalsim.inputs.files import MOST_TOML_BYTES
from navalsim.inputs.values import FARTHEST_HEX, MOST_NAME_LENGTH
from navalsim.rulebook.registry import ruleset_names
from navalsim.rulebook.rulebook import printed_rulebook
from navalsim.scenario.chart import MOST_HEXES_ACROSS
from navalsim.scenario.model import MOST_PEOPLE, MOST_ROUNDS, MOST_SHIPS
from navalsim.scenario.resolve import resolve
from navalsim.studies.lab import MOST_BATTLES
from navalsim.studies.values import MOST_SCENARIOS
from tests.promises.random_scenarios import random_scenario
from tests.support.extremes import extreme_scenario, play_and_check
from tests.support.harness import navalsim, scenario, ship
from tests.support.samples import DUEL, edited


def test_two_thousand_ships_each_with_a_table_of_her_own_fight(shell):
    shell.save(
        "big.toml",
        "".join(f'[[sides]]\nname = "{side}"\n' + '[[sides.ships]]\ntype = "brig"\n' * 1_000 for side in "AB"),
    )
    ships = shell.json("run big.toml --seed 1 --range 8 --set max_rounds=4")["ships"]
    assert len({ship["name"] for ship in ships}) == 2_000
    assert sum(ship["hull_left"] < 30 for ship in ships) > 100


def test_a_battle_can_last_a_hundred_thousand_rounds():
    document = scenario(ship("brig"), ship("brig", at=(9_000, 9_000), arrives=99_999), max_rounds=100_000)
    document["sides"][0]["objective"] = {"survive": 100_000}
    (ended,) = Simulator(resolve(document)).play(1, range(1))[BattleState]
    assert (ended["round"], ended["reason"]) == (100_000, Reason.OBJECTIVE)


def test_ships_fight_in_the_far_corner_of_the_largest_map(shell):
    ships = ship("frigate", at=(2_450, 2_480)), ship("brig", at=(2_470, 2_480), heading="W")
    rows = ["#" * 2_400 + "." * 100] * 2_500
    shell.save("wide.toml", tomli_w.dumps(scenario(*ships, map={"rows": rows})))
    played = shell.json("run wide.toml --seed 1")
    assert any(ship["hull_left"] < ship["hull"] for ship in played["ships"])
    assert all(ship["at"][0] >= 2_400 for ship in played["ships"])


def test_a_battle_is_the_same_at_the_farthest_hex_as_at_the_first():
    def ending(column, row):
        ships = ship("frigate", at=(column, row)), ship("brig", at=(column - 20, row + 4))
        return play_and_check(resolve(scenario(*ships)), 1).result

    assert ending(FARTHEST_HEX, -FARTHEST_HEX) == ending(0, 0)


@pytest.mark.parametrize("rules", ruleset_names())
@pytest.mark.parametrize("seed", range(5))
def test_the_largest_and_smallest_legal_values_wrap_in_no_record(rules, seed):
    assert play_and_check(resolve(extreme_scenario(rules, seed)), seed).result


@pytest.mark.parametrize("rules", ruleset_names())
def test_every_table_can_hold_its_largest_values(rules):
    book = printed_rulebook(rules)
    for seed in range(6):
        for kind in Simulator(resolve(random_scenario(rules, seed))).common:
            if issubclass(kind, Table):
                entries = book.tables[re.sub(r"(?<!^)(?=[A-Z])", "_", kind.__name__).lower()]
                for name in kind.dtype.names:
                    if (number := kind.dtype[name].base).kind == "i":
                        assert np.iinfo(number).min <= entries[name].least, name
                        assert np.iinfo(number).max >= entries[name].most, name


PAST_THE_LIMITS = {
    "limit of 2,000": edited(DUEL, "270", "270\ncount = 2000"),
    "more ships than the limit": DUEL + '[[sides.ships]]\ntype = "brig"\ncount = 2000\n' * 5_000,
    "from 1 to 100,000": edited(DUEL, "= 30", "= 100001"),
    "limit of 2,500 hexes": DUEL
    + '[map]\npatches = [{at = [-9999999, 0], rows = "#"}, {at = [0, 9999999], rows = "#"}]',
    "to 10,000,000": edited(DUEL, "[8, 4]", "[4294967304, 4]"),
    "at most 100 characters": edited(DUEL, "Heron", "H" * 101),
}


@pytest.mark.parametrize("limit", PAST_THE_LIMITS)
def test_a_scenario_past_a_limit_is_refused_with_the_limit(shell, limit):
    assert limit in shell.refuses("run", shell.save("big.toml", PAST_THE_LIMITS[limit]))


@pytest.mark.parametrize(
    "line",
    [
        "run '2001 brig' brig",
        "run '2000 brig' brig",
        "balance frigate-duel -n 1000000000001",
        "sweep frigate-duel --vary ships.Heron.hull=1..1000000000000",
        "sweep frigate-duel --vary ships.Heron.hull=1..5000 --vary ships.Valiant.hull=1..5000",
    ],
)
def test_a_command_past_a_limit_is_refused(shell, line):
    assert ",000" in shell.refuses(line)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory")
def test_an_endless_file_is_refused_under_a_memory_cap():
    import resource

    done = navalsim("run", "/dev/zero", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30)))
    assert (done.returncode, done.stderr) == (2, "Error: /dev/zero: larger than the limit of 16 MB\n")


def test_the_manual_states_the_limits_that_are_in_force():
    page = (Path(__file__).parents[2] / "docs" / "limits.md").read_text(encoding="utf-8")
    limits = MOST_SHIPS, MOST_ROUNDS, MOST_HEXES_ACROSS, FARTHEST_HEX, MOST_NAME_LENGTH, MOST_PEOPLE
    for limit in (*limits, MOST_TOML_BYTES // 10**6, MOST_BATTLES, MOST_SCENARIOS):
        assert f"| {limit:,} " in page


@pytest.mark.parametrize("rules", ["high-seas", "oar-and-sail", "one-roll", "powder", "shipwright"])
@pytest.mark.parametrize("doctrine", ["auto", "line"])
@pytest.mark.parametrize("far", [40_000, 9_000_000])
def test_captains_make_for_an_enemy_however_far_off_she_is(rules, doctrine, far):
    kind = {"high-seas": "brig", "powder": "brig", "shipwright": "galleon"}.get(rules, "warship")
    ours = [ship(kind, at=(-far, 4 * place), doctrine=doctrine) for place in range(2)]
    ours.append(ship(kind, at=(far, far), orders=[{"round": 1, "goto": [-far, -far]}]))
    theirs = [ship(kind, at=(far, -far + 4 * place), heading="W", doctrine=doctrine) for place in range(2)]
    log = Recorder(Simulator(resolve(scenario(ours, theirs, rules=rules, max_rounds=4))), 1).play_to_the_end().rounds
    assert log[-1]["ships"][0]["at"] != log[0]["ships"][0]["at"]
