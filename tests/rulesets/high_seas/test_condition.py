"""Tables II and III, the variation option, and damage from before the battle."""

import pytest

from tests.support.harness import at_sea, ship, staged, still

GRADES = ("very-poor", "poor", "acceptable", "good", "excellent")
LEVELS = (*GRADES, "advanced-design")
# The lowest roll for each grade.
TABLE_II = {
    "naval": (1, 6, 11, 41, 81, 98),
    "pirate": (1, 21, 41, 61, 81, 99),
    "privateer": (1, 11, 21, 47, 73, 99),
    "commercial": (1, 16, 31, 56, 86, 96),
}
TABLE_III = {
    "naval": (1, 6, 11, 71, 91),
    "pirate": (1, 16, 31, 91, 99),
    "privateer": (1, 6, 16, 81, 91),
    "commercial": (1, 6, 16, 81, 96),
}


def rolled(key, service, lowest):
    """The grades of ships that rolled the bottom and the top of each band."""
    faces = [face for low, next_low in zip(lowest, (*lowest[1:], 101), strict=True) for face in (low, next_low - 1)]
    fleet = [ship("brig", f"Brig {n}", (n, 0), service=service, **{key: "random"}) for n in range(len(faces))]
    battle = at_sea(fleet, dice={(f"Brig {n}", key): face for n, face in enumerate(faces)})
    return [battle.sheet(f"Brig {n}")[key] for n in range(len(faces))]


@pytest.mark.parametrize("service", TABLE_II)
def test_maintenance_is_rolled_by_service(service):
    assert rolled("maintenance", service, TABLE_II[service]) == [level for level in LEVELS for _ in range(2)]


@pytest.mark.parametrize("service", TABLE_III)
def test_crew_ability_is_rolled_by_service(service):
    assert rolled("crew", service, TABLE_III[service]) == [grade for grade in GRADES for _ in range(2)]


@pytest.mark.parametrize(
    ("level", "speed", "hull", "rigging", "rounds"),
    [
        ("very-poor", 7.65, 54, 19, 6),
        ("poor", 8.1, 57, 20, 5),
        ("acceptable", 8.55, 60, 21, 4),
        ("good", 9, 60, 21, 4),
        ("excellent", 9.45, 63, 22, 3),
        ("advanced-design", 9.9, 66, 23, 2),
    ],
)
def test_maintenance_tells_on_speed_defence_and_handling(level, speed, hull, rigging, rounds):
    battle = at_sea(ship("frigate", maintenance=level), dice={"maneuver": 4}).order(steer="SE")
    assert battle.rounds_until("came_about") == rounds
    sheet = battle.sheet()
    assert (sheet["speed"], sheet["hull"], sheet["rigging"]) == (speed, [hull, hull], [rigging, rigging])


@pytest.mark.parametrize(
    ("crew", "to_hit", "rounds", "irons"),
    [("very-poor", -2, 6, 20), ("poor", -1, 5, 10), ("acceptable", 0, 4, 5), ("good", 0, 3, 2), ("excellent", 1, 2, 1)],
)
def test_crew_ability_tells_on_aim_handling_and_irons(crew, to_hit, rounds, irons):
    battle = staged(still("frigate", crew=crew), still("first-rate", at=(0, 8)), {"maneuver": 4, "irons": 1})
    assert battle.order(steer="SE", fire=True).rounds_until("came_about") == rounds
    assert battle.events("volley")[0]["modifiers"].get("crew", 0) == to_hit
    assert battle.event("in_irons")["chance"] == irons


def test_a_galley_rolls_once_as_sailors_and_once_as_rowers():
    battle = at_sea(ship("trireme", crew="random"), dice={"crew": 1, "rowing_crew": 100, "oar_maneuver": 4})
    assert (battle.sheet()["crew"], battle.sheet()["rowing_crew"]) == ("very-poor", "excellent")
    assert battle.order(steer="SE").play().event("turned")["rounds"] == 4 - 2


@pytest.mark.parametrize(("face", "hull"), [(1, 90), (10, 99), (11, 101), (20, 110)])
def test_variation_moves_defensive_points_by_one_to_ten_percent_either_way(face, hull):
    battle = at_sea(ship("frigate", hull=100), dice={"variation": face}, options={"variation": True})
    assert battle.sheet()["hull"] == [hull, hull]


def test_without_the_option_nothing_varies():
    assert at_sea(ship("frigate"), dice={"variation": 1}).sheet()["hull"] == [60, 60]


def test_a_ship_may_start_damaged():
    sheet = at_sea(ship("frigate", damage={"hull": 5, "masts": 4, "masts_lost": 1, "casualties": 30})).sheet()
    assert (sheet["hull"], sheet["mast_damage"], sheet["masts"]) == ([55, 60], 4, [2, 3])
    assert (sheet["rigging"], sheet["hands"][0]) == ([14, 21], 200)
