import pytest

from tests.rulesets.oar_and_sail.odds import assert_even, assert_plays_to_a_story, veteran_share


@pytest.mark.parametrize("hull", ["caravel", "galleon", "drakkar", "great-galley"])
def test_a_mirror_match_is_even_and_seldom_unfinished(hull):
    assert_even(hull, "shipwright")


@pytest.mark.parametrize("hull", ["caravel", "dromond", "great-galley", "longship"])
def test_the_veteran_beats_the_random_captain(hull):
    assert veteran_share(hull, "shipwright") >= 0.65


def test_the_bundled_battle_is_the_same_in_bulk_and_every_event_is_told():
    assert_plays_to_a_story("shipwrights-wager")
