import pytest

from tests.support.harness import at_sea, ship


def in_a_storm(type="cog", force=10, face=1, **keys):
    consort = ship("giant-whale", "Watcher", at=(900, 0))  # keeps the battle open, and feels no weather
    ours, theirs = [ship(type, heading="S", **keys), consort], ship("giant-whale", at=(5_000, 5_000))
    return at_sea(ours, theirs, {"storm_damage": face}, force=force)


def losses(battle):
    return [event["loss"] for event in battle.events("storm_struck", "Us")]


@pytest.mark.parametrize(
    ("type", "force", "maintenance", "chance"),
    [
        ("quadrireme", 10, "advanced-design", 45),
        ("frigate", 7, "acceptable", 5),
        ("frigate", 9, "very-poor", 40),
        ("frigate", 7, "advanced-design", 0),
        ("boat", 10, "acceptable", 15),
    ],
)
def test_the_chance_is_doubled_for_a_galley_and_halved_for_a_boat_before_maintenance(type, force, maintenance, chance):
    battle = in_a_storm(type, force, face=100, maintenance=maintenance)
    assert battle.rounds_until("storm_weathered") == 30
    assert battle.event("storm_weathered")["chance"] == chance


def test_below_force_7_there_is_no_roll():
    battle = in_a_storm(force=6, maintenance="very-poor").play(30)
    assert not losses(battle) and not battle.events("storm_weathered")


def test_storm_damage_comes_in_its_printed_order():
    battle = in_a_storm()
    assert battle.play(30).sheet()["rigging"] == [5, 10]
    assert battle.play(30).sheet()["rigging"] == [0, 10]
    assert battle.play(30).sheet()["mast_damage"] == 5  # a quarter of 18, to the nearest
    assert battle.play(60).sheet()["masts"] == [0, 2]
    assert battle.order(sea_anchors=1).play(30).sheet()["rudder"] == "lost"
    assert not battle.events("broached")
    battle.order(sea_anchors=1).play(30)
    assert battle.play(30).sheet()["fate"] == "sinking"
    assert losses(battle) == [
        *("half the rigging", "the rigging", "masts sprung", "mast", "mast", "rudder", "sea anchor", "swamped")
    ]


def test_with_no_sea_anchor_she_broaches_when_the_rudder_goes_and_is_swamped_next_time():
    battle = in_a_storm(damage={"masts_lost": 2})
    assert battle.rounds_until("broached") == 30
    assert battle.sheet()["heading"] in (90, 270)
    battle.order(sea_anchors=2).play(30)
    assert losses(battle) == ["rudder", "swamped"]


def test_a_second_sea_anchor_outlasts_the_first():
    battle = in_a_storm(damage={"masts_lost": 2}).order(sea_anchors=2).play(60)
    assert losses(battle) == ["rudder", "sea anchor"] and not battle.events("broached")


def test_when_her_sea_anchors_are_gone_her_boats_serve():
    battle = in_a_storm(sea_anchors=0, damage={"masts_lost": 2}).order(sea_anchors=9).play()
    assert battle.event("sea_anchors")["streamed"] == 2
    assert battle.play(59).sheet()["boats"] == 1


def test_a_galley_with_her_mast_down_has_nothing_aloft_to_lose():
    assert losses(in_a_storm("quadrireme").play(30)) == ["rudder"]


def test_damage_from_an_earlier_storm_counts():
    assert losses(in_a_storm(damage={"storms": 2}).play(30)) == ["masts sprung"]


@pytest.mark.parametrize(("anchors", "speed"), [(0, 8), (3, 4), (6, 0)])
def test_two_sea_anchors_for_each_step_of_size_stop_her(anchors, speed):
    cog = ship("cog", maintenance="good", sea_anchors=6)
    assert at_sea(cog).order(sea_anchors=anchors).play().sheet()["speed"] == speed


@pytest.mark.parametrize(("anchors", "row"), [(0, 10), (1, 0)])
def test_a_dismasted_ship_is_driven_to_leeward_unless_she_rides_to_a_sea_anchor(anchors, row):
    assert in_a_storm(damage={"masts_lost": 2}).order(sea_anchors=anchors).play(10).sheet()["at"] == [0, row]


def test_with_no_rudder_she_cannot_steer():
    assert at_sea(ship("cog", damage={"rudder": True})).order(steer="S").play().refusals() == ["no rudder"]


def test_the_second_blow_takes_the_other_half_of_her_rigging_and_not_what_she_has_mended():
    battle = in_a_storm("frigate").order(mend_rigging=True).play(60)
    assert [event["points"] for event in battle.events("storm_struck", "Us")] == [11, 10]
    assert battle.sheet()["rigging"] == [10, 21]
    assert losses(battle.play(30))[-1] == "masts sprung"
