"""An order that a ship has not the means to obey is told as refused, with the reason."""

import pytest

from navalsim.battle.recorder import Recorder
from navalsim.battle.simulator import Simulator
from navalsim.rulebook.registry import ruleset_names
from navalsim.rulebook.rulebook import printed_rulebook
from navalsim.scenario.means import LACKS
from navalsim.scenario.resolve import resolve
from navalsim.telling.library import story_for
from tests.support.harness import at_sea, scenario, ship, simulator_of

# In each ruleset, a ship with as little as can be.
BARE = {
    "high-seas": ship("lorca", boats=0, sea_anchors=0, carpenters=0, masts=0),
    "oar-and-sail": ship("small-merchant", marines=0),
    "powder": ship("sailboat"),
    "shipwright": ship("cog", outfit="none", marines=0),
    "one-roll": ship("riverboat"),
}
# For each word: an order, and why a bare ship refuses it.
NEEDS = {
    "fire": ("Them", "no weapons"),
    "within": (2, "no weapons"),
    "kedge": (True, "not aground"),
    "feign": (True, "no disguise"),
    "tow": ("Them", "no consort"),
    "boats": ("S", "no boats to tow"),
    "row": (1, "no oars"),
    "back": (True, "no oars"),
    "ship_oars": (True, "no oars"),
    "mast": ("lower", "not possible here"),
    "ram": (True, "no ram"),
    "shear": ("Them", "no oars to shear"),
    "patch": (True, "no carpenters"),
    "mend_masts": (True, "no mast"),
    "beach": (True, "not possible here"),
    "sea_anchors": (1, "no sea anchors"),
    "cast": ("fireball", "none left"),
    "cast_at": ("Them", "no casters"),
    "attack": ("Them", "not a creature"),
    "stone_shot": (True, "no catapults"),
    "archers": ("crew", "no archers"),
    "stand_down": (True, "no artillerist"),
}
DIFFERENT = {
    ("high-seas", "fire"): ("Them", "no engines"),
    ("high-seas", "within"): (2, "no engines"),
    ("high-seas", "aim"): ("masts", "no casters"),
    ("powder", "aim"): ("person", "no cannon"),
    ("one-roll", "aim"): ("masts", "no weapons"),
    ("one-roll", "back"): (True, None),
}
# These need only people, and are obeyed. `top_out` has an event of its own.
ANY_SHIP = {
    **dict.fromkeys(("flee", "strike", "anchor", "grapple", "cut", "board", "emergency", "top_out"), True),
    **dict.fromkeys(("fother", "mend_rigging", "careen", "by_captain", "man"), True),
    **{"steer": "S", "speed": 0, "fight_fire": 2, "wreck": "doors", "party": 5, "helm": "dodge"},
}
EVERY_WORD = [(rules, word.name) for rules in ruleset_names() for word in printed_rulebook(rules).orders]


def refused(battle, name="Us"):
    return [(event["order"], event["reason"]) for event in battle.events("refused", name, last=True)]


def bare(rules, **theirs):
    return at_sea(BARE[rules], BARE[rules] | {"at": [50, 0]} | theirs, rules=rules)


@pytest.mark.parametrize(("rules", "word"), EVERY_WORD)
def test_every_order_is_one_that_any_ship_can_obey_or_is_refused_with_what_she_lacks(rules, word):
    value, reason = DIFFERENT.get((rules, word)) or NEEDS.get(word) or (ANY_SHIP[word], None)
    battle = bare(rules).order(**{word: value}).play()
    if reason is None:
        assert not {why for _, why in refused(battle)} & LACKS.keys()
    else:
        assert refused(battle) == [(word, reason)]
        told = story_for("high-seas").line(1, battle.event("refused")).text
        assert told.startswith("Us cannot ") and "_" not in told


@pytest.mark.parametrize(
    ("rules", "ours", "orders"),
    [
        ("shipwright", ship("cog", outfit="light catapult"), {"stone_shot": True, "within": 6}),
        ("powder", ship("brig"), {"aim": "person", "within": 1}),
        ("one-roll", ship("pirate", artillerist=4), {"aim": "masts", "archers": "crew", "stand_down": True}),
        ("oar-and-sail", ship("large-galley"), {"row": "slow", "back": True, "mast": "raise", "within": 3}),
        ("high-seas", ship("frigate"), {"patch": True, "mend_masts": True, "sea_anchors": 1, "within": 3}),
    ],
)
def test_a_ship_that_has_the_means_refuses_nothing(rules, ours, orders):
    assert refused(at_sea(ours, rules=rules).order(**orders).play()) == []


def test_what_she_has_lost_counts_too():
    ours = ship("galleon", outfit="light ballista + light catapult", damage={"weapons": 1})
    assert refused(at_sea(ours, rules="shipwright").order(stone_shot=True).play()) == [("stone_shot", "no catapults")]
    ours = ship("pirate", damage={"casualties": 68})
    assert refused(at_sea(ours, rules="one-roll").order(archers="crew").play()) == [("archers", "no archers")]


@pytest.mark.parametrize("rules", ruleset_names())
def test_an_order_against_a_ship_that_has_struck_is_refused(rules):
    theirs = [BARE[rules] | {"at": [50, 0]}, BARE[rules] | {"at": [60, 0], "name": "Other"}]
    battle = at_sea(BARE[rules], theirs, rules=rules).order("Them", strike=True).play()
    assert refused(battle.order(grapple="Them").play()) == [("grapple", "not an enemy in action")]


@pytest.mark.parametrize("orders", [{"anchor": True}, {"board": "Them"}, {"fother": True}, {"careen": True}])
def test_a_monster_refuses_the_orders_that_are_for_ships(orders):
    battle = at_sea(ship("giant-whale"), ship("frigate", at=(50, 0))).order(**orders).play()
    assert refused(battle) == [(*orders, "not a ship")]


def test_a_spell_that_nobody_can_cast_is_refused_once_whatever_it_was_aimed_at():
    assert refused(bare("high-seas").order(cast="fireball", cast_at="Them", aim="masts").play()) == [
        ("cast", "none left")
    ]


def test_boats_are_refused_in_too_strong_a_wind():
    assert refused(at_sea(ship("frigate")).order(boats="S").play()) == [("boats", "too windy for boats")]


@pytest.mark.parametrize("word", ["cast", "cast_at", "attack", "kedge"])
def test_a_written_order_is_refused_though_no_rule_in_the_scenario_reads_it(word):
    value, reason = NEEDS[word]
    recorder = Recorder(Simulator(resolve(scenario(ship("frigate", orders=[{"round": 1, word: value}])))), 1)
    events = recorder.play({"orders": recorder.captains_orders()})["events"]
    assert {"kind": "refused", "ship": "Us", "order": word, "reason": reason} in events


@pytest.mark.parametrize(
    ("rules", "ours", "theirs"),
    [
        ("one-roll", "warship", "riverboat"),
        ("one-roll", "warship", "pirate"),
        ("shipwright", "drakkar", "cog"),
        ("powder", "trireme", "cog"),
        ("oar-and-sail", "longship", "small-merchant"),
        ("high-seas", "lorca", "trireme"),
    ],
)
def test_a_veteran_gives_no_order_that_his_ship_lacks_the_means_for(rules, ours, theirs):
    recorder = Recorder(simulator_of(ours, theirs, rules=rules, max_rounds=30), 1).play_to_the_end()
    reasons = {
        event["reason"] for record in recorder.rounds for event in record["events"] if event["kind"] == "refused"
    }
    assert not reasons & {*LACKS, "no engines", "no ram", "no oars to shear"}
