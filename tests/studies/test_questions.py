"""matrix, sweep, compare and tune, and the mistakes that any question may have."""

from pathlib import Path

import numpy as np
import pytest

from navalsim.errors import InputError
from navalsim.rulebook.house import find_rules
from navalsim.rulebook.registry import ruleset_names
from navalsim.studies import playing
from navalsim.studies.balance import balance
from navalsim.studies.cells import cell_of
from navalsim.studies.compare import compare
from navalsim.studies.matrix import Matrix, matrix
from navalsim.studies.measures import score
from navalsim.studies.readings import Reading
from navalsim.studies.rows import row_type
from navalsim.studies.sweep import sweep
from navalsim.studies.tune import tune
from navalsim.studies.values import values_in

SHORT = {"max_rounds": 80}


def blue_rate(*scenario, **study):
    return balance(*scenario, **study).records()[0]["rate"]


def test_each_pair_of_a_matrix_is_the_balance_of_those_fleets():
    study = {"battles": 60, "seed": 2, "settings": SHORT, "keep_rows": True}
    result = matrix("third-rate", "brig", "cog", "2 cogs", "quadrireme", **study)
    rows = result.rows.to_pandas()
    assert len(result.records()) == 10
    for pair in result.records():
        alone = balance(pair["Blue_fleet"], pair["Red_fleet"], **study)
        own = rows[(rows.Blue_fleet == pair["Blue_fleet"]) & (rows.Red_fleet == pair["Red_fleet"])]
        assert own.iloc[:, 2:].reset_index(drop=True).equals(alone.rows.to_pandas())
        assert [pair[f"Blue_wins{end}"] for end in ("", "_low", "_high")] == [
            alone.records()[0][key] for key in ("rate", "low", "high")
        ]
    ranked = [line["fleet"] for line in result.ratings()]
    assert ranked[0] == "third-rate" and ranked.index("brig") < ranked.index("cog")


def test_scenarios_share_a_batch_unless_their_tables_or_orders_differ(monkeypatch):
    def batches(study):
        played = []
        monkeypatch.setattr(playing, "_play_together", lambda seed, sheets: played.append(len(sheets)))
        study()
        return played

    assert batches(lambda: matrix("frigate", "brig", "corvette", battles=4)) == [3]
    orders = [[{"round": 1, "steer": heading}] for heading in "NS"]
    for vary in ({"tables.ending.escape_rounds": [20, 30]}, {"ships.Heron.orders": orders}):
        assert batches(lambda vary=vary: sweep("frigate-duel", vary=vary, battles=4)) == [1, 1]


def test_a_matrix_plays_both_ways_when_it_matters_who_is_blue():
    result = matrix("brig", "cog", battles=4, settings={"sides.Blue.crew": "poor"} | SHORT)
    assert [(pair["Blue_fleet"], pair["Red_fleet"]) for pair in result.records()] == [("brig", "cog"), ("cog", "brig")]


def test_a_matrix_of_no_fleets_is_of_every_type():
    assert len(matrix(battles=4, settings={"max_rounds": 1}).records()) == 34 * 33 // 2


@pytest.mark.parametrize("rules", ruleset_names()[1:])
def test_studies_work_with_any_ruleset(rules):
    first, second, *_ = find_rules(rules).types
    study = {"battles": 20, "seed": 1, "rules": rules, "settings": {"max_rounds": 40}}
    assert matrix(first, second, **study).records()[0]["Blue_wins"] == blue_rate(first, second, **study)


@pytest.mark.parametrize(("last", "cycles"), [(30, [["a", "b", "c"]]), (48, []), (70, [])])
def test_a_cycle_needs_three_sure_wins(last, cycles):
    def meeting(blue, red, wins):
        rows = np.zeros(400, row_type(2, 2, 0))
        rows["winner"] = np.arange(400) >= 4 * wins
        reading = Reading(cell_of(["brig", "brig"]).labelled(Blue_fleet=blue, Red_fleet=red), [score("BR", 0)])
        reading.add(rows)
        return reading

    result = Matrix(
        run=None, book=None, readings=[meeting("a", "b", 80), meeting("b", "c", 75), meeting("a", "c", last)]
    )
    assert [cycle["fleets"] for cycle in result.cycles()] == cycles


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("2..5", [2, 3, 4, 5]),
        ("10..0:4", [10, 6, 2]),
        ("0.1..0.3:0.1", [0.1, 0.2, 0.3]),
        ("1, 4..5, 1,", [1, 4, 5]),
        ("very poor, good", ["very poor", "good"]),
        ("[0, 1], [2, 3]", [[0, 1], [2, 3]]),
        ("true,false", [True, False]),
    ],
)
def test_values_are_read_as_people_write_them(text, values):
    assert values_in(text) == values


def test_each_point_of_a_sweep_is_the_balance_with_those_settings(command):
    points = command(
        'sweep frigate brig --vary "ships.Red brig.count=1..2" --vary sides.Blue.crew=poor,excellent -n 60 --seed 1 '
        '--measure Blue --measure "rounds > 15" --measure Red_damage --json'
    )["points"]
    assert len(points) == 4
    for point in points:
        settings = {path: point[path] for path in ("ships.Red brig.count", "sides.Blue.crew")}
        rows = balance("frigate", "brig", battles=60, seed=1, settings=settings, keep_rows=True).rows.to_pandas()
        wanted = [(rows.winner == "Blue").mean(), (rows.rounds > 15).mean(), rows.Red_damage.mean()]
        assert [point["Blue_wins"], point["rounds > 15"], point["Red_damage"]] == pytest.approx(wanted)
    assert len(command(point["command"] + " --json")["ships"]) == 3


def test_a_sweep_takes_a_scenario_built_in_python_and_numpys_numbers():
    setup = cell_of(["frigate", "brig"]).setup
    table = sweep(setup, vary={"max_rounds": np.arange(1, 3)}, battles=4).table.to_pydict()
    assert (table["max_rounds"], table["rounds"], table["command"]) == ([1, 2], [1, 2], [None, None])


@pytest.mark.parametrize("change", [{"wind.force": 4}, {"types.cog.hull": 3}, {"name": "frigate against brig"}])
def test_a_variant_against_itself_differs_by_exactly_nothing(change):
    lines = compare("frigate", "brig", with_settings=change, battles=100).records()
    assert {(line["difference"], line["turned"], line["clear"]) for line in lines} == {(0, 0, False)}
    assert {(line["low"], line["high"]) for line in lines} == {(0, 0)}


def test_compare_gives_the_paired_difference_and_a_battle_that_the_house_rule_turns(command):
    Path("frail.toml").write_text("[types.frigate]\nhull = 12")
    line = command("compare frigate corvette --with frail.toml -n 300 --seed 1 --json")["differences"][0]
    before, after = (
        blue_rate("frigate", "corvette", battles=300, seed=1, rules=rules) for rules in (None, "frail.toml")
    )
    assert (line["before"], line["after"], line["difference"]) == pytest.approx((before, after, after - before))
    assert line["high"] < 0 and line["clear"]
    assert len({command(line[key] + " --json")["winner"] for key in ("command_before", "command_after")}) == 2


def test_compare_over_a_matrix_shows_who_loses_and_leaves_other_pairs_alone(command):
    found = command("compare frigate corvette brig --with types.frigate.hull=12 -n 200 --seed 1 --json")
    assert [line["clear"] for line in found["differences"]] == [True, True, False]
    assert found["differences"][2]["difference"] == 0
    frigate = found["fleets"][-1]
    assert frigate["fleet"] == "frigate" and frigate["high"] < 0
    assert frigate["difference"] == pytest.approx(np.mean([line["difference"] for line in found["differences"][:2]]))


def test_compare_can_put_a_hero_aboard_one_variant():
    change = {"ships.Valiant.people": [{"name": "Mira"}]}
    assert len(compare("frigate-duel", with_settings=change, battles=4, keep_rows=True).rows) == 8


def test_tune_finds_that_twins_are_even_and_confirms_it_on_fresh_dice():
    hull = find_rules("high-seas").vessel_of("brig").hull
    vary, study = {"ships.Red brig.hull": (hull // 3, hull * 3)}, {"battles": 800, "seed": 1, "settings": SHORT}
    result = tune("brig", "brig", vary=vary, tolerance=0.05, keep_rows=True, **study)
    assert result.outcome == "found" and result.value == pytest.approx(hull, rel=0.2)
    rows = result.rows.to_pandas()
    fresh = rows[rows.dice == "fresh"]
    assert not set(fresh.battle) & set(rows[rows.dice == "search"].battle)
    assert result.check.mean().value == pytest.approx((fresh.winner == "Blue").mean() + fresh.winner.isna().mean() / 2)


def test_tune_brings_any_measure_to_a_target(command):
    found = command("tune cog cog --range 900 --vary max_rounds=1..30 --measure rounds --target 13 -n 4 --json")
    assert (found["value"], found["confirmed"]["value"]) == (13, 13)


def test_tune_searches_fractions_of_a_path_that_the_scenario_lacks():
    study = {"settings": {"map.current.to": "E"} | SHORT, "battles": 2}
    trials = tune("frigate-duel", vary={"map.current.speed": "0.0..1.5"}, **study).records()
    assert {0, 0.25, 1.5} <= {trial["map.current.speed"] for trial in trials}


def test_tune_says_so_when_the_target_falls_between_two_ship_counts(command):
    line = 'tune brig brig --vary "ships.Red brig.count=1..3" --side blue --target 30% -n 300 --seed 1'
    found = command(f"{line} --json")
    assert (found["outcome"], found["value"]) == ("between", None)
    assert "No value brings Blue's win rate to 30.0%: ships.Red brig.count=1 gives" in command(line)


def test_tune_says_so_when_the_target_is_out_of_reach(command):
    assert "No value tried" in command("tune first-rate cog --vary sides.Red.crew=poor,excellent -n 50 --seed 1")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("matrix brig brigs", "at least two different fleets"),
        ("matrix brig cog --measure ronds", 'did you mean "rounds"'),
        ("matrix brig cog --measure reason", "holds words"),
        ("sweep brig cog --vary wind.force", "expected PATH=VALUES"),
        ("sweep brig cog --vary wind.forse=1..2", 'did you mean "force"'),
        ("sweep brig cog --vary wind.force=16..18", "18"),
        ("sweep brig cog --vary wind.force=1..5:0", "larger :STEP"),
        ("sweep brig cog --vary sides.Red.crew=poor..good", "in numbers"),
        ("sweep brig cog --vary max_rounds=1 --vary max_rounds=2", "varied twice"),
        ("sweep brig cog --vary sides.Red.name=Pink,Rose", "same sides"),
        ("compare brig cog --with nothing.toml", "nothing.toml"),
        ("tune brig cog --vary max_rounds=1..9 --measure rounds", "give a --target"),
        ("tune brig cog --vary max_rounds=1..9 --target 50", "a share from 0 to 1"),
        ("price brig '2 cog'", "is a fleet"),
        ("price brig cog --write prices.csv", "must end in .toml"),
        ("price brig cog --anchor brig", "TYPE=POINTS"),
        ("price brig cog --anchor frigate=10", "not among the types given"),
        ("price brig cog --anchor brig=0", "above 0"),
        ("price brig cog --doctrine guner", 'did you mean "gunner"'),
        ("best-fleet brig cog --budget 4,999", "buys no ship: the cheapest, cog, costs 5,000"),
        ("best-fleet brig kraken --budget 50000", "kraken has no cost"),
        ("matrix brig cog --score fight", 'did you mean "fights"'),
    ],
)
def test_a_bad_question_is_refused_with_its_cause(command, line, cause):
    with pytest.raises(InputError, match=cause):
        command(line)
