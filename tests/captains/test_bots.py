from pathlib import Path

import numpy as np
import pytest

import navalsim
from navalsim.battle.simulator import Simulator
from navalsim.engine.core import BattleState, Ship
from navalsim.errors import InputError
from tests.support.harness import simulator_of

DULL = Path(__file__).parents[2] / "benchmarks" / "dull_tactics.py"


def bot_of(tmp_path, body, side="Blue"):
    (tmp_path / "bot.py").write_text(f"import numpy as np\n\ndef decide(seen):\n    {body}\n")
    return navalsim.Bot.from_file(side, tmp_path / "bot.py")


def test_a_bot_sees_the_battle_in_a_players_terms(tmp_path):
    bot = bot_of(tmp_path, "decide.seen = seen; return {}")
    navalsim.Battle(navalsim.load("frigate-duel", settings={"ships.Heron.at": [0, 6]}), 1, bots=[bot]).step()
    seen = bot.load().seen
    assert [values.tolist() for values in (seen.range, seen.bearing, seen.off_bow, seen.foe.heading)] == [
        [6],
        [180],
        [90],
        [270],
    ]
    # 27 inches less 5% is 8.55 hexes, on any course 60 degrees or more from a north wind.
    assert seen.best_speed.tolist() == [[0, 0, *[8.55] * 9, 0]]
    assert (seen.me.broadside[0], seen.everyone.hull.tolist()) == (40, [[60, 60]])
    assert seen.dice.shape == (1, 8) and 0 <= seen.dice.min() < seen.dice.max() < 1


def test_a_bots_orders_are_logged_and_verify_without_it(tmp_path):
    bot = bot_of(tmp_path, 'return {"speed": 3, "steer": np.where(seen.round == 2, 180, -1), "fire": seen.foe.index}')
    log = navalsim.run("frigate-duel", 1, bots=[bot])
    assert [record["inputs"]["orders"]["Valiant"] for record in log.rounds[1:3]] == [
        {"speed": 3, "fire": "Heron"},
        {"steer": "S", "speed": 3, "fire": "Heron"},
    ]
    (tmp_path / "bot.py").unlink()
    assert navalsim.verify_log(log) > 100


def test_a_bot_that_uses_its_dice_plays_the_same_alone_and_in_bulk(tmp_path):
    bots = [bot_of(tmp_path, 'return {"speed": 1 + (8 * seen.dice[:, 3]).astype(int)}')]
    setup = navalsim.load("frigate", "frigate")
    ended = Simulator(setup, bots).play(4, range(20))
    for number in (0, 13):
        log = navalsim.run(setup, 4, number, bots)
        assert log.last_round == ended[BattleState]["round"][number]
        assert [sheet["hull"][0] for sheet in log.rounds[-1]["ships"]] == ended[Ship]["hull"][number].tolist()


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return 1 / 0", "line 4: ZeroDivisionError"),
        ("return None", "must return a dict of orders"),
        ('return {"stear": 90}', 'did you mean "steer"'),
        ('return {"steer": 45}', "steps of 30 degrees"),
        ('return {"speed": np.ones(5)}', "expected one value or 1"),
        ('return {"fire": 9}', "out of range"),
    ],
)
def test_a_bots_mistake_is_explained(tmp_path, body, message):
    with pytest.raises(InputError, match=message):
        navalsim.run("frigate-duel", 1, bots=[bot_of(tmp_path, body)])


def test_a_bot_needs_a_side_and_a_function_that_exist(tmp_path):
    with pytest.raises(InputError, match='did you mean "Blue"'):
        navalsim.run("frigate-duel", 1, bots=[bot_of(tmp_path, "return {}", "Bleu")])
    with pytest.raises(InputError, match='did you mean "decide"'):
        navalsim.Bot.parse(f"Blue={tmp_path / 'bot.py'}:decid")


def test_a_scenario_cannot_name_a_bot(tmp_path):
    bot_of(tmp_path, "return {}")
    with pytest.raises(InputError, match="unknown captain"):
        navalsim.load("frigate-duel", settings={"sides.Blue.captain": f"{tmp_path / 'bot.py'}:decide"})


@pytest.mark.parametrize("tactic", ["sit_still", "never_turn", "crawl", "keep_abeam", "charge", "hit_and_run"])
def test_the_veteran_answers_a_dull_tactic(tactic):
    simulator = Simulator(simulator_of("frigate", "frigate").setup, [navalsim.Bot.from_file("Red", DULL, tactic)])
    winners = simulator.play(1, range(1_000))[BattleState]["winner"]
    assert np.mean(winners[winners >= 0] == 0) > 0.6
