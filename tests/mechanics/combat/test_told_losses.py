"""No blow is told as taking more than there was to lose."""

import pytest

from navalsim.battle.recorder import Recorder
from tests.rulesets.oar_and_sail import sea
from tests.rulesets.powder.waters import powder
from tests.rulesets.shipwright import yard
from tests.support.harness import ship, simulator_of


def test_archers_fell_at_most_the_four_people_on_a_raft():
    battle = sea.at_sea(ship("large-galley"), ship("raft", at=(0, 1))).order(speed=0, fire=True).order("Them", speed=0)
    assert battle.play().event("missiles")["felled"] == 4


def test_two_ships_do_not_both_fell_the_same_people():
    ours = [ship("large-galley"), ship("large-galley", "Consort", at=(0, 2))]
    battle = sea.at_sea(ours, ship("raft", at=(0, 1))).order("Them", speed=0)
    battle.order(speed=0, fire=True).order("Consort", speed=0, fire=True).play()
    assert [event["felled"] for event in battle.events("missiles")] == [4, 0]


def test_boarders_cut_down_no_more_than_there_are():
    pair = ship("galleon", lashed_to="Them"), ship("cog", at=(0, 1), sailors=3, marines=0)
    assert yard.at_sea(*pair, {"melee": 1}).order(board="Them").play().event("melee")["felled"] == 3


@pytest.mark.parametrize(("aim", "value", "most"), [("person", "hits", 1), ("ship", "damage", 10)])
def test_a_broadside_takes_no_more_than_a_sailboat_has(aim, value, most):
    battle = powder(ship("galleon"), ship("sailboat", at=(0, 1)), dice={"cannon": 20, "cannon_damage": 24})
    battle.order(speed=0, fire=True, aim=aim).order("Them", speed=0).play()
    assert battle.event("cannonade")[value] == most


@pytest.mark.parametrize(
    ("rules", "ours", "theirs"),
    [("oar-and-sail", "large-galley", "raft"), ("shipwright", "drakkar", "currach"), ("high-seas", "trireme", "boat")],
)
def test_over_a_battle_no_more_are_felled_than_were_aboard(rules, ours, theirs):
    simulator = simulator_of(ours, theirs, rules=rules, max_rounds=40)
    for number in (1, 31):
        recorder = Recorder(simulator, 1, number).play_to_the_end()
        events = [event for record in recorder.rounds for event in record["events"]]
        for name, sheet in zip(simulator.setup.known["ships"], recorder.rounds[0]["ships"], strict=True):
            assert sum(event.get("felled", 0) for event in events if event.get("target") == name) <= sheet["hands"][0]
