import numpy as np
import pytest

import navalsim
from navalsim import grid
from navalsim.battle.simulator import Simulator
from navalsim.engine.core import BattleState, Ship
from navalsim.rulebook.errands import ERRANDS
from navalsim.scenario.warnings import warnings_of
from tests.support.harness import scenario, ship

SHIPS = {"high-seas": "frigate", "oar-and-sail": "longship", "powder": "carrack", "shipwright": "galleon"}
SHIPS |= {"one-roll": "warship"}
AT_ANCHOR = {"start": "anchored", "orders": [{"round": 1, "anchor": True, "fire": "hold"}, {"round": 600}]}
ISLAND = {"patches": [{"at": [18, -4], "rows": ["######"] * 9}]}


def open_sea(ours, theirs=None, **keys):
    """Unless she is given, the enemy lies at anchor far to the west."""
    ours = ours if isinstance(ours, list) else [ours]
    theirs = theirs or ship(ours[0]["type"], at=(-300, 0), **AT_ANCHOR)
    keys |= {"tables": {"ending": {"escape_rounds": 10_000}}, "force": None if keys.get("rules") == "powder" else 4}
    return navalsim.build(scenario(ours, theirs, **keys))


def played(setup, rounds):
    battle = navalsim.Battle(setup, seed=1)
    while battle.round < rounds and not battle.over:
        battle.step()
    return battle.log


def apart(one, other):
    (q, r), (p, s) = grid.axial(*one), grid.axial(*other)
    return grid.distance(q - p, r - s)


def track(log, index=0):
    return [record["ships"][index]["at"] for record in log.rounds]


def first_round_near(log, place, hexes=2, since=0):
    for record in log.rounds[since:]:
        sheet = record["ships"][0]
        if any(apart(at, place) <= hexes for at in [sheet["at"], *sheet["path"]]):
            return record["round"]
    raise AssertionError(f"she never came within {hexes} of {place}")


@pytest.mark.parametrize("rules", SHIPS)
def test_goto_takes_her_round_an_island_and_the_log_holds_only_helm_orders(rules):
    ours = ship(SHIPS[rules], orders=[{"round": 1, "goto": [40, 0]}])
    log = played(open_sea(ours, rules=rules, map=ISLAND), 70)
    assert first_round_near(log, (40, 0))
    given = {word for record in log.rounds[1:] for word in record["inputs"]["orders"]["Us"]}
    assert "steer" in given and not given & ERRANDS.keys()
    assert not any(event["kind"] == "aground" for record in log.rounds for event in record["events"])


def test_a_route_may_come_back_over_its_own_track_and_then_her_captain_takes_over():
    ours = ship("warship", orders=[{"round": 1, "route": [[30, 0], [10, 0], [45, 0]], "fire": "hold"}])
    log = played(open_sea(ours, rules="one-roll"), 60)
    out = first_round_near(log, (30, 0), 4)
    back = first_round_near(log, (10, 0), 4, since=out)
    done = first_round_near(log, (45, 0))
    assert out < back < done
    assert log.rounds[done - 1]["inputs"]["orders"]["Us"]["fire"] is False
    assert "fire" not in log.rounds[-1]["inputs"]["orders"]["Us"]
    assert track(log)[-1][0] < 30, "he has turned back for the enemy"


def test_a_written_route_is_the_same_in_bulk_and_verifies_with_no_captain():
    setup = open_sea(ship("frigate", orders=[{"round": 1, "route": [[12, 6], [20, 20]], "speed": 4}]), max_rounds=50)
    log = navalsim.run(setup, seed=1, number=2)
    assert navalsim.verify_log(log)
    ended = Simulator(setup).play(1, range(4))
    assert list(grid.offset(ended[Ship]["q"][2, 0], ended[Ship]["r"][2, 0])) == track(log)[-1]
    assert ended[BattleState]["round"][2] == log.last_round


def test_with_lines_still_to_come_she_waits_at_her_hex():
    ours = ship("warship", orders=[{"round": 1, "goto": [20, 0]}, {"round": 25}])
    assert all(apart(at, (20, 0)) <= 2 for at in track(played(open_sea(ours, rules="one-roll"), 25))[12:])


def test_an_errand_ends_an_order_to_stop_keeps_to_her_speed_and_is_ended_by_steer():
    lines = [
        {"round": 1, "speed": 0, "within": 5},
        {"round": 2, "goto": [90, 0]},
        {"round": 5, "speed": 2},
        {"round": 12, "steer": "S"},
    ]
    log = played(open_sea(ship("warship", orders=[*lines, {"round": 30}]), rules="one-roll"), 16)
    speeds = [record["ships"][0]["speed"] for record in log.rounds]
    assert speeds[1] == 0 and speeds[4] > 2 and speeds[8:12] == [2] * 4
    assert log.rounds[13]["inputs"]["orders"]["Us"] == {"speed": 2, "within": 5}


def test_chase_passes_the_nearer_enemy_and_a_merchant_obeys_it():
    theirs = [ship("frigate", at=(-25, 10), **AT_ANCHOR), ship("cog", "Far", at=(70, 0), **AT_ANCHOR)]
    log = played(open_sea(ship("clipper", orders=[{"round": 1, "chase": "Far"}]), theirs), 25)
    assert min(apart(at, (70, 0)) for at in track(log)) <= 6


def test_a_group_that_follows_one_ship_forms_a_line_astern_of_her():
    flag = ship("warship", orders=[{"round": 1, "goto": [200, 0], "speed": 2}])
    group = ship("warship", "Gull", (0, 8), count=3, formation="line-abreast", orders=[{"round": 1, "follow": "Us"}])
    sheets = played(open_sea([flag, group], rules="one-roll"), 25).rounds[-1]["ships"]
    column, row = sheets[0]["at"]
    assert [apart(sheet["at"], (column - 3 * n, row)) <= 2 for n, sheet in enumerate(sheets[1:4], 1)] == [True] * 3


def test_from_python_an_errand_stands_until_it_is_done_and_a_side_can_be_sent():
    battle = navalsim.Battle(open_sea([ship("warship"), ship("warship", "Two", (0, 5))], rules="one-roll"), seed=1)
    battle.step({"blue": {"goto": (30, 10)}, "Two": {"route": [(15, 15), (0, 25)]}})
    assert battle.errands == {"Us": {"goto": [30, 10]}, "Two": {"route": [[15, 15], [0, 25]]}}
    while "Us" in battle.errands:
        battle.step()
    assert apart(battle.ships["Us"]["at"], (30, 10)) <= 2
    battle.step({"Two": {"goto": False}})
    assert not battle.errands


MISTAKES = [
    ({"goto": [20, 0]}, r"\[20, 0\] is land"),
    ({"goto": "north"}, r"goto: expected \[column, row\]"),
    ({"route": [3, 4]}, "expected a list of hexes"),
    ({"route": []}, "from 1 to 100 hexes"),
    ({"goto": [5, 5], "steer": "S"}, "goto and steer both say"),
    ({"chase": "Us"}, "on her own side"),
    ({"follow": True}, "say which ship"),
    ({"follow": "Then"}, 'did you mean "Them"'),
    ({"go_too": [5, 5]}, 'did you mean "goto"'),
]


@pytest.mark.parametrize(("orders", "complaint"), MISTAKES)
def test_a_wrong_errand_is_refused_alike_in_a_file_and_from_python(orders, complaint):
    with pytest.raises(navalsim.InputError, match=complaint):
        open_sea(ship("frigate", orders=[{"round": 1, **orders}]), map=ISLAND)
    battle = navalsim.Battle(open_sea(ship("frigate"), map=ISLAND), seed=1)
    with pytest.raises(navalsim.InputError, match=complaint):
        battle.step({"Us": orders})
    assert battle.round == 0


@pytest.mark.parametrize(
    ("orders", "warning"),
    [
        ({"goto": [9, 9]}, "at most 6 feet"),
        ({"follow": "Us"}, "follow herself"),
        ({"goto": [30, 0], "speed": 0}, "still"),
    ],
)
def test_check_warns_of_an_errand_that_may_never_be_done(orders, warning):
    ours, bank = ship("frigate", orders=[{"round": 1, **orders}]), {"patches": [{"at": [9, 9], "rows": ["1"]}]}
    (only,) = warnings_of(navalsim.build(scenario(ours, ship("frigate", at=(30, 5)), map=bank)))
    assert warning in str(only)


GAME = 'play "2 warship" warship --rules one-roll --range 300 --seed 1 --log game.jsonl'


def test_at_the_prompt_go_runs_until_she_is_there_and_a_saved_game_keeps_her_route(cli):
    cli(GAME, "next")
    column, row = cli.log().rounds[-1]["ships"][0]["at"]
    first, last = (column + 12, row), (column + 12, row + 20)
    cli("play game.jsonl", f"route {first[0]} {first[1]}, [{last[0]}, {last[1]}] fire hold", "next 6")
    assert cli.log().rounds[-1]["inputs"]["errands"] == {"Blue warship 1": {"route": [list(last)], "fire": False}}
    assert f"Blue warship 1 has reached {list(last)}" in cli("play game.jsonl", "go")
    assert apart(track(cli.log())[-1], last) <= 2
    cli("play game.jsonl", "next")
    assert cli.log().rounds[-1]["inputs"]["orders"]["Blue warship 1"] == {"fire": False}


def test_at_the_prompt_a_group_is_ordered_at_once_and_steer_ends_an_errand(cli):
    cli(
        GAME,
        "blue warship chase Red warship",
        "next",
        "Blue warship 2 steer S",
        "next",
        "all goto 3",
        "follow Blue warship 1",
    )
    assert [list(record["inputs"]["errands"]) for record in cli.log().rounds[1:]] == [
        ["Blue warship 1", "Blue warship 2"],
        ["Blue warship 1"],
    ]
    assert "needs a column and a row" in cli.errors and "cannot follow herself" in cli.errors


def test_a_fork_can_send_her_somewhere_else(cli):
    cli("run frigate-duel --seed 1 --set ships.Heron.at=[300,0] --set max_rounds=30 --log duel.jsonl")
    cli('fork duel.jsonl --round 0 --order "Valiant goto -20 40" --log fork.jsonl')
    assert np.min([apart(at, (-20, 40)) for at in track(cli.log("fork.jsonl"))]) <= 2
