import numpy as np
import pytest

from navalsim.engine.batch import Batch
from navalsim.engine.loop import run_phases
from navalsim.rulesets.one_roll.rules.pools import Pool, Pools, best_set, rolling
from tests.rulesets.one_roll.table import MISS, dice_thrown, duel, marks, one_roll, pool
from tests.support.harness import ship, simulator_of

NO_ENGINES = {"catapults": 0}


@pytest.mark.parametrize(("dice", "percent"), [(1, 0), (2, 10), (3, 28), (4, 49.6), (5, 69.76), (6, 84.88), (11, 100)])
def test_pools_give_a_set_as_often_as_the_published_odds(dice, percent):
    simulator = simulator_of("warship", "warship", rules="one-roll")
    batch = Batch(simulator.unopened(1, np.arange(50_000)), simulator.common)
    batch.flat(Pools)["dice"][:, Pool.HELM] = dice
    run_phases(batch, [rolling(Pool.HELM)])
    counts = batch.flat(Pools)["tally"][:, Pool.HELM, None] >> 4 * np.arange(10) & 15
    assert (counts.sum(axis=1) == dice).all()
    assert 100 * np.mean(counts.max(axis=1) > 1) == pytest.approx(percent, abs=0.5)


@pytest.mark.parametrize(("difficulty", "chosen"), [(0, (3, 2)), (2, (3, 2)), (3, (2, 7)), (7, (2, 7)), (8, (0, 0))])
def test_the_widest_then_highest_set_that_meets_the_difficulty_counts(difficulty, chosen):
    assert best_set(sum(1 << 4 * (face - 1) for face in (2, 2, 2, 5, 5, 7, 7, 9)), difficulty) == chosen


@pytest.mark.parametrize(
    ("weapons", "dice"),
    [
        ({"catapults": 3}, {"starboard": 6}),
        ({"ballistas": 4}, {"starboard": 4}),
        ({"flaming_catapults": 2}, {"starboard": 6}),
        ({"ballistas": 1, "catapults": 1, "flaming_catapults": 1}, {"starboard": 6}),
        ({"catapults": 7}, {"starboard": 10}),
        ({"archers": 7}, {"archers": 7}),
        ({"archers": 40}, {"archers": 15}),
    ],
)
def test_each_weapon_adds_its_rating_to_the_pool(weapons, dice):
    assert dice_thrown(duel(us=NO_ENGINES | weapons).play()) == dice


def test_engines_fire_only_from_their_side_but_archers_in_any_direction():
    battle = duel(us={"archers": 5, "heading": "S"}).play()
    assert dice_thrown(battle) == {"archers": 5}
    assert duel(us={"heading": "N"}).order(fire="Them").play().refusals() == ["does not bear"]


def test_each_side_has_a_pool_of_its_own():
    foes = [ship("warship", at=(0, 3)), ship("warship", "Other", at=(0, -5))]
    battle = one_roll(ship("warship"), foes).order(fire=True).play()
    assert {(event["pool"], event["target"]) for event in battle.events("pool_attack")} == {
        ("port", "Other"),
        ("starboard", "Them"),
    }


@pytest.mark.parametrize(
    ("hexes", "dice"),
    [
        (3, {"starboard": 8, "archers": 4}),
        (4, {"starboard": 8}),
        (8, {"starboard": 8}),
        (10, {"starboard": 6}),
        (11, {}),
    ],
)
def test_archers_reach_3_hexes_ballistas_8_and_catapults_10(hexes, dice):
    assert dice_thrown(duel(us={"ballistas": 2, "archers": 4}, hexes=hexes).play()) == dice


def helped(faces, die="plain", ours=()):
    return duel(ours, us={"artillerist": 4, "artillerist_die": die}, dice={"artillerist_pool": faces})


def test_an_artillerist_who_makes_her_roll_adds_a_die_for_as_long_as_she_helps():
    battle = helped(pool(3, 3))
    assert dice_thrown(battle.play()) == {"starboard": 7}
    assert dice_thrown(battle.order(stand_down=True).play()) == {"starboard": 6}


def test_one_who_fails_it_adds_nothing():
    assert dice_thrown(helped(MISS).play()) == {"starboard": 6}


def test_an_expert_die_is_set_before_the_roll():
    assert helped(pool(10), "expert", [9]).order(aim="hull").play().event("set_hit")["height"] == 9
    assert not helped(pool(10), "expert", [8]).order(aim="hull").play().events("set_hit")


def test_a_master_die_is_set_after_it():
    hit = helped(MISS, "master", [8, 8]).play().event("set_hit")
    assert (hit["width"], hit["height"]) == (3, 8)
    hit = helped(MISS, "master", [8, 8]).order(aim="masts").play().event("set_hit")
    assert (hit["width"], hit["height"]) == (2, 2)


def test_engines_use_one_set_and_the_aim_chooses_it():
    assert duel([7, 7, 7, 3, 3]).play().event("set_hit")["location"] == "hull"
    assert duel([7, 7, 7, 3, 3]).order(aim="port-deck").play().event("set_hit")["location"] == "port deck"


def test_archers_use_every_set_as_unworthy_opponents_do():
    battle = duel(us={"archers": 6}, them={"armour": 0}, dice={"archers_pool": pool(1, 1, 8, 8, 8)}).play()
    assert (marks(battle, "masts"), marks(battle, "hull")) == ((2, 0), (3, 0))


def test_archers_shooting_at_the_crew_fell_one_for_each_set():
    battle = duel(us={"archers": 6}, dice={"archers_pool": pool(1, 1, 8, 8, 8)}).order(archers="crew").play()
    assert (battle.sheet("Them")["hands"], battle.events("set_hit")) == ([51, 53], [])
