import pytest

from tests.support.harness import at_sea, ship, speeds


def trireme(dice=None, **keys):
    return at_sea(ship("trireme", **keys), dice=dice)


@pytest.mark.parametrize(("stroke", "hexes"), [("rest", 0), ("normal", 6), ("battle", 7), ("sprint", 8)])
def test_each_stroke_has_its_speed_even_into_the_wind(stroke, hexes):
    assert speeds(trireme(heading="N").order(row=stroke), 1) == [hexes]


@pytest.mark.parametrize(("stroke", "rounds"), [("normal", 240), ("battle", 60), ("sprint", 30)])
def test_rowers_last_four_hours_or_60_rounds_of_battle_speed_or_30_of_sprint(stroke, rounds):
    battle = trireme().order(row=stroke)
    assert battle.rounds_until("rowers_spent") == rounds
    assert battle.sheet()["speed"] >= 6


def test_spent_rowers_need_an_hours_rest():
    battle = trireme().order(row="sprint").play(30)
    assert speeds(battle.order(steer="SE"), 60) == [0] * 60
    assert battle.events("rowers_rested", last=True)
    assert set(battle.refusals()) == {"rowers spent"}
    assert (battle.sheet()["fatigue"], speeds(battle, 2)) == (0, [6, 8])


def test_spent_rowers_cannot_back_water_either():
    battle = at_sea(ship("trireme"), tables={"rowing": {"stamina": 1}}).play()
    assert battle.order(back=True).play().refusals() == ["rowers spent"]


def test_strokes_draw_on_one_store_and_rest_fills_it():
    battle = trireme().order(row="sprint").play(5).order(row="battle").play(5).order(row="normal").play(5)
    assert battle.sheet()["fatigue"] == 40 + 20 + 5
    assert battle.order(row="rest").play(10).sheet()["fatigue"] == 65 - 40
    assert [event["stroke"] for event in battle.events("stroke", "Us")] == ["sprint", "battle", "normal", "rest"]


def test_from_rest_she_works_up_through_normal_speed():
    assert speeds(trireme(start="hove-to").order(row="sprint"), 2) == [6, 8]


def test_she_may_row_below_her_pace_but_not_above_it():
    battle = trireme()
    assert speeds(battle.order(speed=2), 1) + speeds(battle.order(speed=0), 1) == [2, 0]
    assert not battle.refusals()
    assert (speeds(battle.order(speed=8), 2), battle.refusals()) == ([6, 6], ["too fast"])


def test_short_benches_slow_her_in_proportion():
    assert speeds(trireme(rowers=85).order(row="sprint"), 1) == [4]


def test_with_no_rowers_she_cannot_row():
    assert trireme(rowers=0).order(row="normal").play().refusals() == ["no oars"]


def test_she_backs_water_at_half_speed():
    sheet = trireme(heading="S").order(back=True).play().sheet()
    assert (sheet["at"], sheet["heading"]) == ([0, -3], 180)


def test_she_turns_at_once_and_must_then_hold_the_course_for_her_roll():
    battle = trireme({"oar_maneuver": 3}).order(steer="S").play()
    assert battle.sheet()["at"] == [0, 6]
    assert [battle.order(steer="E").play().sheet()["heading"] for _ in range(3)] == [180, 180, 90]
    assert battle.refusals() == ["too soon to turn"] * 2


def test_a_turn_is_at_most_ninety_degrees():
    assert trireme().order(steer="SSW").play().refusals() == ["turn too sharp"]


@pytest.mark.parametrize(("face", "caught"), [(20, ["oars"]), (21, [])])
def test_each_turn_risks_irons_at_the_rowers_rating(face, caught):
    battle = trireme({"irons": face}, crew="excellent", rowing_crew="very-poor").order(steer="SE").play()
    assert [event["cause"] for event in battle.events("in_irons")] == caught


def test_in_irons_she_drifts_for_the_rounds_rolled():
    battle = trireme({"irons": 1, "irons_rounds": 5}).order(steer="SE")
    assert speeds(battle, 6) == [0.5] * 5 + [6]


def test_shipping_oars_takes_one_to_four_rounds():
    battle = trireme({"ship_oars": 3}).order(ship_oars=True)
    assert battle.rounds_until("oars_shipped") == 3
    assert speeds(battle, 1) + speeds(battle.order(ship_oars=False), 1) == [0, 6]


def test_the_mast_takes_three_rounds_to_raise_and_then_she_sails():
    battle = at_sea(ship("longship", maintenance="good")).order(mast="raise")
    assert speeds(battle, 4) == [4, 4, 4, 8]
    assert battle.event("mast_shifted")["raised"]
    assert battle.order(mast="lower").rounds_until("mast_shifted") == 3


def test_work_on_the_mast_can_be_countermanded():
    assert trireme().order(mast="raise").play().order(mast="lower").play(5).sheet()["mast"] == "lowered"


@pytest.mark.parametrize(
    ("keys", "reason"), [({"rowers": 2, "marines": 0}, "no hands"), ({"damage": {"masts_lost": 1}}, "no mast")]
)
def test_raising_the_mast_needs_a_mast_and_ten_hands(keys, reason):
    assert trireme(**keys).order(mast="raise").play().refusals() == [reason]


def test_under_sail_a_galley_maneuvers_like_a_ship():
    battle = trireme({"maneuver": 2}, mast_raised=True).order(steer="W")
    assert battle.rounds_until("came_about") == 6
    assert battle.sheet()["fatigue"] == 0


@pytest.mark.parametrize(("type", "hexes"), [("hemiolia", 6 + 3 / 2), ("triemiolia", 6 + 4 / 2), ("trireme", 6)])
def test_only_the_hemiolia_and_triemiolia_row_and_sail_together(type, hexes):
    assert speeds(at_sea(ship(type, mast_raised=True, maintenance="good")).order(row="normal"), 1) == [hexes]


def test_under_oars_she_anchors_at_once_but_weighing_takes_its_time():
    battle = trireme({"weigh_anchor": 3}).order(anchor=True)
    assert battle.rounds_until("anchored") == 1
    assert speeds(battle.order(anchor=False), 4) == [0, 0, 0, 6]


def test_an_order_to_hold_her_heading_is_no_turn():
    battle = at_sea(ship("trireme-aphract")).order(row="normal", steer="E").play()
    assert not battle.events("turned") and battle.sheet()["steady"] == 0
