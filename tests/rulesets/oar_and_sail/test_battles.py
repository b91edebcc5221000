import pytest

from tests.rulesets.oar_and_sail.odds import assert_even, assert_plays_to_a_story, veteran_share

ARMED = ["large-galley", "small-galley", "warship"]


@pytest.mark.parametrize("vessel", [*ARMED, "longship"])
def test_a_mirror_match_is_even_and_seldom_unfinished(vessel):
    assert_even(vessel, "oar-and-sail")


@pytest.mark.parametrize("vessel", ARMED)
def test_the_veteran_beats_the_random_captain(vessel):
    assert veteran_share(vessel, "oar-and-sail") >= 0.65


@pytest.mark.parametrize("name", ["galleys-in-the-strait", "river-raiders"])
def test_a_bundled_battle_is_the_same_in_bulk_and_every_event_is_told(name):
    assert_plays_to_a_story(name)
