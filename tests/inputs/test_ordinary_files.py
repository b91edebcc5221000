"""A file as people really save or type it gives the same battle as the clean one."""

import os
import unicodedata

import pytest

from navalsim.rulebook.registry import ruleset_names
from navalsim.rulebook.rulebook import printed_rulebook
from navalsim.scenario.fleets import fleet_of
from tests.support.harness import navalsim
from tests.support.samples import DUEL, HOUSE, edited

SAVED = {
    "byte-order mark": lambda text: "\ufeff" + text,
    "Windows line ends": lambda text: text.replace("\n", "\r\n"),
    "both": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "old Mac line ends": lambda text: text.replace("\n", "\r"),
    "no last line end": str.rstrip,
    "tabs": lambda text: text.replace(" = ", "\t=\t").replace("\n", " \t\n\t"),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
}
TYPED = [
    ('"first-rate"', '"First Rate"'),
    ('"first-rate"', '"SOL I"'),
    ('"first-rate"', '" FIRST_RATE "'),
    ('"first-rate"', '"first–rate"'),
    ('"very-poor"', '"Very poor"'),
    ('"NE"', '"north east"'),
    ('"NE"', "60"),
    ('"SE"', '"South-East"'),
    ("270", '"w"'),
    ("270", "-90"),
    ("force = 4", "force = 4.0"),
    ("du Nord", "du\u00a0Nord"),
    ("max_rounds", 'rules = "High Seas"\nmax_rounds'),
]


def battle(shell, scenario, more=""):
    return shell.prints(f"run {shell.save('duel.toml', scenario)} --seed 1 --verbose {more}")


@pytest.mark.parametrize("way", SAVED)
def test_the_way_that_files_are_saved_changes_nothing(shell, way):
    clean = battle(shell, DUEL, f"--rules {shell.save('house.toml', HOUSE)}")
    assert clean != battle(shell, DUEL)
    assert battle(shell, SAVED[way](DUEL), f"--rules {shell.save('house.toml', SAVED[way](HOUSE))}") == clean


@pytest.mark.parametrize(("clean", "typed"), TYPED)
def test_the_way_that_a_word_is_typed_changes_nothing(shell, clean, typed):
    assert battle(shell, edited(DUEL, clean, typed)) == battle(shell, DUEL)


def test_a_map_saved_on_windows_is_the_same_map(shell):
    scenario = DUEL + '[[map.patches]]\nat = [2, 0]\nrows = """\n..#\n.##\n.ss\n"""\n'
    assert battle(shell, SAVED["both"](scenario)) == battle(shell, scenario) != battle(shell, DUEL)


@pytest.mark.parametrize("name", ["Αργώ", "大和", "الفلك", "Ærø 🐙"])
def test_a_name_in_any_script_comes_back_as_written(shell, name):
    shell.save(f"{name}.toml", edited(DUEL, "Heron", name))
    assert name in shell.prints("run --seed 1 --log log.jsonl", f"{name}.toml")
    assert shell.json("replay log.jsonl --verify")["ships"][1]["name"] == name


def test_output_sent_to_a_file_is_utf_8_whatever_the_systems_encoding(shell):
    shell.save("duel.toml", edited(DUEL, "Heron", "大和"))
    assert "大和" in navalsim("check", "duel.toml", env=os.environ | {"PYTHONIOENCODING": "cp1252"}).stdout


@pytest.mark.parametrize(
    "typed",
    ["2 brigs + First Rate", "2x Brig+SOL I", "2 × brig + 1 first_rate", "brig + brig + sol-i", "２brig＋SOL I"],
)
def test_a_fleet_may_be_typed_in_many_ways(typed):
    assert fleet_of(typed, printed_rulebook("high-seas")) == {"brig": 2, "first-rate": 1}


def test_a_count_may_have_a_thousands_comma():
    assert fleet_of("1,000 brigs", printed_rulebook("high-seas")) == {"brig": 1_000}


@pytest.mark.parametrize("rules", ruleset_names())
def test_every_type_can_be_named_in_capitals_with_spaces_and_in_the_plural(rules):
    book = printed_rulebook(rules)
    for name in book.types:
        assert fleet_of(f"3 {name.replace('-', ' ').title()}s", book) == {name: 3}


def test_house_rules_are_found_beside_the_scenario_that_names_them(shell, tmp_path):
    (tmp_path / "my games").mkdir()
    shell.save("my games/house.toml", HOUSE)
    shell.save("my games/duel.toml", 'rules = "house.toml"\n' + DUEL)
    assert shell.json("check 'my games/duel.toml' --paths")["paths"]["ships.Heron.hull"] == 90
