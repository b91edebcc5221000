"""What a galley's rowers cannot do."""

import pytest

from tests.support.harness import at_sea, ship, staged, still

GALLEYS = {"high-seas": "trireme", "oar-and-sail": "large-galley", "shipwright": "dromond", "powder": "trireme"}


def passing(rules, her_target):
    """We run down her side. One-roll's ships have no oars to shear."""
    type = GALLEYS[rules]
    ours = [ship(type, heading="S"), ship(type, "Far", at=(300, 0))]
    theirs = ship(type, at=(0 if rules == "powder" else 1, 5), heading="N")
    battle = at_sea(ours, theirs, {"ship_oars_in_time": 4}, rules=rules)
    return battle.order(row=2, shear="Them").order("Them", row=2, shear=her_target).play(2)


@pytest.mark.parametrize("rules", GALLEYS)
def test_an_order_to_shear_some_other_ship_does_not_save_her_oars(rules):
    assert passing(rules, "Far").events("sheared", "Them")


@pytest.mark.parametrize("rules", GALLEYS)
def test_two_galleys_that_shear_each_other_both_have_their_oars_in(rules):
    battle = passing(rules, "Us")
    assert battle.events("oars_saved", "Them") and not battle.events("sheared")


def test_for_three_rounds_after_a_shearing_her_benches_are_in_disorder():
    assert passing("high-seas", "Far").refusals("Them") == ["benches in disorder"]


def spent(board):
    tables = {"rowing": {"stamina": 1, "rest_rounds": 6}, "boarding": {"feet_each": 1_000}}
    battle = staged(ship("quadrireme", heading="S"), still("quadrireme", at=(0, 2)), {"grapple": 1}, tables=tables)
    return battle.order(speed=1, grapple="Them", board=board).play(11)


def test_spent_rowers_do_not_rest_while_they_fight_a_melee():
    assert spent(board=False).events("rowers_rested")
    battle = spent(board=True)
    assert battle.sheet()["resting"] == 6
    assert battle.order(board=False).rounds_until("rowers_rested") == 7  # the fight breaks off in the first


def test_nor_do_tired_ones():
    battle = staged(ship("quadrireme", heading="S"), still("quadrireme", at=(0, 2)), {"grapple": 1})
    assert battle.order(row="sprint", speed=1, grapple="Them", board=True).play(4).sheet()["fatigue"] == 8


@pytest.mark.parametrize(("speed", "refusals"), [(0, ["too soon to turn"]), (1, [])])
def test_only_rounds_of_travel_count_towards_her_next_turn(speed, refusals):
    battle = at_sea(ship("trireme"), dice={"oar_maneuver": 4}).order(steer="S").play()
    assert battle.order(speed=speed).play(6).order(speed="full", steer="W").play().refusals() == refusals


def test_a_captain_stopped_by_a_shoal_works_her_round_all_the_same():
    wall = {"patches": [{"at": [-9, 1], "rows": ["#" * 19]}]}
    battle = at_sea(ship("trireme", heading="SE", at=(0, 0)), ship("cog", at=(0, -30)), {"oar_maneuver": 4}, map=wall)
    battle.order(steer="S", speed=0).play()
    for _ in range(12):
        battle.recorder.play({"orders": battle.recorder.captains_orders()})
    assert len(battle.events("turned", "Us")) > 1 and not battle.events("ran_aground")


@pytest.mark.parametrize(("rowers", "stroke", "rams"), [(170, 2, 1), (150, 2, 1), (140, 2, 0), (140, 3, 1), (20, 3, 0)])
def test_a_ram_needs_more_way_than_her_normal_stroke_gives_with_full_benches(rowers, stroke, rams):
    """A trireme's 170 rowers make 6, 7 and 8 hexes."""
    battle = staged(ship("trireme", heading="S", rowers=rowers), still("cog", at=(0, 2))).order(row=stroke, ram="Them")
    assert len(battle.play(2).events("rammed")) == rams


def test_a_galley_that_drags_a_sea_anchor_is_too_slow_to_ram():
    battle = staged(ship("trireme", heading="S"), still("cog", at=(0, 3))).order(row=2, ram="Them", sea_anchors=2)
    assert battle.play().refusals() == ["too slow"] and not battle.events("rammed")


@pytest.mark.parametrize(
    ("type", "keys", "kedges"), [("trireme", {}, 0), ("trireme", {"boats": 1}, 1), ("boat", {}, 1)]
)
def test_it_takes_a_boat_to_kedge(type, keys, kedges):
    bank = {"patches": [{"at": [-3, 3], "rows": ["m" * 7]}]}
    battle = at_sea(ship(type, heading="S", **keys), map=bank, dice={"kedge": 2}).play().order(kedge=True).play(2)
    assert (len(battle.events("refloated")), "no boat" in battle.refusals()) == (kedges, not kedges)
