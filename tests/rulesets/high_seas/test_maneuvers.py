import pytest

from tests.support.harness import at_sea, ship, staged, still


def test_changing_tack_takes_three_times_the_roll():
    battle = at_sea(ship("frigate", heading="NE"), wind="N", dice={"maneuver": 2})
    battle.order(steer="NW")
    assert battle.rounds_until("came_about") == 6


@pytest.mark.parametrize(
    ("old", "new", "rounds"), [("NE", "SSE", 2), ("NE", "S", 2), ("S", "NW", 2), ("SSE", "SSW", 6)]
)
def test_one_roll_serves_for_any_heading_on_the_same_tack_or_dead_before_the_wind(old, new, rounds):
    battle = at_sea(ship("frigate", heading=old), dice={"maneuver": 2}).order(steer=new)
    assert battle.rounds_until("came_about") == battle.event("maneuver_begun")["rounds"] == rounds


def test_it_is_the_adjusted_roll_that_is_tripled():
    battle = at_sea(ship("frigate", crew="poor", maintenance="very-poor"), dice={"maneuver": 1}).order(steer="W")
    assert battle.rounds_until("came_about") == 3 * (1 + 1 + 2)


def test_no_roll_is_reduced_below_one():
    battle = at_sea(ship("frigate", crew="excellent"), dice={"maneuver": 1}).order(steer="W")
    assert battle.rounds_until("came_about") == 3


def test_she_rolls_her_own_die():
    assert at_sea(ship("galleon")).order(steer="SE").play().events("roll")[0]["die"] == "d12"


def test_she_holds_her_course_until_the_timer_has_run():
    battle = at_sea(ship("frigate", heading="S"), dice={"maneuver": 2}).order(steer="E", speed=4)
    assert [battle.play().sheet()["at"] for _ in range(3)] == [[0, 4], [0, 8], [4, 8]]


def test_a_maneuver_cannot_be_cancelled():
    battle = at_sea(ship("frigate"), dice={"maneuver": 4}).order(steer="S").play()
    battle.order(steer="S").play().order(steer="E").play(2)
    assert battle.refusals() == ["already turning"]
    assert battle.sheet()["heading"] == 180


def test_the_course_that_she_is_on_needs_no_roll():
    assert not at_sea(ship("frigate")).order(steer="E").play().events("roll")


def test_with_no_rigging_she_can_neither_sail_nor_turn():
    battle = at_sea(ship("frigate", damage={"rigging": 21})).order(steer="SE").play()
    assert (battle.refusals(), battle.sheet()["speed"]) == (["no rigging"], 0)


def test_being_grappled_ends_a_maneuver():
    battle = staged(still("frigate"), still("brig", at=(0, 1)), {"maneuver": 2, "grapple": 1})
    battle.order(steer="SE").order("Them", grapple="Us").play(5)
    assert battle.sheet()["heading"] == 90
