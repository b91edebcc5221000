from pathlib import Path

import pytest

from navalsim.errors import InputError


@pytest.fixture
def duel(cli):
    cli("run frigate-duel --seed 1 --log duel.jsonl")
    return cli.log("duel.jsonl")


def test_with_nothing_changed_a_fork_is_the_same_battle_even_if_players_fought_it(cli):
    cli("play frigate-duel --seed 1 --log played.jsonl", "speed 2 steer SE; next 5", "auto; go")
    cli("fork played.jsonl --round 2 --log game.jsonl")
    assert cli.log().rounds == cli.log("played.jsonl").rounds and cli.log().result


@pytest.mark.parametrize(
    "change", ["--seed 2", "--set sides.Red.captain=random", "--order 'Valiant speed 1'", "--edit 'Heron hull 9'"]
)
def test_a_fork_keeps_the_past_changes_the_future_and_verifies(cli, duel, change):
    cli(f"fork duel.jsonl --round 1 {change} --log game.jsonl")
    forked = cli.log()
    assert forked.rounds[:2] == duel.rounds[:2] and forked.rounds[-1]["ships"] != duel.rounds[-1]["ships"]
    assert forked.header["forks"][0]["round"] == 1


def test_a_forks_orders_change_only_the_words_given_and_may_name_later_rounds(cli, duel):
    cli("fork duel.jsonl --round 0 --order 'valiant speed 2' --order 'Valiant round 3 strike' --log game.jsonl")
    assert cli.log().rounds[1]["inputs"]["orders"]["Valiant"] == duel.rounds[1]["inputs"]["orders"]["Valiant"] | {
        "speed": 2
    }
    assert cli.log().result | {"cause": None} == {"winner": "Red", "reason": "struck", "cause": None, "rounds": 3}


def test_a_die_given_to_a_fork_is_rolled_in_the_next_round(cli, duel):
    change = "--order 'Valiant steer S' --die 'Valiant maneuver 8'"
    assert "rolls d8 for maneuver: 8 (by hand)" in cli(f"fork duel.jsonl --round 0 {change}")
    assert sum(
        line["after"]["value"] for line in cli.json(f"fork duel.jsonl --round 0 {change} -n 20")["outcomes"]
    ) == (pytest.approx(1))


def test_the_odds_move_with_the_change(cli, duel):
    blue = cli.json("fork duel.jsonl --round 1 --order 'Heron strike' -n 200 --seed 1")["outcomes"][0]
    assert (blue["outcome"], blue["after"]["value"]) == ("Victory to Blue", 1)
    # The duel is even but for a few draws; this is four standard errors of 200 battles.
    assert blue["start"]["value"] == pytest.approx(0.47, abs=0.14)
    assert blue["change"]["value"] == pytest.approx(1 - blue["before"]["value"]) and blue["change"]["low"] > 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--round 999", "fork it after a round from 0 to"),
        ("--round 2 --set ships.Heron.hull=40", "would alter what has already happened"),
        ("--round 2 --order 'Valliant steer S'", 'did you mean "Valiant"'),
        ("--round 2 --order 'Valiant round 1 steer S'", "played already"),
        ("--round 0 --die 'Valiant sinking 1'", "no such sinking roll in round 1"),
        ("--round 2 --log duel.jsonl", "already uses that file"),
    ],
)
def test_a_fork_that_cannot_be_made_is_explained(cli, duel, arguments, message):
    with pytest.raises(InputError, match=message):
        cli(f"fork duel.jsonl {arguments}")


def test_an_edited_log_cannot_be_forked(cli, duel):
    Path("duel.jsonl").write_text(Path("duel.jsonl").read_text().replace('"hull":[60,60]', '"hull":[61,60]', 1))
    cli("fork duel.jsonl --round 1")
    assert cli.status == 1 and "round 0, ships Valiant hull" in cli.errors


@pytest.mark.parametrize("more", ["", "-n 5"])
def test_a_fork_is_shown_as_a_page_and_a_picture(cli, duel, more):
    cli(f"fork duel.jsonl --round 1 --order 'Heron strike' --html what-if.html --png what-if.png {more}")
    assert "Victory to Blue after 2 rounds" in Path("what-if.html").read_text(encoding="utf-8")
    assert Path("what-if.png").read_bytes().startswith(b"\x89PNG")


def test_a_fork_gives_a_side_to_a_bot(cli, duel):
    Path("meek.py").write_text("def decide(seen):\n    return {'strike': True}\n")
    cli("fork duel.jsonl --round 1 --bot Red=meek.py --log game.jsonl")
    assert (cli.log().result["winner"], cli.log().last_round) == ("Blue", 2)
    assert cli.json("fork duel.jsonl --round 1 --bot Red=meek.py -n 20")["outcomes"][0]["after"]["value"] == 1
