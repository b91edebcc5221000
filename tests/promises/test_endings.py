"""Every battle ends, and a win, a draw and an unfinished battle are never merged."""

import numpy as np
import pytest

from navalsim.engine.core import NO_SIDE, BattleState, Reason
from tests.support.harness import simulator_of


def ends(*fleets, **settings):
    return simulator_of(*fleets, **settings).play(1, range(200))[BattleState]


def test_becalmed_fleets_draw():
    battles = ends("frigate", "frigate", wind__force=0)
    assert set(battles[["reason", "winner", "round"]].tolist()) == {(Reason.STALEMATE, NO_SIDE, 60)}


@pytest.mark.parametrize(
    ("fleets", "settings"),
    [
        (("lorca", "lorca"), {}),
        (("clipper", "packet"), {}),
        (("frigate", "frigate"), {"sides__Blue__doctrine": "runner", "sides__Red__doctrine": "runner"}),
        (("frigate", "frigate"), {"sides__Red__doctrine": "runner"}),
        (("corvette", "first-rate"), {"sides__Red__doctrine": "runner"}),
        (("trireme", "trireme"), {"sides__Red__doctrine": "runner"}),
        (("trireme", "quadrireme"), {"sides__Red__doctrine": "runner"}),
        (("hemiolia", "triemiolia"), {"sides__Blue__doctrine": "runner"}),
    ],
)
def test_unarmed_and_fleeing_fleets_end_before_the_limit(fleets, settings):
    assert np.mean(ends(*fleets, **settings)["reason"] == Reason.ROUND_LIMIT) < 0.02


def test_a_battle_cut_short_is_unfinished_and_not_drawn():
    battles = ends("frigate", "frigate", max_rounds=1)
    assert set(battles[["reason", "winner", "round"]].tolist()) == {(Reason.ROUND_LIMIT, NO_SIDE, 1)}


def test_both_sides_out_together_is_a_draw():
    strike = [{"round": 2, "strike": True}]
    battles = ends("frigate", "brig", sides__Blue__orders=strike, sides__Red__orders=strike)
    assert set(battles[["reason", "winner", "round"]].tolist()) == {(Reason.BOTH_OUT, NO_SIDE, 2)}
