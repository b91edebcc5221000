from navalsim.battle.recorder import Recorder
from navalsim.battle.simulator import Simulator
from navalsim.scenario.resolve import resolve
from navalsim.telling.library import story_for
from tests.support.harness import scenario, ship


def played(orders, rounds):
    """Her enemy lies far astern, so that a captain would turn."""
    document = scenario(ship("frigate", orders=orders), ship("frigate", at=(-60, 30)))
    recorder = Recorder(Simulator(resolve(document)), 1)
    for _ in range(rounds):
        recorder.play({"orders": recorder.captains_orders()})
    return recorder.rounds[1:]


def given(orders, rounds):
    return [record["inputs"]["orders"]["Us"] for record in played(orders, rounds)]


def test_a_standing_order_holds_until_it_is_changed_and_any_other_is_for_its_round():
    orders = [{"round": 2, "steer": "SE", "speed": 4}, {"round": 4, "fire": "Them"}, {"round": 5, "speed": "full"}]
    assert given(orders, 5) == [
        {},
        {"steer": "SE", "speed": 4},
        {"speed": 4},
        {"speed": 4, "fire": "Them"},
        {"fire": "Them"},
    ]


def test_orders_may_be_listed_in_any_order():
    orders = [{"round": 3, "speed": 2}, {"round": 1, "speed": 5}]
    assert given(orders, 3) == [{"speed": 5}, {"speed": 5}, {"speed": 2}]


def test_the_captain_takes_over_the_round_after_the_last():
    *written, own = given([{"round": 2, "fire": "hold"}], 3)
    assert written == [{}, {"fire": False}]
    assert own and "fire" not in own
    assert "fire" not in own


def test_a_captain_who_takes_over_keeps_running():
    assert given([{"round": 1, "flee": True}], 4)[-1]["flee"]


def test_an_order_that_cannot_be_obeyed_is_logged_with_the_reason():
    (record,) = played([{"round": 1, "steer": "N"}], 1)
    (refusal,) = (event for event in record["events"] if event["kind"] == "refused")
    assert (
        story_for("high-seas").line(1, refusal).text == "Us cannot alter course: that course is too close to the wind."
    )
