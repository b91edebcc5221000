import pytest

from tests.support.harness import at_sea, ship

RANKS = ("officers", "petty", "idlers", "sailors", "rowers", "marines")


def foundering(turns, consort=True):
    """A frigate with 120 aboard and four boats, who fails her first sinking roll."""
    ours = [ship("frigate", marines=0, extra_hands=0, damage={"hull": 30})]
    ours += [ship("brig", "Consort", at=(0, 30))] * consort
    return at_sea(ours, dice={"sinking": 1, "sinking_rounds": turns}).play(10)


@pytest.mark.parametrize("consort", [True, False], ids=["during the battle", "at its end"])
@pytest.mark.parametrize(("turns", "in_boats", "on_wreckage"), [(1, 32, 22), (3, 96, 6), (6, 120, 0)])
def test_a_boat_gets_away_every_ten_rounds_and_everyone_is_accounted_for(turns, in_boats, on_wreckage, consort):
    battle = foundering(turns, consort).play(10 * turns * consort)
    survivors, sheet = battle.event("survivors"), battle.sheet()
    assert (survivors["in_boats"], survivors["on_wreckage"]) == (in_boats, on_wreckage)
    assert survivors["drowned"] == 120 - in_boats - on_wreckage
    assert sheet["hands"][0] == sum(sheet[rank] for rank in RANKS) == in_boats + on_wreckage


def test_the_first_boat_takes_ten_rounds():
    assert foundering(2).rounds_until("boat_launched") == 10


@pytest.mark.parametrize("consort", [True, False], ids=["during the battle", "at its end"])
@pytest.mark.parametrize("by_monster", [True, False])
def test_a_capsized_ship_launches_no_boats(by_monster, consort):
    ours = [ship("cog", start="hove-to"), *[ship("brig", "Consort", at=(0, 900))] * consort]
    theirs = ship("giant-whale", at=(0, -4), heading="S") if by_monster else None
    battle = at_sea(ours, theirs, {"monster_capsize": 1, "turn_turtle": 1, "sinking_rounds": 2}, force=2)
    battle.order(speed=0, careen=not by_monster).play(1 + 20 * consort)
    assert battle.event("survivors")["in_boats"] == 0 and not battle.events("boat_launched")
