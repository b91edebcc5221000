"""No engine shoots in irons or without its least crew, and a volley is told as what it did."""

import pytest

from navalsim.views.story import story_of
from tests.support.harness import at_sea, log_of, ship, staged, still


def short_handed(spare, theirs=None, **keys):
    """A first rate's complement is 164, and 82 sail her."""
    ours = still("first-rate", marines=0, extra_hands=0, damage={"casualties": 82 - spare}, **keys)
    return staged(ours, theirs or still("naval-transport", at=(0, 3)))


@pytest.mark.parametrize(
    ("spare", "engines"),
    [
        (2, {"light": 1}),
        (32, {"light": 16}),
        (36, {"light": 16, "medium": 1}),
        (38, {"light": 16, "medium": 1, "ballista": 1}),
    ],
)
def test_a_broadside_is_as_many_engines_as_have_their_least_crews(spare, engines):
    assert short_handed(spare).order(fire=True).play().event("volley")["engines"] == engines


def test_one_spare_hand_fires_nothing():
    assert not short_handed(1).order(fire=True).play().events("volley")


@pytest.mark.parametrize(("kind", "least"), [("ballistas", 2), ("light", 2), ("medium", 4), ("heavy", 6)])
def test_each_engine_has_its_least_crew(kind, least):
    only = dict.fromkeys(("ballistas", "light", "medium", "heavy"), 0) | {kind: 2}
    assert short_handed(least, **only).order(fire="Them").play().events("volley")
    battle = short_handed(least - 1, **only).order(fire="Them").play()
    assert not battle.events("volley") and battle.refusals() == ["no hands"]


def test_the_same_hands_cannot_loose_both_broadsides():
    theirs = [still("naval-transport", at=(0, 3)), still("naval-transport", "Other", at=(0, -4))]
    assert len(short_handed(20, theirs).order(fire=True).play().events("volley")) == 1


def test_too_few_hands_cannot_reload_an_engine_either():
    battle = short_handed(6, ballistas=0, light=0, medium=0, heavy=2).order(fire=True).play().order(fire=False)
    battle.recorder.play({"orders": battle.orders, "edits": [{"ship": "Us", "hands": 87}]})
    assert battle.play(20).sheet()["reloading"] == 1


def harpax(irons=100, **keys):
    ours = ship("quadrireme", harpax=True, **keys)
    battle = staged(ours, still("cog", at=(0, 4)), {"irons": irons, "harpax": 1})
    return battle.order(steer="S", speed=1, grapple="Them").play()


def test_a_harpax_is_not_shot_in_irons():
    assert harpax().events("grappled")
    assert harpax(irons=1).refusals() == ["in irons"] and not harpax(irons=1).events("grappled")


def test_a_harpax_needs_a_ballistas_crew():
    battle = harpax(marines=0, petty_1=0, petty_2=0)
    assert battle.refusals() == ["no hands"] and not battle.events("grappled")


@pytest.mark.parametrize(("irons", "spare", "ballistas"), [(0, 60, [16]), (0, 7, [3]), (9, 60, [])])
def test_nor_are_ballistas_turned_on_raiders_in_irons_or_without_crews(irons, spare, ballistas):
    ours = still("frigate", marines=0, extra_hands=0, damage={"casualties": 60 - spare})
    battle = at_sea(ours, ship("marine-raiders", at=(0, -2), heading="S"))
    edits, dice = [{"ship": "Us", "irons": irons}], [{"roll": "swivel", "face": 1}]
    battle.recorder.play({"orders": {"Us": {"speed": 0, "fire": True}}, "edits": edits, "dice": dice})
    assert battle.events("boarded")
    assert [event["ballistas"] for event in battle.events("swivels")] == ballistas


def told(battle):
    return [line.text for line in story_of(log_of(battle)) if line.event["kind"] == "volley"]


@pytest.mark.parametrize(
    ("heading", "percent", "verb"), [("S", 100, "fires on"), ("S", 150, "rakes"), ("E", 150, "fires on")]
)
def test_a_volley_is_told_as_a_rake_only_where_that_counts(heading, percent, verb):
    tables = {"to_hit": {"raking_percent": percent}}
    battle = staged(still("frigate"), still("frigate", at=(0, 3), heading=heading), tables=tables)
    assert told(battle.order(fire=True).play())[0].startswith(f"Us {verb} Them")


def test_a_dismasted_ship_is_not_told_as_losing_masts_or_rigging():
    battle = staged(still("frigate"), still("first-rate", at=(0, 3), damage={"masts_lost": 3})).order(fire=True).play()
    assert "mast" not in told(battle)[0] and "rigging" not in told(battle)[0]


def test_two_volleys_share_what_rigging_she_has_left():
    ours = [still("frigate"), still("frigate", "Other", at=(0, 6))]
    battle = staged(ours, still("first-rate", at=(0, 3), damage={"rigging": 42}), {"location": 100})
    battle.order(fire=True).order("Other", fire=True).play()
    assert sorted(volley["rigging"] for volley in battle.events("volley")) == [0, 3]
