"""After a melee or a long hold, under the rulesets other than High Seas."""

import pytest

from tests.rulesets.oar_and_sail import sea
from tests.rulesets.one_roll.table import one_roll
from tests.rulesets.powder.waters import powder
from tests.rulesets.shipwright import yard
from tests.support.harness import ship, speeds


@pytest.mark.parametrize(("type", "regained"), [("longship", 0), ("large-galley", 4)])
def test_rowers_who_fight_get_no_rest_in_a_melee(type, regained):
    battle = sea.lashed(type, dice={"deck_blow": 6}, us={"damage": {"fatigue": 20}}).play()
    before = battle.sheet()["fatigue"]
    assert before - battle.play(4).sheet()["fatigue"] == regained


@pytest.mark.parametrize(("board", "rested"), [("Them", False), (False, True)])
def test_a_melee_breaks_the_rest_of_powder_rowers(board, rested):
    dice = {"melee": 60, "grapple": 1}
    battle = powder(ship("trireme", heading="N"), ship("cog", at=(0, -3)), force=0, dice=dice)
    battle.order(row=3, grapple="Them", board=board).play(14)
    assert battle.sheet()["lines"] and bool(battle.events("rowers_rested")) == rested


def freed(play, type, rounds, theirs_at):
    """She is lashed for so many rounds, and casts off at the end of the last."""
    battle = play(ship(type, heading="S", lashed_to="Them"), ship(type, at=theirs_at)).order("Them", speed=0)
    return battle.play(rounds - 1).order(cut=True).play()


@pytest.mark.parametrize(
    ("play", "type", "at", "full"), [(powder, "brig", (0, 0), 3), (one_roll, "warship", (0, -1), 4)]
)
@pytest.mark.parametrize(("rounds", "lost"), [(3, 0), (4, 1), (20, 1)])
def test_held_fast_for_more_than_three_rounds_she_loses_one_in_getting_under_way(play, type, at, full, rounds, lost):
    assert speeds(freed(play, type, rounds, at), 3) == [0] * lost + [full] * (3 - lost)


def test_a_galley_that_was_held_fast_works_up_through_her_strokes():
    battle = freed(sea.at_sea, "large-galley", 20, (0, -1)).order(row="fast")
    assert [sea.inches(battle.play()) for _ in range(3)] == [10, 15, 25]


def test_a_shipwright_galley_that_was_held_fast_has_no_way_on_to_ram_with():
    battle = freed(yard.at_sea, "great-galley", 20, (0, -1))
    assert battle.order(row="sprint", ram=True).play().refusals() == ["too slow"]
