import pytest

from tests.support.harness import at_sea, ship


def burning(type="frigate", fire=30, **keys):
    return ship(type, damage={"fire": fire}, **keys)


def moored(type, at, **keys):
    return ship(type, at=at, start="anchored", **keys)


@pytest.mark.parametrize(("hands", "points"), [(2, 1), (4, 4), (8, 12)])
def test_a_pump_puts_out_1_4_or_12_points_a_round(hands, points):
    battle = at_sea(burning()).order(fight_fire=hands).play()
    assert battle.sheet()["fire"] == 30 - points
    assert (battle.event("blaze_fought")["hands"], battle.event("blaze_fought")["pumps"]) == (hands, 1)


def test_told_nothing_she_sends_only_the_hands_that_it_takes():
    fought = at_sea(burning(fire=16)).play().event("blaze_fought")
    assert (fought["hands"], fought["pumps"], fought["size"]) == (8 + 4, 2, 0)


def test_without_pumps_four_hands_on_buckets_put_out_a_point():
    battle = at_sea(burning("trireme-aphract", fire=9)).play()  # 7 officers and 14 marines
    assert battle.sheet()["fire"] == 9 - 21 // 4


def test_a_fire_that_nobody_fights_does_its_size_and_doubles_every_fourth_round():
    battle = at_sea(burning(fire=3)).order(fight_fire=False)
    assert battle.rounds_until("blaze_burned") == 4
    assert (battle.sheet()["fire"], battle.sheet()["hull"][0]) == (6, 57)
    battle.play(4)
    assert (battle.sheet()["fire"], battle.sheet()["hull"][0]) == (12, 51)


def test_a_fire_that_is_fought_burns_but_does_not_double():
    battle = at_sea(burning(fire=10)).order(fight_fire=2).play(4)
    assert (battle.sheet()["fire"], battle.sheet()["hull"][0]) == (6, 54)


def test_a_ship_that_burns_away_is_lost_to_fire():
    battle = at_sea(burning(fire=60)).order(fight_fire=False).play(4)
    assert battle.recorder.result()["cause"] == "fire"


@pytest.mark.parametrize(("face", "caught"), [(25, 4), (26, 0)])
def test_fire_may_leap_to_a_ship_alongside_at_half_its_size(face, caught):
    ours = [moored("frigate", (0, 0), damage={"fire": 8}), moored("brig", (0, 1), name="Next")]
    ours.append(moored("brig", (0, -2), name="Clear"))
    battle = at_sea(ours, dice={"fire_spreads": face}).order(fight_fire=False)
    for name in ("Us", "Next", "Clear"):
        battle.order(name, anchor=True)
    battle.play(4)
    assert (battle.sheet("Next")["fire"], battle.sheet("Clear")["fire"]) == (caught, 0)
    assert len(battle.events("blaze_spread")) == len(battle.events("blaze_kindled")) == bool(caught)


def test_hands_at_the_pumps_are_not_at_the_engines():
    battle = at_sea(burning("cargo-small", fire=100, hull=500), ship("frigate", at=(0, 4)))
    battle.order(fire="Them", fight_fire=True).play()  # all 22 spare hands: 16 pump, 4 pass buckets
    assert battle.event("blaze_fought")["hands"] == 20
    assert battle.order(fire=False).play(2).sheet()["reloading"] > 0


def pots(face, **orders):
    battle = at_sea(moored("hemiolia", (0, 0), fire_pots=1), moored("cog", (0, 1)), {"fire_pot": face, "pot_fire": 5})
    return battle.order(anchor=True, fire="Them", **orders).order("Them", anchor=True, fight_fire=False).play(2)


@pytest.mark.parametrize(("face", "fire"), [(50, 5), (51, 0)])
def test_a_fire_pot_is_used_once_and_lands_half_the_time(face, fire):
    battle = pots(face)
    assert (battle.event("fire_pot")["points"], battle.sheet("Them")["fire"]) == (fire, fire)


def test_nobody_fires_a_ship_that_he_means_to_board():
    assert not pots(1, board=True).events("fire_pot")


def test_a_crew_that_has_struck_still_fights_its_fire():
    battle = at_sea([burning(fire=100, hull=500), ship("brig", "Consort", at=(0, 9))])
    assert battle.order(strike=True, fight_fire=False).play().sheet()["fire"] < 100


def test_a_referee_can_set_any_ship_on_fire():
    battle = at_sea(ship("frigate"))
    battle.recorder.play({"edits": [{"ship": "Us", "fire": 4}], "orders": {}})
    assert battle.event("blaze_fought")["points"] == 4
