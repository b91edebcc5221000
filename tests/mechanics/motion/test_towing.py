import pytest

from tests.support.harness import at_sea, ship


def hulk(type, rigging):
    return ship(type, "Hulk", at=(0, -1), heading="S", damage={"rigging": rigging})


@pytest.mark.parametrize(
    ("tow", "rigging", "speed"), [("cog", 10, 6.75), ("corvette", 18, 4.5), ("third-rate", 39, 2.25)]
)
def test_a_tow_takes_a_share_of_the_added_speeds_by_her_size(tow, rigging, speed):
    battle = at_sea([ship("frigate", heading="S", maintenance="good"), hulk(tow, rigging)]).order(tow="Hulk").play(4)
    assert battle.sheet()["speed"] == battle.sheet("Hulk")["speed"] == speed
    assert (battle.sheet()["at"], battle.sheet("Hulk")["at"]) == ([0, 4 * speed], [0, 4 * speed - 1])
    assert battle.event("tow_passed", "Hulk")["by"] == "Us"


def test_a_tow_that_is_cast_off_stops():
    battle = at_sea([ship("frigate", heading="S"), hulk("cog", 10)]).order(tow="Hulk").play()
    battle.order(tow=False).play()
    assert battle.event("tow_dropped", "Hulk")
    assert battle.sheet("Hulk")["speed"] == 0


def test_a_tow_cannot_be_passed_from_far_off():
    battle = at_sea([ship("frigate", at=(0, 9), heading="S"), hulk("cog", 10)]).order(tow="Hulk").play(2)
    assert battle.event("cannot_tow")["boats"] is False


def test_her_boats_tow_her_a_hex_a_round_in_a_calm():
    battle = at_sea(ship("frigate", heading="N"), force=0).order(boats="N").play(5)
    assert battle.sheet()["at"] == [0, -5]
    assert battle.event("boats_towing")


def test_a_ship_without_boats_cannot_be_towed_by_them():
    battle = at_sea(ship("frigate", boats=0), ship("brig", at=(50, 0)), force=0).order(boats="N").play()
    assert battle.event("cannot_tow")["boats"] is True
