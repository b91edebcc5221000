"""Each release's logs are told, drawn, played on, forked and carried over. They are never written again."""

import gzip
import json
import shutil
from pathlib import Path

import pytest

from navalsim.logs.compare import OtherRules
from navalsim.logs.read import read_log
from navalsim.logs.resume import moments, simulator_in
from navalsim.logs.verify import verify
from navalsim.scenario.loading import Source
from navalsim.version import VERSION
from tests.logs.battles import RELEASED

LOGS = sorted(RELEASED.glob("*/*.jsonl.gz"))
GAMES = [path for path in LOGS if path.name.startswith("game")]
BATTLES = [path for path in LOGS if path not in GAMES]


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: f"{path.parent.name}/{path.name}")


def unpacked(path):
    return gzip.decompress(Path(path).read_bytes())


def rewritten(path, change, name="game.jsonl"):
    lines = [json.loads(line) for line in unpacked(path).splitlines()]
    change(lines)
    Path(name).write_text("".join(json.dumps(line) + "\n" for line in lines))


def test_every_release_has_its_games_and_battles():
    assert (len(GAMES), len(BATTLES)) >= (8, 12)


@each(LOGS)
def test_it_is_told_and_drawn_in_words_that_this_version_knows(cli, path):
    log = read_log(path)
    told = cli(f"replay {path} -v --html page.html" + " --png chart.png" * (path in GAMES))
    assert log.header["ships"][0]["name"] in told and Path("page.html").stat().st_size > 50_000
    kinds = {(event["ship"] or "The battle", event["kind"]) for record in log.rounds for event in record["events"]}
    assert not [kind for ship, kind in kinds if f"{ship}: {kind} (" in told]


@each(LOGS)
def test_after_every_round_it_is_taken_up_as_its_sheets_have_it(path):
    log = read_log(path)
    for recorder, record in zip(moments(simulator_in(log), log, log.last_round), log.rounds, strict=True):
        assert recorder.sheets() == [{key: sheet[key] for key in sheet if key != "path"} for sheet in record["ships"]]
        assert recorder.over == (record is log.rounds[-1] and log.result is not None)


@each(GAMES)
def test_a_game_is_played_on_in_two_sittings_with_its_past_untouched(cli, path):
    shutil.copyfile(path, "game.jsonl.gz")
    cli("play game.jsonl.gz", "next 2")
    cli("play game.jsonl.gz", "next")
    assert (cli.status, cli.errors) == (0, "")
    assert Path("game.jsonl.gz").read_bytes().startswith(path.read_bytes())
    log, first = cli.log("game.jsonl.gz"), read_log(path).last_round + 1
    assert log.last_round == first + 2
    assert [record["round"] for record in log.rounds if "join" in record] == [first]
    assert (log.rounds[first]["join"]["was"], log.rounds[first]["join"]["version"]) == (path.parent.name, VERSION)


@each([path for path in BATTLES if "corvus" not in path.name])
def test_a_battle_is_forked_in_its_middle_and_the_fork_verifies(cli, path):
    log = read_log(path)
    cli(f"fork {path} --round {log.last_round // 2} --seed 5 --log game.jsonl")
    forked = read_log(Path("game.jsonl"))
    assert forked.rounds[: log.last_round // 2 + 1] == log.rounds[: log.last_round // 2 + 1]
    assert "Verified" in cli("replay game.jsonl --verify") and cli.status == 0


@each(LOGS)
def test_its_survivors_are_carried_over(cli, path):
    cli(f"replay {path} --next next.toml --at-sea 2")
    assert Source(("next.toml",)).load().book.name == read_log(path).header["rules"]


def test_a_released_sequel_still_loads():
    assert all(Source((str(path),)).load().ships for path in RELEASED.glob("*/sequel.toml"))


def test_a_finished_battle_keeps_its_result_and_can_be_undone(cli):
    path = RELEASED / "0.1.0/battle-historical.jsonl.gz"
    assert "Victory to Blue after 9 rounds" in cli(f"play {path} --log game.jsonl", "undo 2", "redo 2")
    assert read_log(Path("game.jsonl")).result == read_log(path).result


def older_rules(lines):
    """As if 0.1.0 had had no table for sinking, and its rules had done Heron nine more points of damage in round 2."""
    del lines[0]["scenario"]["tables"]["sinking"]
    for line in lines[3:]:
        line["ships"][1]["hull"][0] -= 9


@pytest.fixture
def joined(cli):
    rewritten(RELEASED / "0.1.0/game-frigate-duel.jsonl.gz", older_rules)
    with pytest.raises(OtherRules):
        verify(read_log(Path("game.jsonl")), 4)
    return cli("play game.jsonl", "auto; next 500")


def test_where_the_rounds_no_longer_play_the_same_the_battle_goes_on_from_its_record(cli, joined):
    log = read_log(Path("game.jsonl"))
    marked = f"played under the rules of navalsim 0.1.0. From here on they are those of {VERSION}"
    assert marked in " ".join(cli("replay game.jsonl").split())
    assert log.rounds[5]["join"]["state"]["ship.hull"] == [sheet["hull"][0] for sheet in log.rounds[4]["ships"]]
    assert log.rounds[5]["join"]["tables"]["sinking"]["roll_rounds"] == 10


def test_verifying_takes_the_older_rounds_as_recorded_and_checks_those_after_the_join(cli, joined):
    told = " ".join(cli("replay game.jsonl --verify").split())
    assert cli.status == 0 and "Rounds 0 to 4 were played under another version's rules" in told
    assert cli.json("replay game.jsonl --verify")["unchecked"] == [{"first": 0, "last": 4, "version": "0.1.0"}]


@pytest.mark.parametrize(("line", "message"), [(5, "round 4, ships Valiant hull"), (7, "round 6, ships Valiant hull")])
def test_an_edit_at_or_after_the_join_does_not_follow_from_the_orders(cli, joined, line, message):
    Path("joined.gz").write_bytes(gzip.compress(Path("game.jsonl").read_bytes()))
    rewritten("joined.gz", lambda lines: lines[line]["ships"][0].update(hull=[1, 60]), "edited.jsonl")
    cli("replay edited.jsonl --verify")
    assert cli.status == 1 and f"does not follow from its orders: {message}" in " ".join(cli.errors.split())


def test_a_log_of_other_rules_is_not_accused(cli):
    rewritten(RELEASED / "0.1.0/battle-frigate-duel.jsonl.gz", lambda lines: older_rules(lines[:-1]))
    cli("replay game.jsonl --verify")
    told = " ".join(cli.errors.split())
    assert cli.status == 1 and "played under another version's rules" in told and "does not follow" not in told
