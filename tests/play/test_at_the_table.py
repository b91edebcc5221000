import re
from pathlib import Path

import pytest

from navalsim import build, run, story
from navalsim.battle.recorder import Recorder
from navalsim.engine.journal import PURPOSES
from navalsim.errors import InputError
from navalsim.play.offers import offers_for
from navalsim.play.session import Session
from navalsim.play.situation import contacts_in
from navalsim.play.stop_conditions import Watch
from navalsim.play.terminal.words import Words, orders_in
from navalsim.rulebook.registry import part_of, ruleset_names
from navalsim.rulebook.rulebook import printed_rulebook
from navalsim.scenario.loading import Source
from navalsim.telling.library import rolls_for, story_for
from navalsim.views.digest import digests
from tests.support.harness import at_sea, log_of, ship, simulator_of, staged, still

DUEL = "play frigate-duel --seed 1 --log game.jsonl"
PROMPT = re.compile(r"^\S.*> .*\n", re.MULTILINE)


def session_of(recorder, *players):
    return Session(recorder, Path("unused"), list(players))


def stops(session, rounds):
    """The rounds after which `go`, typed again and again, would stop; with the reasons."""
    found, watch = {}, Watch(session)
    while session.recorder.round < rounds and not session.recorder.over:
        session.play_round(None)
        if (reason := watch.reason_to_stop()) is not None:
            found[session.recorder.round], watch = reason, Watch(session)
    return found


def pair(ours, theirs, rules="high-seas", **keys):
    battle = at_sea(ours, theirs, rules=rules, **keys)
    return session_of(battle.recorder, "Us", "Them")


def test_at_80_by_24_the_story_and_the_screen_fit_above_the_prompt(cli, monkeypatch):
    for name, value in {"COLUMNS": "80", "LINES": "24", "TTY_COMPATIBLE": "1", "TERM": "xterm"}.items():
        monkeypatch.setenv(name, value)
    printed = cli(f"{DUEL} --set ships.Heron.at=[24,3]", "next 2", "story", "quit")
    _, screen, told = PROMPT.split(re.sub(r"\x1b\[[\d;]*m", "", printed))[:3]
    rows = screen.splitlines()
    assert len(rows) <= 23 and max(map(len, rows)) <= 80
    assert "Heron fires on Valiant" in told and told in screen and "V→" in screen and "  steer " in screen


def test_the_screen_shows_the_objective_and_a_resumed_game_has_a_recap(cli):
    printed = cli(f"{DUEL} --set sides.Blue.objective.take=Heron", "set wind from S", "next 3")
    assert "Blue must take Heron." in printed and "so far" not in printed
    recap = cli("play game.jsonl").partition("The battle so far:")[2].partition("Round 4.")[0]
    assert "from N to S" in recap and "fires on" in recap


def test_it_is_shown_who_holds_whom_and_how_their_melee_stands():
    battle = at_sea(ship("frigate", lashed_to="Them"), ship("brig", at=(0, 1))).order(board="Them").play()
    (contact,) = contacts_in(log_of(battle))
    ours, theirs = (battle.sheet(name)["hands"][0] for name in ("Us", "Them"))
    lost = {event["target"]: event["felled"] for name in ("Us", "Them") for event in battle.events("melee", name)}
    assert "Us holds Them by" in contact.text
    assert f"Them has {theirs} (-{lost['Them']}), Us has {ours} (-{lost['Us']})" in contact.text


def test_a_volley_that_does_no_harm_is_told_to_her_player():
    battle = staged(still("sloop-small", ballistas=1), ship("sloop-small", at=(0, 9)))
    log = log_of(battle.order(fire="Them").order("Them", fire=False, speed=3).play())
    assert [line.text.endswith("no harm.") for line in digests(log, ["Us"], 0)[0] if line.cue == "shot"] == [True]


def test_a_fleets_story_sums_up_its_gunfire():
    log = run(Source(("5 brig", "5 brig"), settings={"max_rounds": 10, "berths.range": 8}).load(), seed=1)
    volleys = [event["ship"] for each in log.rounds for event in each["events"] if event["kind"] == "volley"]
    lost = sum(sheet["hull"][1] - sheet["hull"][0] for sheet in log.rounds[-1]["ships"][:5])
    (summary,) = [text for _, text in story(log) if "in sum" in text]
    assert f"Blue: {sum(name.startswith('Blue') for name in volleys)} volleys fired, {lost} hull" in summary


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("fire hol speed 2", {"fire": "Holdfast", "speed": 2}),
        ("fire hold", {"fire": False}),
        ("fire A", {"fire": "Sea Rambler"}),
        ("fire s ram sea r", {"fire": "Sea Witch", "ram": "Sea Rambler"}),
        ("grapple board", {"grapple": True, "board": True}),
    ],
)
def test_a_ship_answers_to_the_start_of_her_name_or_her_letter(typed, meant):
    letters = {"Holdfast": "H", "Sea Witch": "S", "Sea Rambler": "A", "Boarder": "B"}
    fleets = {"Blue": ["Us"], "Red": letters}
    sides = [
        {"name": side, "ships": [{"type": "brig", "name": name} for name in fleet]} for side, fleet in fleets.items()
    ]
    setup = build({"sides": sides})
    assert orders_in(Words(typed.split(), letters), setup) == meant
    with pytest.raises(InputError, match=r"could be Sea Witch \(S\), Sea Rambler \(A\)"):
        orders_in(Words(["fire", "sea"], letters), setup)


def test_short_names_work_in_orders_and_commands_and_do_not_hide_a_command(cli):
    cli(f"{DUEL} --human all --set ships.Heron.name=Nymph", "n speed 2 fire val", "set ny hull 40", "n 1")
    record = cli.log().rounds[1]
    assert record["inputs"]["orders"]["Nymph"] == {"speed": 2, "fire": "Valiant"}
    assert record["ships"][1]["hull"][0] == 40


def test_go_runs_on_while_two_ships_trade_shots_to_little_effect():
    session = pair(ship("heavy-warship", armour=6), ship("heavy-warship", at=(0, 6), armour=6), "one-roll")
    assert len(stops(session, 20)) <= 6 and session.recorder.round == 20


def test_go_stops_once_she_has_run_past_her_enemy():
    session = pair(ship("large-merchant"), ship("large-merchant", at=(20, 12), heading="W"), "oar-and-sail")
    hexes = next(int(found[1]) for why in stops(session, 20).values() if (found := re.search(r"astern: (\d+)", why)))
    assert hexes <= 25


def test_go_does_not_stop_for_a_wind_that_is_rolled_every_round():
    session = session_of(Recorder(simulator_of("galleon", "galleon", rules="powder", berths__range=200), 1))
    session.players = session.names[:1]
    assert stops(session, 10) == {} and len({each["wind"]["force"] for each in session.recorder.rounds}) > 1


def test_an_offer_says_why_she_would_refuse_it():
    offers = offers_for(session_of(at_sea(ship("frigate")).recorder, "Us"), "Us")
    steering = {offer.value: (offer.gives, offer.why_not) for offer in offers if offer.word == "steer"}
    assert steering["N"] == ("", "that course is too close to the wind")
    assert steering["SE"] == ("in 1-8 rounds, 5% irons", "")


def questions(session, answers):
    asked = []
    session.asked = ["all"]
    session.play_round(lambda roll: asked.append(roll.question()) or answers.get(roll.purpose, []))
    return asked


def test_a_saving_throw_is_asked_of_the_target_and_not_of_the_caster():
    wizard = still("frigate", casters=[{"level": 9, "spells": {"lightning": 1}}])
    asked = {}
    for player in ("Us", "Them"):
        session = session_of(staged(wizard, still("frigate", at=(3, 0))).recorder, "Us", "Them")
        session.orders["Us"] = {"cast": "lightning", "fire": False}
        session.commanded, session.players = lambda: ["Us", "Them"], [player]
        asked[player] = [each for each in questions(session, {"saving_throw": [14]}) if "save" in each]
    assert asked == {"Us": [], "Them": ["Them rolls d20 to save against a spell: she needs 14 or more."]}
    told = [line.text for line in digests(session.log(), ["Them"], 0)[0]]
    assert "Them rolls d20 for saving throw: 14 (by hand)" in told


def test_a_die_prompt_gives_the_chance_of_irons_for_this_very_turn():
    """An acceptable crew's 5%, tripled for a change of tack."""
    session = session_of(at_sea(ship("frigate")).recorder, "Us")
    session.orders["Us"] = {"steer": "W"}
    asked = [each for _ in range(3) for each in questions(session, {"maneuver": [1], "irons": [16]})]
    assert asked[-1] == "Us rolls d100 to keep out of irons: she is caught on 15 or less."
    assert session.sheets()["Us"]["heading"] == 270


def test_look_and_quit_work_at_a_die_prompt(cli):
    printed = cli(DUEL, "dice usual", "steer SE; next", "look", "undo", "quit", "next")
    assert printed.count("Valiant rolls d8 for the rounds that she takes to come about") == 3
    assert printed.count("Round 1. Wind") == 2 and "waiting for this roll" in cli.errors
    assert cli.log().last_round == 0 and "irons" in cli.log().header["table"]["dice"]


def test_dice_alone_lists_the_rolls_in_plain_words(cli):
    usual = cli(DUEL, "dice").partition("The usual rolls:")[2]
    assert re.search(r"sinking +to stay afloat", usual) and "You roll: none." in usual


@pytest.mark.parametrize("rules", ruleset_names())
def test_each_described_roll_exists_and_reads_only_tables_and_events_that_do(rules):
    part_of(rules, "rules.round")
    tables = {
        name: {key: each.value for key, each in table.items()} for name, table in printed_rulebook(rules).tables.items()
    }
    event = dict.fromkeys(
        ("chance", "modifier", "tacks", "marines", "warriors", "needed", "thac0", "armour", "difficulty"), 1
    )
    for name, roll in rolls_for(rules).items():
        assert name in PURPOSES.values() and set(roll.told_by) <= story_for(rules).events.keys(), name
        assert bool(roll.needed(tables, event if roll.told_by else {})) == bool(roll.needs), name


def test_in_a_battle_with_secrets_a_die_prompt_gives_no_chance_that_could_betray_one():
    session = session_of(at_sea(ship("frigate"), visibility=12).recorder, "Us")
    session.orders["Us"] = {"steer": "W"}
    asked = [each for _ in range(3) for each in questions(session, {"maneuver": [1], "irons": [16]})]
    assert asked[-1] == "Us rolls d100 to keep out of irons."
