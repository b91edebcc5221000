"""What must hold in every round of every battle, over seeded random scenarios in every ruleset."""

import itertools

import pytest

from navalsim import grid
from navalsim.battle.recorder import Recorder
from navalsim.battle.simulator import Simulator
from navalsim.engine.core import BattleState, Reason
from navalsim.logs.read import read_log
from navalsim.logs.verify import verify
from navalsim.logs.write import log_of, write_log
from navalsim.scenario.resolve import resolve
from tests.promises.random_scenarios import RULESETS, random_scenario

ON_THE_WATER = ("afloat", "crippled", "struck", "captured", "sinking")
RANKS = ("officers", "petty", "idlers", "sailors", "rowers", "marines", "archers")


def check_round(setup, before, record):
    present = [sheet for sheet in record["ships"] if sheet["fate"] in ON_THE_WATER]
    if not setup.book.shared_hexes:
        assert len({tuple(sheet["at"]) for sheet in present}) == len(present), "two ships in a hex"
    for sheet in present:
        assert setup.chart.bottom(*sheet["at"]).ground != "land"
    for old, sheet in zip(before["ships"], record["ships"], strict=True):
        assert 0 <= sheet["hull"][0] <= sheet["hull"][1]
        assert 0 <= sheet["hands"][0] <= sheet["hands"][1] == old["hands"][1]
        assert sum(sheet["gauges"].get(rank, 0) for rank in RANKS) == sheet["hands"][0], "someone is unaccounted for"
        assert sheet["fate"] != "afloat" or old["fate"] in ("afloat", "awaited")
        track = [grid.axial(*at) for at in (old["at"], *sheet["path"])]
        assert track[-1] == grid.axial(*sheet["at"])
        assert all(grid.distance(q - p, s - r) == 1 for (p, r), (q, s) in itertools.pairwise(track))


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize("seed", range(12))
def test_a_random_battle_keeps_the_invariants_ends_and_verifies(rules, seed, tmp_path):
    setup = resolve(random_scenario(rules, seed))
    simulator = Simulator(setup)
    recorder = Recorder(simulator, seed).play_to_the_end()
    for before, record in itertools.pairwise(recorder.rounds):
        check_round(setup, before, record)
    write_log(log_of(recorder), tmp_path / "log.jsonl")
    assert verify(read_log(tmp_path / "log.jsonl")).values > 10 * len(setup.ships) * recorder.round
    ended = simulator.play(seed, range(30))[BattleState]
    assert ended["round"][0] == recorder.round
    assert (ended["reason"] != Reason.NONE).all()
    assert ((ended["winner"] < 0) == (ended["reason"] >= Reason.BOTH_OUT)).all()
