"""Moving together, and collisions."""

import pytest

from tests.support.harness import Trial, at_sea, scenario, ship, staged, still


def frigate(name=None, at=(0, 0), heading="S"):
    """She makes nine hexes a round."""
    return ship("frigate", name, at, heading, maintenance="good")


def test_a_heading_between_hex_sides_alternates_across_rounds():
    battle = at_sea(ship("frigate")).order(speed=3)
    assert battle.play().sheet()["path"] == [[1, -1], [2, 0], [3, -1]]
    assert battle.play().sheet()["path"] == [[4, 0], [5, -1], [6, 0]]


def test_a_ship_may_follow_in_the_hex_that_another_is_leaving():
    battle = at_sea([frigate(), frigate("Leader", (0, 1))]).play(2)
    assert (battle.sheet()["at"], battle.sheet("Leader")["at"]) == ([0, 18], [0, 19])


def test_tracks_may_cross_if_the_ships_pass_at_different_times():
    battle = at_sea(frigate(), frigate(at=(-6, 2), heading="E")).play()
    assert [0, 2] in battle.sheet()["path"]
    assert [0, 2] in battle.sheet("Them")["path"]
    assert not battle.events("collided")


def test_a_collision_costs_each_a_share_of_the_others_full_hull():
    battle = staged(frigate(), still("brig", at=(0, 5)), {"collision": 2, "collision_dealt": 6}).play()
    assert battle.sheet()["at"] == [0, 4]
    assert (battle.event("collided")["damage"], battle.event("collided")["dealt"]) == (4, 18)
    assert (battle.sheet()["hull"][0], battle.sheet("Them")["hull"][0]) == (60 - 4, 42 - 18)


@pytest.mark.parametrize(("speed", "kind", "harmed"), [(6.74, "blocked", False), (6.75, "collided", True)])
def test_under_three_quarters_speed_she_is_only_stopped(speed, kind, harmed):
    battle = staged(frigate(), still("brig", at=(0, 3))).order(speed=speed).play()
    assert battle.event(kind)["other"] == "Them"
    assert (battle.sheet()["hull"][0] < 60, battle.sheet()["speed"]) == (harmed, 2)


def test_head_on_is_one_crash_and_they_do_not_pass_through():
    battle = at_sea(frigate(), frigate(at=(0, 5), heading="N"), {"collision": 2}, wind="E").play()
    assert [(battle.sheet(name)["at"], battle.sheet(name)["hull"][0]) for name in ("Us", "Them")] == [
        ([0, 2], 54),
        ([0, 3], 54),
    ]


def test_a_die_settles_a_contested_hex_whoever_is_listed_first():
    document = scenario(frigate(), frigate(at=(0, 4), heading="N"), wind="E")
    backwards, winners = document | {"sides": document["sides"][::-1]}, set()
    for seed in range(8):
        places = [
            [Trial(each, seed=seed).play().sheet(name)["at"] for name in ("Us", "Them")]
            for each in (document, backwards)
        ]
        assert places[0] == places[1]
        winners.add(places[0].index([0, 2]))
    assert winners == {0, 1}


def test_a_ship_that_is_stopped_stops_the_one_astern_of_her():
    battle = staged([frigate(), frigate("Next", (0, -1))], still("brig", at=(0, 3)))
    battle.order(speed=5).order("Next", speed=5).play()
    assert (battle.sheet()["at"], battle.sheet("Next")["at"]) == ([0, 2], [0, 1])
    assert battle.event("blocked", "Next")["other"] == "Us"


def test_a_blocked_ship_loses_only_the_rest_of_that_round():
    battle = staged(frigate(), still("trireme", at=(0, 3))).order(speed=5).play()
    assert battle.order("Them", speed="full").play().order(speed="full").play().sheet()["speed"] == 9


def test_a_ship_that_has_struck_still_fills_her_hex():
    battle = staged(frigate(), [ship("brig", at=(0, 3)), still("brig", "Far", (50, 0))])
    assert battle.order(speed=5).order("Them", strike=True).play().sheet()["at"] == [0, 2]


def test_the_greatest_collision_that_a_house_rule_allows_does_not_wrap():
    around = [((0, -1), "S"), ((1, -1), "SW"), ((1, 0), "NW"), ((0, 1), "N"), ((-1, 0), "NE"), ((-1, -1), "SE")]
    ours = [ship("trireme", f"Galley {n}", at, heading, hull=10_000) for n, (at, heading) in enumerate(around)]
    tables = {"collision": {"damage_percent": "10000", "below_percent": 100}}
    battle = staged(ours, still("frigate", hull=10_000), tables=tables).play()
    assert len(battle.events("collided")) == 6
    assert (battle.sheet("Them")["hull"][0], battle.recorder.result()["reason"]) == (0, "both out")
