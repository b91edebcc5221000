import pytest

from navalsim.mechanics.damage.sinking import Leaks
from tests.support.harness import ship, speeds, staged, still


def charge(target=None, dice=None, stroke="battle", ours=None, **keys):
    """A trireme runs south at a ship five hexes off."""
    target = target or still("trireme", at=(0, 5))
    battle = staged(ours or ship("trireme", heading="S"), target, {"ram": 1} | (dice or {}), **keys)
    return battle.order(row=stroke, ram="Them").play()


def hundred(heading, **keys):
    return still("trireme", at=(0, 5), heading=heading, **{"rowers": 80, "marines": 13} | keys)


@pytest.mark.parametrize(("face", "damage"), [(1, 2), (5, 12), (6, 14)])
def test_a_ram_does_ten_to_sixty_percent_of_her_full_hull(face, damage):
    battle = charge(dice={"ram": face})
    assert battle.event("rammed")["damage"] == damage
    assert (battle.sheet("Them")["hull"][0], battle.sheet()["hull"][0], battle.sheet()["at"]) == (
        24 - damage,
        24,
        [0, 4],
    )


def test_it_does_no_more_than_the_rammers_own_hull():
    assert charge(still("first-rate", at=(0, 5)), {"ram": 6}).event("rammed")["damage"] == 24


def test_all_of_it_is_below_the_waterline():
    assert charge(dice={"ram": 5}).recorder.batch[Leaks]["below"][0, 1] == 100 * 12


@pytest.mark.parametrize("heading", ["E", "NE", "SW"])
def test_a_ram_in_the_side_costs_twenty_percent_of_her_people_and_fifteen_are_rowers(heading):
    battle = charge(hundred(heading))
    assert battle.event("rammed")["where"] == "side"
    assert (battle.sheet("Them")["hands"], battle.sheet("Them")["rowers"]) == ([80, 100], 65)


def test_with_too_few_on_deck_the_rowers_make_up_the_twenty_percent():
    sheet = charge(hundred("E", rowers=98, marines=0, petty_1=1, petty_2=0)).sheet("Them")
    assert (sheet["hands"], sheet["rowers"]) == ([80, 100], 80)


def test_a_sailing_ship_rammed_in_the_side_loses_twenty_percent_too():
    assert charge(still("cargo-small", at=(0, 5))).sheet("Them")["hands"] == [36, 45]


@pytest.mark.parametrize(("heading", "where"), [("N", "bow"), ("NNE", "bow"), ("SSW", "stern"), ("S", "stern")])
def test_a_ram_in_the_bow_or_stern_costs_five_percent_and_no_rowers(heading, where):
    battle = charge(hundred(heading))
    assert battle.event("rammed")["where"] == where
    assert (battle.sheet("Them")["hands"], battle.sheet("Them")["rowers"]) == ([95, 100], 80)


@pytest.mark.parametrize(("column", "rams"), [(1, 1), (-1, 1), (2, 0)])
def test_it_strikes_a_ship_in_the_next_hex_within_sixty_degrees_of_the_bow(column, rams):
    assert len(charge(still("trireme", at=(column, 4))).events("rammed")) == rams


def test_it_does_not_strike_a_ship_abaft_that():
    assert not charge(still("trireme", at=(1, -1))).events("rammed")


@pytest.mark.parametrize("row", [7, 8])
def test_bow_to_bow_both_rams_strike(row):
    battle = staged(ship("trireme", heading="S"), ship("trireme", at=(0, row), heading="N"))
    battle.order(row="battle", ram=True).order("Them", row="sprint", ram=True).play()
    assert [event["where"] for event in battle.events("rammed")] == ["bow", "bow"]
    assert not battle.events("collided")


def test_below_battle_speed_it_is_only_a_collision():
    battle = charge(stroke="normal")
    assert battle.refusals() == ["too slow"]
    assert battle.events("collided")
    assert not battle.events("rammed")


def test_a_galley_with_no_ram_cannot_ram():
    assert charge(ours=ship("longship", heading="S")).refusals() == ["no ram"]


def test_she_will_not_ram_a_friend():
    battle = staged([ship("trireme", heading="S"), still("trireme", "Friend", (1, 3))]).order(
        row="battle", ram="Friend"
    )
    assert (battle.play().refusals(), battle.events("rammed")) == (["not an enemy in action"], [])


def test_a_rammer_who_backs_off_next_round_keeps_her_ram():
    battle = charge(dice={"lost_ram": 1}).order(back=True).play()
    assert battle.events("backed_off")
    assert battle.sheet()["ram"] == "yes"


@pytest.mark.parametrize(("face", "ram"), [(50, "no"), (51, "yes")])
def test_one_who_does_not_loses_it_half_the_time(face, ram):
    battle = charge(dice={"lost_ram": face}).order(speed=0).play(3)
    assert (battle.sheet()["ram"], len(battle.events("lost_ram"))) == (ram, ram == "no")


def test_she_cannot_row_on_with_her_ram_buried_and_must_work_up_to_speed_again():
    battle = charge(still("trireme", at=(1, 4)), {"lost_ram": 100})
    assert speeds(battle, 2) == [0, 6]
    assert battle.refusals() == ["held fast", "too slow", "too slow"]


def test_a_rammer_who_is_grappled_cannot_back_off():
    battle = staged(ship("trireme", heading="S"), still("trireme", at=(0, 5)), {"ram": 1, "grapple": 1, "lost_ram": 1})
    battle.order(row="battle", ram=True).order("Them", grapple=True).play().order(back=True, ram=False).play()
    assert (battle.refusals(), battle.sheet()["ram"]) == (["held fast"], "no")


def test_a_galley_that_fouls_her_oars_in_the_turn_cannot_ram():
    battle = staged(ship("trireme"), still("trireme", at=(0, 5)), {"irons": 1})
    assert battle.order(steer="S", row="battle", ram=True).play().refusals() == ["in irons"]


def test_nor_can_one_that_is_lashed():
    battle = staged(ship("trireme", heading="S", lashed_to="Them"), still("trireme", at=(0, 1)))
    assert battle.order(ram=True).play().refusals() == ["held fast"]
