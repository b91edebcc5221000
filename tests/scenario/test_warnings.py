import subprocess
import sys

import pytest

from navalsim import Battle, build, load
from navalsim.scenario.loading import bundled_scenarios
from navalsim.scenario.warnings import warnings_of

ISLAND = {"patches": [{"at": [10, 20], "rows": ["#" * 9] * 9}]}
LAGOON = {"patches": [{"at": [10, 20], "rows": ["*" * 11] + ["*.........*"] * 9 + ["*" * 11]}]}
BANK = {"patches": [{"at": [0, 0], "rows": ["2"]}]}


def meeting(ship=None, side=None, type="frigate", **scenario):
    ours = {"name": "Ours", "type": type, "at": [0, 0], "heading": "E"} | (ship or {})
    theirs = {"name": "Theirs", "type": type, "at": [30, 0], "heading": "SW"}
    sides = [{"name": "Blue", "ships": [ours], **(side or {})}, {"name": "Red", "ships": [theirs]}]
    return build({"wind": {"from": "N"}, "sides": sides} | scenario)


def wind(force, **more):
    return {"from": "N", "force": force, **more}


def order(**words):
    return {"orders": [{"round": 1, **words}, {"round": 9}]}


def aim(**objective):
    return {"objective": objective}


DOUBTFUL = [
    ({"wind": wind(0)}, "wind.force: Ours, Theirs cannot sail in a calm"),
    ({"wind": wind(0), "rules": "powder"}, "cannot sail in a calm"),
    ({"wind": wind(1), "rules": "shipwright", "type": "cog"}, "cannot sail in a calm"),
    ({"wind": wind(9), "rules": "oar-and-sail", "type": "warship"}, "cannot sail in a storm"),
    ({"ship": {"heading": "N"}}, "ships.Ours.heading: she cannot sail N with the wind from N at force 4; try NE or NW"),
    ({"wind": wind(2)}, "cannot sail E with the wind from N at force 2; try SE"),
    ({"wind": wind(10)}, "cannot sail E with the wind from N at force 10; try SE"),
    ({"rules": "powder", "type": "cog"}, "cannot sail E with the wind from N; try SE"),
    ({"type": "longship", "ship": {"heading": "N", "mast_raised": True}}, "cannot sail N"),
    ({"map": BANK}, "Ours starts aground"),
    ({"ship": {"arrives": 601}}, "she never comes"),
    ({"ship": {"at": [-900, 0]}, "max_rounds": 10}, "930 hexes apart"),
    ({"ship": {"orders": [{"round": 601, "steer": "S"}]}}, "orders[1]: round 601 is after max_rounds"),
    ({"ship": order(steer="S") | {"arrives": 5}}, "does not arrive until round 5"),
    ({"ship": order(steer="NNE")}, "orders[1].steer: she cannot sail NNE"),
    ({"ship": order(speed=27)}, "hexes a round, not inches"),
    ({"ship": order(row="battle")}, "no oars"),
    ({"ship": order(ram="Theirs")}, "no ram"),
    ({"ship": order(ram=True), "rules": "one-roll", "type": "pirate"}, "no ram"),
    ({"ship": order(stone_shot=True), "rules": "shipwright", "type": "cog"}, "stone shot is for catapults"),
    ({"ship": order(aim="person"), "rules": "powder", "type": "trireme"}, "no cannon"),
    ({"ship": order(archers="crew"), "rules": "one-roll", "type": "warship"}, "no archers"),
    ({"ship": order(stand_down=True), "rules": "one-roll", "type": "warship"}, "no artillerist"),
    ({"ship": order(mast="lower")}, "cannot be lowered"),
    ({"ship": order(shear="Theirs")}, "Theirs has no oars"),
    ({"ship": order(fire="Ours")}, "on her own side"),
    ({"ship": order(fire="Theirs"), "type": "lorca"}, "nothing to shoot with"),
    ({"ship": order(tow="Theirs")}, "only a consort"),
    ({"ship": order(boats="S")}, "force 2 or less"),
    ({"ship": order(kedge=True)}, "no map"),
    ({"ship": order(cast="fireball")}, 'nobody aboard can cast "fireball"'),
    ({"ship": order(attack="Theirs")}, "for monsters"),
    ({"ship": order(beach=True)}, "only an ancient galley"),
    ({"ship": {"orders": [{"round": 1, "anchor": True}]}}, "one round only"),
    ({"side": aim(survive=601)}, "objective.survive: round 601 is after max_rounds"),
    ({"side": aim(escape=True), "max_rounds": 14}, "an escape takes at least 15 rounds"),
    ({"side": aim(protect="Theirs")}, "did you mean `take`"),
    ({"side": aim(within=9)}, "only with `reach`"),
    ({"side": aim(reach=[2, 0])}, "wins before the first round"),
    ({"side": aim(reach=[900, 0]), "max_rounds": 20}, "too far"),
    ({"side": aim(reach=[14, 24]), "map": ISLAND}, "no deep water"),
    ({"side": aim(reach=[15, 25]), "map": LAGOON}, "no deep water"),
    ({"side": aim(reach=[50, 0]), "map": {"rows": ["." * 40] * 5}}, "off the map"),
    ({"rules": "oar-and-sail", "type": "warship", "side": {"crew": "good"}}, "no use for a `crew` grade"),
    ({"rules": "shipwright", "type": "cog", "wind": wind(3, gusts=True)}, "no gusts"),
    ({"rules": "shipwright", "type": "cog", "tables": {"collision": {"below_percent": 9}}}, "has no effect"),
    ({"house_rules": "historical"}, 'say rules = "historical"'),
    ({"map": {"tide": {"feet": 4}}}, "no shoals"),
    ({"ship": {"formation": "echelon"}}, "for a group"),
    ({"side": {"doctrine": "rammer"}}, "no ram"),
    ({"side": {"doctrine": "gunner"}, "type": "longship"}, "no engines"),
    ({"side": {"doctrine": {"range": 12}}}, "reach only 10 hexes"),
    ({"side": {"doctrine": {"target": "Ours"}}}, "on her own side"),
    ({"side": {"doctrine": {"flagship": "Ours"}}}, 'doctrine is "line"'),
    ({"side": {"doctrine": "gunner", "captain": "random"}}, "follows no doctrine"),
    ({"ship": {"rowing_crew": "good"}}, "set `crew`"),
]
SOUND = [
    {},
    {"wind": wind(0), "type": "trireme"},
    {"wind": wind(0, shifting=True)},
    {"wind": wind(0), "rules": "one-roll", "type": "pirate"},
    {"wind": {"from": "random"}, "ship": {"heading": "N"}},
    {"ship": {"heading": "N", "start": "anchored"}},
    {"ship": {"heading": "N"}, "type": "trireme"},
    {"map": BANK, "ship": {"start": "hove-to"}},
    {"map": BANK | {"tide": {"feet": 20, "start": "high"}}},
    {"ship": {"arrives": 600}},
    {"ship": {"orders": [{"round": 1, "anchor": True, "ram": False}, {"round": 9_999}]}},
    {"ship": {"orders": [{"round": 3, "steer": "SE", "speed": 4, "fire": "Theirs"}]}},
    {"ship": order(fire="Theirs"), "type": "longship"},
    {"side": aim(survive=600)},
    {"side": aim(reach=[14, 24], within=6), "map": ISLAND},
    {"side": aim(reach=[15, 25]), "map": LAGOON | {"tide": {"feet": 30}}},
    {"rules": "historical"},
]


@pytest.mark.parametrize(("scenario", "words"), DOUBTFUL, ids=[words for _, words in DOUBTFUL])
def test_what_cannot_work_raises_one_warning_that_says_why(scenario, words):
    (warning,) = warnings_of(meeting(**scenario))
    assert words in str(warning)


@pytest.mark.parametrize("scenario", SOUND, ids=str)
def test_what_can_work_raises_none(scenario):
    assert warnings_of(meeting(**scenario)) == []


@pytest.mark.parametrize("name", bundled_scenarios())
def test_no_bundled_scenario_raises_a_warning(name):
    assert warnings_of(load(name)) == []


def test_a_group_is_warned_of_once():
    assert len(warnings_of(meeting({"count": 5, "heading": "N"}))) == 1


@pytest.mark.parametrize("force", [2, 4, 10])
def test_a_heading_is_doubted_just_when_the_ship_makes_no_way_on_it(force):
    for heading in range(0, 210, 30):
        setup = meeting({"heading": heading}, wind=wind(force))
        battle = Battle(setup, seed=1)
        battle.step({"Ours": {}})
        drifted = battle.ships["Ours"]["at"] in ([0, 0], [0, 1])  # a gale drives her a hex to leeward
        assert bool(warnings_of(setup)) == drifted


def test_check_tells_its_warnings_and_still_succeeds(navalsim):
    assert "cannot sail in a calm" in navalsim("check frigate-duel --set wind.force=0")
    assert navalsim.status == 0
    (warning,) = navalsim.json("check frigate-duel --set wind.force=0")["warnings"]
    assert warning["place"] == "wind.force"
    assert "warning" not in navalsim("check frigate-duel")


def test_authoring_imports_neither_numba_nor_matplotlib(tmp_path):
    script = """
import sys
from navalsim.cli.main import app
for command in ("new --seed 1 a.toml", "check a.toml", "schema", "ships frigate --html a.html"):
    app(command.split(), standalone_mode=False)
sys.exit(len({"numba", "matplotlib"} & sys.modules.keys()))
"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True, capture_output=True)
