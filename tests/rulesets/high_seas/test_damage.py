"""Marking hits: masts, rigging, people and the chain of command; and sinking."""

import pytest

from tests.support.harness import at_sea, ship, speeds, staged, still


def hit(location, dice=None, type="first-rate", **keys):
    """A frigate's broadside does 24 points."""
    battle = staged(still(type, **keys), still("frigate", at=(0, 5)), {"location": location} | (dice or {}))
    return battle.order("Them", fire="Us").play().order("Them", fire=False)


def test_hits_come_off_the_part_that_they_land_on():
    assert hit(1).sheet()["hull"] == [132 - 24, 132]
    assert hit(61).sheet()["mast_damage"] == 24
    assert hit(100).sheet()["rigging"] == [45 - 24, 45]


def test_every_second_hull_point_fells_one_person():
    assert hit(1).event("casualties")["fallen"] == 12
    assert not hit(100).events("casualties")


@pytest.mark.parametrize(("damage", "face", "masts"), [(12, 1, 3), (13, 2, 2), (13, 3, 3)])
def test_a_masts_worth_of_damage_brings_one_down_on_1_or_2(damage, face, masts):
    assert at_sea(ship("frigate", damage={"masts": damage}), dice={"mast": face}).play(3).sheet()["masts"][0] == masts


def test_a_mast_takes_its_share_of_the_rigging_and_so_of_her_speed():
    battle = at_sea(ship("frigate", maintenance="good", damage={"masts": 15}), dice={"mast": 1, "irons_rounds": 5})
    assert battle.play().event("mast_fell")["rigging_lost"] == 7
    assert battle.sheet()["mast_damage"] == 2
    assert speeds(battle, 6)[-2:] == [0.5, 6]


def test_her_last_mast_takes_all_that_is_left():
    sheet = at_sea(ship("cutter-small", damage={"masts": 8}), dice={"mast": 1}).play().sheet()
    assert (sheet["masts"][0], sheet["rigging"][0]) == (0, 0)


def test_the_chain_of_command_runs_from_the_officers_to_the_petty_officers():
    lieutenant, petty = (hit(1, {"casualty": [1] + [400] * 11}, officers=count) for count in (2, 1))
    assert lieutenant.event("captain_fell")["successor"] == "an officer"
    assert petty.event("captain_fell")["successor"] == "a petty officer"


def test_everyone_aboard_has_one_number_in_the_muster():
    ranks = {"officers": 3, "petty": 2, "idlers": 1, "sailors": 2, "marines": 2}
    aboard = {"officers": 3, "petty_1": 1, "mates_1": 1, "petty_2": 1, "mates_2": 0, "sailors": 2, "marines": 2}
    fallen = dict.fromkeys(ranks, 0)
    for number in range(1, 11):
        ours = still("cutter-small", full_decks=0, **aboard)
        battle = staged(ours, still("longship", at=(0, 1), marines=10), {"casualty": number})
        sheet = battle.order("Them", fire=True).play().sheet()
        fallen = {rank: fallen[rank] + ranks[rank] - sheet[rank] for rank in ranks}
    assert fallen == ranks


def test_when_the_chain_of_command_is_exhausted_the_hands_fight_on():
    battle = hit(1, {"casualty": 1}, officers=2, petty_1=5, mates_1=5).order(fire=True).play()
    assert (len(battle.events("command_lost", "Us")), battle.event("captain_fell")["successor"]) == (1, "nobody")
    assert battle.events("volley", "Us")


@pytest.mark.parametrize(("face", "kind"), [(10, "sinking"), (11, "stayed_afloat")])
def test_a_clipper_with_21_points_of_damage_must_roll_over_10_every_turn(face, kind):
    battle = at_sea(ship("clipper", damage={"hull": 21}), dice={"sinking": face})
    assert battle.rounds_until(kind) == 10
    assert battle.event(kind)["chance"] == 10


def test_a_sound_hull_never_rolls_to_sink():
    assert at_sea(ship("clipper"), dice={"sinking": 1}).play(20).sheet()["fate"] == "afloat"


def test_at_no_hull_she_starts_sinking_at_once_and_takes_10_to_60_rounds():
    ours = [still("frigate", hull=24), still("brig", "Consort", (90, 0))]
    battle = staged(ours, still("frigate", at=(0, 5)), {"location": 1, "sinking_rounds": 2}).order("Them", fire=True)
    assert battle.play().sheet()["fate"] == "sinking"
    assert battle.rounds_until("sank") == 20
