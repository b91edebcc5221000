from collections import Counter

import pytest

from navalsim.engine.core import BattleState
from tests.rulesets.powder.waters import hexes_made, powder
from tests.support.harness import ship, simulator_of


def test_the_wind_is_a_d6_each_round_and_the_same_for_all_ships():
    battle = powder(ship("frigate"), force=None, dice={"wind_speed": 5})
    made = []
    for next_roll in (1, 6, 2):
        battle.dice["wind_speed"] = next_roll
        made.append([*hexes_made(battle), len(battle.sheet("Them")["path"])])
    assert made == [[5, 5], [1, 1], [6, 6]]


def test_two_fleets_play_the_rolled_wind():
    (batch,) = simulator_of("frigate", "frigate", rules="powder").fresh(1, range(3_000))
    winds = Counter(batch[BattleState]["force"].tolist())
    assert sorted(winds) == [1, 2, 3, 4, 5, 6]
    assert all(420 < count < 580 for count in winds.values())


def test_a_gust_adds_a_hex_and_a_shifting_wind_veers():
    wind = {"from": "N", "force": 3, "gusts": True, "shifting": True}
    battle = powder(ship("frigate", heading="S"), wind=wind, dice={"gust": 1, "wind_shift": 1})
    assert hexes_made(battle, 10) == [4] * 10
    assert battle.event("wind_swung", None)["source"] == "NNE"


@pytest.mark.parametrize(
    ("heading", "square", "triangular"), [(0, 0, 0), (30, 0, 0), (60, 0, 3), (90, 0, 3), (120, 3, 3), (180, 3, 3)]
)
def test_square_sails_go_only_with_the_wind_and_triangular_ones_against_it(heading, square, triangular):
    battle = powder(ship("cog", heading=heading), ship("caravel", at=(50, 0), heading=-heading))
    assert (*hexes_made(battle), len(battle.sheet("Them")["path"])) == (square, triangular)


def test_she_may_sail_slower_than_the_wind():
    assert hexes_made(powder(ship("brig"), force=6).order(speed=2)) == [2]


def galley(heading="N", **keys):
    return powder(ship("longship", heading=heading, **keys))


def test_she_rows_one_hex_a_round_for_as_long_as_she_likes():
    assert hexes_made(galley().order(row=1), 40) == [1] * 40


def test_ten_rounds_at_two_hexes_need_ten_at_one():
    assert hexes_made(galley().order(row=2), 22) == [2] * 10 + [1] * 10 + [2] * 2


def test_five_rounds_at_three_hexes_need_ten_without_rowing():
    assert hexes_made(galley().order(row=3), 17) == [3] * 5 + [0] * 10 + [3] * 2


def test_mixed_strokes_share_one_store_and_cost_the_longer_rest():
    battle = galley()
    made = hexes_made(battle.order(row=3), 3) + hexes_made(battle.order(row=2), 15)
    assert made == [3] * 3 + [2] * 4 + [0] * 10 + [2]


def test_a_short_pause_does_not_rest_the_rowers():
    battle = galley().order(row=3).play(4).order(row=0).play(9)
    assert hexes_made(battle.order(row=3), 2) == [3, 0]


def test_rowing_with_the_wind_adds_to_sailing():
    assert hexes_made(galley("S").order(row=2)) == [5]


def test_rowing_against_the_wind_does_not():
    assert hexes_made(galley("NE", sails="both").order(row=2)) == [3]


def test_she_backs_water_at_half_speed():
    assert galley().order(row=2, back=True).play().sheet()["at"] == [0, 1]


def test_a_sailing_ship_cannot_row():
    assert powder(ship("brig")).order(row=1).play().refusals() == ["no oars"]
