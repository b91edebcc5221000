import copy
import math

import pytest

from navalsim.engine.core import BattleState
from navalsim.logs import odds as odds_module
from navalsim.logs.log import Log
from navalsim.logs.odds import Odds, odds_of
from navalsim.logs.verify import Mismatch
from navalsim.logs.write import log_of
from navalsim.views.strength import Turn, turning_points
from tests.support.harness import simulator_of, staged, still
from tests.views.page.battles import broadside, duel


def test_the_odds_at_the_start_are_those_of_a_bulk_run():
    odds = odds_of(Log(duel().header, duel().rounds[:1], None), playouts=3_000)
    winners = simulator_of("frigate-duel").play(5, range(3_000))[BattleState]["winner"]
    for side in (0, 1):
        assert odds.chances[0][side] == pytest.approx((winners == side).mean(), abs=4 * math.sqrt(0.5 / 3_000))


def test_there_are_odds_for_every_round_and_the_last_are_the_result():
    odds = odds_of(duel(), playouts=50)
    assert odds.rounds == list(range(duel().last_round + 1))
    assert odds.chances[-1] == [side["name"] == duel().result["winner"] for side in duel().header["sides"]]
    assert all(sum(chances) <= 1 for chances in odds.chances)


def test_the_odds_at_a_round_know_nothing_of_the_rounds_after_it():
    so_far = Log(duel().header, duel().rounds[:4], None)
    assert odds_of(so_far, playouts=100).chances == odds_of(duel(), playouts=100).chances[:4]


def test_the_odds_follow_the_logged_orders_not_the_captains():
    battle = staged(still("frigate"), still("frigate", at=(0, 3)))
    odds = odds_of(log_of(battle.order(fire="Them").play(6).recorder), playouts=300)
    assert 0.3 < odds.chances[0][0] < 0.6 and odds.chances[-1][0] > 0.8


def test_a_battle_too_big_for_the_budget_gets_fewer_playouts_from_fewer_rounds(monkeypatch):
    log = log_of(staged(still("frigate"), still("frigate", at=(0, 3))).play(40).recorder)
    monkeypatch.setattr(odds_module, "SHIP_ROUNDS", 1_000)
    odds = odds_of(log)
    assert (odds.playouts, odds.rounds) == (100, [*range(0, 40, 3), 40])


def test_an_edited_log_gets_no_odds():
    log = copy.deepcopy(broadside())
    log.rounds[1]["ships"][1]["hull"][0] += 1
    with pytest.raises(Mismatch, match="round 1"):
        odds_of(log)


def test_a_turning_point_is_named_for_a_blow_by_the_side_that_gained():
    (turn,) = turning_points(broadside(), Odds(1_000, [0, 2], [[0.5, 0.5], [0.8, 0.2]]))
    assert (turn.round, turn.side, turn.before, turn.after) == (1, "Blue", 0.5, 0.8)
    assert turn.cause.startswith("Us fires on Them")


def test_a_change_of_wind_is_the_turning_point_only_for_a_side_that_struck_no_blow():
    log = copy.deepcopy(broadside())
    log.rounds[1]["events"].append({"kind": "wind_changed", "ship": None, "source": "NNW", "force": 5})
    (blue,), (red,) = (turning_points(log, Odds(1_000, [0, 1], [[0.5, 0.5], [p, 1 - p]])) for p in (0.8, 0.2))
    assert blue.cause.startswith("Us fires on Them") and red.cause.startswith("The wind is now")


def test_a_swing_that_no_blow_explains_is_put_down_to_position():
    turns = turning_points(broadside(), Odds(1_000, [0, 1], [[0.5, 0.5], [0.2, 0.8]]))
    assert turns == [Turn(1, "Red", 0.5, 0.8, "The position turns in favour of Red.")]


def test_a_swing_within_the_playouts_own_noise_is_no_turning_point():
    chances = [[0.5, 0.5], [0.62, 0.38]]
    assert turning_points(broadside(), Odds(100, [0, 1], chances)) == []
    assert len(turning_points(broadside(), Odds(1_000, [0, 1], chances))) == 1


def test_a_veteran_stands_in_for_an_admiral():
    logs = [
        log_of(staged(still("frigate", captain=captain), still("frigate", at=(0, 3))).play().recorder)
        for captain in ("admiral", "veteran")
    ]
    assert odds_of(logs[0], playouts=50) == odds_of(logs[1], playouts=50)
