"""The chance to hit, and what a volley does."""

from fractions import Fraction
from math import comb, sqrt

import numpy as np
import pytest

from navalsim.battle.recorder import Recorder
from navalsim.battle.simulator import Simulator
from navalsim.engine.core import NO_SIDE, BattleState
from navalsim.scenario.resolve import resolve
from tests.support.harness import scenario, ship, simulator_of, staged, still

PER_ENGINE = {"fire": "per-engine"}
# With these, a large ship lying still is hit on the printed 5%.
BARE = {"direct_fire": 0, "target_speed": [0] * 4, "target_size": [0] * 5}


def volley(target=None, ours="frigate", dice=None, speed=None, **keys):
    battle = staged(still(ours), target or still("first-rate", at=(0, 5)), dice, **keys).order(fire="Them")
    if speed:
        battle.order("Them", speed=speed)
    return battle.play().event("volley")


def test_a_first_rates_broadside_of_131_does_7_at_five_percent():
    fired = volley(ours="first-rate", tables={"to_hit": BARE})
    assert fired["engines"] == {"ballista": 9, "light": 16, "medium": 14, "heavy": 12}
    assert (fired["potential"], fired["chance"], fired["damage"]) == (131, 5, 7)


def test_the_remainder_is_carried_so_that_one_ballista_counts():
    battle = staged(still("cutter-small"), still("first-rate", at=(0, 5)), tables={"to_hit": BARE | {"direct_fire": 3}})
    damage = [event["damage"] for event in battle.order(fire=True).play(19).events("volley")]
    assert damage == [0, 0, 1, 0, 0, 0, 0, 1, 0, 0]


@pytest.mark.parametrize(("hexes", "bonus"), [(1, 12), (2, 8), (3, 4), (4, 0)])
def test_close_range_helps(hexes, bonus):
    assert volley(still("first-rate", at=(0, hexes)))["modifiers"].get("range", 0) == bonus


@pytest.mark.parametrize(("speed", "modifier"), [(0.99, 0), (1, -3), (4, -3), (4.01, -5)])
def test_a_moving_target_is_harder_to_hit(speed, modifier):
    assert volley(ship("trireme", at=(-2, 5)), speed=speed)["modifiers"].get("target speed", 0) == modifier


@pytest.mark.parametrize(("force", "modifier"), [(0, 1), (1, 0), (5, 0), (6, -2), (9, -2), (10, -4)])
def test_the_sea_tells_on_aim(force, modifier):
    assert volley(force=force)["modifiers"].get("weather", 0) == modifier


@pytest.mark.parametrize(
    ("type", "own", "chance"),
    [("cutter-small", {}, 40), ("brig", {"target size": 4}, 60), ("hemiolia", {"armour": 5}, 65)],
)
def test_galleys_and_larger_ships_are_easier_to_hit(type, own, chance):
    fired = volley(still(type, at=(0, 5)))
    assert (fired["modifiers"], fired["chance"]) == ({"direct fire": 4, "target speed": 3} | own, chance)


def test_the_chance_is_held_between_5_and_95_percent():
    assert volley(still("first-rate", at=(0, 1)))["chance"] == 95
    assert volley(tables={"to_hit": {"direct_fire": -20}})["chance"] == 5


def test_every_volley_of_a_battle_shows_its_working_and_it_adds_up():
    simulator, volleys = simulator_of("squadron-action"), []
    for number in range(2):
        records = Recorder(simulator, 1, number).play_to_the_end().rounds
        volleys += [event for record in records for event in record["events"] if event["kind"] == "volley"]
    assert sum(fired["hull"] + fired["masts"] + fired["rigging"] == fired["damage"] for fired in volleys) > 50
    for fired in volleys:
        most = {"ballista": 1, "light": 2, "medium": 3, "heavy": 4}
        assert fired["potential"] == sum(most[kind] * count for kind, count in fired["engines"].items())
        assert fired["chance"] == min(95, max(5, 5 + 5 * sum(fired["modifiers"].values())))
        assert abs(fired["damage"] - fired["potential"] * fired["chance"] / 100) < 1
        # Less only where she had no more to lose.
        assert fired["hull"] + fired["masts"] + fired["rigging"] <= fired["damage"]
        assert 1 <= fired["range"] <= 10


@pytest.mark.parametrize(("face", "part"), [(60, "hull"), (61, "masts"), (75, "masts"), (76, "rigging")])
def test_a_point_lands_on_hull_masts_or_rigging_at_60_15_and_25_percent(face, part):
    assert volley(dice={"location": face})[part] == 24


@pytest.mark.parametrize(("raised", "points"), [(True, (6, 4)), (False, (0, 0))])
def test_hits_aloft_miss_a_galley_whose_mast_is_down(raised, points):
    """Raised, she loses all that she has."""
    for face, part, lost in zip((61, 100), ("masts", "rigging"), points, strict=True):
        assert volley(still("trireme", at=(0, 5), mast_raised=raised), dice={"location": face})[part] == lost


@pytest.mark.parametrize(("heading", "house", "damage"), [("S", 100, 24), ("S", 150, 36), ("E", 150, 24)])
def test_raking_does_more_only_by_a_house_rule(heading, house, damage):
    fired = volley(still("first-rate", at=(0, 5), heading=heading), tables={"to_hit": {"raking_percent": house}})
    assert (fired["raking"], fired["damage"]) == (heading == "S", damage)


@pytest.mark.parametrize(("to_hit", "face", "damage"), [(60, 4, 40), (60, 1, 21), (61, 4, 0)])
def test_per_engine_each_rolls_to_hit_and_then_its_own_die(to_hit, face, damage):
    assert volley(dice={"to_hit": to_hit, "engine_damage": face}, options=PER_ENGINE)["damage"] == damage


def test_a_tiny_duel_matches_its_exact_odds():
    """Becalmed beam to beam, each has two ballistas that bear, and sinks at the first hit."""

    def volley_tells(percent):
        hit = Fraction(percent, 100) * Fraction(60, 100)  # and lands on the hull
        return sum(comb(2, hits) * hit**hits * (1 - hit) ** (2 - hits) for hits in (1, 2))

    # 5%, and 5% for each of: direct fire 4, a still target 3, a calm 1, and her crew's 1 or -2.
    blue, red = volley_tells(50), volley_tells(35)
    decided = 1 - (1 - blue) * (1 - red)
    odds = {0: blue * (1 - red) / decided, 1: red * (1 - blue) / decided, NO_SIDE: blue * red / decided}
    stats = {"hull": 1, "ballistas": 4, "each_mast": 1_000, "orders": [{"round": 600, "fire": True}]}
    ours, theirs = (
        ship("cutter-small", crew="excellent", **stats),
        ship("cutter-small", at=(0, 5), crew="very-poor", **stats),
    )
    count = 20_000
    winners = Simulator(resolve(scenario(ours, theirs, force=0, options=PER_ENGINE))).play(1, range(count))[
        BattleState
    ]["winner"]
    for side, chance in odds.items():
        assert np.mean(winners == side) == pytest.approx(float(chance), abs=3.5 * sqrt(chance * (1 - chance) / count))
