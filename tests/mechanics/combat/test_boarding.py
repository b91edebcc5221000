import pytest

from navalsim.battle.recorder import Recorder
from navalsim.battle.simulator import Simulator
from navalsim.scenario.resolve import resolve
from tests.support.harness import scenario, staged, still


def board(ours="longship", theirs="longship", blow=60, their=(), dice=(), **keys):
    """A blow is rolled on a d60, where a sixth is 10 and a twentieth 3."""
    battle = staged(
        still(ours, lashed_to="Them", **keys), still(theirs, at=(0, 1), **dict(their)), dict(dice, melee=blow)
    )
    return battle.order(board="Them")


def fighters(battle, name="Us"):
    melee = battle.events("melee", name)[-1]
    return melee["marines"], melee["sailors"]


def test_one_crosses_for_each_three_feet_of_the_shorter_deck_marines_first():
    assert fighters(board().play()) == (30, 3)
    assert fighters(board("frigate", "cutter-small").play()) == (16, 0)


def test_half_the_length_of_an_open_galley_serves_as_deck():
    assert fighters(board("trireme").play()) == (14, 5)


@pytest.mark.parametrize(("blow", "felled"), [(10, 33), (11, 30), (20, 30), (21, 0)])
def test_a_marine_fells_on_two_in_six_and_a_sailor_on_one(blow, felled):
    battle = board(blow=blow).play()
    assert battle.event("melee")["felled"] == battle.event("melee", "Them")["felled"] == felled


def test_marines_fall_first():
    sheet = board(blow=10).play().sheet("Them")
    assert (sheet["marines"], sheet["hands"][0]) == (0, 84 - 33)


@pytest.mark.parametrize(
    ("ours", "theirs", "modifiers"),
    [("longship", "brig", [-1, 1]), ("longship", "cog", [0, 0]), ("cog", "brig", [0, 0])],
)
def test_a_galley_is_at_a_loss_against_two_decks(ours, theirs, modifiers):
    assert [event["modifier"] for event in board(ours, theirs).play().events("melee")] == modifiers


def test_that_loss_is_one_in_twenty():
    assert [board(theirs="brig", blow=blow).play().event("melee")["felled"] for blow in (17, 18)] == [30, 0]


def test_boarding_nets_halve_the_boarders_but_not_the_defenders():
    battle = board(their={"boarding_nets": True}).play()
    assert (fighters(battle), fighters(battle, "Them")) == ((16, 0), (30, 3))


def test_the_ship_that_was_grappled_may_board_too():
    battle = board().play().order("Them", board=True).play(2)
    assert [event["ship"] for event in battle.events("boarded")] == ["Us", "Them"]


def test_a_ship_boarded_from_both_sides_divides_her_people():
    ours = [still("longship", lashed_to="Them"), still("longship", "Second", (0, 2), lashed_to="Them")]
    battle = staged(ours, still("longship", at=(0, 1)), {"melee": 60}).order(board=True).order("Second", board=True)
    assert [(event["marines"], event["sailors"]) for event in battle.play().events("melee", "Them")] == [(15, 18)] * 2


@pytest.mark.parametrize("at", [(0, 1), (0, 500)])
def test_she_must_be_grappled_to_board(at):
    assert staged(still("brig"), still("brig", at=at)).order(board="Them").play().refusals() == ["not grappled"]


def test_nobody_crosses_a_harpax_line():
    battle = staged(still("trireme", harpax=True), still("brig", at=(0, 3)), {"harpax": 1})
    assert battle.order(grapple=True, board="Them").rounds_until("boarded") == 3
    assert battle.refusals() == ["not alongside"] * 2


def test_nobody_shoots_from_a_melee_or_into_one():
    ours = [still("frigate", lashed_to="Them"), still("frigate", "Second", (0, 4))]
    battle = (
        staged(ours, still("frigate", at=(0, 1))).order(board=True, fire="Them").order("Second", fire="Them").play()
    )
    assert battle.refusals() == battle.refusals("Second") == ["in a melee"]
    assert not battle.events("volley") + battle.events("missiles")


def test_cutting_free_ends_the_fight():
    battle = board(dice={"cut": 1}).play().order("Them", cut=True).play()
    assert not battle.events("melee", last=True)
    assert battle.sheet()["melees"] == 0


def test_a_ship_that_strikes_to_boarders_is_captured():
    battle = board().play().order("Them", strike=True).play()
    assert battle.events("captured", "Them")
    assert battle.recorder.result() == {"winner": "Blue", "reason": "captured", "cause": "boarding", "rounds": 2}


def test_a_ship_whose_people_are_all_down_is_captured():
    battle = board(theirs="boat", blow=1, their={"marines": 0, "rowers": 5}).play()
    assert (battle.sheet("Them")["fate"], battle.sheet("Them")["hands"][0]) == ("captured", 0)


@pytest.mark.parametrize(("rowers", "fate"), [(50, "afloat"), (49, "captured")])
def test_a_crew_that_has_lost_all_its_officers_gives_up_to_greater_numbers(rowers, fate):
    # Two marines fell the two in her chain of command, which leaves her 2 idlers and her rowers against 52.
    battle = board(blow=60, their={"marines": 0, "rowers": rowers}, dice={"casualty": 1}, marines=2, rowers=46)
    battle.dice[("Us", "melee")] = 20
    assert battle.play().events("command_lost", "Them")
    battle.dice[("Us", "melee")] = 60
    assert battle.play(2).sheet("Them")["fate"] == fate


@pytest.mark.parametrize(("rowers", "blow", "gives_up"), [(24, 60, True), (25, 60, False), (24, 1, False)])
def test_by_default_a_crew_gives_up_at_three_to_one_among_those_still_standing(rowers, blow, gives_up):
    theirs = still("longship", at=(0, 1), rowers=rowers, marines=0)
    recorder = Recorder(Simulator(resolve(scenario(still("longship", lashed_to="Them"), theirs))), 1)
    dice = [{"roll": "melee", "face": 60}, {"roll": "melee", "ship": "Them", "face": blow}]
    recorder.play({"orders": {"Us": {"board": True}}, "dice": dice})
    assert recorder.captains_orders()["Them"].get("strike", False) == gives_up


def test_she_will_not_board_a_friend():
    battle = staged([still("brig", lashed_to="Friend"), still("brig", "Friend", (0, 1))]).order(board="Friend")
    assert battle.play().refusals() == ["not an enemy in action"]
