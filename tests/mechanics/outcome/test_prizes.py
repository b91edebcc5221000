"""A prize is manned, sailed off and retaken."""

import pytest

import navalsim
from navalsim.logs.write import log_of
from navalsim.rulebook.registry import ruleset_names
from tests.mechanics.outcome.cases import SAILERS, side, told, with_fates
from tests.support.harness import Trial, ship, still


def hulk_alongside(rules="high-seas", blue=None, red=None, at=(1, 0)):
    """Red's Hulk has struck, next to Us. Her consort Them is far off."""
    kind = SAILERS[rules]
    hulk = still(kind, "Hulk", at, "S", people=[{"name": "Mira", "hits": 2}])
    sides = [
        side("Blue", still(kind, "Us", heading="S"), **blue or {}),
        side("Red", hulk, still(kind, "Them", (300, 0), "S"), **red or {}),
    ]
    battle = Trial({"rules": rules, "wind": {"from": "N", "force": 4}, "sides": sides})
    battle.order(speed=0).order("Them", speed=0).order("Hulk", strike=True, speed=0).play()
    battle.orders["Hulk"] = {"fire": False}
    return battle


def retaken(battle):
    """The prize strikes, and Them comes up and takes her back."""
    battle.order(man=False).order("Hulk", strike=True).play()
    column, row = battle.sheet("Hulk")["at"]
    battle.recorder.play({"edits": [{"ship": "Them", "at": [column + 1, row]}], "orders": {"Them": {"man": "Hulk"}}})
    return battle


@pytest.mark.parametrize("rules", ruleset_names())
def test_a_prize_crew_comes_from_her_captor_and_sails_her_for_his_side(rules):
    battle = hulk_alongside(rules)
    before, start = battle.sheet()["hands"][0], battle.sheet("Hulk")["at"]
    sent = battle.order(man="Hulk").play().event("manned")["hands"]
    assert 0 < sent <= before // 3 + 1 and battle.sheet()["hands"][0] == before - sent
    prize = battle.sheet("Hulk")
    assert (prize["side"], prize["fate"], prize["hands"][0]) == ("Blue", "afloat", sent)
    assert battle.play(25).sheet("Hulk")["at"] != start and not battle.refusals()
    assert battle.sheet("Hulk")["people"] == [{"name": "Mira", "fate": "prisoner", "hits": [2, 2]}]


@pytest.mark.parametrize("rules", ruleset_names())
def test_when_she_is_retaken_her_people_are_freed(rules):
    battle = hulk_alongside(rules)
    own = battle.sheet("Hulk")["hands"][0]
    hers = retaken(battle.order(man=True).play()).sheet("Hulk")
    assert ("side" in hers, hers["fate"], hers["people"][0]["fate"]) == (False, "afloat", "unhurt")
    assert battle.event("retaken", "Them")["freed"] == own
    battle.recorder.play({"edits": [{"ship": "Us", "fate": "sunk"}]})
    assert navalsim.verify_log(log_of(battle.recorder))


def test_only_a_ship_that_has_given_up_and_lies_near_can_be_manned():
    assert hulk_alongside(at=(6, 0)).order(man="Hulk").play().refusals() == ["out of range"]
    assert hulk_alongside(at=(5, 0)).order(man="Hulk").play().events("manned")
    assert hulk_alongside().order(man="Them").play().refusals() == ["not given up"]


def test_where_prizes_are_manned_a_ship_is_not_lost_until_she_is_sailed_off():
    battle = hulk_alongside(
        blue={"prizes": True, "objective": {"take": "Hulk"}}, red={"objective": {"protect": "Hulk"}}
    )
    assert not battle.order(man=True).play().recorder.over
    words = told(with_fates(battle, Hulk="escaped"))
    assert words == "Victory to Blue after 3 rounds: Blue's objective is met, as Hulk is carried off by Blue."
    assert log_of(battle.recorder).summary()["ships"][1]["prize"]["side"] == "Blue"


def test_a_side_that_clears_the_sea_takes_back_its_own():
    battle = hulk_alongside(blue={"prizes": True}, red={"objective": {"protect": "Hulk"}})
    assert told(with_fates(battle, Us="sunk")) == "Victory to Red after 2 rounds: the last enemy is sunk."
    assert battle.sheet("Hulk")["fate"] == "afloat"


def test_sinking_the_captor_is_no_victory_while_the_prize_is_at_large():
    battle = hulk_alongside(blue={"prizes": True}, red={"objective": {"protect": "Hulk"}}).order(man=True).play()
    assert not with_fates(battle, Us="sunk").over
    assert told(with_fates(battle, Hulk="escaped")).startswith("A draw after 4 rounds: Red has failed to protect Hulk")


def raid(prizes):
    raider = side("Red", ship("frigate", "Wolf", (0, 0)), prizes=prizes)
    lamb = ship("cargo-medium", "Lamb", (20, 6), orders=[{"round": 1, "strike": True}])
    trade = side("Blue", lamb, ship("sloop-small", "Late", (-400, 0), arrives=500))
    return {"wind": {"from": "N", "force": 4}, "max_rounds": 40, "sides": [trade, raider]}


def test_captains_man_prizes_only_if_the_scenario_says_so_and_then_sail_them_off():
    sheets = [navalsim.run(navalsim.build(raid(prizes)), 1).rounds[-1]["ships"][0] for prizes in (False, True)]
    assert "side" not in sheets[0] and sheets[0]["fate"] in ("struck", "captured")
    assert sheets[1]["side"] == "Red" and sheets[1]["fate"] in ("afloat", "escaped") and sheets[1]["speed"] > 0
