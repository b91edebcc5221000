import pytest

from tests.support.harness import at_sea, ship, speeds, staged, still

GUSTY = {"from": "N", "force": 4, "gusts": True}


def taken_aback(theirs=None, **keys):
    """In irons for six rounds from the end of round 1."""
    battle = at_sea(ship("frigate", heading="S"), theirs, {"maneuver": 1, "irons": 1, "irons_rounds": 6}, **keys)
    return battle.order(steer="SE", speed=2).play()


@pytest.mark.parametrize(("course", "face", "caught"), [("SE", 5, 1), ("SE", 6, 0), ("W", 15, 1), ("W", 16, 0)])
def test_the_chance_of_irons_is_tripled_when_changing_tack(course, face, caught):
    battle = at_sea(ship("frigate"), dice={"maneuver": 1, "irons": face}).order(steer=course).play(3)
    assert len(battle.events("in_irons")) == caught


def test_irons_last_five_to_thirty_rounds_and_then_she_resumes_at_once():
    battle = taken_aback()
    assert battle.events("roll")[-1]["die"] == "5d6"
    assert battle.rounds_until("out_of_irons") == 6
    assert speeds(battle.order(speed="full"), 1) == [8.55]


def test_in_irons_she_drifts_a_hex_downwind_every_other_round():
    battle = taken_aback()
    assert [battle.play().sheet()["at"] for _ in range(6)] == [[0, row] for row in (2, 3, 3, 4, 4, 5)]


def test_in_irons_she_can_neither_steer_nor_fire():
    battle = taken_aback(ship("frigate", at=(6, 0), heading="N"))
    assert battle.order(steer="S", fire="Them").play().refusals() == ["in irons", "in irons"]
    assert not battle.events("volley")


@pytest.mark.parametrize(("face", "causes"), [(5, ["gust"]), (6, [])])
def test_a_gust_brings_the_base_chance_of_irons(face, causes):
    battle = at_sea(ship("frigate"), wind=GUSTY, dice={"gust": 1, "irons": face}).play(2)
    assert [event["cause"] for event in battle.events("in_irons", "Us")] == causes


@pytest.mark.parametrize(("type", "raised", "caught"), [("trireme", False, 0), ("hemiolia", True, 1)])
def test_a_gust_catches_a_galley_under_oars_only_if_her_sail_is_drawing(type, raised, caught):
    battle = at_sea(ship(type, mast_raised=raised), wind=GUSTY, dice={"gust": 1, "irons": 1}).order(row="normal")
    assert len(battle.play(2).events("in_irons", "Us")) == caught


def test_a_lost_mast_always_puts_her_in_irons():
    battle = at_sea(ship("frigate", damage={"masts": 13}), dice={"mast": 1}).play()
    assert battle.event("in_irons")["cause"] == "mast"


def one_falls(number, irons):
    """Ten marines alongside fell one of an open boat's people."""
    dice = {"casualty": number, "irons": irons, "irons_rounds": 1, "maneuver": 4}
    battle = staged(still("frigate", full_decks=0), still("longship", at=(0, 1), marines=10), dice)
    return battle.order(steer="SE").order("Them", fire=True).play().order("Them", fire=False)


@pytest.mark.parametrize(("number", "who", "percent"), [(1, "captain", 25), (2, "helmsman", 50)])
def test_a_fallen_captain_or_helmsman_may_leave_her_in_irons(number, who, percent):
    battle = one_falls(number, percent)
    assert battle.events(f"{who}_fell")
    assert battle.event("in_irons")["cause"] == who
    assert battle.events("roll")[-1]["die"] == "d4"
    assert not one_falls(number, percent + 1).events("in_irons")


def test_even_one_round_in_irons_ends_a_maneuver():
    assert not one_falls(1, 1).play(6).events("came_about")
