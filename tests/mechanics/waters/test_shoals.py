import pytest

from tests.support.harness import at_sea, ship


def bank(mark, **keys):
    """A bank across the course of a ship that sails south from [0, 0], three hexes off."""
    return {"patches": [{"at": [-3, 3], "rows": [mark * 7] * 2}], **keys}


def southward(type="frigate", **keys):
    return ship(type, heading="S", **keys)


@pytest.mark.parametrize(("mark", "ground", "damage"), [("*", "reef", 12), ("s", "sand", 3), ("m", "mud", 0)])
def test_a_reef_does_full_damage_sand_a_quarter_and_mud_none(mark, ground, damage):
    battle = at_sea(southward(), map=bank(mark), dice={"grounding": 4}).play(2)
    assert battle.event("ran_aground")["ground"] == ground
    assert battle.sheet()["hull"] == [60 - damage, 60]
    assert battle.sheet()["at"] == [0, 3]


def test_a_ship_that_runs_ashore_stays_off_the_land():
    battle = at_sea(southward(), map=bank("#"), dice={"grounding": 2}).play(3)
    assert battle.sheet()["at"] == [0, 2]
    assert battle.event("ran_aground")["damage"] == 6


@pytest.mark.parametrize(("type", "grounds"), [("frigate", True), ("corvette", False)])
def test_two_fathoms_float_ten_feet_of_draft_but_not_fifteen(type, grounds):
    assert bool(at_sea(southward(type), map=bank("2")).play().events("ran_aground")) == grounds


def test_the_rising_tide_floats_her_off():
    # Six feet in twenty rounds: the three that she needs are there, to the nearest foot, after nine.
    battle = at_sea(southward(), map=bank("2", tide={"feet": 6, "rounds": 40}))
    assert battle.rounds_until("refloated") == 9


def test_the_ebb_leaves_her_aground_unhurt():
    tide = {"feet": 6, "rounds": 40, "start": "high"}
    battle = at_sea(southward(at=(0, 3), start="anchored"), map=bank("2", tide=tide)).order(anchor=True)
    assert battle.rounds_until("stranded") == 12
    assert battle.sheet()["hull"] == [60, 60]


def test_she_kedges_off_astern_in_the_time_rolled():
    battle = at_sea(southward(), map=bank("m"), dice={"kedge": 5}).play()
    assert battle.order(kedge=True).rounds_until("refloated") == 5
    assert battle.event("kedging")["towards"] == "N"
    assert (battle.sheet()["at"], battle.sheet()["heading"]) == ([0, 2], 0)


def test_there_is_no_kedging_from_the_middle_of_a_wide_bank():
    flats = {"patches": [{"at": [-10, -10], "rows": ["m" * 21] * 21}]}
    assert at_sea(southward(), map=flats).order(kedge=True).play().events("cannot_kedge")


def test_a_ship_that_sails_off_a_whole_map_has_left_the_battle():
    battle = at_sea(southward(at=(1, 1)), southward(at=(4, 0), start="hove-to"), map={"rows": ["." * 6] * 6})
    battle.order("Them", speed=0).play()
    assert battle.sheet()["fate"] == "escaped"


def test_land_blocks_a_broadside():
    island = {"patches": [{"at": [2, -3], "rows": ["#"] * 20}]}
    battle = at_sea(southward(), southward(at=(4, 0)), map=island).order(fire="Them").play()
    assert battle.refusals() == ["line blocked"]


def test_a_current_sets_a_ship_that_is_hove_to_but_not_one_at_anchor():
    current = {"current": {"to": "S", "speed": 0.5}}
    battle = at_sea(ship("brig", start="hove-to"), ship("brig", at=(0, 4), start="anchored"), map=current)
    battle.order(speed=0).order("Them", anchor=True).play(4)
    assert battle.sheet()["at"] == [0, 2]
    battle.play(10)
    assert (battle.sheet()["at"], battle.sheet("Them")["at"]) == ([0, 3], [0, 4])
