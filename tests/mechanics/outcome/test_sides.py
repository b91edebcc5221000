"""Allies, neutrals, and objectives about several ships."""

import pytest

import navalsim
from navalsim.battle.recorder import Recorder
from navalsim.battle.simulator import Simulator
from navalsim.campaign.sequel import sequel_of
from navalsim.captains.briefing import objective_of
from navalsim.errors import Mistakes
from navalsim.logs.write import log_of
from navalsim.rulebook.registry import ruleset_names
from navalsim.scenario.resolve import resolve
from navalsim.scenario.warnings import warnings_of
from tests.mechanics.outcome.cases import SAILERS, side, told, with_fates
from tests.support.harness import Trial, ship, still

TRADERS = {
    "high-seas": "cargo-medium",
    "oar-and-sail": "large-merchant",
    "powder": "sailboat",
    "shipwright": "coaster",
    "one-roll": "fishing-boat",
}
REACH = {"reach": [200, 0]}


def battle_of(*sides, **keys):
    return Trial({"wind": {"from": "N", "force": 4}, "sides": list(sides), **keys})


def hull_lost(battle, name):
    return battle.sheet(name)["hull"][1] - battle.sheet(name)["hull"][0]


def abreast(rules, **guild):
    """Us, with Friend close on one beam and Them far off."""
    kind = SAILERS[rules]
    return battle_of(
        side("Blue", ship(kind, "Us", (0, 0), "S")),
        side("Guild", ship(kind, "Friend", (2, 0), "S"), **guild),
        side("Red", ship(kind, "Them", (300, 0), "S")),
        rules=rules,
    )


def shots(battle, name):
    story, events = log_of(battle.recorder).story, (e for record in battle.recorder.rounds for e in record["events"])
    return [e for e in events if e["ship"] == name and story.telling(e).cue_of(e) in ("shot", "arrows")]


@pytest.mark.parametrize("rules", ruleset_names())
@pytest.mark.parametrize("guild", [{"allies": ["Blue"]}, {"neutral": True}])
def test_fire_at_will_spares_allies_and_neutrals(rules, guild):
    battle = abreast(rules, **guild).order(fire=True).order("Friend", fire=True).play(4)
    assert not shots(battle, "Us") + shots(battle, "Friend")


@pytest.mark.parametrize("rules", ruleset_names())
def test_a_neutral_fights_back_only_once_she_is_attacked(rules):
    battle = abreast(rules, neutral=True).order(fire="Friend").order("Friend", fire=True)
    assert battle.rounds_until("provoked", "Friend", 10) and shots(battle, "Us") and not shots(battle, "Friend")
    assert battle.event("provoked", "Friend")["against"] == "Blue"
    while not (shots(battle, "Friend") or battle.recorder.round > 10):
        battle.play()
    assert shots(battle, "Friend")


def test_an_order_given_from_far_off_provokes_nobody():
    battle = abreast("high-seas", neutral=True).order("Them", fire="Friend").play(3)
    assert not battle.events("provoked")


def test_an_ally_cannot_be_fired_on():
    battle = abreast("high-seas", allies=["Blue"]).order(fire="Friend").play()
    assert battle.refusals() == ["not an enemy in action"] and not hull_lost(battle, "Friend")


def test_allies_win_together_even_if_one_has_no_ship_left():
    recorder = with_fates(abreast("high-seas", allies=["blue"]), Us="sunk", Them="struck")
    assert told(recorder) == "Victory to Blue and Guild after 1 round: the last enemy has struck."
    assert (recorder.result()["winner"], recorder.result()["winners"]) == ("Blue", ["Blue", "Guild"])


def test_a_neutral_who_is_left_alone_neither_wins_nor_keeps_the_battle_going():
    assert told(with_fates(abreast("high-seas", neutral=True), Them="sunk")).startswith("Victory to Blue after")
    words = told(with_fates(abreast("high-seas", neutral=True), Us="sunk", Them="sunk"))
    assert words == "A draw after 1 round: only neutrals are left in action."


def test_a_side_with_no_other_enemy_hunts_the_neutral():
    pirates = side("Pirates", ship("frigate", "Wolf", (0, 0)))
    document = {"wind": {"from": "N"}, "sides": [pirates, side("Guild", ship("brig", "Lamb", (12, 4)), neutral=True)]}
    log = log_of(Recorder(Simulator(resolve(document)), 1).play_to_the_end())
    kinds = [(e["kind"], e["ship"]) for record in log.rounds for e in record["events"]]
    assert ("volley", "Lamb") not in kinds[: kinds.index(("provoked", "Lamb"))]


def convoy(objective, rules="high-seas", raiders=None):
    marked = {"merchant": True} if rules == "shipwright" else {}
    traders = [ship(TRADERS[rules], name, (0, 9 * place + 9), **marked) for place, name in enumerate("ABC")]
    return battle_of(
        side("Blue", ship(SAILERS[rules], "Escort"), *traders, objective=objective),
        side("Red", ship(SAILERS[rules], "Them", (500, 0)), **({"objective": raiders} if raiders else {})),
        rules=rules,
    )


@pytest.mark.parametrize("rules", ruleset_names())
def test_sinking_the_raiders_is_no_victory_if_the_convoy_was_lost(rules):
    recorder = with_fates(convoy(REACH | {"ships": 3}, rules), A="captured", Them="sunk")
    words = (
        "A draw after 1 round: Blue can no longer get 3 ships of its convoy through; Red has no ship left in action."
    )
    assert told(recorder) == words


def test_an_escort_at_the_goal_has_not_arrived():
    battle = convoy(REACH)
    battle.recorder.play({"edits": [{"ship": "Escort", "at": [198, 0]}]})
    assert not battle.recorder.over and battle.sheet("Escort")["fate"] == "afloat"


def test_every_ship_of_a_list_must_be_protected():
    words = told(with_fates(convoy({"protect": ["A", "B"]}), B="sunk"))
    assert words == "Victory to Red after 1 round: Blue has failed to protect B, who is sunk."


def test_so_many_of_a_list_are_enough_to_protect():
    battle = convoy({"protect": {"any": 2, "of": ["A", "B", "C"]}})
    assert not with_fates(battle, A="sunk", B="escaped").over
    assert told(with_fates(battle, C="escaped")).endswith("Blue's objective is met, as 2 ships have got away.")


def test_so_many_of_a_list_are_enough_to_take():
    battle = convoy({}, raiders={"take": {"any": 2, "of": ["A", "B", "C"]}})
    assert not with_fates(battle, A="struck", B="sunk").over
    assert told(with_fates(battle, C="captured")).endswith("Red's objective is met, as A has struck and C is taken.")
    words = told(with_fates(convoy({}, raiders={"take": {"any": 2, "of": ["A", "B", "C"]}}), A="sunk", B="escaped"))
    assert words.endswith("Red can no longer take 2 of A, B and C, as A is sunk and B has got away.")


def test_an_allys_ship_is_brought_through_and_both_win():
    battle = battle_of(
        side("Navy", still("brig", "Escort", (0, 9)), allies=["Guild"], objective={"protect": "A", "reach": [12, 0]}),
        side("Guild", ship("cargo-medium", "A")),
        side("Red", ship("brig", "Them", (500, 0))),
    )
    assert battle.recorder.play_to_the_end().result()["winners"] == ["Guild", "Navy"]
    assert told(battle.recorder).endswith("Navy's objective is met, as A has got through.")


@pytest.mark.parametrize(
    ("blue", "red", "cause"),
    [
        ({"allies": ["Rde"]}, {}, 'unknown side "Rde"'),
        ({"allies": ["Blue"]}, {}, "its own ally"),
        ({"allies": ["Red"]}, {}, "all allies"),
        ({"neutral": True}, {"neutral": True}, "all neutral"),
        ({"neutral": True, "allies": ["Red"]}, {}, "both must be neutral or neither"),
        ({"objective": {"protect": []}}, {}, "at least one ship"),
        ({"objective": {"protect": ["Us", "us"]}}, {}, "in the list twice"),
        ({"objective": {"take": ["Them", "Thme"]}}, {}, 'unknown ship "Thme"'),
        ({"objective": {"take": {"any": 2, "of": ["Them"]}}}, {}, "any: 2 is out of range"),
        ({"objective": {"protect": ["Us"], "ships": 2}}, {}, "any = 2"),
    ],
)
def test_sides_that_make_no_sense_are_refused(blue, red, cause):
    with pytest.raises(Mistakes, match=cause):
        battle_of(side("Blue", ship("brig", "Us"), **blue), side("Red", ship("brig", "Them", (9, 9)), **red))


def test_a_bot_is_shown_every_ship_of_a_list():
    shown = objective_of(convoy({"protect": {"any": 1, "of": ["B", "C"]}}).recorder.setup, 0)
    assert (shown.protect, shown.convoy, shown.take) == (2, ((2, 3), 1), -1)


def test_check_warns_of_an_enemy_in_a_list_to_protect():
    (warning,) = warnings_of(convoy({"protect": ["A", "Them"]}).recorder.setup)
    assert "Them is an enemy" in str(warning)


def test_allies_are_still_allies_in_the_next_battle():
    log = log_of(with_fates(abreast("high-seas", allies=["Blue"]), Them="sunk"))
    after = navalsim.build(sequel_of(log, 1).document)
    assert after.alliance(0) == ["Blue", "Guild"] and [ship.name for ship in after.ships][-1] == "Them 2"


def test_a_neutral_is_provoked_by_grapples_though_they_do_her_no_harm():
    sides = side("Blue", still("brig", "Us", (0, 0))), side("Red", still("brig", "Them", (300, 0)))
    guild = side("Guild", still("brig", "Friend", (0, 1)), neutral=True)
    battle = Trial({"wind": {"from": "N"}, "sides": [*sides, guild]}, {"grapple": 1})
    battle.order(speed=0, grapple="Friend").order("Friend", speed=0).play(2)
    assert battle.event("provoked", "Friend")["against"] == "Blue" and not battle.events("volley")
