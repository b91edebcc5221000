import pytest

from tests.rulesets.one_roll.table import MISS, duel, marks, one_roll, pool
from tests.support.harness import ship


def helm(*faces, **keys):
    return one_roll(ship("warship", heading="N", **keys), dice={"helm_pool": pool(*faces)})


@pytest.mark.parametrize(("faces", "degrees"), [([], 30), ([3, 3], 60), ([9] * 4, 120), ([2] * 4, 30)])
def test_a_manoeuvre_set_that_meets_her_difficulty_turns_her_30_degrees_a_die(faces, degrees):
    assert helm(*faces).order(steer="S").play().sheet()["heading"] == degrees


def test_a_flee_set_adds_its_width_to_her_speed_and_not_to_her_turn():
    sheet = helm(7, 7, 7).order(helm="flee", steer="E").play().sheet()
    assert (sheet["speed"], sheet["heading"]) == (7, 30)
    assert helm(7, 7).order(flee=True).play().sheet()["speed"] == 6


def test_a_dismasted_ship_cannot_flee():
    assert helm(9, 9, damage={"masts": 14}).order(helm="flee").play().sheet()["speed"] == 0


def test_a_better_crew_rolls_more_dice():
    assert [helm(crew=crew).play().event("helm_set")["dice"] for crew in ("poor", "excellent")] == [5, 8]


def dodging(attack, dodge, **keys):
    dice = {("Them", "helm_pool"): pool(*dodge)} | keys.pop("dice", {})
    return duel(attack, dice=dice, **keys).order("Them", helm="dodge").play()


@pytest.mark.parametrize(
    ("attack", "dodge", "hits"),
    [([8, 8], [8, 8], 0), ([8, 8], [7, 7], 1), ([8, 8, 8], [9, 9], 1), ([1, 1], [2, 2], 1), ([5, 5], [6, 6, 6], 0)],
)
def test_a_dodge_must_be_as_wide_and_as_high_as_the_attack_and_meet_her_difficulty(attack, dodge, hits):
    assert len(dodging(attack, dodge).events("set_hit")) == hits


def test_a_dodges_dice_are_spent_on_the_first_sets_to_come():
    battle = dodging([], [9, 9], us={"archers": 6}, dice={"archers_pool": [1, 1, 4, 4, 8, 8]})
    assert [event["height"] for event in battle.events("dodged")] == [8, 4]
    assert battle.event("set_hit")["height"] == 1


def widths(battle):
    return [(event["ship"], event["width"]) for event in battle.play().events("set_hit")]


def test_wider_sets_act_first_and_then_higher():
    assert widths(duel([9, 9], [1, 1, 1])) == [("Them", 3), ("Us", 2)]
    assert widths(duel([9, 9], [8, 8])) == [("Us", 2), ("Them", 2)]


def test_a_hit_on_a_deck_knocks_a_die_out_of_her_attack_sets():
    assert widths(duel([3] * 4, [8] * 3)) == [("Us", 4), ("Them", 2)]
    assert widths(duel([5] * 3, [8] * 2)) == [("Us", 3)]


def test_other_hits_do_not_disrupt_her_attack():
    for height in (1, 8, 10):
        assert widths(duel([height] * 3, [7] * 2)) == [("Us", 3), ("Them", 2)]


def test_equal_sets_act_together():
    assert sorted(widths(duel([5, 5], [5, 5]))) == [("Them", 2), ("Us", 2)]


def test_a_hit_on_the_bridge_knocks_a_die_out_of_her_dodge():
    battle = dodging([10, 10], [9, 9], us={"archers": 2}, dice={"archers_pool": [4, 4]})
    assert (battle.event("die_knocked", "Them")["pool"], battle.events("dodged")) == ("helm", [])


@pytest.mark.parametrize("action", ["manoeuvre", "flee"])
def test_or_out_of_her_next_manoeuvre_or_flee_set(action):
    battle = duel([10, 10], dice={("Them", "helm_pool"): pool(9, 9, 9)}).order("Them", helm=action).play()
    battle.order(fire=False).play(2)
    assert [event["width"] for event in battle.events("helm_set", "Them")] == [3, 2, 3]


@pytest.mark.parametrize(
    ("force", "faces", "seas"), [(7, MISS, 0), (8, pool(3, 3), 0), (8, pool(2, 2), 1), (10, MISS, 3)]
)
def test_a_storm_asks_for_a_set_that_meets_her_difficulty(force, faces, seas):
    battle = one_roll(ship("warship"), force=force, dice={"seamanship_pool": faces, "heavy_seas": 8}).play(5)
    assert marks(battle, "hull", "Us") == (2 * seas, 2 * seas)


@pytest.mark.parametrize(("faces", "row", "aground"), [(pool(3, 3), -8, False), (pool(2, 2), -3, True)])
def test_so_do_shoals(faces, row, aground):
    chart = {"patches": [{"at": [0, -5], "rows": ["r", "r", "r"]}], "legend": {"r": {"ground": "reef", "depth": 2}}}
    battle = one_roll(ship("warship", heading="N"), map=chart, dice={"seamanship_pool": faces, "grounding": 2}).play(2)
    assert (battle.sheet()["at"], bool(battle.events("ran_aground"))) == ([0, row], aground)
    assert marks(battle, "hull", "Us") == (0, 3 * aground)


def test_no_roll_takes_her_over_land():
    chart = {"patches": [{"at": [0, -2], "rows": ["#"]}]}
    battle = one_roll(ship("warship", heading="N"), map=chart, dice={"seamanship_pool": 10}).play()
    assert battle.sheet()["at"] == [0, -1]


def test_a_borrowed_ram_does_structural_damage_to_the_hull():
    battle = one_roll(ship("warship", heading="N", ram=True), ship("warship", at=(0, -3)), dice={"ram": 5})
    assert marks(battle.order(ram=True).order("Them", speed=0).play(), "hull") == (0, 15)
