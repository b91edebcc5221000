import pytest

from tests.rulesets.powder.waters import powder
from tests.support.harness import ship


def test_ships_share_a_hex_and_pass_through_without_harm():
    battle = powder(ship("brig", heading="S"), ship("brig", at=(0, 3), heading="N")).play()
    assert battle.sheet()["at"] == battle.sheet("Them")["at"]
    assert (battle.play().sheet()["at"], battle.sheet()["hull"]) == ([0, 6], [90, 90])


@pytest.mark.parametrize(("hexes", "held"), [(0, True), (1, False)])
def test_grappling_needs_the_same_hex(hexes, held):
    battle = powder(ship("brig"), ship("cog", at=(0, hexes)), force=0, dice={"grapple": 1})
    assert bool(battle.order(grapple="Them").play().events("grappled")) == held


def test_boarders_take_a_ship_in_their_hex():
    battle = powder(ship("longship"), ship("sailboat"), force=0, dice={"grapple": 1, "melee": 1})
    assert battle.order(row=0, grapple=True, board=True).play().sheet("Them")["fate"] == "captured"


def rammer(theirs, **keys):
    return powder(ship("trireme", heading="N"), theirs, force=0, dice={"ram": 1, "ship_oars_in_time": 4}, **keys)


def test_a_ram_strikes_in_the_same_hex_at_three_hexes_a_round():
    battle = rammer(ship("cog", at=(0, -2), hull=100)).order(row=3, ram="Them").play()
    assert (battle.sheet()["at"], battle.sheet("Them")["hull"][0]) == ([0, -2], 90)
    assert rammer(ship("cog", at=(0, -2))).order(row=2, ram="Them").play().refusals() == ["too slow"]


@pytest.mark.parametrize("hexes", [1, 2, 3, 4, 5])
def test_galleys_bow_to_bow_meet_whatever_the_distance(hexes):
    battle = rammer(ship("trireme", at=(0, -hexes), heading="S"))
    battle.order(row=3, ram=True).order("Them", row=3, ram=True).play()
    assert [event["where"] for event in battle.events("rammed")] == ["bow", "bow"]


def test_oars_are_sheared_in_passing():
    battle = rammer(ship("longship", at=(0, -3), heading="S")).order(row=3, shear=True).play()
    assert battle.event("sheared", "Them")["rowers"] == 75 // 2 // 2


def test_class_f_runs_aground_rather_than_turn_on_the_reef():
    chart = {"patches": [{"at": [0, -1], "rows": ["#"]}]}
    battle = rammer(None, map=chart).order(steer="NNE").play()
    assert (battle.event("ran_aground")["ground"], battle.sheet()["at"]) == ("land", [0, 0])
