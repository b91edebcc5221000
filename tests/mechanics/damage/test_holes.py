import pytest

from tests.support.harness import at_sea, ship

TOO_FEW_TO_PATCH = {
    "oar-and-sail": ship("warship", sailors=6, marines=0),
    "powder": ship("sailboat"),
    "shipwright": ship("cog", sailors=6, marines=0),
    "one-roll": ship("fishing-boat"),
}


@pytest.mark.parametrize("rules", TOO_FEW_TO_PATCH)
def test_a_hole_that_she_started_with_sinks_her_and_is_not_put_down_to_gunfire(rules):
    battle = at_sea(TOO_FEW_TO_PATCH[rules] | {"damage": {"holes": 1}}, rules=rules)
    battle.rounds_until("settling")
    result = battle.recorder.result()
    assert (battle.sheet()["fate"], result["reason"], result["cause"]) == ("sunk", "sunk", None)


def test_one_that_a_critical_hit_made_is():
    theirs = ship("cog", at=(0, 5), sailors=6, marines=0, outfit="none", hull=1_000)
    battle = at_sea(ship("cog"), theirs, {"attack": 20, "critical": 6}, rules="shipwright")
    battle.order(speed=0, fire=True).order("Them", speed=0).rounds_until("settling", "Them")
    assert battle.recorder.result()["cause"] == "gunfire"
