"""A captain judges by the numbers of the rules in play."""

import pytest

from navalsim.battle.recorder import Recorder
from navalsim.battle.simulator import Simulator
from navalsim.scenario.resolve import resolve
from tests.support.harness import scenario, ship, staged, still


def test_he_keeps_a_harpax_line_that_is_as_long_as_the_table_allows():
    ours, theirs = still("quadrireme", heading="S", harpax=True), still("cog", at=(0, 8))
    battle = staged(ours, theirs, {"harpax": 1}, tables={"grappling": {"harpax_range": 8}}).order(grapple="Them").play()
    assert battle.sheet()["lines"] and "cut" not in battle.recorder.captains_orders()["Us"]


@pytest.mark.parametrize("percent", [75, 40])
def test_he_comes_up_to_a_hulk_below_the_speed_at_which_a_collision_does_damage(percent):
    ours = [ship("frigate", heading="S"), ship("frigate", "Hulk", at=(0, 3), start="anchored")]
    document = scenario(ours, ship("frigate", at=(0, 80)), tables={"collision": {"speed_percent": percent}})
    recorder = Recorder(Simulator(resolve(document)), 1)
    record = recorder.play({"orders": recorder.captains_orders() | {"Hulk": {"anchor": True}}})
    assert "collided" not in [event["kind"] for event in record["events"]]


def test_he_keeps_more_water_in_hand_when_she_takes_longer_to_stop():
    def speed(heave_to_rounds):
        shore = {"patches": [{"at": [-40, 20], "rows": ["#" * 80] * 2}]}
        tables = {"sailing": {"heave_to_rounds": heave_to_rounds}}
        document = scenario(ship("frigate", heading="S"), ship("frigate", at=(0, 80)), map=shore, tables=tables)
        recorder = Recorder(Simulator(resolve(document)), 1)
        return recorder.play({"orders": recorder.captains_orders()})["ships"][0]["speed"]

    assert speed("6d4") < speed("2d4")
