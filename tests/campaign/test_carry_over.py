import tomllib
from pathlib import Path

import pytest

from navalsim.battle.recorder import Recorder
from navalsim.battle.simulator import Simulator
from navalsim.campaign.sequel import sequel_of
from navalsim.errors import InputError
from navalsim.logs.write import log_of
from navalsim.rulebook.registry import ruleset_names
from navalsim.scenario.resolve import resolve
from tests.play.test_play import smallest_scenario
from tests.support.harness import Trial, at_sea, scenario, ship, simulator_of


def carried(battle, **time):
    """Our first ship in the next scenario, and what she cost."""
    log = log_of(battle.recorder)
    sequel = sequel_of(log, log.last_round, **time)
    return sequel.document["sides"][0]["ships"][0], sequel.survivors[0].cost


def again(ours, **time):
    return carried(at_sea(ours | {"at": [0, 0], "heading": "E"}), **time)


@pytest.mark.parametrize("rules", ruleset_names())
def test_a_survivor_begins_the_next_battle_as_she_ended_the_last(rules):
    simulator, compared = simulator_of(smallest_scenario(rules)), 0
    for seed in range(4):
        log = log_of(Recorder(simulator, seed).play_to_the_end())
        if all(sheet["fate"] == "sunk" for sheet in log.rounds[-1]["ships"]):
            continue
        sequel = sequel_of(log, log.last_round)
        after = Recorder(Simulator(resolve(sequel.document)), 99)
        sheets = dict(zip(after.setup.known["ships"], after.rounds[0]["ships"], strict=True))
        for survivor in sequel.survivors:
            sheet, last = sheets[survivor.given.name], survivor.last
            assert (sheet["hull"], sheet["hands"][0]) == (last["hull"], survivor.hands)
            tracks = [name for name, value in sheet["gauges"].items() if isinstance(value, list)]
            assert [sheet["gauges"][name][0] for name in tracks] == [last["gauges"][name][0] for name in tracks]
            compared += last["hull"][0] < last["hull"][1]
    assert compared >= 2


def test_a_prize_changes_sides_with_a_crew_from_her_captor():
    battle = at_sea(ship("frigate"), ship("frigate", at=(9, 9), people=[{"name": "Ivo"}]))
    log = log_of(battle.order("Them", strike=True).play().recorder)
    sequel = sequel_of(log, 1, against="2 brig")
    after = Trial(sequel.document)
    assert [(ship.name, ship.side) for ship in after.recorder.setup.ships] == [
        ("Us", 0),
        ("Them", 0),
        ("Red brig", 1),
        ("Red brig 2", 1),
    ]
    assert [after.sheet(name)["hands"][0] for name in ("Us", "Them")] == [230 - 57, 57]
    assert "Ivo is a prisoner." in sequel.news


def test_the_clippers_repair_costs_8000_and_takes_the_days_that_were_rolled():
    battle = at_sea(ship("clipper", damage={"hull": 21}), dice={"hull_days": [1, 2, 3, 4]})
    battle.order("Them", strike=True).play()
    assert carried(battle, in_dock=9)[0]["damage"]["hull"] == 21
    mended, cost = carried(battle, in_dock=10)
    assert (mended.get("damage"), cost) == (None, 8_000)


def test_at_sea_she_mends_three_quarters_of_her_masts_and_half_her_rigging_but_no_hull():
    wreck = ship("frigate", each_mast=12, rigging=20, damage={"hull": 8, "masts_lost": 3, "rigging": 20, "fire": 2})
    damage = again(wreck, at_sea=1)[0]["damage"]
    assert damage == {
        **{"hull": 8, "below": 2, "fothered": 2, "patched": 6},
        **{"masts_lost": 1, "masts_mended": 24, "rigging": 10, "rigging_mended": 10},
    }


@pytest.mark.parametrize(("days", "level"), [(183, "good"), (184, "acceptable"), (367, "poor")])
def test_maintenance_lapses_every_six_months_out_of_dock(days, level):
    first, _ = again(ship("frigate", maintenance="good"), at_sea=100)
    assert again(first, at_sea=days - 100)[0].get("maintenance", "acceptable") == level


def test_an_ancient_galley_needs_no_dock():
    assert "maintenance" not in again(ship("hemiolia"), at_sea=1_000)[0]


def test_each_fortnight_in_dock_beyond_the_first_week_gains_a_level_at_two_percent_a_week():
    docked, cost = again(ship("frigate", maintenance="poor"), in_dock=7 + 28)
    assert (docked["maintenance"], cost) == ("good", 5 * 1_200)


def test_only_a_ship_of_advanced_design_can_be_brought_back_to_it():
    lapsed, _ = again(ship("frigate", maintenance="advanced-design"), at_sea=200)
    assert [again(each, in_dock=99)[0]["maintenance"] for each in (lapsed, ship("frigate"))] == [
        "advanced-design",
        "excellent",
    ]


@pytest.mark.parametrize(("days", "grade"), [(90, "poor"), (91, "acceptable"), (546, "good"), (547, "excellent")])
def test_crews_train_at_sea(days, grade):
    assert again(ship("frigate", crew="poor"), at_sea=days)[0]["crew"] == grade


def wizard(**dice):
    casters = [{"name": "Mira", "level": 2, "spells": {"lightning": 3}}]
    battle = at_sea(
        ship("frigate", casters=casters, start="hove-to"), ship("frigate", at=(0, 3), start="hove-to"), dice
    )
    return battle.order(speed=0).order("Them", speed=0)


def test_a_named_caster_stops_casting_when_she_falls_and_starts_if_the_referee_raises_her():
    battle = wizard(named_casualty=1).order("Them", fire=True).order(cast="lightning").play()
    battle.order("Them", fire=False).order(cast="lightning").play()
    assert (len(battle.events("spell_cast")), battle.refusals(), battle.sheet()["spell_uses"]) == (1, ["none left"], 0)
    assert "casters" not in carried(battle)[0]
    battle.recorder.play({"orders": {"Us": {"cast": "lightning"}}, "edits": [{"person": "Mira", "hits": 1}]})
    assert battle.sheet()["spell_uses"] == 1


def test_spells_stay_spent_until_a_day_has_passed():
    battle = wizard().order(cast="lightning").play()
    assert carried(battle)[0]["damage"] == {"spells": {"lightning": 1}}
    assert "damage" not in carried(battle, at_sea=1)[0]


def test_three_sides_and_house_values_carry_over():
    document = scenario(ship("brig"), tables={"sailing": {"tack_factor": 2}}, types={"brig": {"hull": 99}})
    document["sides"].append({"name": "Green", "ships": [ship("brig", at=(50, 50))]})
    after = sequel_of(log_of(Trial(document).recorder), 0).document
    assert (after["tables"], after["types"]) == (document["tables"], document["types"])
    assert len(resolve(after).sides) == 3


def test_time_without_a_next_scenario_is_refused(navalsim):
    navalsim("run frigate-duel --seed 1 --log game.jsonl")
    with pytest.raises(InputError, match="go with --next"):
        navalsim("replay game.jsonl --at-sea 3")


def test_the_wizards_caravel_is_played_at_the_table_and_carried_into_the_next_battle(navalsim):
    navalsim(
        "play wizards-caravel --human Traders --seed 1 --log game.jsonl",
        *("steer SE; next 2", "undo 2"),
        *("dice maneuver", "steer S; next", "4", "dice none"),
        *("set Shrike at 12 2", "cast fireball cast_at Shrike", "speed 1", "next", "quit"),
    )
    assert navalsim.errors == "" or "Compiling" in navalsim.errors
    navalsim(
        "play game.jsonl", "set Brannoch hits 1", "set Adder fate sunk", "settle Halcyon takes Shrike lost 2", "go"
    )
    story = navalsim("replay game.jsonl --verify --next next.toml --against brig")
    for told in (
        "maneuver: 4 (by hand)",
        "The referee rules: Shrike's place",
        "Victory to Traders",
        "Verified: 3 rounds",
    ):
        assert told in story
    halcyon, shrike = tomllib.loads(Path("next.toml").read_text(encoding="utf-8"))["sides"][0]["ships"]
    assert (halcyon["damage"]["spells"], shrike["name"]) == ({"fireball": 1}, "Shrike")
    ships = navalsim.json("run next.toml --seed 1 --log next.jsonl")["ships"]
    assert [ship["side"] for ship in ships] == ["Traders", "Traders", "Pirates"]
    assert navalsim.log("next.jsonl").rounds[0]["ships"][0]["people"][0] == {
        "name": "Brannoch",
        "fate": "wounded",
        "hits": [1, 3],
    }


@pytest.mark.parametrize(
    ("rules", "type"),
    [("high-seas", "trireme"), ("powder", "trireme"), ("oar-and-sail", "large-galley"), ("shipwright", "great-galley")],
)
def test_sheared_oars_stay_sheared_until_she_docks(rules, type):
    battle = at_sea(ship(type), rules=rules)
    battle.recorder.play({"edits": [{"ship": "Us", "sheared": "port"}]})
    after = Trial(sequel_of(log_of(battle.recorder), 1, at_sea=3).document)
    assert after.sheet()["sheared"] == "port"
    assert "damage" not in carried(battle, in_dock=60)[0]


@pytest.mark.parametrize(("rules", "type"), [("powder", "trireme"), ("one-roll", "warship")])
def test_a_hole_carries_over_and_sinks_her_though_the_rammer_has_gone(rules, type):
    battle = at_sea(ship(type), ship(type, at=(90, 90), ram=True), rules=rules)
    battle.recorder.play({"edits": [{"ship": "Us", "holes": 1}]})
    ours = carried(battle)[0]
    assert ours["damage"] == {"holes": 1} and "damage" not in carried(battle, at_sea=1)[0]
    no_rams = {"at": [0, 0], "heading": "E", "ram": False}
    after = at_sea(ours | no_rams, ship(type, at=(90, 90), ram=False), rules=rules, dice={"hole_rounds": 3})
    # The first round rolls the three that she has left, and a patch takes longer.
    assert [after.play().sheet()["fate"] == "afloat" for _ in range(4)] == [True, True, True, False]
