import pytest

from navalsim.errors import Mistakes
from navalsim.rulebook.rulebook import printed_rulebook
from tests.rulesets.one_roll.table import marks, one_roll
from tests.support.harness import ship

BOOK = printed_rulebook("one-roll")
VESSELS = {name: BOOK.vessel_of(name) for name in BOOK.types}


def test_there_is_a_ship_for_each_row_of_the_speed_table():
    speeds = {"rowboat": 0, "fishing-boat": 1, "riverboat": 2, "heavy-warship": 3, "two-masted-merchant": 3}
    speeds |= {"three-masted-merchant": 4, "pirate": 5, "courier": 6, "pursuit-ship": 7, "legend": 10}
    assert {name: VESSELS[name].speed for name in speeds} == speeds


def test_every_row_of_the_difficulty_table_is_used():
    assert {vessel.difficulty for vessel in VESSELS.values()} == {0, 2, 3, 4, 5, 6}


def test_structure_and_armour_follow_the_guidelines_and_fast_ships_have_less_armour():
    for vessel in VESSELS.values():
        points = sum(vessel.structure.values())
        assert vessel.armour == {36: 0, 48: 1, 60: 2, 72: 3}[points] or vessel.speed >= 5
        assert 2 * vessel.hull == points
        assert vessel.masts > vessel.port_deck > vessel.bridge


def test_the_warship_is_the_texts_medium_ship():
    warship = VESSELS["warship"]
    assert warship.structure == {"hull": 30, "masts": 14, "port_deck": 6, "starboard_deck": 6, "bridge": 4}
    assert (warship.armour, warship.catapults, warship.pool(BOOK.tables)) == (2, 3, 6)


def test_a_fine_ship_has_one_more_speed_and_one_less_difficulty():
    sheet = one_roll(ship("warship", fine=True)).play().sheet()
    assert (sheet["speed"], sheet["difficulty"]) == (5, 2)


@pytest.mark.parametrize(("name", "hexes"), [("rowboat", 1), ("fishing-boat", 1), ("pirate", 5), ("legend", 10)])
def test_speed_is_hexes_a_round_on_any_heading(name, hexes):
    assert one_roll(ship(name, heading="N"), wind="N").play().sheet()["at"] == [0, -hexes]


def test_she_starts_with_the_damage_that_she_is_given():
    battle = one_roll(ship("merchant", damage={"masts": 4, "masts_superficial": 10, "cargo": 50, "casualties": 6}))
    assert marks(battle, "masts", "Us") == (10, 4)
    assert (battle.sheet()["cargo"], battle.sheet()["hands"][0], battle.sheet()["difficulty"]) == ([100, 150], 20, 6)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"open_decks": False}, "catapults need open decks"),
        ({"artillerist_die": "master"}, "needs an artillerist"),
        ({"fire_arrows": True}, "need archers"),
        ({"damage": {"bridge": 5}}, "at most 4"),
        ({"damage": {"bridge": 1, "bridge_superficial": 4}}, "at most 3"),
    ],
)
def test_an_impossible_ship_is_refused(keys, cause):
    with pytest.raises(Mistakes, match=cause):
        one_roll(ship("warship", **keys))
