import pytest

from navalsim.errors import Mistakes
from navalsim.rulebook.rulebook import printed_rulebook
from tests.rulesets.powder.waters import hexes_made, powder
from tests.support.harness import ship

BOOK = printed_rulebook("powder")
PRINTED = """raft 1 F oars 0; canoe 1 A oars 0; lifeboat 1 B oars 0; trireme 170 F oars 0; quadrireme 170 F oars 0;
longship 75 D oars 0; river-galley 20 D oars 0; riverboat 16 D oars 0; sailboat 1 B - 0; cog 20 E - 2;
caravel 35 D - 4; carrack 82 E - 6; galleon 150 E - 20; cutter 20 D - 4; brig 45 D - 8; corvette 84 C - 10;
frigate 84 D - 12"""


def test_the_seventeen_vessels_are_as_printed():
    vessels = {name: BOOK.vessel_of(name) for name in BOOK.types}
    lines = [f"{name} {v.complement} {v.class_} {'oars' if v.oars else '-'} {v.cannon}" for name, v in vessels.items()]
    assert lines == [line.strip() for line in PRINTED.split(";")]


def test_a_hex_is_500_feet():
    assert BOOK.hex_yards * 3 == pytest.approx(500)


@pytest.mark.parametrize("name", ["quadrireme", "longship", "cog", "caravel", "carrack", "galleon", "brig", "frigate"])
def test_hit_points_are_the_high_seas_hull_and_six_a_cannon(name):
    ours, theirs = BOOK.vessel_of(name), printed_rulebook("high-seas").vessel_of(name)
    assert (ours.hull, ours.tonnage) == (theirs.hull + 6 * ours.cannon, theirs.tonnage)


def test_each_cannon_takes_a_ton_of_cargo_space():
    powder(ship("caravel", cannon=10, powder=0, cargo=90))
    with pytest.raises(Mistakes, match=r"11 of cannon, 90 of cargo.*tonnage of 100"):
        powder(ship("caravel", cannon=11, powder=0, cargo=90))


def test_that_ton_does_not_include_the_powder():
    with pytest.raises(Mistakes, match="1 of powder"):
        powder(ship("caravel", cannon=10, powder=20, cargo=90))


def test_gunners_are_in_addition_to_the_crew():
    assert powder(ship("frigate")).sheet()["hands"] == [84 + 4 * 12] * 2


def test_she_starts_with_the_damage_that_she_is_given():
    sheet = powder(ship("frigate", damage={"hull": 32, "powder": 20, "casualties": 2})).sheet()
    assert (sheet["hull"], sheet["powder"], sheet["hands"][0]) == ([100, 132], [100, 120], 130)


@pytest.mark.parametrize("damage", [{"powder": 121}, {"casualties": 132}])
def test_she_cannot_have_lost_more_than_she_had(damage):
    with pytest.raises(Mistakes, match="at most"):
        powder(ship("frigate", damage=damage))


def test_a_ship_hove_to_loses_a_round_and_one_at_anchor_must_weigh():
    assert hexes_made(powder(ship("brig", start="hove-to")), 2) == [0, 3]
    assert hexes_made(powder(ship("brig", start="anchored"), dice={"capstan": 4}), 5) == [0, 0, 0, 0, 3]


def test_an_anchor_holds_her_until_it_is_weighed():
    battle = powder(ship("brig"), dice={"capstan": 3}).order(anchor=True)
    assert hexes_made(battle, 2) + hexes_made(battle.order(anchor=False), 4) == [0, 0, 0, 0, 0, 3]


def test_a_random_crew_is_rolled():
    assert powder(ship("brig", crew="random"), dice={"crew": 91}).sheet()["crew"] == "excellent"
