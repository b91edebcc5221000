"""Striking, and how a battle ends."""

from tests.support.harness import Trial, scenario, ship, staged, still


def ending(battle):
    while not battle.recorder.over:
        battle.play()
    result = battle.recorder.result()
    return result["winner"], result["reason"], result["rounds"]


def chase(ours, theirs, ahead, **keys):
    """Both run south, with Red in front."""
    document = scenario(ship(ours, heading="S"), ship(theirs, at=(0, ahead), heading="S"), max_rounds=130, **keys)
    return Trial(document)


def test_a_ship_that_strikes_fires_no_more_and_is_not_fired_on():
    battle = (
        staged(still("frigate"), still("frigate", at=(0, 3))).order(fire=True).order("Them", fire=True, strike=True)
    )
    assert ending(battle) == ("Blue", "struck", 1)
    assert battle.events("struck", "Them")
    assert not battle.events("volley")


def test_both_sides_out_together_is_a_draw():
    assert ending(staged(still("brig")).order(strike=True).order("Them", strike=True)) == (None, "both out", 1)


def test_a_ship_still_sinking_at_the_end_is_sunk():
    battle = staged(still("frigate"), still("boat", at=(0, 1)), {"location": 1}).order(fire=True)
    assert ending(battle) == ("Blue", "sunk", 1)
    assert (battle.sheet("Them")["fate"], battle.recorder.result()["cause"]) == ("sunk", "gunfire")


def test_of_many_sides_the_last_in_action_wins():
    sides = [{"name": side, "ships": [ship("brig", side, (50 * n, 0))]} for n, side in enumerate("ABCDE")]
    battle = Trial({"wind": {"from": "N"}, "sides": sides})
    for name in "EAD":
        assert not battle.order(name, strike=True).play().recorder.over
    assert ending(battle.order("B", strike=True)) == ("C", "struck", 4)


def test_ships_becalmed_out_of_range_draw():
    assert ending(chase("frigate", "frigate", 20, force=0)) == (None, "stalemate", 60)


def test_so_do_dismasted_ones():
    hulks = [ship("brig", at=at, damage={"masts_lost": 2}) for at in ((0, 0), (0, 20))]
    assert ending(Trial(scenario(*hulks))) == (None, "stalemate", 60)
