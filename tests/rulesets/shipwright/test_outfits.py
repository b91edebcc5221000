import json

import pytest
from typer.testing import CliRunner

from navalsim.cli.main import app
from navalsim.errors import InputError
from tests.rulesets.shipwright.yard import at_sea
from tests.support.harness import navalsim, ship


def priced(*arguments):
    (data,) = json.loads(CliRunner().invoke(app, ["ships", *arguments, "--json"], catch_exceptions=False).stdout)
    return data


@pytest.mark.parametrize(
    ("item", "gold"),
    [
        ("light catapult", 500),
        ("medium catapult", 700),
        ("heavy catapult", 1_000),
        ("light ballista", 400),
        ("medium ballista", 600),
        ("heavy ballista", 800),
        ("fire projector", 1_000),
        ("medium castle", 500),
        ("large castle", 1_000),
        ("ram", 10 * 30),
        ("thick hull", 10 * 30),
        ("plating", 30 * 30),
        ("netting", 3 * 3),
        ("rigging", 10 * 30),
        ("none", 0),
    ],
)
def test_each_item_adds_its_printed_price_to_a_cog_of_30_tons(item, gold):
    assert priced("cog", "--outfit", item)["price"] == 10_000 + gold


def test_unless_outfitted_each_slot_has_a_medium_ballista_and_a_ram_is_fitted_where_allowed():
    outfits = [priced(name, "--rules", "shipwright")["outfit"] for name in ("dromond", "cog", "knarr")]
    assert outfits == [["3 medium ballista", "ram"], ["medium ballista"], []]


def test_weapons_beyond_her_slots_take_cargo_space_and_a_heavy_catapult_counts_as_two():
    outfits = "3 heavy ballista", "4 heavy ballista", "2 heavy catapult"
    assert [priced("galleon", "--outfit", outfit)["tons_left"] for outfit in outfits] == [250, 248, 248]


def test_a_thick_hull_and_plating_each_improve_her_armour_by_one_and_thickness_takes_a_fifth_of_her_cargo():
    outfits = [priced("galleon", "--outfit", outfit) for outfit in ("thick hull", "plating", "thick hull + plating")]
    assert [(data["outfitted_armour_rating"], data["tons_left"]) for data in outfits] == [(6, 200), (6, 250), (5, 200)]


def test_an_outfit_reads_the_same_however_it_is_typed():
    tidy = priced("galleon", "--outfit", "2 light ballista + heavy catapult astern")
    for typed in (
        ["--outfit", "Light-Ballistae, light ballista,", "--outfit", " HEAVY  CATAPULT stern"],
        ["--rules", "shipwright", "--set", 'outfit=["2 x light ballistas", "heavy_catapult aft"]'],
    ):
        assert priced("galleon", *typed)["bill"] == tidy["bill"]


@pytest.mark.parametrize(
    ("hull", "outfit", "cause"),
    [
        ("galleon", "ram", "ram: this hull cannot take one"),
        ("dromond", "ram + ram", "ram: a ship can have only 1"),
        ("cog", "2 thick hull", "thick hull: a ship can have only 1"),
        ("cog", "2 plating", "plating: a ship can have only 1"),
        ("cog", "small castle + large castle", "castles: at one for 50 feet of keel she has room for 1, not 2"),
        ("knarr", "5 light ballista", "5 light ballista: .* takes 10 tons of cargo space, and she has 8"),
        ("knarr", "4 light ballista + thick hull", "takes 8 tons of cargo space, and she has 6.4"),
        ("cog", "light ballista port", "only a catapult is fixed"),
        ("cog", "0 ram", "must be from 1"),
        ("cog", "platting", "plating"),
        ("cog", [3], "expected items"),
    ],
)
def test_an_illegal_outfit_is_refused_by_name(hull, outfit, cause):
    with pytest.raises(InputError, match=cause):
        at_sea(ship(hull, outfit=outfit))


def test_she_cannot_carry_more_than_her_most_crew():
    with pytest.raises(InputError, match="from 1 to 25 people, not 26"):
        at_sea(ship("cog", sailors=20, marines=6))


def test_the_command_refuses_an_illegal_outfit_too():
    refused = navalsim("ships", "galleon", "--outfit", "ram")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "ram: this hull cannot take one" in refused.stderr
