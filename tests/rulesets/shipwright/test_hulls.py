import pytest

from navalsim.rulebook.rulebook import printed_rulebook
from tests.rulesets.shipwright.yard import at_sea
from tests.support.harness import ship

# BM, EM, crew, AR, cargo, keel, beam, weapon slots, ram, cost
PRINTED = {
    "caravel": ("4", "5", "15/50", 9, 30_000, 70, 20, 1, "NA", 10_000),
    "coaster": ("3", "4", "12/40", 9, 20_000, 60, 20, 1, "NA", 5_000),
    "cog": ("3", "4", "10/25", 9, 30_000, 85, 20, 1, "None", 10_000),
    "currach": ("2/3", "3/10", "2/4/10", 10, 1_000, 20, 8, 0, "NA", 500),
    "drakkar": ("2/4", "3/12", "20/60/250", 7, 8_000, 100, 20, 1, "None", 25_000),
    "dromond": ("2/9", "3/12", "200/400", 9, 18_000, 175, 15, 3, "Allowed", 15_000),
    "galleon": ("3", "6", "80/800", 7, 250_000, 130, 30, 3, "NA", 55_000),
    "great-galley": ("3/6", "4/11", "40/140/200", 7, 25_000, 130, 20, 3, "Allowed", 30_000),
    "knarr": ("4/2", "5/12", "8/14", 9, 8_000, 60, 15, 0, "NA", 3_000),
    "longship": ("5/2", "6/13", "40/200", 8, 10_000, 75, 15, 1, "Allowed", 10_000),
}


@pytest.mark.parametrize("name", PRINTED)
def test_each_hull_is_as_printed(name):
    hull = printed_rulebook("shipwright").vessel_of(name)
    crew = "/".join(map(str, dict.fromkeys(filter(None, (hull.least_crew, hull.benches, hull.most_crew)))))
    ram = {"never": "NA", "optional": "None", "usual": "Allowed"}[hull.ram_mount]
    figures = crew, hull.armour_rating, hull.cargo, hull.length_ft, hull.beam_ft, hull.slots, ram, hull.cost
    assert figures == PRINTED[name][2:]


@pytest.mark.parametrize("name", PRINTED)
def test_each_makes_her_base_and_emergency_moves_under_sail_and_oars(name):
    for emergency, printed in zip((False, True), PRINTED[name][:2], strict=True):
        battle = at_sea(ship(name, heading="S")).order(emergency=emergency)
        made = [battle.order(row=row).play().sheet()["speed"] for row in ("rest", "normal")[: printed.count("/") + 1]]
        assert made == [int(hexes) for hexes in printed.split("/")]


def test_emergency_move_lasts_ten_rounds_an_hour():
    battle = at_sea(ship("galleon", heading="S")).order(emergency=True)
    assert [battle.play().sheet()["speed"] for _ in range(61)] == [6] * 10 + [3] * 50 + [6]


def test_points_of_sail_and_breezes_are_those_of_oar_and_sail():
    def speed(name, heading, force):
        return at_sea(ship(name, heading=heading), force=force).order(row="rest").play().sheet()["speed"]

    assert [speed("caravel", heading, 3) for heading in (30, 60, 90)] == [0, 4 * 15 / 25, 4 * 20 / 25]
    assert [speed("caravel", "S", force) for force in (1, 6, 8)] == [0, 4 * 35 / 25, 0]
    assert speed("longship", 60, 3) == 0


def test_so_is_turning():
    battle = at_sea(ship("caravel", heading="S", start="hove-to")).play().order(steer="W").play()
    assert battle.sheet()["heading"] == 180 + 30


def test_told_nothing_she_rows_if_that_is_faster():
    assert [at_sea(ship(name, heading="S")).play().sheet()["speed"] for name in ("dromond", "longship")] == [9, 5]


def test_fewer_than_her_least_crew_sail_her_slower():
    assert at_sea(ship("galleon", heading="S", sailors=40, marines=0)).play().sheet()["speed"] == 1.5


@pytest.mark.parametrize(("outfit", "sailed", "rowed"), [("plating", 2, 4), ("rigging", 4, 6), ("thick hull", 3, 6)])
def test_plating_takes_a_third_of_her_speed_and_rigging_adds_one_under_sail(outfit, sailed, rowed):
    battle = at_sea(ship("great-galley", heading="S", outfit=outfit))
    assert [battle.order(row=row).play().sheet()["speed"] for row in ("rest", "normal")] == [sailed, rowed]


def ramming(hull, dice=None, start="under-way", **orders):
    ours = ship("dromond", at=(0, 9), heading="N", hull=hull, start=start)
    battle = at_sea(ours, ship("cog", hull=100), {"ram": 2} | (dice or {})).order("Them", speed=0)
    return battle.order(**{"ram": "Them", "row": "sprint"} | orders).play()


@pytest.mark.parametrize(("hull", "damage"), [(10, 10), (75, 15), (100, 20), (150, 30), (900, 40)])
def test_a_rams_effect_depends_on_the_two_ships_sizes(hull, damage):
    assert ramming(hull).sheet("Them")["hull"][0] == 100 - damage


def test_ramming_needs_emergency_move_and_way_on():
    assert ramming(100, row="normal").refusals() == ramming(100, start="hove-to").refusals() == ["too slow"]


def test_a_rammer_backs_off_unless_the_two_are_locked_together():
    free, locked = (ramming(100, {"ram_locks": face, "cut": 100}).order(cut=True).play() for face in (2, 1))
    assert (free.sheet()["at"], locked.sheet()["at"]) == ([0, 5], [0, 1])
    assert locked.play().sheet()["speed"] == 0
    assert locked.order("Them", cut=True).order(back=True).play(2).sheet()["speed"] > 0


def test_a_ram_may_hole_her():
    assert ramming(100, {"ram_hole": 25}).sheet("Them")["holes"] == 1


def test_she_starts_with_the_damage_that_the_scenario_gives():
    lost = {
        "hull": 4,
        "weapons": 1,
        "holes": 1,
        "fires": 2,
        "slowed": 1,
        "netting": 2,
        "emergency": 3,
        "sheared": "port",
    }
    sheet = at_sea(ship("dromond", outfit="3 light ballista + netting", damage=lost)).sheet()
    assert [sheet[name] for name in lost] == [[28, 32], [2, 3], 1, 2, 1, [3, 5], 3, "port"]


def test_a_rammer_backs_off_even_if_ordered_to_ship_her_oars():
    assert ramming(100).order(ship_oars=True).play().events("backed_off", last=True)
