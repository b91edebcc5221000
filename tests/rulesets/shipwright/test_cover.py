"""Castles and netting."""

import pytest

from navalsim.battle.recorder import Recorder
from navalsim.battle.simulator import Simulator
from navalsim.scenario.resolve import resolve
from tests.rulesets.shipwright.yard import shooting
from tests.support.harness import scenario, ship

DEADLY = {"attack": 20, "stone_attack": 20, "wound": 10, "crew_save": 1, "critical": 3, "critical_extent": 6}
ATTACKS = [("3 light catapult", True), ("3 fire projector", False), ("3 medium ballista", False)]


@pytest.mark.parametrize(("weapons", "stone_shot"), ATTACKS)
@pytest.mark.parametrize(("castle", "safe"), [("none", 0), ("small castle", 10), ("large castle", 20)])
def test_a_castle_protects_its_people_from_stones_flame_and_splinters(weapons, stone_shot, castle, safe):
    battle = shooting(weapons, dice=DEADLY | {"castle_shelter": 99}, outfit=castle, sailors=23)
    battle.order(stone_shot=stone_shot)
    while not battle.recorder.over and battle.recorder.round < 36:
        battle.play()
    assert battle.sheet("Them")["hands"][0] == safe


def test_however_many_arrows_fall_they_reach_only_those_outside_it():
    battle = shooting("none", 1, {"castle_shelter": 99}, {"marines": 400}, outfit="large castle", sailors=22).play()
    assert battle.sheet("Them")["hands"][0] == 20
    assert battle.event("missiles")["felled"] - battle.event("sheltered", "Them")["by_castles"] == 2


def from_the_castles(marines, **them):
    return shooting("2 large castle", 1, {"net_save": 1}, {"marines": marines}, sailors=100, **them).play()


def test_archers_in_a_castle_hit_nobody_under_netting():
    battle = from_the_castles(20, outfit="netting").play(4)
    assert (battle.sheet("Them")["hands"][0], battle.events("missiles")) == (100, [])
    assert [event["archers"] for event in battle.events("arrows_netted")] == [20] * 5


def test_those_on_deck_still_shoot_and_all_do_once_it_is_gone():
    assert from_the_castles(60, outfit="netting").event("missiles")["archers"] == 40
    assert from_the_castles(60, outfit="netting", damage={"netting": 5}).event("missiles")["archers"] == 60 + 20


@pytest.mark.parametrize("outfit", ["netting", "small castle"])
def test_a_net_or_a_castle_on_another_ship_changes_nothing_in_a_boarding(outfit):
    def fought(bystanders_outfit, seed):
        far = ship("cog", "Far", at=(900, 0), outfit=bystanders_outfit, orders=[{"round": 1, "speed": 0}, {"round": 9}])
        ours = ship("cog", lashed_to="Them", sailors=10, marines=15, orders=[{"round": 1, "board": True}, {"round": 9}])
        document = scenario(
            [ours, far], ship("cog", at=(0, 1), sailors=12, marines=0), rules="shipwright", max_rounds=8
        )
        recorder = Recorder(Simulator(resolve(document)), seed).play_to_the_end()
        return [[(sheet["fate"], sheet["hands"]) for sheet in record["ships"]] for record in recorder.rounds]

    assert all(fought(outfit, seed) == fought("none", seed) for seed in range(12))
