import pytest

from navalsim import api
from navalsim.battle.recorder import Recorder
from navalsim.battle.simulator import Simulator
from navalsim.engine.core import BattleState, Ship
from navalsim.logs.side_view import as_known_to
from navalsim.rulebook.registry import ruleset_names
from navalsim.scenario.resolve import resolve
from tests.promises.test_secrets import foggy_scenario
from tests.support.harness import at_sea, log_of, scenario, ship, simulator_of, staged, still

ISLAND = {"patches": [{"at": [-1, 3], "rows": ["###"]}]}


@pytest.mark.parametrize(("hexes", "seen"), [(6, True), (7, False)])
def test_a_ship_is_seen_as_far_as_the_visibility_and_no_farther(hexes, seen):
    battle = staged(still("brig"), still("brig", at=(0, hexes)), visibility=6)
    assert (battle.sheet("Them")["seen_by"], battle.sheet()["seen_by"]) == (["Blue"] * seen, ["Red"] * seen)


def test_land_hides_a_ship_once_a_visibility_is_set():
    def known(**keys):
        battle = staged(still("brig"), still("brig", at=(0, 6)), map=ISLAND, **keys)
        return [each["name"] for each in as_known_to(log_of(battle), "Blue").header["ships"]]

    assert (known(), known(visibility=100)) == (["Us", "Them"], ["Us"])


def test_a_side_knows_what_any_of_its_ships_sees_but_each_shoots_only_what_she_sees():
    scout = still("brig", "Scout", at=(2, 5))
    battle = staged([still("frigate"), scout], still("brig", at=(0, 5)), visibility=4).order(fire=True).play()
    assert battle.sheet("Them")["seen_by"] == ["Blue"] and not battle.events("volley")
    assert staged(still("frigate"), still("brig", at=(0, 5)), visibility=5).order(fire=True).play().events("volley")


def test_a_lost_ship_stays_where_she_was_last_seen():
    battle = staged(still("brig"), ship("brig", at=(0, 3)), visibility=12).play(6)
    last = max(record["round"] for record in battle.recorder.rounds if record["ships"][1]["seen_by"])
    her = as_known_to(log_of(battle), "Blue").rounds[-1]["ships"][1]
    assert (her["fate"], her["last_seen"], her["at"]) == (
        "unseen",
        last,
        battle.recorder.rounds[last]["ships"][1]["at"],
    )
    assert her["at"] != battle.sheet("Them")["at"]


def test_a_captain_goes_back_to_look_for_an_enemy_that_he_has_lost():
    waiting = still("brig", at=(-6, 0), orders=[{"round": 1, "speed": 0, "fire": "hold"}, {"round": 99}])
    ours = ship("frigate", orders=[{"round": 1, "fire": "hold"}, {"round": 4}])
    log = api.run(api.build(scenario(ours, waiting, visibility=8, max_rounds=60)), 1)
    told = [text for _, text in api.story(as_known_to(log, "Blue"))]
    assert told.index("Them is lost to sight.") < told.index("Them is in sight again.")


@pytest.mark.parametrize("type", ["brig", "cargo-medium"])
def test_captains_who_never_find_each_other_have_lost_contact(type):
    log = api.run(api.build(scenario(ship(type, heading="W"), ship("brig", at=(900, 0)), visibility=5)), 1)
    assert (log.result["winner"], log.result["reason"]) == (None, "lost contact") and log.last_round <= 60


def test_a_player_who_sails_away_from_an_enemy_that_she_has_not_seen_has_not_fled():
    battle = at_sea(
        ship("brig", heading="W"), ship("brig", at=(30, 0)), visibility=5, tables={"ending": {"escape_rounds": 60}}
    )
    while not battle.recorder.over:
        battle.play()
    assert battle.recorder.result()["reason"] == "lost contact" and not battle.events("escaped")


def test_a_side_that_means_to_escape_and_is_never_found_has_escaped():
    document = scenario(ship("brig", heading="W"), ship("brig", at=(900, 0)), visibility=5)
    document["sides"][0]["objective"] = "escape"
    assert api.run(api.build(document), 1).result["winner"] == "Blue"


def test_a_ship_that_starts_at_anchor_lies_in_wait_until_her_side_sees_an_enemy():
    document = scenario(ship("brig", start="anchored"), ship("brig", at=(900, 0)), visibility=5, max_rounds=10)
    assert {tuple(record["ships"][0]["at"]) for record in api.run(api.build(document), 1).rounds} == {(0, 0)}


def test_a_scenario_without_secrets_has_none_of_their_phases_or_records():
    simulator = simulator_of("frigate-duel")
    homes = [step.rule.__module__ for step in (*simulator.opening, *simulator.orders, *simulator.round)]
    homes += [kind.__module__ for kind in simulator.template.arrays]
    assert not [home for home in homes if "mechanics.sight" in home or home.endswith(("ruses", "blind_orders"))]


@pytest.mark.parametrize("rules", ruleset_names())
def test_a_battle_with_secrets_is_the_same_alone_and_in_bulk(rules):
    simulator = Simulator(resolve(foggy_scenario(rules, 1) | {"max_rounds": 15}))
    alone, bulk = Recorder(simulator, 7, 2).play_to_the_end().batch, simulator.play(7, range(5), size=2)
    assert bulk[Ship][2].tolist() == alone[Ship][0].tolist()
    assert bulk[BattleState]["reason"][2] == alone[BattleState]["reason"][0]
