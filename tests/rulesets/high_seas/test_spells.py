import pytest

from navalsim.errors import InputError
from navalsim.telling.library import story_for
from tests.support.harness import at_sea, ship

NO_SAVE = {"saving_throw": 13, "caster_falls": 10**6}


def wizard(level=12, damage=None, **uses):
    spells = {name.replace("_", "-"): count for name, count in uses.items()}
    return ship("caravel", casters=[{"level": level, "spells": spells}], damage=damage or {}, maintenance="good")


def duel(ours, type="frigate", at=(0, 5), dice=None, **keys):
    """Both lie still."""
    still = {"start": "hove-to"}
    battle = at_sea(ours | still, ship(type, at=at) | still, NO_SAVE | (dice or {}), **keys)
    return battle.order(speed=0).order("Them", speed=0, fight_fire=False)


def test_a_12th_level_fireball_does_6_points_and_sets_a_6_point_fire():
    battle = duel(wizard(fireball=1)).order(cast="fireball").play()
    assert (battle.sheet("Them")["hull"], battle.sheet("Them")["fire"]) == ([54, 60], 6)
    assert battle.event("spell_struck")["felled"] == battle.event("casualties", "Them")["fallen"] == 12


def test_a_ship_that_saves_on_14_is_unharmed_though_her_people_are_not():
    sheet = duel(wizard(fireball=1), dice={"saving_throw": 14}).order(cast="fireball").play().sheet("Them")
    assert (sheet["hull"], sheet["fire"], sheet["hands"][1] - sheet["hands"][0]) == ([60, 60], 0, 12)


def test_a_fireball_fells_twice_as_many_in_an_undecked_boat():
    assert (
        duel(wizard(fireball=1), "trireme-aphract").order(cast="fireball").play().event("spell_struck")["felled"] == 24
    )


@pytest.mark.parametrize(("aim", "left"), [("hull", (56, 0, 21)), ("masts", (60, 4, 21)), ("rigging", (60, 0, 17))])
def test_lightning_does_half_a_point_a_level_where_it_is_aimed(aim, left):
    sheet = duel(wizard(9, lightning=1)).order(cast="lightning", aim=aim).play().sheet("Them")
    assert (sheet["hull"][0], sheet["mast_damage"], sheet["rigging"][0], sheet["fire"]) == (*left, 0)


def test_disintegrate_does_2():
    assert duel(wizard(disintegrate=1)).order(cast="disintegrate").play().sheet("Them")["hull"][0] == 58


@pytest.mark.parametrize(("type", "exposed"), [("sloop-small", True), ("quadrireme", True), ("cog", False)])
def test_only_in_galleys_and_small_ships_can_the_helmsman_be_picked_off(type, exposed):
    battle = duel(wizard(lightning=1), type).order(cast="lightning", cast_at="Them", aim="helm").play()
    assert len(battle.events("helmsman_fell", "Them")) == exposed
    assert battle.refusals() == ([] if exposed else ["not possible here"])


def test_a_spell_has_only_so_many_uses():
    battle = duel(wizard(lightning=3, damage={"spells": {"Lightning": 2}}))
    battle.order(cast="lightning").play().order(cast="lightning").play()
    assert (len(battle.events("spell_cast")), battle.refusals()) == (1, ["none left"])


@pytest.mark.parametrize(("row", "refusals"), [(6, []), (7, ["out of range"])])
def test_a_spell_reaches_six_hexes_and_is_not_wasted_beyond(row, refusals):
    battle = duel(wizard(lightning=1), at=(0, row)).order(cast="lightning", cast_at="Them").play()
    assert (battle.refusals(), battle.sheet()["spell_uses"]) == (refusals, len(refusals))


def test_land_blocks_a_spell():
    battle = duel(wizard(lightning=1), map={"patches": [{"at": [0, 2], "rows": ["#"]}]})
    assert battle.order(cast="lightning", cast_at="Them").play().refusals() == ["line blocked"]


def test_the_highest_caster_casts_first():
    us = ship("caravel", casters=[{"level": 6, "spells": {"lightning": 1}}, {"level": 10, "spells": {"lightning": 1}}])
    battle = duel(us).order(cast="lightning").play().order(cast="lightning").play()
    assert [event["level"] for event in battle.events("spell_cast")] == [10, 6]


@pytest.mark.parametrize(("face", "irons"), [(70, 12), (71, 0)])
def test_a_hostile_gust_has_ten_times_the_casters_level_to_put_her_in_irons(face, irons):
    battle = at_sea(wizard(7, gust_of_wind=1), ship("caravel", at=(0, 4)), {"hostile_gust": face, "irons_rounds": 12})
    assert battle.order(cast="gust of wind", cast_at="Them").play().sheet("Them")["irons"] == irons
    assert len(battle.events("gust_failed")) == (not irons)


def test_a_gust_does_nothing_to_a_galley_with_her_mast_down():
    battle = duel(wizard(gust_of_wind=1), "quadrireme").order(cast="gust of wind", cast_at="Them").play()
    assert battle.refusals() == ["no mast"]


def test_a_friendly_gust_adds_5_percent_for_five_rounds():
    battle = at_sea(wizard(gust_of_wind=1), ship("brig", at=(900, 900))).order(cast="gust of wind").play()
    assert [battle.play().sheet()["speed"] for _ in range(6)] == [10.5] * 5 + [10]
    assert battle.event("fair_wind")["rounds"] == 5


@pytest.mark.parametrize(("speed", "damage"), [("full", 12), (3, 0)])
def test_a_ship_that_runs_into_a_wall_of_force_is_stopped_and_dispels_it(speed, damage):
    ours = wizard(wall_of_force=1) | {"start": "hove-to"}
    battle = at_sea(ours, ship("frigate", at=(2, -3), heading="S"), {"wall_damage": 4})
    battle.order(speed=0, cast="wall of force").order("Them", speed=3).play()
    assert battle.order("Them", speed=speed).play().sheet("Them")["at"] == [2, 2]
    assert battle.event("wall_struck", "Them")["damage"] == damage
    assert battle.order("Them", speed=3).play().sheet("Them")["at"] == [2, 5]


def test_two_gallons_of_conjured_water_put_out_a_point():
    battle = duel(wizard(3, {"fire": 10}, create_water=1)).order(cast="create water", fight_fire=False).play()
    assert (battle.event("blaze_doused")["gallons"], battle.sheet()["fire"]) == (12, 4)


def test_a_caster_who_falls_takes_his_spells_with_him():
    battle = at_sea(wizard(lightning=5), ship("frigate", at=(0, 3)), {"caster_falls": 1, "location": [1] * 8})
    battle.order("Them", fire="Us").play()
    assert (battle.event("caster_fell")["level"], battle.sheet()["spell_uses"]) == (12, 0)


def test_a_scenario_can_define_a_spell_that_only_sets_fires():
    spells = [{"name": "Flaming sphere", "damage": "1d4+1", "fire": "only", "range": 9, "save": False}]
    battle = duel(wizard(flaming_sphere=1), at=(0, 9), dice={"spell_damage": 3, "saving_throw": 20}, spells=spells)
    sheet = battle.order(cast="flaming sphere").play().sheet("Them")
    assert (sheet["hull"], sheet["fire"]) == ([60, 60], 4)


@pytest.mark.parametrize(
    ("us", "cause"),
    [
        (wizard(firebal=1), 'did you mean "fireball"'),
        (wizard(fireball=1, damage={"spells": {"fireball": 2}}), "only 1 uses"),
        (ship("cog", casters=[{"level": 5, "spells": ["fireball"]}]), "each spell's uses"),
    ],
)
def test_mistakes_about_spells_are_named(us, cause):
    with pytest.raises(InputError, match=cause):
        at_sea(us)


def test_a_spell_is_refused_when_there_is_no_caster_in_the_battle():
    battle = duel(ship("caravel")).order(cast="fireball").play(2)
    assert (
        story_for("high-seas").line(1, battle.event("refused")).text
        == "Us cannot cast: nobody aboard has that spell ready."
    )


def test_a_written_order_for_it_is_refused_in_its_round():
    recorder = at_sea(ship("caravel", orders=[{"round": 2, "cast": "fireball"}])).recorder
    records = [recorder.play({"orders": recorder.captains_orders()}) for _ in range(3)]
    assert [sum(event.get("order") == "cast" for event in record["events"]) for record in records] == [0, 1, 0]


@pytest.mark.parametrize(
    ("type", "keys", "orders", "caught"),
    [
        ("frigate", {}, {"speed": 1}, True),
        ("frigate", {"start": "anchored"}, {"anchor": True}, False),
        ("frigate", {"start": "hove-to"}, {"speed": 0}, False),
        ("frigate", {"damage": {"rigging": 21}}, {}, False),
        ("trireme", {"mast_raised": True}, {"speed": 1}, True),
        ("trireme", {"mast_raised": True}, {"speed": 1, "row": "normal"}, False),
        ("hemiolia", {"mast_raised": True}, {"speed": 1, "row": "normal"}, True),
    ],
)
def test_a_hostile_gust_catches_only_a_ship_under_sail(type, keys, orders, caught):
    battle = at_sea(wizard(gust_of_wind=1), ship(type, at=(0, 4), **keys)).order("Them", **orders)
    battle.order(speed=1, cast="gust-of-wind", cast_at="Them").play()
    assert (len(battle.events("in_irons", "Them")), battle.sheet()["spell_uses"]) == (caught, not caught)
    assert battle.refusals() == ["not under sail"] * (not caught)


def test_a_blast_aloft_is_told_as_no_more_than_she_had_to_lose():
    battle = at_sea(wizard(lightning=1), ship("frigate", at=(0, 4), damage={"rigging": 19}), NO_SAVE)
    assert battle.order(speed=1, cast="lightning", aim="rigging").play().event("spell_struck")["damage"] == 2
