"""What is ours in the four shorter rulesets is not passed off as printed or borrowed."""

import pytest

from navalsim.rulebook.rulebook import printed_rulebook

STRUCTURE = ("hull", "masts", "port_deck", "starboard_deck", "bridge")


@pytest.mark.parametrize(
    ("rules", "table", "entry"),
    [
        ("powder", "sailing", "wind"),
        ("shipwright", "platforms", "archer_times"),
        ("shipwright", "outfitting", "watch_percent"),
        ("oar-and-sail", "collision", "speed_percent"),
        ("one-roll", "collision", "speed_percent"),
    ],
)
def test_a_figure_that_no_text_gives_is_a_ruling(rules, table, entry):
    assert printed_rulebook(rules).tables[table][entry].mark == "ruling"


@pytest.mark.parametrize("rules", ["powder", "shipwright", "one-roll"])
def test_a_ruling_of_oar_and_sails_is_still_a_ruling_where_its_rams_are_borrowed(rules):
    theirs, ours = (printed_rulebook(name).tables for name in ("oar-and-sail", rules))
    for table in ("ramming", "shearing", "holes", "grappling"):
        for name, entry in theirs[table].items():
            assert ours[table][name].mark == {"printed": "borrowed"}.get(entry.mark, entry.mark), name


def test_hit_points_that_follow_from_a_size_of_our_choosing_are_a_ruling():
    marks = printed_rulebook("oar-and-sail").marks
    assert {type for type in marks if "hull" in marks[type]} == {"raft", "longship", "warship"}


def test_only_the_one_roll_warship_has_a_printed_structure():
    marks = printed_rulebook("one-roll").marks
    assert [type for type in marks if not marks[type].keys() >= set(STRUCTURE)] == ["warship"]
