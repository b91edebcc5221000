"""Speed under sail, stopping and starting."""

import pytest

from tests.support.harness import at_sea, ship, speeds, staged, still


def corvette(**keys):
    """She makes ten hexes a round."""
    return ship("corvette", heading="S", **{"maintenance": "good"} | keys)


def test_actual_speed_is_base_then_maintenance_then_wind_then_rigging():
    battle = at_sea(corvette(maintenance="poor", rigging=19, damage={"rigging": 6}), force=3)
    # Poor maintenance leaves her 18 points of rigging.
    assert speeds(battle, 1) == [pytest.approx(10 * 0.9 * 0.75 * 12 / 18)]


def test_fractions_of_a_hex_carry_to_the_next_round():
    battle = at_sea(ship("frigate", heading="S"))
    assert [battle.play().sheet()["at"][1] for _ in range(4)] == [8, 17, 25, 34]


def test_with_less_than_half_her_complement_she_slows_in_proportion():
    # A small cargo ship has 45 people, and needs 23.
    battle = at_sea(ship("cargo-small", maintenance="good", speed_in=69, sailors=5))
    assert speeds(battle, 1) == [20]


def test_she_spills_wind_and_fills_again_at_once():
    battle = at_sea(corvette())
    assert speeds(battle.order(speed=3), 2) + speeds(battle.order(speed="full"), 1) == [3, 3, 10]
    assert not battle.refusals()


@pytest.mark.parametrize(("force", "least"), [(4, 1), (1, 0.62)])
def test_she_cannot_go_below_one_hex_or_a_quarter_of_her_best(force, least):
    battle = at_sea(corvette(), force=force).order(speed=0.1)
    assert speeds(battle, 1) == [least]
    assert battle.refusals() == ["no steerage way"]


def test_ordered_beyond_her_best_she_makes_her_best_and_says_so():
    battle = at_sea(corvette()).order(speed=15)
    assert speeds(battle, 1) == [10]
    assert battle.refusals() == ["too fast"]


def test_heaving_to_takes_the_roll_and_loses_way_evenly():
    battle = at_sea(corvette(), dice={"heave_to": 4}).order(speed=0)
    assert speeds(battle, 4) == [7.5, 5, 2.5, 0]
    assert battle.event("heaving_to")["rounds"] == 4
    assert battle.events("hove_to", last=True)


def test_heaving_to_cannot_be_countermanded():
    battle = at_sea(corvette(), dice={"heave_to": 2, "under_way": 1}).order(speed=0).play()
    assert speeds(battle.order(speed="full"), 2) == [0, 1]
    assert battle.refusals() == ["heaving to"]


def test_from_rest_her_speed_rises_evenly_over_one_to_six_turns():
    battle = at_sea(corvette(start="hove-to"), dice={"under_way": 2})
    assert speeds(battle, 21) == [*(n / 2 for n in range(1, 21)), 10]
    assert battle.event("getting_under_way")["rounds"] == 20


def test_she_heaves_to_before_she_anchors():
    battle = at_sea(corvette(), dice={"heave_to": 3}).order(anchor=True)
    assert battle.rounds_until("anchored") == 3
    assert speeds(battle.order(steer="SE"), 2) == [0, 0]
    assert battle.refusals() == ["held fast"]


def test_she_weighs_anchor_and_then_gets_under_way():
    battle = at_sea(corvette(start="anchored"), dice={"weigh_anchor": 5, "under_way": 1})
    assert speeds(battle, 7) == [0, 0, 0, 0, 0, 1, 2]
    assert battle.event("weighing_anchor")["rounds"] == 5


@pytest.mark.parametrize(
    ("roll", "die", "order", "start"),
    [("heave_to", "2d4", {"speed": 0}, "under-way"), ("weigh_anchor", "3d6", {}, "anchored")],
)
def test_table_ix_gives_the_dice(roll, die, order, start):
    rolls = at_sea(corvette(start=start)).order(**order).play().events("roll", "Us")
    assert [(event["roll"], event["die"]) for event in rolls] == [(roll, die)]


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ({"row": "battle"}, "no oars"),
        ({"back": True}, "no oars"),
        ({"ship_oars": True}, "no oars"),
        ({"mast": "lower"}, "not possible here"),
        ({"ram": "Them"}, "no ram"),
    ],
)
def test_a_sailing_ship_refuses_a_galleys_orders(order, reason):
    assert staged(still("frigate")).order(**order).play().refusals() == [reason]
