"""What bears, what reaches, and reloading."""

import math
from itertools import product

import pytest

from navalsim import grid
from navalsim.engine.core import Ship
from tests.support.harness import Trial, ship, staged, still

BROADSIDE = {"ballista": 8, "light": 10, "heavy": 3}


def hulk(name=None, at=(0, 0)):
    return still("first-rate", name, at, hull=10_000, each_mast=1_000)


def firing_at(at, type="frigate", **keys):
    """She heads east, so that south is her starboard beam."""
    return staged(still(type, **keys), hulk(at=at)).order(fire="Them")


def rounds_of_volleys(battle, rounds):
    return [number + 1 for number in range(rounds) if battle.play().events("volley", "Us", last=True)]


@pytest.mark.parametrize(
    ("at", "arc", "side", "engines"),
    [
        ((0, 5), "broadside", "starboard", BROADSIDE),
        ((0, -5), "broadside", "port", BROADSIDE),
        ((2, 3), "broadside", "starboard", BROADSIDE),  # 60 degrees
        ((-2, 3), "broadside", "starboard", BROADSIDE),  # 120
        ((4, 4), "swivel", "starboard", {"ballista": 8}),
        ((4, -2), "swivel", "port", {"ballista": 8}),  # 30
        ((-4, 2), "swivel", "starboard", {"ballista": 8}),  # 150
        ((4, 1), "ahead", None, {"ballista": 4}),
        ((-4, 1), "astern", None, {"ballista": 6}),
    ],
)
def test_each_arc_has_its_engines(at, arc, side, engines):
    volley = firing_at(at).play().event("volley")
    assert (volley["arc"], volley["side"], volley["engines"]) == (arc, side, engines)


@pytest.mark.parametrize(("at", "count"), [((4, 0), 2), ((-4, 0), 4)])
def test_a_smaller_ship_has_fewer_chasers(at, count):
    assert firing_at(at, "brig").play().event("volley")["engines"] == {"ballista": count}


def true_arc(dq, dr, heading):
    true = math.degrees(math.atan2(dq * math.sqrt(3) / 2, -dr - dq / 2))
    angle = round((true - heading + 180) % 360 - 180, 6)
    if not 30 <= abs(angle) <= 150:
        return "ahead" if abs(angle) < 30 else "astern", None
    return "broadside" if 60 <= abs(angle) <= 120 else "swivel", "starboard" if angle > 0 else "port"


def test_arcs_follow_the_true_angle_to_port_and_starboard_for_every_hex_in_range_and_every_heading():
    recorder = staged(ship("cog"), ship("cog", at=(0, 1)), force=0).recorder
    start, ships = recorder.snapshot(), recorder.batch[Ship]
    around = [(dq, dr) for dq, dr in product(range(-10, 11), repeat=2) if 0 < grid.distance(dq, dr) <= 10]
    for (dq, dr), heading in product(around, range(6)):
        recorder.restore(start, 0)
        # Each sees the other from the opposite hex, so that between them they try all twelve headings.
        ships["q"][0, 1], ships["r"][0, 1], ships["heading"][0] = dq, dr, (2 * heading, 2 * heading + 1)
        arcs = [(event["arc"], event["side"]) for event in recorder.play({})["events"] if event["kind"] == "volley"]
        assert arcs == [true_arc(dq, dr, 60 * heading), true_arc(-dq, -dr, 60 * heading + 30)]


@pytest.mark.parametrize(("hexes", "kinds"), [(8, 4), (9, 3), (10, 2)])
def test_engines_reach_26_28_30_and_32_inches(hexes, kinds):
    engines = firing_at((0, hexes), "corvette").play().event("volley")["engines"]
    assert list(engines) == ["ballista", "light", "medium", "heavy"][:kinds]


@pytest.mark.parametrize(
    ("at", "keys", "reason"),
    [
        ((0, 11), {}, "out of range"),
        ((0, 9), {"ballistas": 0, "light": 0}, "out of range"),
        ((5, 0), {"ballistas": 0}, "does not bear"),
        ((0, 5), {"sailors": 10, "extra_hands": 0}, "no hands"),
        ((0, 5), {"type": "lorca"}, "no engines"),
    ],
)
def test_an_order_to_fire_is_refused_with_its_reason(at, keys, reason):
    battle = firing_at(at, **keys).play()
    assert (battle.refusals(), battle.events("volley")) == ([reason], [])


def test_she_will_not_fire_on_a_friend():
    battle = staged([still("frigate"), still("brig", "Friend", (0, 4))]).order(fire="Friend").play()
    assert battle.refusals() == ["not an enemy in action"]


def test_she_holds_her_fire_beyond_the_range_ordered():
    battle = firing_at((0, 5)).order(fire=True, within=4)
    assert rounds_of_volleys(battle, 2) == []
    assert rounds_of_volleys(battle.order(within=5), 1) == [1]


def test_a_full_crew_fires_every_second_round():
    battle = firing_at((0, 8))
    assert rounds_of_volleys(battle, 5) == [1, 3, 5]
    assert battle.refusals() == ["not loaded", "not loaded"]


def test_half_a_crew_fires_every_fourth_round():
    # Her broadside has places for 108. She has 60 off watch, and six sailors fewer leave 54.
    assert rounds_of_volleys(firing_at((0, 8), sailors=78, extra_hands=0), 9) == [1, 5, 9]


def test_both_broadsides_at_once_share_the_hands():
    battle = staged(still("frigate"), [hulk(at=(0, 5)), hulk("Other", (0, -6))]).order(fire=True)
    assert rounds_of_volleys(battle, 5) == [1, 5]
    assert [(event["target"], event["side"]) for event in battle.events("volley", last=True)] == [
        ("Them", "starboard"),
        ("Other", "port"),
    ]


def test_at_will_she_takes_the_nearest_and_by_name_only_the_one_named():
    fleet = [hulk(at=(0, 7)), hulk("Near", (2, 4))]
    assert staged(still("frigate"), fleet).order(fire=True).play().event("volley")["target"] == "Near"
    assert staged(still("frigate"), fleet).order(fire="Them").play().event("volley")["target"] == "Them"


def test_an_odd_engine_serves_either_side_but_not_both():
    battle = staged(still("frigate", ballistas=3, light=0, heavy=0), [hulk(at=(0, 5)), hulk("Other", (0, -6))])
    assert [event["engines"]["ballista"] for event in battle.order(fire=True).play().events("volley")] == [2, 1]


def test_all_fire_is_rolled_before_any_is_marked():
    battle = staged(still("frigate", hull=5), still("frigate", at=(0, 1), hull=5), {"location": 1})
    battle.order(fire=True).order("Them", fire=True).play()
    assert [event["potential"] for event in battle.events("volley")] == [40, 40]
    assert battle.recorder.result()["reason"] == "both out"


def test_every_side_is_the_enemy_of_every_other():
    places = {"Blue": (0, 0), "Red": (0, 3), "Green": (0, -4)}
    sides = [{"name": side, "ships": [ship("frigate", side, at)]} for side, at in places.items()]
    battle = Trial({"wind": {"from": "N", "force": 0}, "sides": sides})
    battle.orders = {}
    shots = {(event["ship"], event["target"]) for event in battle.play().events("volley")}
    assert shots == {("Blue", "Red"), ("Blue", "Green"), ("Red", "Blue"), ("Green", "Blue")}
