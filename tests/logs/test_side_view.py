import json
from pathlib import Path

import pytest

from navalsim import api
from navalsim.logs.side_view import SideView, as_known_to
from navalsim.logs.write import lines_of
from navalsim.views.story import story_of
from tests.support.harness import scenario, ship

RELEASED = sorted((Path(__file__).parents[1] / "released").glob("*/*.jsonl*"))


def as_text(view):
    return json.dumps([view.header, *lines_of(view), view.summary()])


@pytest.fixture(scope="module")
def duel():
    return api.run("frigate-duel", 987654321)


def test_without_fog_a_view_still_has_no_seed_state_or_enemy_orders_dice_or_timers(duel):
    view = as_known_to(duel, "blue")
    assert "987654321" not in as_text(view) and '"state"' not in as_text(view)
    assert view.header["scenario"] == {"rules": "high-seas", "map": {}}
    for whole, known in zip(duel.rounds[1:], view.rounds[1:], strict=True):
        assert known["inputs"] == {"orders": {"Valiant": whole["inputs"]["orders"]["Valiant"]}}
        ours, theirs = known["ships"]
        assert ours == whole["ships"][0] and theirs["at"] == whole["ships"][1]["at"]
        assert (
            not theirs["gauges"].keys() & {"maneuver", "next_heading", "reloading"} and theirs["gauges"]["irons"] <= 1
        )
        for event in (event for event in known["events"] if event["ship"] != "Valiant"):
            assert event["kind"] not in ("roll", "maneuver_begun", "refused")
            assert not event.keys() & {"chance", "roll", "rounds", "modifiers"}


def test_an_event_or_a_key_that_nobody_has_described_is_private(duel):
    view, record = SideView(duel.header | {"later": "secret"}, "Blue"), duel.rounds[0]
    events = [{"kind": "novelty", "ship": ship, "what": "secret"} for ship in ("Heron", None)]
    theirs = record["ships"][1] | {"later": "secret", "gauges": {"novelty": "secret"}}
    view.add(record | {"events": events, "later": "secret", "ships": [record["ships"][0], theirs]})
    assert "secret" not in as_text(view.log())


def test_an_awaited_ship_is_in_no_view_until_she_comes():
    late = ship("brig", "Latecomer", (20, 9), arrives=4)
    log = api.run(api.build(scenario(ship("brig"), [ship("brig", at=(30, 0)), late], max_rounds=5)), 1)
    for side in ("Blue", "Red"):
        assert "Latecomer" not in as_text(as_known_to(log, side, 2))
        assert (3, "Latecomer heaves in sight.") in api.story(as_known_to(log, side))


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.name)
def test_a_released_log_has_views_and_all_that_they_hold_is_told_in_words(path):
    log = api.read_log(path)
    view = as_known_to(log, log.header["sides"][-1]["name"])
    assert view.result == log.result and "seed" not in view.header
    assert not [line.text for line in story_of(view) if f": {line.event['kind']} (" in line.text]


def test_the_command_line_gives_a_sides_story_page_picture_and_json(shell):
    fog = "run frigate-duel --set visibility=9 --set max_rounds=12 --seed 987654321 --log whole.jsonl"
    told = shell.prints(f"{fog} --as Red --html red.html --png red.png")
    assert "as Red knows it" in told and "987654321" not in told + Path("red.html").read_text(encoding="utf-8")
    assert shell.prints("replay whole.jsonl --as red") == told
    assert shell.json("replay whole.jsonl --as Red")["seed"] is None
    assert "Verified" in shell.prints("replay whole.jsonl --verify")
    assert "whole battle" in shell.refuses("replay whole.jsonl --as Red --odds")
    assert 'did you mean "Red"' in shell.refuses(f"{fog} --as Redd")
