"""A house rule changes what the captains of the shorter rulesets do, as well as what the rules allow."""

import pytest

from navalsim.battle.recorder import Recorder
from navalsim.battle.simulator import Simulator
from navalsim.scenario.resolve import resolve
from tests.support.harness import scenario, ship


def match_of(rules, ours, theirs, tables, **keys):
    return Recorder(Simulator(resolve(scenario(ours, theirs, rules=rules, force=3, tables=tables, **keys))), 1)


@pytest.mark.parametrize(("rolls", "hexes"), [([11, 11, 16, 19], 2), ([11, 11, 12, 13], 3), ([5, 5, 19, 20], 1)])
def test_a_powder_captain_holds_his_fire_until_he_hits_half_as_often_as_alongside(rolls, hexes):
    recorder = match_of("powder", ship("brig"), ship("brig", at=(9, 0)), {"cannon": {"ship_roll": rolls}})
    assert recorder.captains_orders()["Us"]["within"] == hexes


@pytest.mark.parametrize(("armour_times", "aim"), [(2, "crew"), (0, None)])
def test_one_roll_archers_shoot_at_the_crew_of_a_weak_ship_only_if_her_decks_are_proof(armour_times, aim):
    ours, theirs = ship("pirate", doctrine="gunner"), ship("heavy-warship", at=(9, 0), sailors=10)
    recorder = match_of("one-roll", ours, theirs, {"weapons": {"armour_times": armour_times}})
    assert recorder.captains_orders()["Us"].get("archers") == aim


def test_a_party_told_off_for_a_door_is_as_large_as_the_table_says_it_must_be():
    stubborn = [{"round": 1, "fire": "hold"}, {"round": 99}]
    ours = ship("warship", lashed_to="Them", marines=300, doctrine="boarder")
    theirs = ship("large-merchant", at=(0, 1), sailors=250, orders=stubborn)
    recorder = match_of("oar-and-sail", ours, theirs, {"wrecking": {"door_hands": 15}}, max_rounds=9).play_to_the_end()
    events = [event for record in recorder.rounds for event in record["events"]]
    assert {event["party"] for event in events if event["kind"] == "wrecking"} == {15}
    assert any(event["kind"] == "wrecked_gear" for event in events)
