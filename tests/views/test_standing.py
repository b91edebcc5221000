import pytest

from navalsim.views.battle import print_standing
from tests.support.harness import at_sea, log_of, ship


def standing(capsys, *ships, **keys):
    print_standing(log_of(at_sea(*ships, **keys)))
    return capsys.readouterr().out.splitlines()


@pytest.mark.parametrize(("type", "points"), [("kraken", "60/60"), ("marine-raiders", "60/60")])
def test_a_swimmer_has_no_masts_or_rigging_and_either_points_or_people(capsys, type, points):
    *_, heading, _, _, row = standing(capsys, ship("cog"), ship(type, at=(0, 20)))
    assert row.split() == ["Them", "Red", type, "afloat", points]
    column = "Hull" if type == "kraken" else "People"
    assert len(row.rstrip()) == heading.index(column) + len(column)


def test_headings_are_words(capsys):
    assert "Port deck  Starboard deck" in standing(capsys, ship("warship"), rules="one-roll")[1]


def test_what_she_never_had_is_left_blank(capsys):
    assert "0/0" not in standing(capsys, ship("longship"), rules="oar-and-sail")[-1]
