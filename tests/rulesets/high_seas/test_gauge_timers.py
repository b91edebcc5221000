"""When a referee changes a gauge, the timers behind it agree."""

import pytest

from tests.support.harness import at_sea, ship, speeds, staged, still


def ruled(battle, **changes):
    battle.recorder.play({"orders": battle.orders, "edits": [{"ship": "Us", **changes}], "dice": battle._given()})
    return battle


def test_a_ship_that_is_set_to_gather_way_takes_the_time_rolled():
    battle = ruled(at_sea(ship("frigate"), dice={"under_way": 1}), way="gathering way")
    assert speeds(battle, 9)[::8] == [1.71, 8.55]


def test_a_new_task_does_not_run_on_the_old_ones_timer():
    battle = at_sea(still("frigate"), dice={"under_way": 6, "heave_to": 3}).play(2)
    assert ruled(battle, way="heaving to").rounds_until("hove_to") == 2


def test_a_ship_that_is_set_under_way_has_her_anchor_up():
    battle = at_sea(ship("frigate", start="anchored")).order(anchor=True).play(5).order(anchor=False)
    assert ruled(battle, way="under way").sheet()["speed"] == 8.55


@pytest.mark.parametrize(("rounds", "reloading", "fires"), [(1, 0, True), (0, 4, False)])
def test_engines_are_loaded_or_emptied_at_his_word(rounds, reloading, fires):
    battle = staged(still("frigate"), still("first-rate", at=(0, 9))).order(fire=True).play(rounds)
    assert bool(ruled(battle, reloading=reloading).events("volley", "Us", last=True)) == fires
    assert battle.rounds_until("volley", most=5)
