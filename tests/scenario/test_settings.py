"""A side's defaults and `--set`: what is said always takes effect, and changes nothing else."""

import pytest

from navalsim.errors import InputError
from navalsim.scenario.loading import Source
from navalsim.scenario.paths import parse_setting, paths_of, with_value
from navalsim.scenario.resolve import resolve
from tests.support.harness import scenario, ship


def squadron(**side):
    document = scenario([ship("frigate", crew="good"), ship("brig", "Gull", at=(0, 9), count=3)])
    document["sides"][0] |= side
    return document


def changed(document, *settings):
    for setting in settings:
        document = with_value(document, *parse_setting(setting))
    return resolve(document)


def test_a_ship_has_her_sides_value_unless_she_has_her_own():
    crews = [ship.entry.crew for ship in changed(squadron(crew="poor")).ships]
    assert crews == ["good", "poor", "poor", "poor", "acceptable"]


def test_a_ships_table_adds_to_her_sides_key_by_key():
    document = squadron(doctrine="boarder", damage={"hull": 3})
    us, gull = changed(document, "ships.Us.doctrine.strike_at=5", "ships.Us.damage.rigging=2").ships[:2]
    assert (us.entry.doctrine.name, us.entry.doctrine.strike_at, us.damage.hull) == ("boarder", 5, 3)
    assert (us.damage.rigging, gull.damage.rigging, gull.entry.doctrine.strike_at) == (2, 0, None)


def test_a_setting_for_a_side_reaches_all_her_ships_and_no_others():
    document = squadron() | {"ships": {"Gull 2": {"crew": "excellent"}, "Them": {"crew": "good"}}}
    assert [ship.entry.crew for ship in changed(document, "sides.blue.crew=poor").ships] == [*["poor"] * 4, "good"]


def test_a_setting_for_a_group_reaches_a_ship_that_the_file_singles_out():
    document = squadron() | {"ships": {"Gull 2": {"hull": 9}}}
    assert [ship.vessel.hull for ship in changed(document, "ships.Gull.hull=20").ships[1:4]] == [20, 20, 20]


def test_the_later_of_two_settings_wins():
    one, every = "ships.Gull 2.crew=excellent", "sides.Blue.crew=poor"
    assert changed(squadron(), one, every).ships[2].entry.crew == "poor"
    assert changed(squadron(), every, one).ships[2].entry.crew == "excellent"


def test_a_table_set_for_a_side_is_each_ships_own_to_change():
    document = with_value(squadron(), "ships.Us.damage", {"hull": 1})
    ships = changed(document, "sides.Blue.damage={hull=4}", "ships.Us.damage.hull=7").ships
    assert [ship.damage.hull for ship in ships[:2]] == [7, 4]


def test_one_ship_of_a_group_can_be_changed_at_any_depth():
    ships = changed(squadron(), "ships.gull-2.damage.lost.sailors=5").ships
    assert [ship.damage.lost.sailors for ship in ships[1:4]] == [0, 5, 0]


def test_a_place_in_a_message_is_a_path_to_set():
    assert [ship.vessel.hull for ship in changed(squadron(), "sides.Blue.ships[1].hull=7").ships].index(7) == 0


def test_an_objective_written_as_a_word_can_be_added_to():
    objective = changed(squadron(objective="escape"), "sides.Blue.objective.ships=2").sides[0].objective
    assert (objective.escape, objective.ships) == (True, 2)


def test_true_may_be_typed_in_any_case():
    assert changed(squadron(), "wind.gusts=True").wind.gusts is True


def test_a_place_in_a_rules_list_goes_by_its_label_even_if_the_list_was_replaced():
    document = squadron() | {"tables": {"missiles": {"percent": [40, 30, 20, 10]}}}
    assert changed(document, "tables.missiles.percent.1=99").table("missiles", "percent") == [99, 30, 20, 10]


def test_two_spellings_of_one_ship_cannot_both_change_her():
    with pytest.raises(InputError, match="two spellings"):
        resolve(squadron() | {"ships": {"Gull 2": {"hull": 9}, "gull-2": {"hull": 8}}})


@pytest.mark.parametrize("name", ["frigate-duel", "trireme-battle", "powder-and-shot"])
def test_every_listed_path_can_be_set_to_its_listed_value(name):
    setup = Source((name,)).load()
    listed = {path: value for path, value in paths_of(setup) if value is not None}
    tried = {path: listed[path] for path in list(listed)[::3]}
    assert len(tried) > 50
    assert dict(paths_of(Source((name,), None, tried).load())) == dict(paths_of(setup))
