import pytest

from tests.rulesets.one_roll.table import dice_thrown, duel, marks, pool

BALLISTAS = {"catapults": 0, "ballistas": 6}
UNARMOURED = {"armour": 0}


def test_height_is_the_location():
    hit = [duel([height] * 2).play().event("set_hit")["location"] for height in range(1, 11)]
    assert hit == ["masts"] * 2 + ["port deck"] * 2 + ["starboard deck"] * 2 + ["hull"] * 3 + ["bridge"]


def test_engines_do_width_in_superficial_and_structural_damage():
    assert marks(duel([8] * 4, us=BALLISTAS, them=UNARMOURED).play(), "hull") == (4, 4)


@pytest.mark.parametrize(("height", "armour"), [(8, 3), (10, 3), (1, 2), (3, 1), (5, 1)])
def test_masts_have_one_less_armour_and_open_decks_two(height, armour):
    hit = duel([height] * 4, us=BALLISTAS, them={"armour": 3}).play().event("set_hit")
    assert (hit["armour"], hit["superficial"], hit["structural"]) == (armour, 4 - armour, 4 - armour)


def test_closed_decks_keep_their_armour():
    them = BALLISTAS | {"open_decks": False}
    assert marks(duel([3] * 3, us=BALLISTAS, them=them).play(), "port_deck") == (1, 1)


def test_a_catapult_ignores_one_point_of_armour():
    assert marks(duel([8] * 3).play(), "hull") == (2, 2)


def test_a_flaming_catapult_ignores_two_and_throws_two_area_dice_of_two_and_two():
    battle = duel([8] * 3, us={"catapults": 0, "flaming_catapults": 1}, dice={"area": None})
    battle.dice["area"] = [10] * 16 + [1, 3]
    battle.play()
    assert [marks(battle, at) for at in ("hull", "masts", "port_deck", "bridge")] == [(3, 3), (2, 2), (2, 2), (0, 0)]


def shot_at(faces, armour, **us):
    dice = {"archers_pool": pool(*faces), "magic_pool": pool(*faces)}
    return marks(duel(us=us, them={"armour": armour}, dice=dice).play(), "hull")


def test_archers_do_only_superficial_damage_and_armour_counts_double():
    assert shot_at([8] * 5, 2, archers=6) == (1, 0)


def test_fire_and_magic_do_width_in_both():
    assert shot_at([8] * 3, 0, archers=6, fire_arrows=True) == (3, 3)
    assert shot_at([8] * 3, 1, magic=6) == (2, 2)


def test_superficial_damage_past_the_boxes_turns_structural():
    them = UNARMOURED | {"damage": {"port_deck_superficial": 5}}
    battle = duel(us={"archers": 6}, them=them, dice={"archers_pool": pool(3, 3, 3)}).play()
    assert marks(battle, "port_deck") == (4, 2)


def test_structural_damage_past_a_location_goes_into_the_hull():
    battle = duel([3] * 3, them={"damage": {"port_deck": 5}}).play()
    assert (marks(battle, "port_deck"), marks(battle, "hull")) == ((0, 6), (3, 2))


def under_way(**damage):
    battle = duel(us={"damage": damage, "archers": 5}).order(speed="full").order("Them", speed=0)
    return battle.play().event("helm_set") | battle.sheet()


def test_a_bridge_filled_with_superficial_damage_costs_a_manoeuvre_die():
    assert [under_way(bridge_superficial=boxes)["dice"] for boxes in (3, 4)] == [6, 5]


def test_a_bridge_filled_with_structural_damage_triples_her_difficulty():
    assert under_way(bridge=4)["difficulty"] == 9


def test_masts_filled_with_superficial_damage_halve_her_speed_and_add_two_difficulty():
    sheet = under_way(masts_superficial=14)
    assert (sheet["speed"], sheet["difficulty"]) == (2, 5)


def test_masts_filled_with_structural_damage_stop_her_and_double_her_difficulty():
    sheet = under_way(masts=14)
    assert (sheet["speed"], sheet["difficulty"]) == (0, 6)


@pytest.mark.parametrize(
    ("damage", "dice"),
    [
        ({"starboard_deck_superficial": 6}, {"starboard": 3, "archers": 4}),
        ({"port_deck_superficial": 6}, {"starboard": 6, "archers": 4}),
        ({"starboard_deck": 6}, {"archers": 4}),
    ],
)
def test_a_filled_deck_costs_crew_actions_a_die_and_half_or_all_of_its_weapons(damage, dice):
    assert dice_thrown(duel(us={"damage": damage, "archers": 5}).play()) == dice


@pytest.mark.parametrize(("superficial", "face", "left"), [(30, 5, 90), (30, 6, 100), (0, 1, 100)])
def test_cargo_may_be_damaged_in_a_hull_filled_with_superficial_damage(superficial, face, left):
    them = {"cargo": 100, "damage": {"hull_superficial": superficial}}
    assert duel([8, 8], them=them, dice={"cargo": face}).play().sheet("Them")["cargo"] == [left, 100]


def test_a_hull_filled_with_structural_damage_cripples_her():
    battle = duel([8, 8], them={"damage": {"hull": 29}}).play()
    assert (battle.recorder.result()["winner"], battle.recorder.result()["reason"]) == ("Blue", "crippled")


@pytest.mark.parametrize(("catapults", "fate"), [(3, "crippled"), (0, "afloat")])
def test_an_armed_ship_with_no_weapons_left_is_out_of_the_action(catapults, fate):
    them = {"catapults": catapults, "damage": {"port_deck": 6, "starboard_deck": 4}}
    assert duel([5, 5], them=them).play().sheet("Them")["fate"] == fate


@pytest.mark.parametrize(
    ("faces", "where"), [([9, 3, 2, 1], "torso"), ([6, 3, 2, 1], "right arm"), ([9, 9, 2, 1], "right leg")]
)
def test_a_hit_through_the_bridge_strikes_an_officer_where_the_highest_waste_die_says(faces, where):
    assert duel([10, 10, *faces]).play().event("officer_hit", "Them")["where"] == where


def test_the_bridges_armour_shields_him():
    assert not duel([10, 10], them={"armour": 3}).play().events("officer_hit")


def test_he_falls_when_his_torso_is_filled_and_without_officers_the_helm_suffers():
    battle = duel([10, 10, 10, 10, 10, 8], them={"armour": 0, "officers": 1, "bridge": 50}).play(2)
    assert (battle.sheet("Them")["officers"], battle.event("captain_fell", "Them")["successor"]) == (0, "nobody")
    assert [event["dice"] for event in battle.events("helm_set", "Them")] == [6, 4]


@pytest.mark.parametrize(("sailors", "dice"), [(12, 6), (11, 4), (4, 2), (3, None)])
def test_each_catapult_needs_four_people(sailors, dice):
    assert dice_thrown(duel(us={"officers": 0, "sailors": sailors}).play()).get("starboard") == dice
