"""The referee plays on, adds a ship, changes her side, moves a person and writes a note."""

from pathlib import Path

import pytest

import navalsim
from navalsim.errors import InputError
from navalsim.rulebook.registry import ruleset_names
from tests.mechanics.outcome.cases import SAILERS, side
from tests.support.harness import scenario, ship

DUEL = "play frigate-duel --seed 1 --log game.jsonl"
SHRIKE = "add brig name Grey Shrike side red at 30 30 heading SW crew good"


def game():
    return navalsim.read_log("game.jsonl")


def lines(log):
    return [text for _, text in navalsim.story(log)]


def sheet(log, name, round=-1):
    return log.rounds[round]["ships"][[each["name"] for each in log.header["ships"]].index(name)]


def test_play_goes_on_after_a_verdict_and_the_log_verifies(cli):
    cli(DUEL, "set Heron fate struck", "next", "play on 3", "next 9")
    log = game()
    assert (log.last_round, log.result["reason"]) == (4, "struck") and navalsim.verify_log(log)
    assert "The referee sets the verdict aside, and play goes on for at least 3 rounds." in lines(log)


def test_a_verdict_stands_until_a_round_is_played_on(cli):
    cli(DUEL, "set Heron fate struck", "next", "play on", "save", "cancel", "next")
    assert game().result["rounds"] == 1
    cli("play game.jsonl", "play on", "next", "undo")
    assert game().result["rounds"] == 1 and navalsim.verify_log(game())


def test_playing_on_sets_aside_the_objective_that_was_met_and_lifts_the_round_limit():
    document = scenario(ship("brig"), max_rounds=3)
    document["sides"][0]["objective"] = {"survive": 1}
    battle, reasons = navalsim.Battle(navalsim.build(document), 1), []
    for _ in range(3):
        reasons.append(tuple(battle.finish().result[key] for key in ("reason", "rounds")))
        battle.play_on()
    assert reasons == [("objective", 1), ("round limit", 3), ("round limit", 6)] and navalsim.verify_log(battle.log)


def test_a_ship_is_added_in_the_middle_of_a_game(cli):
    cli(DUEL, "next 2")
    before = game()
    cli("play game.jsonl", SHRIKE, "next 2")
    log = game()
    assert [sheet(log, "Grey Shrike", round)["fate"] for round in (0, 2, 3)] == ["awaited", "awaited", "afloat"]
    assert sheet(log, "Grey Shrike")["gauges"]["crew"] == "good" and sheet(log, "Grey Shrike")["at"] != [30, 30]
    assert sheet(log, "Heron", 2) == sheet(before, "Heron", 2)
    assert "The referee brings Grey Shrike into the battle, for Red." in lines(log)
    cli("play game.jsonl", "undo 2", "next")
    assert [each["name"] for each in game().summary()["ships"]] == ["Valiant", "Heron"]
    cli("play game.jsonl", "add Grey Shrike at 40 40 heading S", "set Heron fate sunk", "next")
    assert not game().result
    cli("play game.jsonl", "set Grey Shrike fate struck", "next")
    assert navalsim.verify_log(game())
    cli("replay game.jsonl --html page.html")
    cli("replay game.jsonl --next next.toml")
    assert Path("page.html").exists() and "Grey Shrike" in Path("next.toml").read_text("utf-8")


def test_a_ship_that_cannot_be_added_changes_nothing(cli):
    wrong = ["add brig side Red", "add brgi side Red at 9 9 heading S", "add brig name Heron side Red at 9 9 heading S"]
    cli(DUEL, *wrong, "add brig side Red at 9 9 heading up", "add brig side Red at 9 9 heading S crew odd", "next")
    assert len(game().header["ships"]) == 2 and "edits" not in game().rounds[1]["inputs"]


@pytest.mark.parametrize("rules", ruleset_names())
def test_a_new_side_comes_after_the_verdict_of_a_battle_between_two_fleets(rules):
    battle = navalsim.Battle(navalsim.load(SAILERS[rules], SAILERS[rules], rules=rules), 1)
    loser = list(battle.ships)[1]
    battle.step()
    battle.step(edits=[{"ship": loser, "fate": "sunk"}])
    battle.play_on()
    battle.reserve("Black", {"type": SAILERS[rules], "name": "Stranger"})
    battle.step(edits=[{"add": "Stranger", "at": [60, 60], "heading": "S"}])
    assert not battle.over
    battle.step(edits=[{"ship": "Stranger", "side": "Blue"}])
    assert (battle.log.result["winner"], battle.log.result["reason"]) == ("Blue", "changed sides")
    assert navalsim.verify_log(battle.log)


def test_a_ship_that_changes_sides_fights_her_old_consort():
    red = side(
        "Red", ship("frigate", "Turncoat", (0, 0), "S"), ship("frigate", "Loyal", (3, 0), "S"), objective="escape"
    )
    document = {"wind": {"from": "N"}, "sides": [side("Blue", ship("brig", "Us", (900, 0))), red]}
    battle = navalsim.Battle(navalsim.build(document), 1)
    events = battle.step({"Turncoat": {"fire": "Loyal"}}, edits=[{"ship": "Turncoat", "side": "blue"}])
    assert ("Turncoat", "Loyal") in [(e["ship"], e["target"]) for e in events if e["kind"] == "volley"]
    assert not [e for e in events if e["kind"] == "refused"] and not battle.advice()["Turncoat"].get("flee")
    assert [(each["side"], each.get("first_side")) for each in battle.log.summary()["ships"]][1] == ("Blue", "Red")


def test_a_person_takes_her_wounds_and_her_place_among_the_hands_to_another_ship():
    ours = [ship("brig", people=[{"name": "Mira", "hits": 3, "wounds": 1}, {"name": "Tam"}]), ship("brig", "B", (0, 9))]
    battle = navalsim.Battle(navalsim.build(scenario(ours)), 1)
    hands = battle.ships["Us"]["hands"][0]
    battle.step(edits=[{"person": "Mira", "to": "B"}])
    assert battle.ships["B"]["people"] == [{"name": "Mira", "fate": "wounded", "hits": [2, 3]}]
    assert [person["name"] for person in battle.ships["Us"]["people"]] == ["Tam"]
    assert (battle.ships["Us"]["hands"][0], battle.ships["B"]["hands"][0]) == (hands - 1, hands + 1)
    with pytest.raises(InputError, match="aboard B already"):
        battle.step(edits=[{"person": "Mira", "to": "B"}])
    battle.step(edits=[{"ship": "B", "fate": "struck"}, {"ship": "Them", "fate": "sunk"}])
    assert battle.ships["B"]["people"][0]["fate"] == "prisoner" and navalsim.verify_log(battle.log)


def test_a_note_goes_into_the_story_as_it_was_typed(cli):
    cli(DUEL, "note Land ho, [two] points off; the mate says {so}.", "next")
    assert "Land ho, [two] points off; the mate says {so}." in lines(game())
