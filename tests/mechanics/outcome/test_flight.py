"""Only a ship that means to run has fled, and sides that merely part have lost contact."""

import itertools

import numpy as np
import pytest

from navalsim.battle.recorder import Recorder
from navalsim.battle.simulator import Simulator
from navalsim.captains.bot import Bot
from navalsim.captains.command import Doctrine, Intent
from navalsim.engine.core import BattleState, Fate, Reason, Ship
from navalsim.rulebook.registry import ruleset_names
from navalsim.rulebook.rulebook import printed_rulebook
from navalsim.scenario.resolve import resolve
from tests.mechanics.outcome.cases import AT_ANCHOR, SAILERS, ending
from tests.support.harness import Trial, scenario, ship, simulator_of


def chase(ours, theirs, ahead, **keys):
    """Both run south, with Red in front."""
    document = scenario(ship(ours, heading="S"), ship(theirs, at=(0, ahead), heading="S"), max_rounds=130, **keys)
    return Trial(document)


def leaving(rules="high-seas", **keys):
    """We sail south, away from an enemy at anchor."""
    type = SAILERS[rules]
    them = ship(type, at=(0, -20), start="anchored")
    return Trial(scenario(ship(type, heading="S"), them, rules=rules, **keys)).order("Them", anchor=True)


def under_captains(battle, *names):
    """To the end, with these ships' orders marked as a captain marks his."""
    while not battle.recorder.over:
        for name in names:
            battle.order(name, by_captain=True)
        battle.play()
    return ending(battle)


@pytest.mark.parametrize("rules", ruleset_names())
def test_out_of_range_and_drawing_ahead_she_is_away_after_fifteen_silent_rounds(rules):
    battle = leaving(rules)
    assert ending(battle) == ("Red", "escaped", 15)
    assert battle.events("escaped", "Us")


@pytest.mark.parametrize("rules", ruleset_names())
def test_a_captain_who_sails_off_without_meaning_to_run_has_only_lost_contact(rules):
    assert under_captains(leaving(rules), "Us") == (None, "lost contact", 60)


def test_a_captain_who_says_that_he_is_running_has_fled():
    assert under_captains(leaving().order(flee=True), "Us") == ("Red", "escaped", 15)


@pytest.mark.parametrize("ahead", [10, 30])
def test_one_that_only_holds_her_distance_is_away_after_sixty(ahead):
    assert ending(chase("frigate", "frigate", ahead)) == ("Blue", "escaped", 60)


def test_a_shot_starts_the_count_again():
    assert ending(chase("frigate", "corvette", 8).order(fire=True).play().order(fire=False))[2] == 16


def test_one_that_is_being_overhauled_is_not_away():
    assert ending(chase("corvette", "frigate", 200).order("Them", flee=True)) == (None, "round limit", 130)


def test_she_must_draw_ahead_of_everyone_who_chases_her():
    hunters = [ship("frigate", heading="S"), ship("clipper", "Swift", at=(9, -300), heading="S")]
    assert ending(Trial(scenario(hunters, ship("corvette", at=(0, 20), heading="S")))) == ("Blue", "escaped", 60)


def test_a_players_ship_that_is_slow_to_come_round_towards_her_enemy_is_not_yet_away():
    battle = leaving()
    battle.dice["maneuver"] = 4
    battle.play(13).order(steer="NE").play(2)
    assert battle.sheet()["heading"] == 180 and not battle.recorder.over


def test_nor_is_a_slow_ship_whose_faster_chaser_has_lost_ground_by_going_the_wrong_way():
    document = scenario(ship("frigate", heading="S"), ship("frigate", at=(0, -20), heading="NE"))
    battle = Trial(document).order(flee=True, speed=3).order("Them", speed=2)
    assert under_captains(battle, "Them") == ("Red", "escaped", 60)


def test_a_ship_that_cannot_move_has_not_fled_whatever_her_orders():
    assert ending(chase("frigate", "frigate", 20, force=0).order(flee=True)) == (None, "stalemate", 60)


def test_two_that_run_from_each_other_draw():
    assert ending(Trial(scenario(ship("frigate", heading="W"), ship("corvette", at=(20, 0))))) == (None, "both out", 15)


@pytest.mark.parametrize(("closing", "fled"), [(3, True), (4, False)])
def test_a_players_ship_is_running_if_she_opened_the_range_in_three_quarters_of_the_rounds(closing, fled):
    """She runs past her enemy, and 12 rounds of 15 are enough, but not 11."""
    them = ship("frigate", at=(12, 5 * closing), start="anchored")
    battle = Trial(scenario(ship("frigate", heading="S"), them))
    assert battle.order(speed=5).order("Them", anchor=True).play(15).recorder.over == fled


def test_a_ship_that_is_closing_has_not_lost_contact():
    battle = Trial(
        scenario(ship("frigate", heading="S"), ship("frigate", at=(0, 900), start="anchored"), max_rounds=130)
    )
    assert under_captains(battle.order("Them", anchor=True), "Us") == (None, "round limit", 130)


def test_nor_has_one_that_may_be_going_round_land():
    island = {"patches": [{"at": [-3, -10], "rows": ["#" * 7] * 2}]}
    assert under_captains(leaving(map=island, max_rounds=70), "Us") == (None, "round limit", 70)
    assert not leaving(map=island).play(59).recorder.over


def test_a_side_that_is_to_hold_out_wins_by_it_though_contact_is_lost():
    document = scenario(ship("frigate", heading="S"), ship("frigate", at=(0, -20), start="anchored"))
    document["sides"][1]["objective"] = {"survive": 70}
    assert under_captains(Trial(document).order("Them", anchor=True), "Us") == ("Red", "objective", 70)


def test_a_captain_gives_the_order_to_flee_whenever_he_runs():
    orders = Recorder(
        Simulator(resolve(scenario(ship("cargo-small"), ship("frigate", at=(0, 30))))), 1
    ).captains_orders()
    assert orders["Us"]["flee"] and "flee" not in orders["Them"]


def test_he_stops_running_when_what_he_ran_from_is_gone():
    theirs = [ship("frigate", at=(0, 30)), ship("boat", "Boat", at=(0, 60))]
    recorder = Recorder(Simulator(resolve(scenario(ship("cargo-large"), theirs))), 1)
    assert recorder.captains_orders()["Us"]["flee"]
    recorder.play({"orders": recorder.captains_orders() | {"Them": {"strike": True}}})
    assert "flee" not in recorder.captains_orders()["Us"]


def test_a_bot_is_judged_by_her_wake_and_cannot_pass_for_a_captain():
    def played(orders):
        document = scenario(ship("frigate", heading="S"), ship("frigate", at=(0, -20), orders=AT_ANCHOR))
        bot = Bot("Blue", "bot.py", "decide", f"def decide(seen): return {orders}")
        return Recorder(Simulator(resolve(document), [bot]), 1).play_to_the_end().result()

    assert (played({})["winner"], played({})["reason"]) == ("Red", "escaped")
    assert played({"by_captain": True}) == played({})


@pytest.mark.parametrize("rules", ruleset_names())
def test_a_ship_that_anchors_and_holds_her_fire_never_wins_by_flight(rules):
    type = SAILERS[rules]
    ended = simulator_of(type, type, rules=rules, max_rounds=200, sides__Blue__orders=AT_ANCHOR).play(1, range(100))[
        BattleState
    ]
    assert not np.any((ended["winner"] == 0) & (ended["reason"] == Reason.ESCAPED))


def test_a_drakkar_that_cannot_catch_a_currach_has_not_fled():
    assert (
        Fate.ESCAPED
        not in simulator_of("currach", "drakkar", rules="shipwright").play(1, range(200))[Ship]["fate"][:, 1]
    )


@pytest.mark.parametrize(("damage", "runs"), [(0, True), (18, False)])
def test_a_carrack_with_no_gun_to_fire_runs_from_a_galley_unless_she_has_beaten_her(damage, runs):
    galley = ship("quadrireme", at=(0, 9), damage={"hull": damage})
    recorder = Recorder(Simulator(resolve(scenario(ship("carrack", cannon=0), galley, rules="powder"))), 1)
    assert recorder.captains_orders()["Us"].get("flee", False) == runs


def test_so_a_whole_carrack_has_not_fled_from_a_battered_quadrireme():
    ships = simulator_of("quadrireme", "carrack", rules="powder").play(1, range(200))[Ship]
    fled, hulls = ships["fate"][:, 1] == Fate.ESCAPED, ships["hull"]
    assert not np.any(fled & (hulls[:, 1] == 70) & (hulls[:, 0] <= 18))


@pytest.mark.parametrize("rules", ruleset_names())
def test_over_every_pair_of_types_no_ship_has_fled_while_her_captain_meant_to_fight(rules):
    """His tactic is what he steered by in her last round, and no rule reads it."""
    flights = 0
    for pair in itertools.combinations_with_replacement(printed_rulebook(rules).types, 2):
        ended = simulator_of(*pair, rules=rules, max_rounds=130).play(1, range(6), [Intent])
        fled = ended[Ship]["fate"] == Fate.ESCAPED
        assert (ended[Intent]["tactic"][fled] == Doctrine.RUNNER).all(), pair
        flights += fled.sum()
    assert flights >= 10
