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


@pytest.mark.parametrize("scenario", ["wizards-caravel", "galleys-in-the-strait", "powder-and-shot"])
def test_a_bot_that_hands_back_her_captains_orders_plays_as_he_does(tmp_path, scenario):
    setup = navalsim.load(scenario, settings={"max_rounds": 30})
    bots = [bot_of(tmp_path, "return seen.orders", side.name) for side in setup.sides]
    assert navalsim.run(setup, 1, bots=bots).rounds == navalsim.run(setup, 1).rounds


def test_a_bot_can_change_one_of_his_orders_and_leave_the_rest(tmp_path):
    setup = navalsim.load("frigate-duel", settings={"ships.Heron.at": [-30, 10]})
    his = navalsim.Battle(setup, 1).advice()["Valiant"]
    bot = bot_of(tmp_path, 'return seen.orders | {"within": 2}')
    assert "steer" in his and navalsim.Battle(setup, 1, bots=[bot]).advice()["Valiant"] == his | {"within": 2}


def test_a_bot_sees_the_chart_and_the_objective(tmp_path):
    bot = bot_of(tmp_path, "decide.seen = seen; return {}", "Convoy")
    navalsim.Battle("shoal-convoy", 1, bots=[bot]).step()
    seen = bot.load().seen
    columns, rows = np.array([0, 0, 0, -500]), np.array([0, 2, 4, 4])  # land, sand, two fathoms, off the chart
    assert seen.chart.is_land(columns, rows).tolist() == [True, False, False, False]
    assert seen.chart.depth(columns, rows).tolist() == [0, 2, 12, 10_000]
    assert seen.chart.on_map(columns, rows).all() and seen.tide.tolist() == [1] * 4
    assert (seen.objective.reach, seen.objective.within, seen.objective.take) == ((94, 12), 5, -1)
