"""A ship that has been stopped has no way on, and one that has been held for long is at rest."""

import pytest

from tests.support.harness import at_sea, ship, speeds, staged, still

BRISK = {"under_way": 1, "heave_to": 2, "collision": 1, "collision_dealt": 1}  # ten rounds to get under way
# A ship that collides, and a rammer with the orders that bring her to ramming speed. Powder's ships share hexes.
SAILERS = {"high-seas": "frigate", "oar-and-sail": "warship", "shipwright": "caravel", "one-roll": "warship"}
RAMMERS = {
    "high-seas": (ship("trireme", heading="S"), "frigate", {"row": 3}),
    "oar-and-sail": (ship("large-galley", heading="S"), "warship", {"row": 3}),
    "shipwright": (ship("great-galley", heading="S", outfit=["ram"]), "galleon", {"row": 3}),
    "powder": (ship("trireme", heading="S"), "frigate", {"row": 3}),
    "one-roll": (ship("warship", heading="S", ram=True), "warship", {}),
}


@pytest.mark.parametrize("rules", SAILERS)
def test_a_ship_that_has_run_into_another_cannot_collide_again_until_she_has_made_a_hex(rules):
    ours, theirs = ship(SAILERS[rules], heading="S"), ship(SAILERS[rules], at=(0, 3), start="anchored")
    battle = at_sea(ours, theirs, BRISK, rules=rules).order("Them", speed=0, anchor=True).play(8)
    assert len(battle.events("collided", "Us")) == 1 and battle.events("blocked", "Us", last=True)


def test_once_she_has_made_a_hex_she_can_collide_again():
    battle = staged(ship("frigate", heading="S"), still("frigate", at=(0, 3)), BRISK).play(2)
    battle.recorder.play({"orders": battle.orders, "edits": [{"ship": "Them", "at": [0, 4]}]})
    assert len(battle.events("collided")) == 2


@pytest.mark.parametrize("rules", SAILERS)
def test_a_ship_does_not_run_down_the_prize_that_she_has_just_let_go(rules):
    type = SAILERS[rules]
    theirs = [ship(type, at=(0, 1)), ship(type, "Consort", at=(90, 0))]
    battle = at_sea(ship(type, heading="S", lashed_to="Them"), theirs, rules=rules).play()
    battle.recorder.play({"orders": battle.orders, "edits": [{"ship": "Us", "takes": "Them"}]})
    assert not battle.play(4).events("collided") and battle.events("blocked", "Us")


@pytest.mark.parametrize("rules", RAMMERS)
def test_a_rammer_who_has_been_stopped_needs_a_hex_of_way_to_strike(rules):
    ours, type, orders = RAMMERS[rules]
    theirs = ship(type, at=(0, 0 if rules == "powder" else 1), start="anchored")
    battle = at_sea(ours | {"lashed_to": "Them"}, theirs, rules=rules).order("Them", speed=0, anchor=True)
    battle.order(cut=True).play()
    assert not battle.order(cut=False, ram="Them", **orders).play(5).events("rammed")


@pytest.mark.parametrize("rules", RAMMERS)
def test_with_a_run_at_her_the_same_rammer_strikes(rules):
    ours, type, orders = RAMMERS[rules]
    battle = at_sea(ours, ship(type, at=(0, 12), start="anchored"), rules=rules).order("Them", speed=0, anchor=True)
    assert battle.order(ram="Them", **orders).rounds_until("rammed", most=12)


def lashed_for(rounds):
    battle = staged(ship("frigate", lashed_to="Them"), still("frigate", at=(0, 1)), BRISK)
    return battle.play(rounds - 1).order(cut=True).play()


def test_held_for_three_rounds_she_resumes_at_once():
    assert speeds(lashed_for(3), 1) == [8.55]


def test_held_for_longer_she_gets_under_way_from_rest():
    battle = lashed_for(4)
    assert not battle.events("getting_under_way")
    assert speeds(battle, 10)[::3] == [0.85, 3.42, 5.98, 8.55]


def test_the_time_to_get_under_way_does_not_run_while_she_is_held():
    battle = at_sea(still("frigate", lashed_to="Them"), still("frigate", at=(0, 1)), BRISK).order("Them", speed=0)
    assert speeds(battle.play(20).order(cut=True).play(), 1) == [0.85]


@pytest.mark.parametrize(("anchors", "rounds", "speed"), [(8, 3, 8.55), (8, 4, 0.85), (7, 20, 8.55)])
def test_stopped_by_sea_anchors_she_comes_to_rest_likewise(anchors, rounds, speed):
    battle = at_sea(ship("frigate", sea_anchors=8), dice=BRISK).order(sea_anchors=anchors).play(rounds)
    assert speeds(battle.order(sea_anchors=0), 1) == [speed]


def test_kedged_off_a_bank_she_gets_under_way_from_rest():
    bank = {"patches": [{"at": [-3, 3], "rows": ["m" * 7]}]}
    battle = at_sea(ship("frigate", heading="S"), map=bank, dice=BRISK | {"kedge": 5}).play()
    battle.order(kedge=True).rounds_until("refloated")
    assert battle.play().events("getting_under_way", "Us", last=True)


def longship(**keys):
    """Her sail gives 7.6 hexes, and her oars 4."""
    return at_sea(ship("longship", heading="S", mast_raised=True, **keys), dice=BRISK)


@pytest.mark.parametrize(("rowed", "speed"), [(0, 0.76), (1, 1.52), (6, 5.32), (10, 7.6)])
def test_rowing_from_rest_counts_round_for_round_towards_getting_under_way(rowed, speed):
    battle = longship(start="hove-to").order(row="normal").play(rowed)
    assert speeds(battle.order(row="rest"), 1) == [speed]


def test_a_round_at_the_oars_does_not_cut_short_getting_under_way():
    battle = longship(start="hove-to").play(2).order(row="normal").play()
    assert speeds(battle.order(row="rest"), 1) == [3.04]


@pytest.mark.parametrize(("idle", "speed"), [(0, 7.6), (5, 0.76)])
def test_a_galley_that_has_lain_on_her_oars_makes_sail_from_rest(idle, speed):
    battle = at_sea(ship("longship", heading="S"), dice=BRISK).order(row="rest").play(idle)
    battle.order(mast="raise").rounds_until("mast_shifted")
    assert speeds(battle, 1) == [speed]


def test_a_hemiolias_sail_helps_her_oars_only_as_she_gathers_way():
    battle = at_sea(still("hemiolia", heading="S", mast_raised=True), dice=BRISK).order(row="normal")
    assert speeds(battle, 10)[::9] == [6.14, 7.42]  # 6 by oar, and half of a tenth, then of all, of 2.85 by sail
