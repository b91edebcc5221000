import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
import tomli_w
from pyarrow import csv, parquet

from navalsim.battle.recorder import Recorder
from navalsim.battle.simulator import Simulator
from navalsim.errors import InputError
from navalsim.scenario.loading import Source, bundled_scenarios
from navalsim.scenario.resolve import resolve
from navalsim.studies import dispatch
from navalsim.studies.balance import balance
from tests.support.harness import scenario, ship

HERO = {"ships.Valiant.people": [{"name": "Mira", "fights_as": 4, "hits": 1}]}


def test_the_report_adds_up_to_the_rows(command):
    found = command('balance frigate "2 brig" -n 601 --seed 3 --json --out rows.csv')
    rows = csv.read_csv("rows.csv").to_pandas()
    assert rows.battle.tolist() == list(range(601))
    assert (found["seed"], found["battles"], found["ship_rounds"]) == ("3", 601, rows.ship_rounds.sum())
    assert found["mean_rounds"] == pytest.approx(rows.rounds.mean())
    assert found["reasons"] == Counter(rows.reason)
    assert found["causes"] == Counter(rows.cause[rows.cause != ""])
    assert found["draws"] + found["unfinished"] == (rows.winner == "").sum()
    for side in found["sides"]:
        name = side["name"]
        assert side["wins"] == (rows.winner == name).sum()
        assert side["low"] < side["rate"] == side["wins"] / 601 < side["high"]
        casualties = np.quantile(rows[f"{name}_casualties"], [0.5, 0.9], method="inverted_cdf")
        assert [side["typical_casualties"], side["worst_tenth_casualties"]] == casualties.tolist()
        for outcome in ("sunk", "taken", "escaped"):
            odds = sum(ship[outcome]["value"] for ship in found["ships"] if ship["side"] == name)
            assert odds == pytest.approx(rows[f"{name}_{outcome}"].mean())
    assert {wind["from"]: wind["battles"] for wind in found["winds"]} == Counter(rows.wind)


@pytest.mark.parametrize("name", bundled_scenarios())
def test_a_row_is_the_battle_that_run_plays(name):
    setup = Source((name,), None, {"max_rounds": 60}).load()
    row = balance(setup, battles=4, seed=7, keep_rows=True, workers=1).rows.to_pylist()[3]
    recorder = Recorder(Simulator(setup), 7, 3).play_to_the_end()
    assert recorder.result().items() <= row.items()
    for number, side in enumerate(setup.sides):
        ours = [place for place, ship in enumerate(setup.ships) if ship.side == number]
        first, last = ([recorder.rounds[round]["ships"][place] for place in ours] for round in (0, -1))
        assert row[f"{side.name}_sunk"] == sum(ship["fate"] in ("sunk", "sinking") for ship in last)
        assert row[f"{side.name}_taken"] == sum(ship["fate"] in ("struck", "captured") for ship in last)
        for loss, track in (("casualties", "hands"), ("damage", "hull")):
            lost = sum(ship[track][0] for ship in first) - sum(max(0, ship[track][0]) for ship in last)
            assert row[f"{side.name}_{loss}"] == max(0, lost)


def test_the_printed_commands_play_the_very_battles(command):
    Path("my duel.toml").write_text(tomli_w.dumps(scenario(ship("frigate", "L'Aigle"), ship("corvette", at=(20, 0)))))
    Path("house rules.toml").write_text("[types.corvette]\nhull = 40")
    found = command(
        """balance "my duel.toml" -n 200 --json --out rows.parquet --swap --rules "house rules.toml" """
        """--set "ships.L'Aigle.damage={hull=3}" --set 'name="12"' --set wind.gusts=true --set ships.Them.at=[18,3]"""
    )
    rows = parquet.read_table("rows.parquet").to_pylist()
    for example in (found["typical"], found["upset"]):
        played, row = command(example["command"] + " --json"), rows[example["battle"]]
        assert [played[key] for key in ("winner", "reason", "rounds")] == [row["winner"], row["reason"], row["rounds"]]
        assert played["ships"][1]["hull"] - played["ships"][1]["hull_left"] == row["Red_damage"]
    wins = {side["name"]: side["wins"] for side in found["sides"]}
    assert wins[rows[found["typical"]["battle"]]["winner"]] >= wins[rows[found["upset"]["battle"]]["winner"]]


def test_battles_cut_off_by_the_round_limit_are_unfinished_and_not_draws(command):
    found = command("balance frigate frigate -n 20 --set max_rounds=1 --json")
    assert (found["unfinished"], found["draws"], found["upset"]) == (20, 0, None)
    assert "Nobody wins" in command("balance frigate frigate -n 1 --set max_rounds=1")


def test_both_battles_of_a_pair_have_one_wind_and_the_gauge_changes_hands():
    rows = balance("frigate", "2 brig", battles=200, seed=1, keep_rows=True).rows.to_pydict()
    assert rows["wind"][::2] == rows["wind"][1::2]
    assert set(zip(rows["gauge"][::2], rows["gauge"][1::2], strict=True)) == {
        ("Blue", "Red"),
        ("Red", "Blue"),
        (None, None),
    }


def test_a_side_that_is_given_the_gauge_has_it_in_every_row():
    result = balance("frigate", "brig", battles=40, settings={"berths.gauge": "Red"}, keep_rows=True)
    assert set(result.rows["gauge"].to_pylist()) == {"Red"}
    assert result.summary()["position"] is None


def test_swapping_tells_the_positions_edge_from_the_ships():
    """Whoever starts on the place that both must reach wins at once."""
    race = scenario(ship("brig"), ship("brig", at=(60, 0)), berths={"swap": True})
    for side in race["sides"]:
        side["objective"] = {"reach": [1, 0]}
    found = balance(resolve(race), battles=100, seed=1).summary()
    assert (found["position"]["value"], found["edge"]["value"]) == (0.5, 0)
    found = balance("first-rate", "cog", battles=100, seed=1).summary()
    assert found["edge"]["value"] > 0.45 and found["position"]["low"] < 0 < found["position"]["high"]


@pytest.mark.parametrize(
    ("red", "most", "verdict"), [("frigate", None, "balanced"), ("cog", None, "favoured"), ("frigate", 50, "undecided")]
)
def test_a_precision_plays_until_the_verdict_is_known(red, most, verdict):
    found = balance("frigate", red, precision=0.06, battles=most, seed=1).summary()
    assert found["verdict"] == verdict
    assert found["battles"] in (50, 100, 200, 400, 800, 1_600, 3_200)
    assert most or all(side["high"] - side["low"] <= 0.12 for side in found["sides"])


def test_find_lists_the_first_battles_that_meet_a_condition(command):
    find = "winner = red and (rounds < 20 or not Blue.casualties <= Red_casualties)"
    found = command(f'balance frigate corvette -n 300 --seed 1 --json --out rows.csv --limit 3 --find "{find}"')["find"]
    rows = csv.read_csv("rows.csv").to_pandas()
    wanted = rows[(rows.winner == "Red") & ((rows.rounds < 20) | (rows.Blue_casualties > rows.Red_casualties))]
    assert found["matches"] == len(wanted) > 3
    assert [line["battle"] for line in found["battles"]] == wanted.battle[:3].tolist()
    assert command(found["battles"][2]["command"] + " --json")["winner"] == "Red"


def test_a_condition_can_ask_for_no_winner_and_for_words_with_spaces():
    for find in ("winner = none", "winner == ''", "reason = round limit and cause != 'ram'"):
        assert balance("brig", "brig", battles=4, find=find, settings={"max_rounds": 1}).search.share.totals[0] == 4


@pytest.mark.parametrize(
    ("find", "cause"),
    [
        ("winer = Red", 'did you mean "winner"'),
        ("cause = bording", 'did you mean "boarding"'),
        ("rounds < soon", "expected a number"),
        ("winner > Red", "compare it with ="),
        ("(rounds < 3", "bracket is not closed"),
        ("rounds", "expected a column, a sign and a value"),
        ("", "expected a column"),
        ("rounds < 3 ) ", 'expected "and" or "or"'),
        ("open('made', 'w')", "unknown column"),
        ("(" * 5_000, "too long"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_condition_is_refused_and_never_run(find, cause):
    with pytest.raises(InputError, match=cause):
        balance("brig", "brig", find=find)
    assert not Path("made").exists()


def test_each_named_person_has_odds_and_a_column(command):
    result = balance("frigate-duel", battles=400, seed=1, settings=HERO, keep_rows=True, find="Mira_fate = fallen")
    (mira,), fates = result.summary()["people"], result.rows["Mira_fate"].to_pylist()
    assert (mira["name"], mira["ship"]) == ("Mira", "Valiant")
    assert {fate: round(400 * mira[fate]["value"]) for fate in set(fates)} == Counter(fates)
    assert result.search.found[0]["battle"] == fates.index("fallen")
    assert "Mira" in command("""balance frigate-duel -n 9 --set 'ships.Valiant.people=[{name="Mira"}]'""")


def test_every_doctrine_plays_each_pairing_and_says_whether_the_verdict_holds(command):
    line = "balance first-rate brig -n 40 --seed 1 --every-doctrine --set max_rounds=100"
    found = command(f"{line} --json --out rows.csv")
    doctrines, rows = found["doctrines"], csv.read_csv("rows.csv").to_pandas()
    assert (found["battles"], len(doctrines["pairings"]), doctrines["holds"]) == (40, 36, True)
    for pairing in doctrines["pairings"]:
        own = rows[(rows.Blue_doctrine == pairing["doctrines"][0]) & (rows.Red_doctrine == pairing["doctrines"][1])]
        assert pairing["sides"][0]["rate"] == (own.winner == "Blue").mean()
    assert command(pairing["command"] + " --json")["rounds"] == own.rounds.iloc[0]
    assert rows.groupby("Red_doctrine").rounds.mean().nunique() > 1


def test_the_scenario_seed_and_version_are_stored_beside_the_rows():
    for name in ("rows.csv", "rows.parquet"):
        played = balance("frigate-duel", battles=10, seed=2**64 - 1, out=name, keep_rows=True)
    about = json.loads(parquet.read_table("rows.parquet").schema.metadata[b"navalsim"])
    assert about == json.loads(Path("rows.csv.json").read_text())
    assert about["version"] == played.summary()["version"]
    assert balance(resolve(about["scenario"]), battles=10, seed=int(about["seed"]), keep_rows=True).rows == played.rows
    assert sorted(path.name for path in Path().iterdir()) == ["rows.csv", "rows.csv.json", "rows.parquet"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--out rows.txt", "must end in .csv or .parquet"),
        ("--out nowhere/rows.csv", "cannot be written"),
        ("--html duel.toml", "already uses that file"),
        ("--resume", "needs the --out file"),
        ("--precision 5", "precision is a share"),
    ],
)
def test_bad_options_are_refused_before_any_battle(command, flags, cause):
    Path("duel.toml").write_text(text := bundled_scenarios()["frigate-duel"].read_text())
    with pytest.raises(InputError, match=cause):
        command(f"balance duel.toml -n 1000000000 {flags}")
    assert [path.read_text() for path in Path().iterdir()] == [text]


def test_a_short_study_starts_no_workers(monkeypatch):
    monkeypatch.setattr(dispatch, "LocalWorkers", None)
    monkeypatch.setattr(dispatch, "POOL_SECONDS", 60)  # on a busy machine too
    assert balance("frigate", "brig", battles=5_000, workers=8).table.column("name").to_pylist() == ["Blue", "Red"]


def test_a_script_needs_no_main_guard_to_use_workers():
    Path("script.py").write_text(
        "from navalsim.studies import balance, dispatch\n"
        "dispatch.POOL_SECONDS = 0\n"
        "print(balance.balance('frigate', 'brig', battles=3000, workers=2).run.battles)"
    )
    assert subprocess.run([sys.executable, "script.py"], capture_output=True, text=True, check=True).stdout == "3000\n"
