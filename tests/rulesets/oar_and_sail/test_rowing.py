import pytest

from tests.rulesets.oar_and_sail.sea import at_sea, inches, worked_up
from tests.support.harness import ship


@pytest.mark.parametrize(
    ("vessel", "speeds"),
    [
        ("large-galley", [10, 15, 25]),
        ("small-galley", [15, 20, 30]),
        ("longship", [12, 18, 25]),
        ("boat", [10, 15, 20]),
        ("raft", [15, 15, 15]),
        ("warship", [0, 0, 0]),
    ],
)
def test_from_rest_she_works_up_a_step_a_round_through_her_printed_speeds(vessel, speeds):
    battle = at_sea(ship(vessel, start="hove-to"), force=0).order(row="fast")
    assert [inches(battle.play()) for _ in range(3)] == speeds


def test_she_slows_two_steps_a_round_and_backs_at_half_speed():
    battle = worked_up(at_sea(ship("small-galley"))).order(back=True)
    steps = [(battle.play().sheet()["stroke"], inches(battle)) for _ in range(3)]
    assert steps == [("slow", 15), ("back slow", 7.5), ("back cruise", 10)]


def test_backing_moves_her_astern():
    battle = at_sea(ship("small-galley", heading="N", start="hove-to")).order(back=True, row="slow").play(2)
    assert (battle.sheet()["at"], battle.sheet()["heading"]) == ([0, 5], 0)


def test_she_cannot_stop_dead_from_the_fast_stroke():
    battle = worked_up(at_sea(ship("small-galley"))).order(speed=0)
    assert [inches(battle.play()) for _ in range(2)] == [15, 0]


def test_each_stroke_spends_fatigue_and_a_turn_of_rest_gives_one_back():
    battle = at_sea(ship("large-galley", start="hove-to")).order(row="fast")
    spent = [battle.play().sheet()["fatigue"] for _ in range(3)]
    battle.order(row="rest")
    assert spent + [battle.play().sheet()["fatigue"] for _ in range(3)] == [2, 5, 15, 17, 16, 15]


def test_a_rested_crew_has_a_fatigue_factor_of_30():
    battle = at_sea(ship("large-galley")).order(row="slow")
    assert [inches(battle.play()) for _ in range(16)] == [10] * 15 + [0]
    assert battle.refusals() == ["rowers spent"]


def test_a_tired_crew_pulls_the_best_stroke_that_it_can_pay_for():
    battle = at_sea(ship("large-galley", damage={"fatigue": 18})).order(row="fast")
    assert [inches(battle.play()) for _ in range(2)] == [15, 15]


@pytest.mark.parametrize(("to", "speed"), [("E", 20), ("SE", 20), ("W", 10), ("N", 15)])
def test_a_current_adds_or_takes_five_inches(to, speed):
    battle = worked_up(at_sea(ship("large-galley"), map={"current": {"to": to, "speed": 2}}), "cruise")
    assert (inches(battle), battle.sheet()["at"][0]) == (speed, speed // 3)


def test_a_current_carries_a_ship_that_is_not_rowing():
    battle = at_sea(ship("large-galley"), map={"current": {"to": "S", "speed": 2}}).order(row="rest").play()
    assert battle.sheet()["at"] == [0, 2]


def test_under_oars_she_turns_45_degrees_for_every_10_inches():
    battle = at_sea(ship("large-galley", heading="N", start="hove-to")).order(row="slow").play().order(steer="S")
    assert [battle.play().sheet()["heading"] for _ in range(4)] == [30, 90, 120, 180]


def test_too_few_rowers_slow_her_in_proportion_rounded_down():
    assert inches(worked_up(at_sea(ship("large-galley", rowers=70)))) == 17


def test_told_only_a_speed_she_pulls_the_easiest_stroke_that_gives_it():
    battle = at_sea(ship("large-galley")).order(speed=4).play()
    assert (battle.sheet()["stroke"], inches(battle)) == ("cruise", 12)


def test_the_other_rulesets_names_for_the_strokes_are_understood():
    assert at_sea(ship("large-galley")).order(row="battle").play().sheet()["stroke"] == "cruise"
