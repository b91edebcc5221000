from attrs import evolve

from navalsim import run, story
from navalsim.telling.library import story_for
from navalsim.views.battle import print_battle
from navalsim.views.story import story_of
from tests.rulesets.powder.waters import powder
from tests.rulesets.shipwright.yard import at_sea
from tests.support.harness import log_of, ship


def told(kind, **values):
    return story_for("any").line(1, {"kind": kind, "ship": "Us", "target": "Them", **values}).text


def test_a_castles_gangplank_is_told_as_one():
    battle = at_sea(ship("galleon", outfit="small castle"), ship("galleon", at=(0, 1)), {"corvus": 1})
    battle.order(grapple="Them").play().order("Them", cut=True).play()
    story = [line.text for line in story_of(log_of(battle)) if line.event["kind"] in ("grappled", "refused")]
    assert ["gangplank" in text for text in story] == [True, True]


def test_a_number_in_place_of_a_flag_does_not_repeat_the_words():
    shot = {"weapon": "light catapult", "shots": 1, "hits": 0, "damage": 0, "felled": 0, "range": 6}
    text = told("weapons_shot", stone_shot=3, thac0=16, armour=9, criticals=0, **shot)
    assert text == "Us looses stone shot from a light catapult at Them at 6 hexes: wide."


def test_boarders_who_fell_nobody_are_held_at_bay():
    text = told("fought", boarding=True, felled=0, present=9, pressing=9, warriors=9)
    assert text == "Us's boarders are held at bay by Them's."


def test_one_survivor_is_told_in_the_singular():
    text = told("survivors", in_boats=1, boats=1, on_wreckage=1, drowned=2)
    assert text == "Of Us's people, 1 gets away in 1 boat, 1 clings to wreckage and 2 drown."


def test_a_ship_with_no_hull_left_is_told_in_words_that_suit_fire_as_well_as_shot():
    assert told("sinking", rounds=10, chance=100, roll=0) == "Us's hull gives way, and she starts to sink."


def test_a_ship_that_broaches_is_not_called_helpless_since_a_galley_steers_by_her_oars():
    assert told("broached") == "Us broaches to, beam on to the seas."


def test_powders_wind_is_told_in_hexes_and_a_roll_only_as_the_first(capsys):
    print_battle(log_of(powder(ship("brig"), force=5)))
    assert "Wind N, 5 hexes a round." in capsys.readouterr().out
    print_battle(log_of(powder(ship("brig"), force=None)))
    assert " a round at first." in capsys.readouterr().out


def test_a_log_of_a_ruleset_that_is_not_installed_is_told_as_well_as_can_be():
    log = run("frigate-duel", seed=1)
    assert story(evolve(log, header=log.header | {"rules": "lost"})) == story(log)


def test_an_unknown_event_is_told_as_its_bare_values():
    assert told("mutiny", hands=12) == "Us: mutiny (target Them, hands 12)"
