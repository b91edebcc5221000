"""Powder and one-roll have no ram of their own, and play oar-and-sail's."""

import pytest

from tests.rulesets.one_roll.table import one_roll
from tests.rulesets.powder.waters import powder
from tests.support.harness import ship

HOLED = {"ram_hole": 25, "hole_rounds": 8}


def under_powder(dice, **theirs):
    red = [ship("cog", at=(0, -2), **theirs), ship("cog", "Consort", at=(30, 0))]
    battle = powder(ship("trireme", heading="N"), red, force=0, dice=dice)
    return battle.order(row=3, ram="Them")


def under_one_roll(dice):
    red = [ship("warship", at=(0, -3)), ship("warship", "Consort", at=(30, 0))]
    battle = one_roll(ship("warship", heading="N", ram=True), red, dice=dice)
    return battle.order(ram=True).order("Them", speed=0)


@pytest.fixture(params=[under_powder, under_one_roll])
def rammed(request):
    """The battle, after the round in which we ram."""
    return lambda **dice: request.param({"ram": 1, "ram_hole": 26} | dice).play().order(ram=False, speed=0)


def test_a_rams_damage_is_not_limited_by_the_rammers_own_hull():
    battle = under_powder({"ram": 6}, hull=1_000).play()
    assert battle.event("rammed")["damage"] == 600 > battle.sheet()["hull"][1]


def test_a_rammer_backs_off_whatever_her_orders_and_keeps_her_ram(rammed):
    battle = rammed(lost_ram=1).play()
    assert battle.events("backed_off", "Us", last=True) and not battle.events("lost_ram")


def test_three_rams_in_four_leave_no_hole(rammed):
    assert rammed().sheet("Them")["holes"] == 0


def test_a_hole_that_is_not_patched_sinks_her_in_3d6_rounds(rammed):
    battle = rammed(**HOLED, patch_fails=25)
    assert battle.rounds_until("settling", "Them") == 8
    assert [battle.sheet("Them")["fate"], battle.play().sheet("Them")["fate"]] == ["sinking", "sunk"]


def test_a_patch_takes_five_rounds(rammed):
    battle = rammed(**HOLED, patch_fails=26)
    assert battle.rounds_until("hole_patched", "Them") == 5
    assert not battle.play(5).events("settling")


def shearing(**orders):
    theirs = ship("longship", at=(0, -3), heading="S")
    battle = powder(ship("trireme", heading="N"), theirs, force=0, dice={"ship_oars_in_time": 1})
    return battle.order(row=3, shear=True).order("Them", **orders).play()


def test_only_oars_that_were_shipped_beforehand_are_saved():
    assert shearing().events("sheared", "Them")
    assert not shearing(ship_oars=True).events("sheared")


def test_a_sheared_ship_lies_three_rounds_and_then_sails_at_half_speed():
    battle = powder(ship("trireme", heading="S"), ship("longship", at=(0, 2), heading="S"), force=2)
    battle.order(row=3, shear=True).order("Them", row=0, speed=0).play()
    assert battle.events("sheared", "Them")
    battle.order(shear=False).order("Them", speed=2)
    assert [battle.play().sheet("Them")["speed"] for _ in range(4)] == [0, 0, 0, 1]


def test_a_ship_that_shears_while_she_pulls_to_ram_loses_her_own_oars():
    theirs = [ship("longship", at=(0, -3), heading="S"), ship("cog", "Far", at=(0, -20))]
    battle = powder(ship("trireme", heading="N"), theirs, force=0).order(row=3, shear="Them", ram="Far").play()
    assert {event["ship"] for event in battle.events("sheared")} == {"Us", "Them"}
