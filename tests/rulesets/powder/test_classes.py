import pytest

from tests.rulesets.powder.waters import powder
from tests.support.harness import ship


def of_class(letter, heading="S", **keys):
    return powder(ship("brig", heading=heading, **{"class": letter}, **keys))


@pytest.mark.parametrize(("letter", "degrees"), [*zip("ABCDEFG", (180, 60, 60, 30, 30, 30, 0), strict=True)])
def test_her_class_limits_her_turn_in_a_round(letter, degrees):
    assert of_class(letter, "E").order(steer="W").play().sheet()["heading"] == 90 + degrees


def test_class_a_turns_about_without_using_any_movement():
    battle = powder(ship("canoe", heading="N")).order(steer="S", row=0).play()
    assert battle.sheet()["path"] == [[0, 1], [0, 2], [0, 3]]


def test_class_b_turns_before_her_first_hex():
    assert of_class("B").order(steer="SE").play().sheet()["path"] == [[1, 0], [2, 1], [3, 1]]


def test_class_f_moves_a_hex_before_she_turns():
    sheet = of_class("F", "SSE").order(steer="SE").play().sheet()
    assert (sheet["path"], sheet["heading"], sheet["speed"]) == ([[1, 0], [2, 1], [3, 1]], 120, 3)
    sheet = of_class("F", "SSW").order(steer="SW").play().sheet()
    assert sheet["path"] == [[0, 1], [-1, 1], [-2, 2]]


def test_class_f_cannot_turn_at_rest_but_class_e_can():
    assert of_class("F").order(steer="SE", speed=0).play().refusals() == ["must move first"]
    assert of_class("E").order(steer="SE", speed=0).play().sheet()["heading"] == 150


def test_class_f_will_not_luff_until_she_stops():
    assert of_class("F", "NE").order(steer="N").play().refusals() == ["too close to the wind"]


@pytest.mark.parametrize(("left", "letter"), [(100, "B"), (99, "C"), (50, "C"), (49, "D"), (25, "D"), (24, "E")])
def test_she_loses_classes_with_her_hit_points_or_her_crew(left, letter):
    assert of_class("B", hull=100, damage={"hull": 100 - left}).sheet()["class"] == letter
    assert of_class("B", complement=100, sailors=left, gunners=0).sheet()["class"] == letter


def test_the_worse_of_crew_and_hit_points_counts():
    assert of_class("B", hull=100, damage={"hull": 1}, sailors=12, gunners=0).sheet()["class"] == "D"


def test_no_class_is_worse_than_g():
    assert of_class("F", hull=100, damage={"hull": 90}).sheet()["class"] == "G"


def test_doubling_the_crew_at_the_sails_gains_a_class_for_all_to_see():
    sheet = of_class("D", sailors=90).order(top_out=True, steer="E").play().sheet()
    assert (sheet["class"], sheet["topped_out"], sheet["heading"]) == ("C", "yes", 120)


def test_one_hand_short_of_double_is_not_enough():
    battle = of_class("D", sailors=89, gunners=0).order(top_out=True).play(3)
    assert (battle.sheet()["class"], battle.event("cannot_top_out")["needed"]) == ("D", 90)


def test_gunners_sent_aloft_leave_their_cannon():
    battle = powder(ship("brig", sailors=58), ship("brig"), force=0).order(top_out=True, fire="Them").play()
    assert (battle.sheet()["class"], battle.refusals()) == ("C", ["no hands"])


@pytest.mark.parametrize(("lost", "topped_out"), [(0, "E"), (12, "F"), (13, "G"), (20, "G")])
def test_topping_out_is_counted_before_a_class_is_held_at_g(lost, topped_out):
    """A trireme is F, and one, two or three classes worse with 12, 11 or 4 of her 24 hit points."""
    battle = powder(ship("trireme", sailors=340, damage={"hull": lost})).order(top_out=True).play()
    assert battle.sheet()["class"] == topped_out


@pytest.mark.parametrize(("casualties", "reason"), [(0, "must move first"), (1, "unable to turn")])
def test_a_trireme_at_rest_is_told_the_true_reason_why_she_cannot_turn(casualties, reason):
    battle = powder(ship("trireme", heading="N", damage={"casualties": casualties}))
    assert battle.order(row="rest", steer="E").play().refusals() == [reason]


def test_she_loses_the_class_that_topping_out_gave_her_when_she_no_longer_has_double_the_hands():
    battle = of_class("D", sailors=90).order(top_out=True).play()
    battle.recorder.play({"orders": battle.orders, "edits": [{"ship": "Us", "sailors": 60, "marines": 0}]})
    assert (battle.sheet()["class"], battle.sheet()["topped_out"]) == ("D", "no")


def test_class_f_cannot_turn_while_her_ram_is_buried():
    ours = ship("trireme", at=(0, 0), heading="S", **{"class": "F"})
    battle = powder(ours, ship("galleon", at=(0, 1), start="hove-to")).order("Them", speed=0)
    assert battle.order(row="sprint", ram=True).rounds_until("rammed", most=5)
    assert "must move first" in battle.order(steer="SE").play().refusals()
