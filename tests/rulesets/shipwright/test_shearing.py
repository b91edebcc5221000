"""Shearing is oar-and-sail's."""

import pytest

from tests.rulesets.shipwright.yard import at_sea
from tests.support.harness import ship, speeds


@pytest.mark.parametrize(("sheared", "sailed", "rowed"), [("no", 5, 2), ("port", 2.5, 1), ("both", 0, 0)])
def test_sheared_on_one_side_she_makes_half_speed_and_on_both_she_cannot_move(sheared, sailed, rowed):
    battle = at_sea(ship("longship", heading="S", damage={"sheared": sheared}))
    assert speeds(battle.order(row="rest"), 1) + speeds(battle.order(row="normal"), 1) == [sailed, rowed]


def passing(type="great-galley", outfit="ram", **orders):
    theirs = [ship("great-galley", at=(0, 0), heading="N"), ship("cog", "Far", at=(90, 0))]
    battle = at_sea(ship(type, at=(1, -3), heading="S", outfit=outfit), theirs).order("Them", speed=0)
    return {event["ship"] for event in battle.order(shear="Them", **orders).play().events("sheared")}


def test_a_ship_that_shears_while_she_pulls_to_ram_loses_her_own_oars():
    assert (passing(row="sprint"), passing(row="sprint", ram="Far")) == ({"Them"}, {"Us", "Them"})


def test_one_that_rams_under_sail_with_no_oars_out_has_none_to_lose():
    assert passing("cog", emergency=True, ram="Far") == {"Them"}
    assert passing(emergency=True, ship_oars=True, ram="Far") == {"Them"}
