import pytest

from tests.rulesets.shipwright.yard import at_sea, shooting, shot
from tests.support.harness import ship

# Range, dice, sides, crew, rounds a shot, THAC0, least critical roll
PRINTED = {
    "light catapult": ((15, 30), 2, 10, 1, 2, 16, 20),
    "medium catapult": ((18, 30), 3, 10, 3, 2, 17, 19),
    "heavy catapult": ((18, 36), 3, 10, 5, 3, 18, 18),
    "light ballista": ((1, 27), 2, 6, 1, 2, 16, None),
    "medium ballista": ((3, 30), 3, 6, 2, 3, 14, 20),
    "heavy ballista": ((6, 36), 3, 10, 4, 4, 12, 19),
    "fire projector": ((18, 40), 3, 10, 3, 4, 16, 18),
}
WATCH = 40  # half a galleon's least crew
each_weapon = pytest.mark.parametrize("weapon", PRINTED)


def rounds_between_shots(battle):
    return battle.play().rounds_until("weapons_shot")


@each_weapon
def test_each_weapon_has_a_least_and_a_greatest_range(weapon):
    least, most = PRINTED[weapon][0]
    for hexes in {max(1, least // 3 - 1), max(1, least // 3), most // 3, most // 3 + 1}:
        assert bool(shooting(weapon, hexes).play().events("weapons_shot")) == (least <= 3 * hexes <= most)


@each_weapon
def test_each_hits_on_its_thac0_less_the_armour_rating_and_does_its_dice(weapon):
    _, dice, sides, _, _, thac0, _ = PRINTED[weapon]
    hit, miss = (shot(shooting(weapon, dice={"attack": face, "weapon_damage": 99})) for face in (thac0 - 7, thac0 - 8))
    assert (hit["damage"], miss["hits"]) == (dice * sides, 0)


def test_a_better_armour_rating_is_harder_to_hit():
    assert [shot(shooting("light ballista", dice={"attack": 10}, armour_rating=ar))["hits"] for ar in (6, 5)] == [1, 0]


def test_five_hit_points_make_a_hull_point_and_none_are_lost():
    battle = shooting("light ballista", dice={"weapon_damage": 4})
    assert [battle.play(2).sheet("Them")["hull"][0] for _ in range(2)] == [1_000 - 8 // 5, 1_000 - 16 // 5]


@each_weapon
def test_each_shoots_at_its_rate_with_a_full_crew_and_a_level_slower_for_each_one_missing(weapon):
    crew, rounds = PRINTED[weapon][3:5]
    rates = [rounds_between_shots(shooting(weapon, us={"sailors": WATCH + hands})) for hands in range(crew + 1, 0, -1)]
    assert rates == [rounds, *range(rounds, rounds + crew)]


def test_a_weapon_cannot_shoot_with_nobody_to_serve_it():
    assert shooting("light catapult", us={"sailors": WATCH}).order(fire="Them").play().refusals() == ["no hands"]
    assert shot(shooting("3 medium ballista", us={"sailors": WATCH + 2}))["shots"] == 2


@pytest.mark.parametrize(("facing", "heading"), [("ahead", 180), ("astern", 0), ("port", 270), ("starboard", 90)])
def test_a_catapult_is_fixed_in_one_direction_and_a_ballista_pivots(facing, heading):
    for ours in (0, 90, 180, 270):
        battle = shooting(f"light catapult {facing} + light ballista", us={"heading": ours}).play()
        shots = [event["weapon"] for event in battle.events("weapons_shot")]
        assert shots == ["light catapult"] * (ours == heading) + ["light ballista"]


@each_weapon
@pytest.mark.parametrize(("outfit", "easier"), [("none", 0), ("fire projector", 1)])
def test_each_has_its_critical_roll_which_is_one_less_against_a_ship_with_a_projector(weapon, outfit, easier):
    def criticals(face):
        return shot(shooting(weapon, dice={"attack": face}, outfit=outfit))["criticals"]

    least = PRINTED[weapon][-1]
    if least is None:
        assert criticals(20) == 0
    else:
        assert (criticals(least - easier), criticals(least - easier - 1)) == (1, 0)


def critical(face, **them):
    dice = {"attack": 20, "weapon_damage": 1, "critical": face, "critical_extent": 3, ("Them", "attack"): 1}
    return shooting("medium ballista", dice=dice, **them).play().order(fire=False)


@pytest.mark.parametrize(
    ("faces", "gauge", "value"),
    [
        ((1, 2), "hull", [995, 1_000]),
        ((3, 4), "hands", [83, 86]),
        ((5,), "weapons", [2, 3]),
        ((6,), "holes", 1),
        ((8,), "fires", 1),
    ],
)
def test_a_critical_hit_is_rolled_on_a_d10(faces, gauge, value):
    assert [critical(face).sheet("Them")[gauge] for face in faces] == [value] * len(faces)


def test_a_hit_on_her_steering_keeps_her_from_turning():
    battle = critical(7)
    assert [battle.order("Them", steer="SE").play().sheet("Them")["heading"] for _ in range(4)] == [90, 90, 90, 120]


def test_a_hit_on_her_speed_takes_a_quarter_of_it():
    assert critical(9, heading="S").order("Them", speed="full").play().sheet("Them")["speed"] == 2.25


def test_a_shaken_crew_leaves_its_weapons():
    assert critical(10).order("Them", fire=True).rounds_until("weapons_shot", "Them") == 3 + 1


def stone_shot(dice=None, **them):
    """Her 124 people are spread over 130 by 30 feet, so ten of them stand within 10 feet of a spot."""
    rolls = {"attack": 20, "stone_attack": 20, "wound": 3} | (dice or {})
    return shooting("light catapult", dice=rolls, sailors=124, **them).order(stone_shot=True).play()


def test_stone_shot_attacks_each_person_within_ten_feet_and_does_nothing_to_the_ship():
    sheet = stone_shot({"stone_attack": [8] * 6 + [7] * 4}).sheet("Them")
    assert (sheet["hands"][0], sheet["hull"][0], sheet["weapons"]) == (124 - 6, 1_000, [3, 3])


def test_each_that_it_strikes_takes_the_listed_damage():
    assert [stone_shot({"wound": face}).event("weapons_shot")["felled"] for face in (3, 2)] == [10, 0]


def test_netting_allows_a_save_against_it_at_plus_two():
    felled = [stone_shot({"crew_save": face}, outfit="netting").event("weapons_shot")["felled"] for face in (14, 13)]
    assert felled == [0, 10]
    assert stone_shot({"crew_save": 20}).event("weapons_shot")["felled"] == 10


def test_a_projector_burns_those_within_five_feet_and_a_save_halves_it():
    def felled(save):
        return shot(shooting("fire projector", dice={"wound": 2, "crew_save": save}, sailors=149))["felled"]

    assert (felled(15), felled(16)) == (3, 0)


def test_it_starts_a_fire_that_burns_until_it_is_put_out():
    battle = shooting("fire projector", dice={"weapon_damage": 5}).play().order(fire=False).play(2)
    battle.dice["douse"] = 2
    assert (battle.play(5).sheet("Them")["hull"][0], battle.sheet("Them")["fires"]) == (1_000 - 3 - 3, 0)


@pytest.mark.parametrize(("weapon", "rounds"), [("heavy catapult", 1), ("medium catapult", 3), ("fire projector", 2)])
def test_netting_goes_to_one_heavy_shot_two_medium_ones_or_two_rounds_of_flame(weapon, rounds):
    assert shooting(weapon, outfit="netting").rounds_until("netting_gone", "Them") == rounds


def test_light_catapults_and_ballistas_do_it_no_harm():
    assert shooting("light catapult + heavy ballista", outfit="netting").play(9).sheet("Them")["netting"] == [5, 5]


def test_flame_reaches_nobody_while_the_netting_stands():
    assert shot(shooting("fire projector", dice={"wound": 10}, outfit="netting"))["felled"] == 0


def archery(dice=None, us=None, **them):
    """A hundred archers at one hex fell five on a decked ship."""
    return shooting("none", 1, dice, {"marines": 100} | (us or {}), sailors=100, **them).play()


def test_netting_gives_two_in_twenty_against_missiles():
    assert [archery({"net_save": face}, outfit="netting").sheet("Them")["hands"][0] for face in (19, 18)] == [100, 95]


@pytest.mark.parametrize(("castle", "shelters", "archers"), [("small castle", 10, 5), ("large castle", 20, 10)])
def test_a_castle_protects_some_people_and_gives_a_platform_to_some_archers(castle, shelters, archers):
    left = [archery({"castle_shelter": n}, outfit=castle).sheet("Them")["hands"][0] for n in (shelters, shelters + 1)]
    assert left == [100, 95]
    assert archery(us={"outfit": castle}).event("missiles")["archers"] == 100 + archers


def boarding(ours="none", theirs="none", dice=None):
    pair = ship("galleon", lashed_to="Them", outfit=ours), ship("galleon", at=(0, 1), outfit=theirs)
    return at_sea(*pair, {"melee": 60} | (dice or {})).order(board="Them").play()


def test_those_in_a_castle_board_by_its_gangplank():
    fights = [boarding(outfit).event("melee") for outfit in ("none", "large castle")]
    assert [fight["marines"] + fight["sailors"] for fight in fights] == [130 // 3, 130 // 3 + 20]


def test_the_gangplank_has_hooks_that_hold_the_enemy():
    pair = ship("galleon", outfit="small castle"), ship("galleon", at=(0, 1))
    battle = at_sea(*pair, {"corvus": 1, "cut": 1}).order(grapple="Them").play()
    assert battle.order(grapple=False).order("Them", cut=True).play().sheet()["lines"] == 1


def test_boarders_must_cut_through_five_hit_points_of_netting_at_ac_10_while_the_defenders_strike():
    battle = boarding(theirs="netting", dice={"net_attack": [10, 9, 10], "net_damage": 2})
    assert (battle.sheet("Them")["netting"], battle.events("melee", "Us")) == ([1, 5], [])
    assert battle.events("melee", "Them") and battle.event("hacked_at_netting")["damage"] == 4
    assert battle.rounds_until("melee") == 2
