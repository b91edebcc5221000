"""Table IV, gusts and shifts."""

import pytest

from tests.support.harness import at_sea, ship, speeds

# By force: the percent of her speed, and a + for each usable point from tacking to before the wind.
TABLE_IV = [
    (0, "-----"),
    (25, "---++"),
    (50, "--+++"),
    (75, "+++++"),
    *[(percent, "+++++") for percent in (100, 100, 105, 110, 115)],
    (120, "-++++"),
    (125, "--+++"),
    (130, "---++"),
    *[(percent, "----+") for percent in (135, 140, 145, 150, 155, 160)],
]


@pytest.mark.parametrize("force", range(18))
def test_each_force_gives_its_speed_on_the_courses_that_it_allows(force):
    percent, points = TABLE_IV[force]
    fleet = [ship("corvette", f"On {n}", (100 * n, 0), 30 * n, maintenance="good") for n in range(12)]
    battle = at_sea(fleet, force=force, tables={"storms": {"drift_speed": 0}}).play()
    one_tack = [0, 0, *(percent / 10 * (point == "+") for point in points)]
    assert [battle.sheet(f"On {n}")["speed"] for n in range(12)] == one_tack + one_tack[5:0:-1]


@pytest.mark.parametrize(
    ("force", "course", "reason"),
    [(4, "N", "too close to the wind"), (4, "NNE", "too close to the wind"), (2, "E", "wind too light")],
)
def test_a_course_that_cannot_be_sailed_is_refused(force, course, reason):
    assert at_sea(ship("frigate", heading="S"), force=force).order(steer=course).play().refusals() == [reason]


def test_she_cannot_tack_in_a_strong_gale():
    assert at_sea(ship("frigate"), force=9).order(steer="NE").play().refusals() == ["wind too strong"]


def test_a_house_rule_can_slow_one_point_of_sail():
    battle = at_sea(ship("corvette", maintenance="good"), tables={"wind": {"point_percent": {"reaching": 80}}})
    assert speeds(battle, 1) == [8]


def test_a_gust_is_one_force_stronger_for_one_round():
    battle = at_sea(ship("corvette", maintenance="good"), wind={"from": "N", "force": 3, "gusts": True})
    battle.dice["gust"] = 5
    assert speeds(battle, 1) == [7.5]
    battle.dice["gust"] = 6
    assert speeds(battle, 2) == [10, 7.5]
    assert battle.event("gust", None)["force"] == 4


def test_a_shifting_wind_may_change_every_tenth_round_but_stays_near_its_force():
    wind = {"from": "N", "force": 3, "shifting": True}
    battle = at_sea(ship("frigate", heading="SW"), wind=wind, dice={"wind_shift": 1, "wind_change": 1})
    assert battle.rounds_until("wind_changed", None) == 10
    changes = [(event["source"], event["force"]) for event in battle.play(20).events("wind_changed")]
    assert changes == [("NNE", 4), ("NE", 5), ("E", 5)]


def test_a_steady_wind_never_changes():
    battle = at_sea(ship("frigate"), dice={"wind_shift": 1, "gust": 1}).play(20)
    assert all(record["wind"] == {"from": "N", "force": 4} for record in battle.recorder.rounds)
