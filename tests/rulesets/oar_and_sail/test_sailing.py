import pytest

from navalsim.errors import Mistakes
from tests.rulesets.oar_and_sail.sea import LIGHT, STORM, STRONG, at_sea, inches
from tests.support.harness import ship

# Running, broad reaching, beam reaching and beating, in a light and a strong breeze.
PRINTED = {
    "large-galley": ([20, 15, 10, 0], [25, 20, 15, 0]),
    "small-galley": ([25, 20, 15, 0], [30, 25, 20, 0]),
    "longship": ([30, 25, 20, 0], [35, 30, 25, 0]),
    "large-merchant": ([20, 18, 15, 10], [30, 27, 24, 20]),
    "small-merchant": ([25, 22, 20, 15], [35, 32, 30, 25]),
    "warship": ([25, 22, 20, 15], [35, 32, 30, 25]),
    "boat": ([15, 12, 10, 5], [20, 17, 15, 10]),
    "raft": ([10, 6, 0, 0], [15, 10, 0, 0]),
}


@pytest.mark.parametrize("vessel", PRINTED)
def test_each_vessel_sails_at_her_printed_speed_on_each_point_in_each_breeze(vessel):
    headings = (180, 150, 240, 90, 300, 30, 0)
    fleet = [ship(vessel, f"S{h}", (100 * h, 0), h, mast_raised=True) for h in headings]
    for force, (running, broad, beam, beating) in zip((LIGHT, STRONG), PRINTED[vessel], strict=True):
        battle = at_sea(fleet, force=force)
        for heading in headings:
            battle.order(f"S{heading}", row="rest")
        battle.play()
        assert [inches(battle, f"S{h}") for h in headings] == [running, broad, broad, beam, beating, 0, 0]


@pytest.mark.parametrize("force", [0, 1, 8, STORM])
def test_nobody_sails_in_a_calm_a_gale_or_a_storm(force):
    assert inches(at_sea(ship("warship", heading="S"), force=force).play()) == 0


def test_sailing_speed_is_halved_on_a_river():
    assert inches(at_sea(ship("warship"), sea="river").play()) == 10


@pytest.mark.parametrize(
    ("faces", "strength"),
    [
        ([1, 1], "calm"),
        ([1, 2], "calm"),
        ([2, 2], "light"),
        ([4, 4], "light"),
        ([4, 5], "strong"),
        ([5, 6], "strong"),
        ([6, 6], "storm"),
    ],
)
def test_the_wind_is_rolled_on_2d6(faces, strength):
    assert at_sea(ship("warship"), force=None, dice={"breeze": faces}).event("breeze", None)["strength"] == strength


def test_its_direction_is_rolled_on_a_d8():
    battles = [at_sea(ship("warship"), wind="random", dice={"breeze_direction": face}) for face in range(1, 9)]
    assert [battle.event("breeze", None)["source"] for battle in battles] == [
        "N",
        "S",
        "E",
        "W",
        "NW",
        "NE",
        "SW",
        "SE",
    ]


def test_a_shifting_wind_is_rolled_afresh_every_thirty_rounds():
    wind = {"from": "N", "force": 0, "shifting": True}
    battle = at_sea(ship("warship"), wind=wind, dice={"breeze": 5, "breeze_direction": 4}).play(30)
    assert (inches(battle), inches(battle.play())) == (0, 35)


def test_under_sail_she_turns_30_degrees_for_every_12_inches():
    battle = at_sea(ship("warship", start="hove-to")).order(speed=2).play().order(steer="W")
    headings = [battle.play().sheet()["heading"] for _ in range(4)]
    assert headings == [90, 120, 120, 150]


def test_24_inches_under_sail_turn_her_60_degrees():
    battle = at_sea(ship("large-merchant", start="hove-to"), force=STRONG).play().order(steer="S").play()
    assert battle.sheet()["heading"] == 150


def test_a_long_straight_run_does_not_bank_a_sharper_turn():
    battle = at_sea(ship("warship")).order(speed=4).play(10).order(steer="SW").play()
    assert battle.sheet()["heading"] == 150


def test_a_ship_head_to_wind_pays_off():
    assert inches(at_sea(ship("warship", heading="N")).order(steer="NE").play(4)) == 15


def test_a_galley_in_a_strong_breeze_ships_water_one_round_in_ten():
    def seas(vessel, force, face):
        return len(
            at_sea(ship(vessel), force=force, dice={"shipping_water": face}).play().events("shipped_water", "Us")
        )

    assert (seas("small-galley", STRONG, 10), seas("small-galley", STRONG, 11)) == (1, 0)
    assert (seas("small-galley", LIGHT, 1), seas("longship", STRONG, 1)) == (0, 0)


def test_each_sea_takes_a_quarter_of_her_speed_and_the_third_sinks_her():
    galley = ship("small-galley", heading="S", mast_raised=True)
    battle = at_sea(galley, ship("warship", at=(900, 0)), force=STRONG, dice={"shipping_water": 1})
    assert [inches(battle.play()) for _ in range(3)] == [30, 22.5, 15]
    assert (battle.sheet()["fate"], battle.recorder.result()["cause"]) == ("sunk", "weather")


def test_galleys_may_not_put_out_on_the_open_sea():
    with pytest.raises(Mistakes, match="open sea"):
        at_sea(ship("large-galley"), sea="open")
    assert inches(at_sea(ship("longship"), sea="open").play()) == 20


def test_the_table_is_six_feet_square_and_a_ship_that_leaves_it_is_gone():
    battle = at_sea(ship("warship", at=(20, 5)), ship("warship", at=(23, 23), start="anchored"), sea="table")
    assert battle.recorder.setup.chart.ground.shape == (72 // 3, 72 // 3)
    assert battle.order("Them", anchor=True).play().sheet()["fate"] == "escaped"


def test_stepping_a_mast_takes_ten_crew_three_turns():
    def galley(rowers):
        return at_sea(ship("small-galley", sailors=0, marines=0, rowers=rowers)).order(mast="raise")

    assert galley(10).rounds_until("mast_shifted") == 3
    assert galley(9).play().refusals() == ["no hands"]


def test_only_galleys_and_longships_unstep_their_masts():
    assert at_sea(ship("longship")).order(mast="lower").rounds_until("mast_shifted") == 3
    assert at_sea(ship("boat")).order(mast="lower").play().refusals() == ["not possible here"]


@pytest.mark.parametrize(("vessel", "keys", "least"), [("boat", {"rowers": 0}, 3), ("warship", {"marines": 0}, 6)])
def test_making_and_taking_in_sail_needs_three_on_a_rowed_ship_and_six_on_another(vessel, keys, least):
    def moves(sailors, start, speed):
        return inches(at_sea(ship(vessel, sailors=sailors, start=start, **keys)).order(speed=speed).play()) > 0

    assert (moves(least, "hove-to", "full"), moves(least - 1, "hove-to", "full")) == (True, False)
    assert (moves(least, "under-way", 0), moves(least - 1, "under-way", 0)) == (False, True)
