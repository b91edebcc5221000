import pytest

from navalsim.errors import InputError
from tests.support.harness import at_sea, ship


def holed(type="frigate", hull=20, below=None, **keys):
    return ship(type, damage={"hull": hull, **({} if below is None else {"below": below})}, **keys)


def test_the_clipper_fothers_all_21_points_in_ten_rounds_and_rolls_no_more():
    battle = at_sea(holed("clipper", 21, below=21), dice={"sinking": 1}).order(fother=True)
    assert battle.rounds_until("made_good") == 10
    assert (battle.event("made_good")["points"], battle.event("made_good")["hands"]) == (21, 63)
    assert battle.play(20).sheet()["fate"] == "afloat"


def test_unfothered_she_must_roll_over_10():
    assert at_sea(holed("clipper", 21, below=21)).play(10).event("stayed_afloat")["chance"] == 10


def test_only_the_quarter_of_weapon_damage_below_the_waterline_can_be_fothered():
    battle = at_sea(holed()).order(fother=True).play(20)
    assert battle.sheet()["fothered"] == 5
    assert battle.events("stayed_afloat")[-1]["chance"] == 100 * 15 // 60 // 2


def test_three_hands_fother_a_point_in_a_turn():
    assert at_sea(holed()).order(fother=7).play(10).sheet()["fothered"] == 2


def test_a_gang_that_is_called_away_takes_up_where_it_left_off():
    battle = at_sea(holed()).order(fother=True).play(6).order(fother=False).play(5)
    assert battle.order(fother=True).rounds_until("made_good") == 4


@pytest.mark.parametrize(("sailors", "holds"), [(14, True), (13, False)])
def test_fothers_hold_only_while_four_hands_pump(sailors, holds):
    lorca = ship("lorca", sailors=sailors, damage={"hull": 12, "fothered": 12})  # ten sail her
    battle = at_sea(lorca).play(10)
    assert bool(battle.events("pumps_left")) == bool(battle.events("stayed_afloat", "Us")) == (not holds)


def test_the_carpenter_and_his_mate_each_patch_a_point_in_two_turns_but_not_below_the_waterline():
    battle = at_sea(holed(hull=4)).order(patch=True)
    assert battle.rounds_until("made_good") == 20
    assert battle.sheet()["patched"] == 2
    assert (battle.play(60).sheet()["patched"], battle.sheet()["hull"][0]) == (3, 56)


def test_a_hand_mends_a_point_of_mast_in_a_turn():
    battle = at_sea(ship("frigate", damage={"masts": 8})).order(mend_masts=3).play(10)
    assert battle.sheet()["mast_damage"] == 5


def test_spare_spars_restore_three_quarters_of_her_mast_points():
    battle = at_sea(ship("frigate", damage={"masts_lost": 3})).order(mend_masts=True).play(30)
    assert battle.event("jury_mast")["masts"] == 2  # 29 points of spars, and 13 to a mast


def test_she_carries_half_her_rigging_again():
    battle = at_sea(ship("corvette", damage={"rigging": 15})).order(mend_rigging=True).play(30)
    assert battle.sheet()["rigging"] == [3 + 9, 18]


def test_rigging_needs_a_mast_to_go_on():
    battle = at_sea(ship("corvette", damage={"masts_lost": 1})).order(mend_rigging=True).play(10)
    assert battle.sheet()["rigging"] == [12, 18]


def test_spares_used_in_an_earlier_battle_are_gone():
    battle = at_sea(ship("corvette", damage={"rigging": 15, "rigging_mended": 7})).order(mend_rigging=True)
    assert battle.play(20).sheet()["rigging"][0] == 3 + 2


def test_repairs_can_leave_nobody_for_the_engines():
    battle = at_sea(ship("cargo-small", rigging=100, damage={"rigging": 30}), ship("brig", at=(0, 5)))
    assert battle.order(mend_rigging=True, fire="Them").play().refusals() == ["no hands"]


def careened(dice=None, force=2, **keys):
    us = holed(hull=4, below=4, start="hove-to", **keys)
    return at_sea(us, ship("brig", at=(0, 5), start="hove-to"), {"turn_turtle": 100} | (dice or {}), force=force)


def test_careened_she_is_patched_below_the_waterline_and_cannot_fire():
    battle = careened().order("Them", speed=0).order(speed=0, careen=True, patch=True)
    assert battle.rounds_until("laid_up") == 10 == battle.event("laying_up")["rounds"]
    assert battle.order(fire="Them").play(19).sheet()["patched"] == 2
    assert set(battle.refusals()) == {"no hands"}
    assert battle.order(careen=False, fire=False).rounds_until("righted") == 10


@pytest.mark.parametrize(("face", "fate"), [(10, "sunk"), (11, "afloat")])
def test_careening_risks_turning_turtle_at_the_crews_chance_of_irons(face, fate):
    battle = careened({"turn_turtle": face}, crew="poor").order(speed=0, careen=True).play()
    assert (battle.sheet()["fate"], len(battle.events("turned_turtle"))) == (fate, fate == "sunk")


def test_she_cannot_careen_in_a_breeze_or_under_way():
    assert careened(force=3).order(speed=0, careen=True).play().refusals() == ["wind too strong"]
    assert at_sea(holed(heading="S"), force=2).order(careen=True).play().refusals() == ["under way"]


@pytest.mark.parametrize(
    ("type", "row", "beached"), [("hemiolia", 1, True), ("hemiolia", 2, False), ("longship", 1, False)]
)
def test_an_ancient_galley_beside_the_land_can_be_beached_in_any_wind(type, row, beached):
    shore = {"patches": [{"at": [0, 0], "rows": ["#"]}]}
    battle = at_sea(holed(type, 2, below=2, at=(0, row)), dice={"turn_turtle": 1}, force=6, map=shore)
    battle.order(speed=0, beach=True, patch=True).play(29)
    assert battle.sheet()["patched"] == beached
    assert set(battle.refusals()) == (set() if beached else {"not possible here"})


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"hull": 4, "below": 1, "fothered": 2}, "below is 1"),
        ({"hull": 4, "below": 3, "patched": 2}, "more than the 4"),
    ],
)
def test_starting_repairs_must_fit_the_starting_damage(damage, cause):
    with pytest.raises(InputError, match=cause):
        at_sea(ship("brig", damage=damage))


def test_a_ship_that_is_grappled_cannot_be_careened():
    battle = at_sea(ship("brig", lashed_to="Them"), ship("brig", at=(0, 1)), force=1).order(careen=True).play()
    assert battle.refusals() == ["held fast"] and not battle.events("laying_up")
