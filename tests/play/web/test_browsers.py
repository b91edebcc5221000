"""Whole games in browsers, against the real server: a referee, a player at a desk, and one on a phone."""

import pytest

import navalsim
from tests.support.driving import Driver
from tests.views.page.viewer import Viewer

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
DESK = {"viewport": {"width": 1000, "height": 640}}
DUEL = "frigate frigate --range 6 --human all --seed 1 --log game.jsonl"
# Each starts at close quarters, so that it is soon fought out.
BATTLES = {
    "high-seas": "frigate brig",
    "oar-and-sail": "large-galley small-galley",
    "one-roll": "warship courier",
    "powder": "frigate cutter",
    "shipwright": "dromond knarr",
}


class Sitter(Viewer):
    """Someone at a seat's link, in a browser of her own."""

    def __init__(self, browser, link, device, complaints):
        self.context = browser.new_context(reduced_motion="reduce", **device)
        self.page, self.touch = self.context.new_page(), device.get("has_touch")
        self.page.set_default_timeout(60_000)
        self.page.on("pageerror", lambda error: complaints.append(error.stack))
        self.page.on("dialog", lambda dialog: (complaints.append(dialog.message), dialog.dismiss()))
        self.page.goto(link)
        self.wait_for('[data-condition="open"]')

    def wait_for(self, state):
        self.page.wait_for_selector(f"body{state}", state="attached")
        return self.settle()

    def tap(self, name, within="body"):
        button = self.page.locator(within).get_by_role("button", name=name, exact=isinstance(name, str)).first
        button.tap() if self.touch else button.click()

    def tap_chart(self, at):
        x, y = self.settle().point_of(at)
        self.page.touchscreen.tap(x, y) if self.touch else self.page.mouse.click(x, y)

    def sees(self, words, within="body"):
        self.page.locator(within).get_by_text(words).first.wait_for()

    def state(self, name):
        return self.page.get_attribute("body", f"data-{name}")

    def catch_up(self, turn):
        self.wait_for(f':not([data-turn="{turn}"])[data-running="false"]')


@pytest.fixture
def sit(browser):
    """Seats the referee, and then the players. The first of those has the phone."""
    sitters, complaints = [], []

    def everyone(game):
        links = zip(game.links.values(), (DESK, PHONE, DESK), strict=False)
        sitters.extend(Sitter(browser, link, device, complaints) for link, device in links)
        return sitters[-3:]

    yield everyone
    for sitter in sitters:
        sitter.context.close()
    assert complaints == []


def saved():
    return navalsim.read_log("game.jsonl")


def play_a_turn(*players):
    turn = players[0].state("turn")
    for player in players:
        player.tap("Ready")
    for player in players:
        player.catch_up(turn)


def fight_it_out(referee, *players):
    """They take their captains' hints for a turn, and then leave the rest to them."""
    for player in players:
        player.tap("Hint")
        player.tap("Make it so")
        player.page.locator('[data-key="hint"]').wait_for(state="detached")
    play_a_turn(*players)
    for player in players:
        if player.count("#conn"):
            player.tap("Hand her to her captain")
            player.sees("Her captain has her")
    while players[0].state("over") == "false":
        turn = players[0].state("turn")
        play_a_turn(players[0])
        referee.catch_up(turn)
    log = saved()
    for sitter in (referee, *players):
        assert sitter.wait_for('[data-over="true"][data-latest="true"]').round == log.last_round
        assert sitter.text("#verdict") == referee.text("#verdict")
    assert (log.result["winner"] or "") in referee.text("#verdict")
    return log


@pytest.mark.parametrize("rules", BATTLES)
def test_a_whole_battle_is_played_and_its_log_verifies(serve, sit, shell, rules):
    game = serve(f"{BATTLES[rules]} --rules {rules} --range 4 --human all --seed 1 --log game.jsonl")
    log = fight_it_out(*sit(game))
    assert not any("by_captain" in orders for orders in log.rounds[1]["inputs"]["orders"].values())
    shell.prints("replay game.jsonl --verify")


def test_she_taps_a_heading_a_hex_and_an_enemy_and_rolls_her_own_dice(serve, sit):
    _, blue, red = sit(serve(DUEL))
    ours, theirs = saved().rounds[0]["ships"]
    blue.tap_chart(mark := [ours["at"][0] + 1, ours["at"][1] + 2])
    blue.sees(f"Make for {mark}", "#given")
    blue.tap_chart(theirs["at"])
    blue.tap("Chase", ".card")
    blue.sees("Chase Red frigate", "#given")
    heading = blue.page.locator("#rose g:not(.barred):has(.rounds)", has_text="–").first
    name = heading.get_attribute("aria-label")
    heading.tap()
    blue.sees(name, "#given")
    blue.sees("rounds", "#outlook")
    assert blue.settle().count("#overlay .intended") == blue.count("#overlay .ghost") == 1
    assert blue.count("#arcs *") > 0
    assert blue.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    blue.page.get_by_text("What she cannot do").tap()
    blue.sees("she has no oars")

    blue.page.get_by_text("Pace and dice").tap()
    for switch in ("Stop after every round", "Roll my own dice"):
        blue.page.get_by_role("switch", name=switch).tap()
        blue.page.get_by_role("switch", name=switch, checked=True).wait_for()
    red.tap("Ready")
    blue.tap("Ready")
    red.sees("Dice from other players")
    blue.sees("Blue frigate rolls", "#question")
    blue.tap("2", "#helm")
    blue.page.wait_for_selector('[data-key^=roll][data-key$=" 0"]', state="detached")
    for _ in range(200):  # until the server has played the round, or come to her next roll
        if taken := saved().last_round or blue.count("#question"):
            break
        blue.page.wait_for_timeout(100)
    assert taken


def test_the_referee_drags_a_ship_edits_her_sheet_settles_a_boarding_and_plays_on(serve, sit):
    name = "<img src=x onerror=alert(1)>"
    referee, blue, red = sit(serve(DUEL, "--set", f"name={name}"))
    at = saved().rounds[0]["ships"][0]["at"]
    blue.page.locator("#main").dblclick(delay=60)
    referee.sees("Waiting for Red")
    referee.page.mouse.move(*referee.settle().point_of(at))
    referee.page.mouse.down()
    referee.page.mouse.move(*referee.point_of(to := [at[0] + 1, at[1] + 1]), steps=3)
    referee.page.mouse.up()
    referee.page.locator("#rulings li").wait_for()
    referee.page.get_by_label("Ship", exact=True).select_option("Blue frigate")
    referee.page.get_by_text("Edit her sheet").click()
    referee.page.fill('[name="hull"]', "9")
    referee.tap("Change her sheet")
    referee.page.locator("#rulings li").nth(1).wait_for()
    referee.page.get_by_text("A note for the story").click()
    referee.page.fill('[name="note"]', name)
    referee.tap("Write it")
    referee.sees(name, "#rulings")
    referee.page.get_by_text("Settle a boarding").click()
    referee.tap("Settle it")
    referee.sees("takes Red frigate", "#rulings")
    assert blue.text("#main") == "Ready ✓"
    referee.tap("Play the round")
    red.wait_for('[data-over="true"]').sees(name, "#story")
    assert saved().rounds[1]["inputs"]["edits"] == [
        {"ship": "Blue frigate", "at": to},
        {"ship": "Blue frigate", "hull": 9},
        {"note": name},
        {"ship": "Blue frigate", "takes": "Red frigate", "lost": 0, "felled": 0},
    ]
    assert (red.text("h1"), red.count("img")) == (name, 0)
    referee.tap("Play on")
    blue.sees("Round 2", "#bar")
    referee.sees("Round 2", "#bar")
    referee.tap("Undo a round")
    red.sees("Round 1", "#bar")
    Driver.log()


def test_she_gives_one_order_to_a_squadron(serve, browser):
    game, complaints = serve("--log game.jsonl", "2 brig", "brig"), []
    blue = Sitter(browser, game.links["Blue"], PHONE, complaints)
    blue.tap("Hold")
    blue.tap("The same for all my ships")
    blue.tap("Ready")
    blue.catch_up(1)
    assert [saved().rounds[1]["inputs"]["orders"][f"Blue brig {n}"] for n in (1, 2)] == [{"fire": False}] * 2
    blue.context.close()
    assert complaints == []


def test_the_shared_screen_is_empty_until_every_player_sees_a_ship(serve, browser):
    game, complaints = serve(DUEL, "--set", "visibility=3"), []
    screen = Sitter(browser, game.links["screen"], DESK, complaints)
    screen.sees("No ship is in sight of every player")
    referee = game.sit("referee")
    referee.does("rule", number=0, edit={"reveal": "Red frigate"})
    referee.does("go", run_on=False)
    screen.sees("Red frigate", "#labels")
    screen.context.close()
    assert complaints == []


def test_screens_catch_up_after_a_restart_a_reload_and_a_dropped_connection(serve, sit):
    game = serve(DUEL, apart=True)
    referee, blue, red = sit(game)
    blue.tap("Stop")
    blue.sees("Speed 0", "#given")
    game.stop()
    blue.sees("Out of touch")
    serve("game.jsonl")
    blue.wait_for('[data-condition="open"]').sees("Speed 0", "#given")
    blue.page.reload()
    blue.sees("Speed 0", "#given")

    blue.context.set_offline(True)
    blue.sees("Out of touch")
    for round in (2, 3):
        referee.tap("Play the round")
        referee.sees(f"Round {round}", "#bar")
    assert "Round 1" in blue.text("#bar")
    blue.context.set_offline(False)
    blue.sees("Round 3", "#bar")
    assert blue.wait_for('[data-latest="true"]').round == 2
    assert saved().rounds[1]["inputs"]["orders"]["Blue frigate"] == {"speed": 0}

    red.sees("Round 3", "#bar")
    assert red.click("#first").round == 0
    red.tap("To the present")
    assert red.settle().round == 2
    Driver.log()
