import pkgutil

import pytest

import navalsim


def test_stepping_with_no_orders_is_the_battle_that_run_plays():
    battle = navalsim.Battle("frigate-duel", seed=3)
    while not battle.over:
        battle.step()
    assert battle.log == navalsim.run("frigate-duel", seed=3)
    assert battle.round > 5


def test_a_ships_own_orders_and_dice_take_the_place_of_her_captains():
    battle = navalsim.Battle("frigate-duel", seed=3)
    events = battle.step(
        {"valiant": {"speed": 2, "steer": "S"}}, dice=[{"roll": "maneuver", "ship": "Valiant", "face": 7}]
    )
    assert battle.ships["Valiant"]["at"] == [2, 0]
    assert [
        event["rounds"] for event in events if event["kind"] == "maneuver_begun" and event["ship"] == "Valiant"
    ] == [7]
    assert navalsim.verify_log(battle.finish()) > 100


def test_a_mistaken_order_costs_nothing():
    battle = navalsim.Battle("frigate-duel", seed=3)
    with pytest.raises(navalsim.InputError, match='did you mean "Valiant"'):
        battle.step({"Valient": {"speed": 2}})
    assert battle.finish() == navalsim.run("frigate-duel", seed=3)


def test_run_plays_the_battle_that_a_study_counted():
    fleets = navalsim.load("frigate", "2 brig")
    row = navalsim.balance(fleets, battles=10, seed=5, keep_rows=True).rows.to_pylist()[7]
    result = navalsim.run(fleets, seed=5, number=7).result
    assert (row["battle"], row["rounds"], row["winner"] or None) == (7, result["rounds"], result["winner"])


def test_every_public_name_can_be_imported():
    assert all(getattr(navalsim, name) is not None for name in navalsim.__all__)
    with pytest.raises(AttributeError):
        navalsim.no_such_thing  # noqa: B018


def test_no_module_hides_a_public_name():
    assert {module.name for module in pkgutil.iter_modules(navalsim.__path__)} & set(navalsim.__all__) == set()
