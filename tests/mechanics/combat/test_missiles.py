import pytest

from tests.support.harness import staged, still


def shoot(hexes, type="trireme", marines=100):
    ours = still("longship", marines=marines, max_additional=100)
    return staged(ours, still(type, at=(0, hexes))).order(fire="Them")


@pytest.mark.parametrize(("hexes", "felled"), [(1, 10), (2, 6), (3, 4), (4, 2)])
def test_marines_fell_fewer_at_each_hex_of_range(hexes, felled):
    battle = shoot(hexes).play()
    assert (battle.event("missiles")["felled"], battle.sheet("Them")["hands"][0]) == (felled, 191 - felled)
    assert not battle.refusals()


def test_they_do_not_reach_five_hexes():
    battle = shoot(5).play()
    assert (battle.events("missiles"), battle.refusals()) == ([], ["no engines"])


def test_a_deck_gives_half_cover():
    assert shoot(1, "trireme-cataphract").play().event("missiles")["felled"] == 5


def test_the_remainder_is_carried_so_that_a_few_marines_count():
    assert [event["felled"] for event in shoot(1, marines=2).play(5).events("missiles")] == [0, 0, 1, 0, 0]


def test_they_obey_the_order_to_hold_fire():
    assert not shoot(1).order(fire=False).play().events("missiles")
    assert not shoot(3).order(within=2).play().events("missiles")


def test_another_ship_in_between_shields_the_target():
    battle = staged([still("longship"), still("boat", "Between", (0, 1))], still("trireme", at=(0, 2)))
    assert not battle.order(fire=True).play().events("missiles")
