"""Playing at a served table."""

import json
import os
import signal
import stat
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import navalsim
from navalsim.rulebook.registry import part_of
from tests.play.web.served import play_a_turn
from tests.support.driving import Driver

DUEL = "frigate frigate --range 6 --human all --seed 1 --log game.jsonl"
FAR_APART = "frigate frigate --range 150 --human all --seed 1 --log game.jsonl"


def saved():
    return navalsim.read_log("game.jsonl")


def step_by_step(*players):
    for player in players:
        player.does("prefer", every_round=True, dice=[])


def test_a_side_or_a_ship_that_people_command_has_a_link(serve):
    assert list(serve("frigate brig").links) == ["referee", "Blue", "screen"]
    fleets = ("2 brig", "2 brig")
    game = serve("--human Red", *fleets, "--human", "Blue brig 1,Red brig 2")
    assert list(game.links) == ["referee", "Blue brig 1", "Red brig 2", "Red", "screen"]
    assert [[ship["name"] for ship in game.sit(seat).status["ships"]] for seat in ("Red", "Red brig 2")] == [
        ["Red brig 1"],
        ["Red brig 2"],
    ]


def test_the_round_is_played_when_all_are_ready_with_the_orders_that_each_gave(serve):
    referee, blue, red = serve(DUEL).sit("referee", "Blue", "Red")
    step_by_step(blue)
    blue.does("order", ship=blue.ship, orders={"speed": 1, "fire": "hold"})
    red.does("order", ship=red.ship, orders={"speed": 2})
    blue.does("ready", ready=True)
    assert referee.until(lambda status: status["seats"][0]["ready"])["waitingFor"] == ["Red"]
    assert saved().last_round == 0
    assert play_a_turn(red)["round"] == 2
    orders = saved().rounds[1]["inputs"]["orders"]
    assert orders == {blue.ship: {"speed": 1, "fire": False}, red.ship: {"speed": 2}}


def test_rounds_with_nothing_to_decide_run_on(serve):
    blue, red = serve(FAR_APART).sit("Blue", "Red")
    status = play_a_turn(blue, red)
    assert 3 < status["round"] == len(blue.battle["rounds"]) == len(saved().rounds)
    assert not status["ready"]


def test_a_double_tap_or_a_late_order_never_plays_a_round_twice(serve):
    referee, blue, red = serve(DUEL).sit("referee", "Blue", "Red")
    step_by_step(blue)
    turn = blue.status["turn"]
    taps = [(blue, "ready", {"ready": True}), (red, "ready", {"ready": True}), (referee, "go", {"run_on": False})] * 4
    with ThreadPoolExecutor(len(taps)) as pool:
        answers = list(pool.map(lambda tap: tap[0].ask(tap[1], turn=turn, **tap[2])[0], taps))
    assert set(answers) <= {200, 409}
    assert blue.at_rest_after(turn)["round"] == 2
    assert blue.ask("order", turn=turn, ship=blue.ship, orders={"strike": True})[0] == 409
    # Round 1 comes round again, and an order that was meant for it the first time is still too late.
    referee.at_rest_after(turn)
    assert [referee.ask("undo", turn=turn + 1, to=0)[0] for _ in range(2)] == [200, 409]
    assert blue.ask("ready", turn=turn, ready=True)[0] == 409
    assert saved().last_round == 0


def test_a_standing_order_can_be_withdrawn_and_a_new_order_takes_back_her_ready(serve):
    blue, red = serve(DUEL).sit("Blue", "Red")
    step_by_step(blue)
    blue.does("order", ship=blue.ship, orders={"speed": 1, "fire": False, "within": 2})
    assert play_a_turn(blue, red)["ships"][0]["orders"] == {"speed": 1, "fire": False, "within": 2}
    blue.does("ready", ready=True)
    blue.does("order", ship=blue.ship, orders={"speed": None, "fire": None, "within": None})
    assert not blue.until(lambda status: not status["ships"][0]["orders"])["ready"]


@pytest.mark.parametrize("rules", ["high-seas", "one-roll"])
def test_every_order_is_offered_or_explained_and_what_is_offered_can_be_given(serve, rules):
    blue = serve({"high-seas": "frigate brig --range 4", "one-roll": "pirates-prize"}[rules] + " --seed 1")
    blue = blue.sit(list(blue.links)[1])
    menu = {entry["word"]: entry for entry in blue.does("menu", ship=blue.ship)["orders"]}
    assert menu.keys() >= {word.name for word in part_of(rules, "book").BOOK.orders} - {"by_captain"}
    assert "no map" in menu["kedge"]["whyNot"]
    for word, entry in menu.items():
        for option in entry["options"][:2]:
            assert option["allowed"] or option["whyNot"]
            if option["allowed"]:
                blue.does("order", ship=blue.ship, orders={word: option["value"]})
                blue.does("order", ship=blue.ship, orders={word: None})
    status, answer = blue.ask("order", ship=blue.ship, orders={"kedge": True})
    assert (status, "kedge" in answer["error"]) == (422, True)


def test_the_chance_of_irons_is_the_same_under_fire(serve):
    referee, blue = serve("frigate-duel --human all --seed 1").sit("referee", "Blue")
    for round in (2, 3):
        referee.does("go", run_on=False)
        for seat in (referee, blue):
            seat.until(lambda status, round=round: status["round"] == round)
    steering = blue.does("menu", ship=blue.ship)["orders"][0]
    # A hard turn is three times as long, and three times as risky.
    turns = {(option["turn"]["rounds"][0], option["turn"]["irons"]) for option in steering["options"] if option["turn"]}
    assert turns == {(1, 5), (3, 15)}


def test_a_side_that_has_yet_to_come_is_not_waited_for_until_it_has(serve):
    blue, red = serve(FAR_APART, "--set", "ships.Red frigate.arrives=3").sit("Blue", "Red")
    assert (red.status["ships"], blue.status["waitingForOthers"]) == ([], False)
    assert play_a_turn(blue)["waitingForOthers"]
    assert red.until(lambda status: status["ships"] and not status["running"])["round"] == 3


def test_the_track_that_she_is_shown_is_the_one_that_she_sails(serve):
    blue, red = serve(DUEL).sit("Blue", "Red")
    step_by_step(blue)
    blue.does("order", ship=blue.ship, orders={"speed": 2})
    track = blue.does("plan", ship=blue.ship)["track"]
    play_a_turn(blue, red)
    assert track == saved().rounds[1]["ships"][0]["path"]
    assert len(track) == 2


def test_a_ship_that_is_handed_to_her_captain_is_not_waited_for(serve, shell):
    blue, red = serve(DUEL).sit("Blue", "Red")
    step_by_step(blue)
    red.does("command", ship=red.ship, taken=False)
    assert red.ask("order", ship=red.ship, orders={"speed": 1})[0] == 422
    play_a_turn(blue)
    shell.prints("run frigate frigate --range 6 --seed 1 --log captains.jsonl")
    by_captains = navalsim.read_log("captains.jsonl")
    assert saved().rounds[1]["inputs"]["orders"][red.ship] == by_captains.rounds[1]["inputs"]["orders"][red.ship] != {}
    red.until(lambda status: status["round"] == 2)
    red.does("command", ship=red.ship, taken=True)
    assert blue.until(lambda status: status["waitingForOthers"])


def test_the_round_waits_for_her_own_dice_even_over_a_restart(serve):
    game = serve(DUEL)
    blue, red = game.sit("Blue", "Red")
    blue.does("prefer", every_round=True, dice=["all"])
    steering = next(entry for entry in blue.does("menu", ship=blue.ship)["orders"] if entry["word"] == "steer")
    turn = next(option for option in steering["options"] if option["turn"] and option["turn"]["rounds"][1] > 1)
    blue.does("order", ship=blue.ship, orders={"steer": turn["value"]})
    blue.does("ready", ready=True)
    red.does("ready", ready=True)
    roll = blue.until(lambda status: status["roll"])["roll"]
    assert red.until(lambda status: status["rolling"])["roll"] is None
    assert red.ask("throw", number=0, faces=[1])[0] == 409
    assert blue.ask("order", ship=blue.ship, orders={"speed": 1})[0] == 409
    assert blue.ask("throw", number=0, faces=[999])[0] == 422
    game.stop()

    referee, blue = serve("game.jsonl").sit("referee", "Blue")
    assert blue.until(lambda status: status["roll"])["roll"] == roll
    blue.does("throw", number=0, faces=[2])
    assert blue.ask("throw", number=0, faces=[3])[0] == 409
    status = blue.until(lambda status: status["round"] == 2 or (status["roll"] or roll) != roll)
    if status["roll"]:
        referee.does("go", run_on=False)
    blue.until(lambda status: status["round"] == 2)
    assert [(die["ship"], die["face"]) for die in saved().rounds[1]["inputs"]["dice"]] == [(blue.ship, 2)]
    Driver.log()


def test_the_referee_holds_a_round_rules_on_it_ends_the_battle_and_plays_on(serve):
    referee, blue, red = serve(DUEL).sit("referee", "Blue", "Red")
    ours, theirs = blue.ship, red.ship
    referee.does("hold", held=True)
    for player in (blue, red):
        player.does("ready", ready=True)
    referee.does("rule", number=0, edit={"ship": ours, "at": [40, 40]})
    assert referee.ask("rule", number=0, edit={"ship": ours, "at": [40, 40]})[0] == 409
    assert referee.ask("rule", number=1, edit={"ship": ours, "hull": -1})[0] == 422
    referee.until(lambda status: status["edits"] == 1)
    assert referee.battle["rounds"][0]["ships"][0]["at"] == [40, 40]
    referee.does("retract", number=0)
    referee.does("rule", number=0, edit={"ship": ours, "takes": theirs, "lost": 3, "felled": 20})
    assert saved().last_round == 0
    referee.does("hold", held=False)
    referee.until(lambda status: status["over"])
    assert saved().result["winner"] == "Blue"

    referee.does("playon", rounds=2)
    blue.until(lambda status: status["round"] == 2 and not status["over"])
    step_by_step(blue)
    blue.does("order", ship=ours, orders={"speed": 1})
    assert play_a_turn(blue)["round"] == 3
    referee.until(lambda status: status["round"] == 3)
    referee.does("undo", to=0)
    assert red.until(lambda status: status["round"] == 1 and status["ships"])
    referee.until(lambda status: status["round"] == 1)
    referee.does("redo")
    assert saved().last_round == 1
    Driver.log()


def test_after_a_kill_the_game_has_the_same_links_orders_and_rulings(serve, shell):
    game = serve(DUEL, apart=True)
    referee, blue, red = game.sit("referee", "Blue", "Red")
    step_by_step(blue)
    play_a_turn(blue, red)
    blue.does("order", ship=blue.ship, orders={"speed": 1})
    blue.does("ready", ready=True)
    referee.until(lambda status: status["round"] == 2)
    referee.does("rule", number=0, edit={"ship": red.ship, "hull": 7})
    before = blue.until(lambda status: status["ready"])
    assert "another navalsim is writing it" in shell.refuses("play game.jsonl")
    game.stop()

    again = serve("game.jsonl", apart=True)
    assert again.links == game.links
    blue, red = again.sit("Blue", "Red")
    assert blue.status == before
    play_a_turn(red)
    inputs = saved().rounds[2]["inputs"]
    assert (inputs["orders"][blue.ship], inputs["edits"]) == ({"speed": 1}, [{"ship": "Red frigate", "hull": 7}])
    assert not any(link.split("/")[3] in Path("game.jsonl").read_text() for link in game.links.values())
    if sys.platform != "win32":
        assert stat.S_IMODE(Path("game.jsonl.seats").stat().st_mode) == 0o600
        os.kill(again.process.pid, signal.SIGINT)
        assert again.process.wait(30) == 130


def test_a_game_moves_between_serve_and_play(serve, cli):
    game = serve(DUEL)
    blue = game.sit("Blue")
    blue.does("order", ship=blue.ship, orders={"strike": True})
    blue.does("ready", ready=True)
    game.stop()
    cli("play game.jsonl", "next 2")
    assert "counts only if `serve` plays it" in cli.errors

    again = serve("game.jsonl")
    assert again.links == game.links
    blue, red = again.sit("Blue", "Red")
    assert (blue.status["round"], blue.status["ready"], blue.status["ships"][0]["orders"]) == (3, False, {})
    assert play_a_turn(blue, red)["round"] > 3
    Driver.log()


def test_a_new_game_over_an_old_one_has_new_links_and_a_damaged_file_is_named(serve, shell):
    old = serve(DUEL)
    old.stop()
    assert "exists already" in shell.refuses(f"serve {DUEL}")
    new = serve(f"{DUEL} --force")
    new.stop()
    assert not {link.split("/")[3] for link in old.links.values()} & {link.split("/")[3] for link in new.links.values()}
    shell.save("game.jsonl.seats", json.dumps({"seed": 3}))
    assert "game.jsonl.seats is damaged" in shell.refuses("serve game.jsonl")


def test_the_game_goes_on_when_it_cannot_be_saved_and_only_the_referee_is_told_why(serve):
    referee, blue, red = serve(DUEL).sit("referee", "Blue", "Red")
    with Path("game.jsonl").open("a") as file:
        file.write("someone else's\n")
    assert play_a_turn(blue, red)["trouble"]
    assert "another program has changed it" in referee.until(lambda status: status["troubles"])["troubles"][0]
    assert b"game.jsonl" not in b"".join(blue.received)
