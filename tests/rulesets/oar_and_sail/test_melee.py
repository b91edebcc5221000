import pytest

from tests.rulesets.oar_and_sail.sea import STORM, at_sea, inches, lashed
from tests.support.harness import ship

NO_BLOWS = {"deck_blow": 6}
LONG = {"deck_ft": 1_000, "marines": 1_000, "sailors": 0, "castle_ft": 0}


def test_only_grappled_ships_can_be_boarded():
    battle = at_sea(ship("warship"), ship("warship", at=(0, 1))).order(board="Them").play()
    assert battle.refusals() == ["not grappled"]


def test_one_person_crosses_each_turn_for_three_feet_of_the_shorter_deck():
    battle = lashed(dice=NO_BLOWS, them={"deck_ft": 60})
    assert [battle.play().sheet()["across"] for _ in range(5)] == [20, 40, 60, 80, 80]


def test_marines_fell_on_two_in_six_and_sailors_on_one():
    battles = [lashed(dice={"deck_blow": face}, us={"creatures": True}).order("Them", board="Us") for face in (1, 2, 3)]
    assert [battle.play().event("fought")["felled"] for battle in battles] == [80, 55, 0]


def test_defenders_meet_boarders_one_to_one_at_the_rail_and_two_to_one_on_deck():
    battle = lashed(dice=NO_BLOWS, them={"deck_ft": 30}).play(3)
    assert [event["present"] for event in battle.events("fought", "Them")] == [10, 30, 50]


def test_a_longships_rowers_fight_and_a_galleys_do_not():
    def present(vessel):
        return lashed(theirs=vessel, dice=NO_BLOWS).play(2).events("fought", "Them")[-1]["present"]

    assert (present("longship"), present("large-galley")) == (74, 70)


@pytest.mark.parametrize(
    ("keys", "feet"),
    [
        ({"lieutenants": 0}, 2 * 10 * 5),
        ({"lieutenants": 0, "charisma": 18}, 2 * 18 * 5),
        ({"lieutenants": 2}, (2 * 10 + 2 * 9) * 5),
        ({"lieutenants": 0, "castle_ft": 20}, 2 * (10 + 2) * 5),
        ({"creatures": True}, 1_000),
    ],
)
def test_only_those_within_the_leaders_charisma_in_inches_press_on(keys, feet):
    battle = lashed(dice=NO_BLOWS, us=LONG, them=LONG | keys).play(3)
    assert battle.events("fought", "Them")[-1]["pressing"] == feet


def test_a_leader_in_the_melee_has_half_his_range():
    battle = lashed(dice=NO_BLOWS, us=LONG | {"lieutenants": 0}, them=LONG).play(4)
    assert battle.events("fought", "Us")[-1]["pressing"] == 2 * 5 * 5


def test_people_in_a_melee_heed_an_order_on_1_to_4_and_a_standing_one_is_tried_each_turn():
    battle = lashed(dice=NO_BLOWS | {"respond": 5}).play().order(board=False).play(2)
    assert (len(battle.events("unheeded")), battle.sheet()["melees"]) == (2, 1)
    battle.dice["respond"] = 4
    assert battle.play().sheet()["melees"] == 0


def test_creatures_need_no_such_roll():
    battle = lashed(dice=NO_BLOWS | {"respond": 6}, us={"creatures": True}).play().order(board=False).play()
    assert battle.sheet()["melees"] == 0


def wrecking(what, party, **keys):
    battle = lashed(dice=NO_BLOWS, us=keys, them={"doors": 9, "rigging": 10, "start": "anchored"})
    return battle.order("Them", anchor=True).play().order(wreck=what, party=party)


def test_ten_humans_break_a_door_in_a_turn():
    assert [wrecking("doors", party).play().sheet("Them")["doors"][0] for party in (9, 10, 20)] == [9, 8, 7]


def test_a_giant_breaks_a_door_in_half_a_turn():
    assert wrecking("doors", 1, giants=1).play().sheet("Them")["doors"][0] == 7


@pytest.mark.parametrize("what", ["rigging", "cable"])
@pytest.mark.parametrize(("keys", "rounds"), [({}, 3), ({"giants": 1}, 1), ({"axes": True}, 1)])
def test_a_rope_takes_a_sword_three_turns_and_a_giant_or_an_axe_one(what, keys, rounds):
    battle = wrecking(what, 1, **keys)
    assert battle.rounds_until("wrecked_gear", "Them") == rounds
    assert battle.events("wrecking", "Us")[0]["what"] == what
    assert battle.sheet("Them")["rigging"][0] == (9 if what == "rigging" else 10)


def test_a_ship_whose_cable_is_cut_cannot_anchor():
    battle = wrecking("cable", 1, giants=1).play().order(cut=True, board=False).play()
    assert inches(battle.order("Them", anchor=False).play(), "Them") == 20
    assert not battle.order("Them", anchor=True).play().events("rode", "Them")
    assert (battle.refusals("Them")[-1], inches(battle, "Them")) == ("cable cut", 20)


def test_cut_rigging_slows_her_in_proportion():
    assert inches(at_sea(ship("warship", rigging=4, damage={"rigging": 1})).play()) == 15


def cornered(dice=None, force=3, **keys):
    """Ten boarders fell ten a round. The defenders, who hit nobody, have 25 feet to give."""
    rolls = {("Us", "deck_blow"): 1, ("Them", "deck_blow"): 6, "can_swim": 1, "drowning": 100, "fall": 6, "ledge": 2}
    defenders = {"deck_ft": 30, "doors": 0, "marines": 100, "castle_ft": 0} | keys
    tables = {"deck_fight": {"ground_ft": 30}}
    ours = {"marines": 10, "sailors": 0}
    return lashed(dice=rolls | (dice or {}), us=ours, them=defenders, tables=tables, force=force).play(2)


def test_losers_give_ground_and_then_go_overboard():
    battle = cornered()
    assert (battle.event("gave_ground", "Them")["feet"], battle.event("in_the_water", "Them")["people"]) == (30, 10)
    assert battle.sheet("Them")["hands"][0] == 125 - 20 - 10


def test_each_door_holds_them_up_a_round():
    assert not cornered(doors=1).events("in_the_water")


@pytest.mark.parametrize(
    ("feet", "fall", "damage", "killed"), [(20, 2, 4, 10), (20, 3, 6, 0), (20, 1, 3, 0), (40, 4, 2, 10)]
)
def test_a_fall_into_water_does_d6_for_every_20_feet(feet, fall, damage, killed):
    battle = cornered({"fall": fall, "fall_damage": damage}, freeboard_ft=feet)
    assert battle.event("in_the_water", "Them")["killed"] == killed


@pytest.mark.parametrize(("damage", "killed"), [(2, 10), (1, 0)])
def test_a_fall_on_deck_does_d6_for_every_10_feet_and_as_much_to_one_who_is_struck(damage, killed):
    battle = cornered({"ledge": 1, "fall": 2, "fall_damage": damage, "fall_strikes": 1}, castle_ft=20)
    fell = battle.event("fell_on_deck", "Them")
    assert (fell["killed"], fell["struck"], battle.sheet()["hands"][0]) == (killed, killed, 10 - killed)


@pytest.mark.parametrize(("armour", "percent"), [("none", 5), ("leather", 20), ("chain", 80)])
def test_armour_may_drown_a_swimmer(armour, percent):
    swimming = [
        cornered({"drowning": face}, armour=armour).sheet("Them")["swimming"] for face in (percent, percent + 1)
    ]
    assert swimming == [0, 10]


def test_those_in_plate_always_drown():
    assert cornered(armour="plate").event("in_the_water", "Them")["drowned"] == 10


def test_half_can_swim():
    assert [cornered({"can_swim": face}).sheet("Them")["swimming"] for face in (50, 51)] == [10, 0]


def test_in_a_storm_half_of_those_in_the_water_drown_each_turn():
    battle = cornered({"storm_drowning": [50] * 5 + [51] * 5}, force=STORM).order(board=False).play()
    assert battle.event("drowned_in_storm", "Them")["left"] == 5


def test_swimmers_who_climb_back_have_lost_their_arms_and_fight_as_sailors():
    battle = cornered().order(board=False).play()
    assert (battle.event("picked_up", "Them")["outcome"], battle.sheet("Them")["sailors"]) == ("rejoined", 25 + 10)


def shipwreck(rescuer, enemy_at=(900, 0), **orders):
    """A boat with nine aboard fills in round 3 and goes down in round 4."""
    boat = ship("boat", sailors=1, start="hove-to", damage={"holes": 1})
    dice = {"hole_rounds": 3, "can_swim": 1, "drowning": 1}
    battle = at_sea([boat, rescuer], ship("warship", at=enemy_at, start="hove-to"), dice)
    return battle.order(speed=0).order("Them", speed=0).order("Help", speed=0).play(4).order("Help", **orders)


def test_the_unarmoured_who_are_not_thrown_in_do_not_drown():
    assert shipwreck(ship("warship", "Help", at=(0, 50))).sheet()["swimming"] == 9


def test_swimmers_make_three_inches_a_turn_to_the_nearest_ship():
    battle = shipwreck(ship("warship", "Help", at=(0, 6)))
    assert (battle.rounds_until("picked_up"), battle.sheet()["rescued"]) == (5, 9)


def test_an_enemy_picks_them_up_as_prisoners():
    assert shipwreck(ship("warship", "Help", at=(0, 50)), enemy_at=(0, 2)).play().sheet()["prisoners"] == 9


@pytest.mark.parametrize(
    ("vessel", "row", "orders", "rescued"),
    [
        ("warship", -4, {"speed": 4.99}, 9),
        ("warship", -5, {"speed": 5}, 0),
        ("small-galley", -5, {"speed": "full", "row": "slow"}, 9),
    ],
)
def test_to_pick_them_up_she_must_row_slow_or_sail_under_15_inches(vessel, row, orders, rescued):
    assert shipwreck(ship(vessel, "Help", at=(1, row), heading="S"), **orders).play().sheet()["rescued"] == rescued


def test_a_galley_at_cruise_leaves_them_in_the_water():
    battle = shipwreck(ship("small-galley", "Help", at=(1, -11), heading="S"), speed="full", row="cruise").play(2)
    assert (battle.sheet("Help")["at"], battle.sheet()["rescued"]) == ([1, 0], 0)


def test_swimmers_beside_a_grappled_enemy_climb_her_side_and_board():
    from navalsim.rulesets.oar_and_sail.rules.overboard import Swimmers

    battle = lashed(dice=NO_BLOWS).play()
    swimmers = battle.recorder.batch[Swimmers][0, 0]
    swimmers["swimming"], swimmers["r"] = 4, 2
    assert (battle.play().event("picked_up")["outcome"], battle.sheet()["across"]) == ("boarded", 2 * 28 + 4)


def test_a_ship_is_captured_when_her_people_are_dead_or_have_surrendered():
    dice = {("Us", "deck_blow"): 1, ("Them", "deck_blow"): 6}
    dead, rowers = lashed(theirs="small-merchant", dice=dice).play(), lashed(theirs="small-galley", dice=dice).play(2)
    surrendered = lashed(dice=NO_BLOWS).play().order("Them", strike=True).play()
    assert [battle.sheet("Them")["fate"] for battle in (dead, rowers, surrendered)] == ["captured"] * 3
    assert rowers.sheet("Them")["hands"][0] == 50
