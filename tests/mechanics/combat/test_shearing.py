import pytest

from tests.support.harness import ship, speeds, staged, still

CAUGHT = {"ship_oars_in_time": 3}


def victim(heading="S", type="trireme"):
    return still(type, at=(0, 3), heading=heading, **({"rowers": 160} if type == "trireme" else {}))


def run_past(columns=(1,), dice=CAUGHT, target=None, type="trireme"):
    """Ships run south down the columns next to hers."""
    ours = [ship(type, f"Shearer {column}", (column, -1), "S") for column in columns]
    battle = staged(ours, target or victim(), dice)
    for column in columns:
        battle.order(f"Shearer {column}", shear="Them")
    return battle


@pytest.mark.parametrize(
    ("column", "heading", "side"), [(1, "S", "port"), (-1, "S", "starboard"), (1, "N", "starboard")]
)
def test_shearing_fells_half_the_rowers_on_that_side(column, heading, side):
    battle = run_past([column], target=victim(heading)).play()
    assert (battle.event("sheared", "Them")["side"], battle.sheet("Them")["sheared"]) == (side, side)
    assert (battle.sheet("Them")["rowers"], battle.sheet(f"Shearer {column}")["rowers"]) == (160 - 40, 170)


def test_a_sailing_ship_can_shear_too():
    assert run_past(type="frigate").play().events("sheared")


def test_she_cannot_move_for_three_rounds_and_then_makes_half_speed():
    battle = run_past().play().order("Shearer 1", shear=False, speed=0).order("Them", speed="full", row="sprint")
    assert speeds(battle, 5, "Them") == [0, 0, 0, 3, 4]


def test_sheared_on_both_sides_she_cannot_row():
    battle = run_past([1, -1]).play().order("Them", speed="full", row="normal").play(5)
    sheet = battle.sheet("Them")
    assert (sheet["sheared"], sheet["rowers"], sheet["speed"]) == ("both", 80, 0)
    assert set(battle.refusals("Them")) == {"no oars"}


def test_the_second_side_loses_as_many_as_the_first():
    battle = run_past([1, -1]).order("Shearer -1", speed=0).play().order("Shearer -1", speed="full").play()
    assert [event["rowers"] for event in battle.events("sheared")] == [40, 40]


def test_one_side_is_sheared_only_once():
    assert len(run_past().order("Shearer 1", speed=1).play(7).events("sheared")) == 1


def test_she_ships_her_oars_in_time_on_1_or_2():
    battle = run_past(dice={"ship_oars_in_time": 2}).play()
    assert not battle.event("oars_saved", "Them")["planned"]
    assert battle.sheet("Them")["rowers"] == 160


def test_oars_already_shipped_are_safe():
    battle = run_past(dice=CAUGHT | {"ship_oars": 1}).order("Them", ship_oars=True).play()
    assert battle.event("oars_saved", "Them")["planned"]


def test_two_that_both_plan_to_shear_have_their_oars_in():
    battle = run_past(target=ship("trireme", at=(0, 6), heading="N")).order("Them", shear=True).play()
    assert (len(battle.events("oars_saved")), battle.events("sheared")) == (2, [])


def test_crossing_her_bow_or_stern_shears_nothing():
    assert not run_past(target=victim("E")).play().events("sheared")


def test_passing_without_the_order_shears_nothing():
    assert not run_past().order("Shearer 1", shear=False).play().events("sheared")


def test_a_sailing_ship_has_no_oars_to_shear():
    assert run_past(target=victim(type="brig")).play().refusals("Shearer 1") == ["no oars to shear"]


@pytest.mark.parametrize(("target", "reason"), [("Friend", "not an enemy in action"), ("Them", "held fast")])
def test_she_cannot_shear_a_friend_or_while_she_is_lashed(target, reason):
    ours = [ship("trireme", lashed_to="Them"), still("trireme", "Friend", (0, -1))]
    assert staged(ours, still("trireme", at=(0, 1))).order(shear=target).play().refusals() == [reason]
