import numpy as np
import pytest

from navalsim.battle.simulator import Simulator
from navalsim.engine.core import Ship
from navalsim.scenario.resolve import resolve
from tests.rulesets.powder.waters import powder
from tests.support.harness import scenario, ship


def abeam(hexes=1, dice=None, **keys):
    """A frigate heading east in a calm, with a stout galleon to starboard."""
    target = ship("galleon", at=(0, hexes), hull=10_000)
    return powder(ship("frigate", **keys), target, force=0, dice=dice).order(fire=True)


def firing_rounds(battle, rounds):
    fired = ((number, battle.play().events("cannonade", "Us", last=True)) for number in range(1, rounds + 1))
    return {number: sum(event["cannon"] for event in events) for number, events in fired if events}


def test_half_of_the_cannon_are_on_each_side():
    foes = [ship("galleon", at=(0, 1)), ship("galleon", "Other", at=(0, -2))]
    battle = powder(ship("frigate"), foes, force=0).order(fire=True).play()
    fired = [(event["side"], event["cannon"], event["target"]) for event in battle.events("cannonade")]
    assert sorted(fired) == [("port", 6, "Other"), ("starboard", 6, "Them")]


def test_an_odd_cannon_serves_either_side():
    assert firing_rounds(abeam(0, cannon=5), 3) == {1: 3, 2: 2}


def test_each_hit_does_a_d24():
    battle = abeam(dice={"cannon": 20, "cannon_damage": 99}).play()
    assert battle.sheet("Them")["hull"][0] == 10_000 - 6 * 24
    assert {event["die"] for event in battle.events("roll") if event["roll"] == "cannon_damage"} == {"d24"}


@pytest.mark.parametrize(("hexes", "roll"), [(0, 11), (1, 11), (2, 16), (3, 19)])
def test_the_roll_to_hit_a_ship_rises_with_the_range(hexes, roll):
    assert abeam(hexes, {"cannon": roll}).play().event("cannonade")["hits"] == 6
    assert abeam(hexes, {"cannon": roll - 1}).play().event("cannonade")["hits"] == 0


def test_a_broadside_at_one_hex_averages_half_of_six_d24():
    ours = ship("frigate", orders=[{"round": 1, "fire": True}])
    theirs = ship("galleon", at=(0, 1), orders=[{"round": 1, "fire": False}])
    ended = Simulator(resolve(scenario(ours, theirs, force=0, rules="powder", max_rounds=1))).play(1, range(8_000))
    assert np.mean(160 - ended[Ship]["hull"][:, 1]) == pytest.approx(6 * 0.5 * 12.5, abs=0.8)


def test_a_poor_crew_shoots_worse():
    assert abeam(crew="poor").play().event("cannonade")["needed"] == 12


def test_cannon_reach_three_hexes_and_only_abeam():
    assert abeam(4).order(fire="Them").play().refusals() == ["out of range"]
    assert abeam(heading="S").order(fire="Them").play().refusals() == ["does not bear"]


def test_a_ship_in_between_blocks_the_shot():
    ours = [ship("frigate"), ship("brig", "Consort", at=(0, 1))]
    battle = powder(ours, ship("brig", at=(0, 2)), force=0).order(fire="Them").play()
    assert battle.refusals() == ["line blocked"]


def test_in_her_own_hex_either_broadside_fires_one_a_round():
    assert firing_rounds(abeam(0), 12) == {1: 6, 2: 6, 11: 6, 12: 6}


@pytest.mark.parametrize(("crewmen", "rounds"), [(4, 10), (3, 20), (2, 30), (1, 40)])
def test_the_rate_of_fire_goes_by_the_crewmen_at_each_cannon(crewmen, rounds):
    assert firing_rounds(abeam(gun_crew=crewmen), rounds + 1) == {1: 6, 1 + rounds: 6}


def test_a_few_gunners_short_slows_only_their_own_cannon():
    assert firing_rounds(abeam(gunners=46), 21) == {1: 6, 11: 5, 21: 6}


def test_a_cannon_without_a_gunner_is_silent():
    assert firing_rounds(abeam(gunners=4), 1) == {1: 2}


def test_each_shot_burns_a_barrel_until_there_is_none():
    battle = abeam(powder=8)
    assert firing_rounds(battle, 21) == {1: 6, 11: 2}
    assert battle.sheet()["powder"] == [0, 8]
    assert battle.events("powder_spent")
    assert battle.order(fire="Them").play().refusals() == ["none left"]


def test_only_a_natural_20_hits_a_person():
    battle = abeam(0, {"cannon": [20, 19, 20, 11, 1, 19]}, crew="excellent").order(aim="person").play()
    assert (battle.sheet("Them")["hands"], battle.sheet("Them")["hull"][0]) == ([228, 230], 10_000)


def test_with_no_hit_points_she_sinks_in_d10_rounds():
    foes = [ship("cog", at=(0, 1)), ship("cog", "Other", at=(50, 50))]
    battle = powder(ship("frigate"), foes, force=0, dice={"cannon": 20, "cannon_damage": 24, "sinking_rounds": 99})
    assert battle.order(fire=True).play().sheet("Them")["fate"] == "sinking"
    assert battle.rounds_until("sank", "Them") == 10
