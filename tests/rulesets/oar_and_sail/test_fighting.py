import numpy as np
import pytest

from navalsim.engine.core import Ship
from tests.rulesets.oar_and_sail.sea import at_sea, inches, lashed, worked_up
from tests.support.harness import ship, simulator_of


def ramming(target="large-galley", heading="E", dice=None, us=None, **keys):
    """Our large galley comes up from the south, and strikes in the second round."""
    ours = ship("large-galley", at=(0, 12), heading="N", **us or {})
    battle = at_sea(ours, ship(target, heading=heading, start="hove-to", **keys), {"ram": 1} | (dice or {}))
    return worked_up(battle.order("Them", speed=0).order(ram="Them"))


@pytest.mark.parametrize(("vessel", "least", "most"), [("warship", 18, 24), ("longship", 9, 15), ("boat", 3, 3)])
def test_hit_points_are_rolled_by_size(vessel, least, most):
    simulator = simulator_of(vessel, vessel, rules="oar-and-sail")
    hulls = next(simulator.fresh(1, range(2_000)))[Ship]["hull_full"]
    assert (hulls.min(), hulls.max()) == (least, most)
    assert np.mean(hulls == most) == pytest.approx(1 / 16 if most > least else 1, abs=0.015)


def test_a_hull_that_the_scenario_gives_is_not_rolled():
    battle = at_sea(ship("warship", hull=40, damage={"hull": 5}), dice={"hit_points": 2})
    assert (battle.sheet()["hull"], battle.sheet("Them")["hull"]) == ([35, 40], [18, 18])


@pytest.mark.parametrize("face", range(1, 7))
def test_a_ram_does_d6_tenths_of_her_full_hull_whatever_the_rammers_size(face):
    assert ramming(hull=100, dice={"ram": face}).sheet("Them")["hull"] == [100 - 10 * face, 100]


def test_ramming_needs_a_ram_a_lowered_mast_and_the_fast_stroke():
    for keys, reason in (
        ({"ram": False}, "no ram"),
        ({"mast_raised": True}, "mast is up"),
        ({"damage": {"fatigue": 20}}, "too slow"),
    ):
        battle = ramming(us=keys).play()
        assert (battle.refusals()[-1], battle.events("rammed")) == (reason, [])


def test_a_rammer_backs_oars_at_once_whatever_her_orders():
    battle = ramming().play()
    assert (battle.sheet()["stroke"], battle.sheet()["at"]) == ("back slow", [0, 2])


def test_she_backs_oars_even_if_the_run_took_the_last_of_her_rowers_strength():
    battle = ramming(us={"damage": {"fatigue": 30 - 3 - 10}})
    assert battle.sheet()["fatigue"] == 30
    sheet = battle.play().sheet()
    assert (sheet["stroke"], sheet["at"], sheet["fatigue"]) == ("back slow", [0, 2], 30)
    assert "rowers spent" not in battle.refusals()


def test_she_backs_oars_even_if_ordered_to_ship_them():
    assert ramming().order(ship_oars=True).play().sheet()["at"] == [0, 2]


def test_a_ram_in_the_side_costs_a_fifth_of_the_crew_and_15_percent_are_rowers():
    sheet = ramming(sailors=50, marines=50).sheet("Them")
    assert (sheet["hands"], sheet["rowers"]) == ([160, 200], 70)


@pytest.mark.parametrize("heading", ["N", "S"])
def test_a_ram_in_the_bow_or_stern_costs_a_twentieth_and_no_rowers(heading):
    sheet = ramming(heading=heading, sailors=50, marines=50).sheet("Them")
    assert (sheet["hands"], sheet["rowers"]) == ([190, 200], 100)


def test_a_ram_holes_her_one_time_in_four():
    assert [ramming(dice={"ram_hole": face}).sheet("Them")["holes"] for face in (25, 26)] == [1, 0]


def test_a_hole_sinks_her_in_3d6_turns_if_she_has_not_ten_to_patch_it():
    battle = ramming("warship", dice={"ram_hole": 1, "hole_rounds": 9}, sailors=11, marines=0).order(speed=0, ram=False)
    assert (battle.sheet("Them")["hands"][0], battle.rounds_until("settling", "Them")) == (9, 9)
    assert battle.recorder.result()["cause"] == "ram"


def test_ten_people_patch_a_hole_in_five_turns():
    battle = at_sea(ship("warship", sailors=10, marines=0, damage={"holes": 1}), dice={"hole_rounds": 5})
    assert (battle.rounds_until("hole_patched"), battle.play(20).sheet()["fate"]) == (5, "afloat")


def test_one_patch_in_four_does_not_hold_and_takes_five_turns_more():
    battle = at_sea(ship("warship", damage={"holes": 1}), dice={"hole_rounds": 18, "patch_fails": 25}).play(5)
    battle.dice["patch_fails"] = 26
    assert (battle.sheet()["holes"], battle.rounds_until("hole_patched"), battle.sheet()["holes"]) == (1, 5, 0)


def test_a_rammed_ship_can_grapple_her_rammer():
    battle = at_sea(
        ship("large-galley", at=(0, 12), heading="N"), ship("warship", start="hove-to"), {"grapple": 1, "ram": 1}
    )
    worked_up(battle.order("Them", speed=0, grapple=True).order(ram="Them"))
    assert battle.events("rammed", "Us") and battle.events("grappled", "Them")


def shearing(damage=None, **orders):
    """Our small galley runs north along the starboard side of a large one."""
    victim = ship("large-galley", heading="N", start="hove-to", damage=damage or {})
    battle = at_sea(ship("small-galley", at=(1, 10), heading="N"), victim).order("Them", row="rest")
    return worked_up(battle.order(shear="Them", **orders))


def test_shearing_kills_half_the_rowers_on_that_side_and_spares_the_attackers_oars():
    battle = shearing()
    assert (battle.sheet("Them")["rowers"], battle.sheet("Them")["sheared"]) == (75, "starboard")
    assert battle.sheet()["sheared"] == "no"


def test_a_sheared_ship_cannot_move_for_three_turns_and_then_makes_half_speed():
    battle = shearing().order(shear=False, speed=0).order("Them", row="slow")
    assert [inches(battle.play(), "Them") for _ in range(4)] == [0, 0, 0, 3.5]  # of 7, with 75 rowers
    assert inches(at_sea(ship("large-galley", damage={"sheared": "port"})).play()) == 5


def test_sheared_on_both_sides_she_moves_no_more():
    battle = shearing({"sheared": "port"}).order("Them", row="slow").play(6)
    assert (battle.sheet("Them")["sheared"], inches(battle, "Them")) == ("both", 0)


def test_an_attacker_whose_oars_are_not_shipped_is_sheared_too():
    other = ship("boat", "Other", at=(900, 0))
    battle = at_sea(ship("small-galley", at=(1, 10), heading="N"), [ship("large-galley", heading="N"), other])
    worked_up(battle.order("Them", row="rest").order(shear="Them", ram="Other"))
    assert (battle.sheet()["sheared"], battle.sheet()["rowers"]) == ("port", 38)


def alongside(dice, apart=1):
    battle = at_sea(ship("warship", start="hove-to"), ship("warship", at=(0, apart), start="hove-to"), dice)
    return battle.order(speed=0, grapple="Them").order("Them", speed=0).play()


def test_a_ship_has_three_tries_to_grapple_at_20_percent():
    assert [alongside({"grapple": faces}).sheet()["lines"] for faces in ([21, 21, 20, 1], [21, 21, 21, 1])] == [1, 0]


def test_only_ships_alongside_can_grapple():
    assert [alongside({"grapple": 1}, apart).sheet()["lines"] for apart in (1, 2)] == [3, 0]


def test_one_person_is_enough_to_grapple_or_to_cut():
    pair = (ship("boat", at=(0, row), sailors=1, rowers=0, start="hove-to") for row in (0, 1))
    battle = at_sea(*pair, {"grapple": 1, "cut": 1}).order(grapple="Them").play()
    assert (battle.sheet()["lines"], battle.order(grapple=False).order("Them", cut=True).play().sheet()["lines"]) == (
        3,
        0,
    )


def test_grappled_ships_cannot_move():
    battle = lashed("small-galley").order(board=False, row="cruise").play()
    assert (inches(battle), inches(battle, "Them")) == (0, 0)


def test_a_ship_has_three_tries_to_cut_at_20_percent():
    battle = lashed(dice={"cut": [20, 21, 20, 1]}).order(board=False).order("Them", cut=True).play()
    assert battle.sheet()["lines"] == 1


def catapults(apart, dice=None, **keys):
    battle = at_sea(ship("warship", **keys), ship("warship", at=(0, apart), hull=100), {"catapult": 6} | (dice or {}))
    return battle.order(speed=0, fire=True).order("Them", speed=0)


def test_catapults_reach_from_15_to_30_inches():
    assert [bool(catapults(apart).play().events("catapults")) for apart in (4, 5, 10, 11)] == [False, True, True, False]


def test_they_throw_every_second_turn_and_hit_on_2_in_6_for_d4():
    battle = catapults(6, {"catapult": 2, "catapult_damage": 4})
    assert [battle.play().sheet("Them")["hull"][0] for _ in range(3)] == [92, 92, 84]
    assert catapults(6, {"catapult": 3}).play().event("catapults")["hits"] == 0


def test_each_needs_a_crew_of_four():
    def stones(sailors):
        return sum(event["stones"] for event in catapults(6, sailors=sailors, marines=0).play().events("catapults"))

    assert [stones(sailors) for sailors in (3, 7, 8)] == [0, 1, 2]


def test_they_bear_only_abeam():
    assert catapults(6, heading="S").order(fire="Them").play().refusals() == ["does not bear"]


def test_missiles_are_shot_at_the_end_of_the_turn():
    battle = at_sea(ship("warship", heading="S"), ship("warship", at=(0, 10), start="hove-to"))
    assert battle.order(fire=True).order("Them", speed=0).play().event("missiles")["range"] == 10 - 8


def test_people_in_a_melee_shoot_no_missiles():
    pair = ship("warship", lashed_to="Them"), [ship("warship", at=(0, 1)), ship("warship", "Other", at=(0, -5))]
    quiet, fighting = (
        at_sea(*pair).order(fire=True, board=board).order("Other", speed=0).play() for board in (False, True)
    )
    assert quiet.events("missiles") and quiet.events("catapults")
    assert not (fighting.events("missiles") or fighting.events("catapults"))
