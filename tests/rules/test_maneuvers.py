from tests.harness import at_sea, ship


def test_changing_tack_takes_three_times_the_roll():
    battle = at_sea(ship("frigate", heading="NE"), wind="N", dice={"maneuver": 2})
    battle.order(steer="NW")
    assert battle.rounds_until("came_about") == 6
