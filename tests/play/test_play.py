import json
import random
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from navalsim.battle.recorder import Recorder
from navalsim.errors import InputError
from navalsim.play.session import Session
from navalsim.play.terminal.advice import advice_for
from navalsim.play.terminal.hexmap import hex_map
from navalsim.play.terminal.prompt import Suggester
from navalsim.play.terminal.table import Table
from navalsim.play.terminal.words import Words, orders_in
from navalsim.rulebook.registry import ruleset_names
from navalsim.scenario.loading import Source, bundled_scenarios
from tests.support.harness import at_sea, ship, simulator_of

DUEL = "play frigate-duel --seed 1 --log game.jsonl"


def orders(log, round, name="Valiant"):
    return log.rounds[round]["inputs"]["orders"][name]


def rolls(log, round):
    events = log.rounds[round]["events"]
    return [(e["ship"], e["roll"], e["faces"]) for e in events if e["kind"] == "roll" and e["given"]]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("steer south east speed 4.5", {"steer": "SE", "speed": 4.5}),
        ("FIRE red brig 2, grapple board", {"fire": "Red brig 2", "grapple": True, "board": True}),
        ("fire at will ship oars", {"fire": True, "ship_oars": True}),
        ('fire=hold anchor no ram "Red brig 1"', {"fire": False, "anchor": False, "ram": "Red brig 1"}),
    ],
)
def test_orders_are_read_as_people_type_them(typed, meant):
    assert orders_in(Words.of(typed), Source(("frigate", "2 brig")).load()) == meant


def test_a_standing_order_holds_and_an_order_to_steer_lasts_until_it_is_carried_out(cli):
    cli(DUEL, "speed 1 steer SE", "roll maneuver 2", "next 3")
    assert [orders(cli.log(), round) for round in (2, 3)] == [{"speed": 1, "steer": "SE"}, {"speed": 1}]


def test_a_mistyped_or_impossible_order_is_explained_and_costs_nothing(cli):
    cli(DUEL, "ster S", "speed 2 steer N", "Heron strike", "fire Valiant", "speed; next", "next")
    complaints = ('did you mean "steer"', "too close to the wind", "has a captain", "no enemy", "speed needs a value")
    assert all(complaint in cli.errors for complaint in complaints)
    assert (cli.log().last_round, orders(cli.log(), 1)) == (1, {})


def test_a_ship_can_be_ordered_whatever_her_name(cli):
    odd = '[red]O\'Neil; "II"'
    settings = f"--set ships.Valiant.name=Go --set {shlex.quote(f'ships.Heron.name={json.dumps(odd)}')}"
    printed = cli(f"{DUEL} --human all {settings}", "Go fire red o'neil II", "[red]O'Neil II speed 2", "next")
    assert cli.log().rounds[1]["inputs"]["orders"] == {"Go": {"fire": odd}, odd: {"speed": 2}} and odd in printed


def test_handing_every_ship_to_her_captain_gives_the_battle_that_run_gives(cli):
    cli("run frigate-duel --seed 1 --log run.jsonl")
    cli(DUEL, "look", "odds 50", "hint", "steer S", "next 2", "undo 2", "auto", "go")
    assert cli.log().rounds == cli.log("run.jsonl").rounds


def test_go_stops_when_she_has_come_round(cli):
    cli(f"{DUEL} --set ships.Heron.at=[400,0]", "steer SE; roll maneuver 6; go")
    assert cli.log().last_round == 6


def test_a_player_is_asked_for_her_own_dice_only_until_she_gives_a_possible_one(cli):
    printed = cli(DUEL, "dice maneuver", "steer SE; next", "9", "7")
    assert rolls(cli.log(), 1) == [("Valiant", "maneuver", [7])]
    assert "1 to 8, not 9" in cli.errors and "7 (by hand)" in printed


def test_a_die_typed_ahead_waits_for_its_roll_and_is_refused_if_impossible(cli):
    cli(DUEL, "roll maneuver 9", "next", "steer SE; next", "roll maneuver 3; next")
    assert "1 to 8, not 9" in cli.errors
    assert [rolls(cli.log(), round) for round in (1, 2)] == [[], [("Valiant", "maneuver", [3])]]


def test_the_referee_settles_a_boarding(cli):
    printed = cli(DUEL, "settle Valiant takes Heron lost 2 felled 9", "set wind from NE", "go")
    assert "The referee rules: Valiant takes Heron by boarding." in printed
    assert cli.log().result["reason"] == "captured" and cli.log().rounds[1]["wind"]["from"] == "NE"


def test_a_game_goes_on_after_it_is_killed(cli):
    command = [sys.executable, "-u", "-m", "navalsim", *DUEL.split(), "--human", "Red"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as simulator:
        simulator.stdin.write("speed 2; next 2\n")
        simulator.stdin.flush()
        next(line for line in simulator.stdout if line.startswith("Round 3."))
        simulator.kill()
    with pytest.raises(InputError, match="exists already; go on with it"):
        cli(DUEL)
    cli("play game.jsonl --html game.html", "next")
    assert orders(cli.log(), 3, "Heron") == {"speed": 2} and Path("game.html").exists()


def sitting_of(battle):
    return Session(battle.recorder, Path("unused"), ["Us"])


def test_the_odds_of_a_turn_are_the_printed_ones():
    """A frigate rolls d8; an acceptable crew risks irons 5% of the time; a change of tack triples both."""
    advice = [text for word, text in advice_for(sitting_of(at_sea(ship("frigate"))), "Us") if word == "steer"]
    assert advice == ["NE SE SSE S: in 1-8 rounds, 5% irons", "NW SSW SW W: in 3-24 rounds, 15% irons"]


def test_expected_damage_is_the_hulls_share_of_the_broadside():
    battle = at_sea(ship("frigate", start="hove-to"), ship("frigate", at=(0, 3), start="hove-to"))
    for name in battle.names:
        battle.order(name, speed=0)
    advice = dict(advice_for(sitting_of(battle.play()), "Us"))
    damage = battle.order(fire="Them").play().event("volley")["damage"]
    assert float(advice["fire"].split()[2]) == pytest.approx(0.6 * damage, abs=1.5) and damage > 10


def test_the_map_sets_odd_columns_half_a_hex_lower():
    session = sitting_of(at_sea(ship("frigate", at=(-2, 0)), ship("frigate", at=(-1, 0), heading="S")))
    lines = [line.plain for line in hex_map(session.setup, session.sheets(), session.names, [], 80, 9, False)[0]]
    (row,) = [number for number, line in enumerate(lines) if "U→" in line]
    assert lines[row].split()[0] == "0" and lines[row + 1].index("T↓") == lines[row].index("U→") + 3
    assert max(map(len, lines)) <= 80


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("ste", ["steer"]), ("go; fire red b", ["Red brig 1", "Red brig 2"]), ("set Blue frigate way at", ["at rest"])],
)
def test_tab_completes_orders_names_and_values(typed, offered):
    session = Session(Recorder(simulator_of("frigate", "2 brig"), 1), Path("unused"), ["Blue frigate"])
    completions = Suggester(Table(session, input)).get_completions(Document(typed), CompleteEvent())
    assert [completion.text for completion in completions] == offered


def smallest_scenario(rules):
    setups = {name: Source((name,)).load() for name in bundled_scenarios()}
    return min((len(setup.ships), name) for name, setup in setups.items() if setup.book.name == rules)[1]


@pytest.mark.parametrize("rules", ruleset_names())
def test_any_ruleset_can_be_played_and_no_babble_breaks_the_game(cli, rules):
    name, dice = smallest_scenario(rules), random.Random(1)
    setup = Source((name,)).load()
    starts = [
        *(word.name for word in setup.book.orders),
        "set",
        "set",
        "settle",
        "roll",
        "map",
        "sheet",
        "help",
        "take",
    ]
    rest = [*setup.known["ships"], *starts, "S", "NE", "0", "3", "-1", "1e99", "hull", "at", "wind", "no", '"', "takes"]
    babble = [" ".join([dice.choice(starts), *dice.choices(rest, k=dice.randrange(4))]) for _ in range(60)]
    for place in range(0, 60, 15):
        babble[place] = "next"
    printed = cli(f"play {name} --seed 1 --human all --log game.jsonl", *babble, "fleet", "auto all", "go")
    assert cli.log().result and "  steer " in printed


def test_a_bot_plays_at_the_table_and_the_printed_command_goes_on_with_it(cli):
    Path("slow.py").write_text("def decide(seen):\n    return {'speed': 1.25}\n")
    printed = cli("play frigate-duel --seed 1 --log 'our game.jsonl' --bot Blue=slow.py", "next 2", "undo")
    cli(printed.partition("To go on: navalsim ")[2], "next")
    log = cli.log("our game.jsonl")
    assert log.header["table"]["players"] == ["Heron"]
    assert [orders(log, round) for round in (1, 2)] == [{"speed": 1.25}] * 2

    cli("play 'our game.jsonl'", "next")
    assert "captains take over from Blue=slow.py" in cli.errors
    assert orders(cli.log("our game.jsonl"), 3) != {"speed": 1.25}
