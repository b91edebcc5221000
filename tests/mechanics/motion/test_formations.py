"""Groups in formation, and fleets that have no places of their own."""

import pytest

from navalsim import grid
from navalsim.battle.recorder import Recorder
from tests.support.harness import at_sea, ship, simulator_of


def places(formation, count, heading):
    battle = at_sea(ship("brig", "Gull", heading=heading, count=count, formation=formation, spacing=2), wind="W")
    return battle, [battle.sheet(f"Gull {number + 1}")["at"] for number in range(count)]


@pytest.mark.parametrize(
    ("formation", "expected"),
    [
        ("line-ahead", [[0, 0], [0, 2], [0, 4]]),
        ("line-abreast", [[0, 0], [2, 0], [4, 0]]),
        ("echelon", [[0, 0], [2, 1], [4, 2]]),
        ("block", [[0, 0], [2, 0], [0, 2], [2, 2]]),
    ],
)
def test_a_group_forms_astern_and_to_starboard_of_its_first_ship(formation, expected):
    assert places(formation, len(expected), "N")[1] == expected


@pytest.mark.parametrize("heading", ["NNE", "E", "SE"])
def test_a_group_that_holds_its_course_never_fouls_itself(heading):
    battle, _ = places("block", 9, heading)
    assert not battle.play(5).events("collided")
    assert battle.sheet("Gull 9")["speed"] == 6.65


def test_two_fleets_start_at_the_range_asked_and_a_pair_exchanges_berths():
    simulator = simulator_of("frigate", "brig", berths__range=24, berths__swap=True)
    for pair in range(12):
        even, odd = (Recorder(simulator, 1, 2 * pair + half).rounds[0] for half in (0, 1))
        (q, r), (other_q, other_r) = (grid.axial(*sheet["at"]) for sheet in even["ships"])
        assert grid.distance(q - other_q, r - other_r) == 24
        assert even["wind"] == odd["wind"]
        assert [sheet["at"] for sheet in even["ships"]] == [sheet["at"] for sheet in odd["ships"]][::-1]


def test_the_side_with_the_weather_gauge_starts_to_windward_on_a_course_that_she_can_sail():
    simulator = simulator_of("frigate", "brig", berths__gauge="Red", wind__from="N")
    for number in range(12):
        recorder = Recorder(simulator, 1, number)
        blue, red = recorder.rounds[0]["ships"]
        assert red["at"][1] < blue["at"][1]
        assert all(sheet["speed"] for sheet in recorder.play({})["ships"])
