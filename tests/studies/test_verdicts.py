"""What a report's first sentence claims."""

from pathlib import Path

import pytest
import tomli_w

from navalsim.inputs.names import possessive
from navalsim.studies.compare import compare
from navalsim.views.studies.report import report_of


def write_sides(**types):
    """The first two face each other, and any third lies far to the south of both."""
    berths = [{"at": [0, 0], "heading": "E"}, {"at": [30, 0], "heading": "W"}, {"at": [15, 30], "heading": "N"}]
    ships = [
        {"name": name[:3], "type": kind} | berth for (name, kind), berth in zip(types.items(), berths, strict=False)
    ]
    sides = [{"name": name, "ships": [ship]} for name, ship in zip(types, ships, strict=True)]
    Path("sides.toml").write_text(tomli_w.dumps({"sides": sides}))


def test_of_two_equal_sides_ahead_of_a_third_neither_is_called_the_favourite(command):
    write_sides(Pirates="frigate", Navy="frigate", Traders="cog")
    found = command("balance sides.toml -n 200 --seed 1 --json")
    assert (found["verdict"], found["favourite"]) == ("favoured", None)
    leaders, _, rates = command("balance sides.toml -n 200 --seed 1").splitlines()[3].partition(": ")
    assert leaders in ("The odds favour Pirates and Navy", "The odds favour Navy and Pirates")
    assert all(side in rates for side in ("Pirates", "Navy", "Traders"))


def test_a_side_with_a_plural_name_reads_well(command):
    write_sides(Pirates="frigate", Traders="cog")
    printed = command("balance sides.toml -n 100 --seed 1 --swap")
    assert "The odds favour Pirates: Pirates won" in printed and "Edge from Pirates' ships" in printed


@pytest.mark.parametrize(("name", "owning"), [("Blue", "Blue's"), ("Pirates", "Pirates'")])
def test_a_name_that_ends_in_s_takes_only_an_apostrophe(name, owning):
    assert possessive(name) == owning


def test_a_sweep_that_moves_only_a_later_measure_says_so(command):
    printed = command("sweep frigate frigate --vary max_rounds=1,2 -n 200 --seed 1")
    assert "No clear effect on Blue's win rate, which stays at 0.0%. But mean rounds runs from 1.00" in printed


def test_a_cost_inside_a_wide_interval_is_not_called_fair(command):
    types = command("price cog brig corvette frigate --matchups 20 -n 2 --seed 1 --json")["types"]
    inside = [line["deal"] for line in types if line["low"] <= line["cost"] <= line["high"]]
    assert set(inside) == {"unclear"}


def test_an_interval_that_misses_zero_under_an_unclear_verdict_is_explained():
    """As battles are added, some measure's own interval leaves 0 before the shared risk lets the change be clear."""
    doubtful = []
    for battles in range(20, 400, 20):
        result = compare("frigate", "frigate", with_settings={"sides.Red.crew": "poor"}, battles=battles, seed=1)
        report, lines = report_of(result), result.records()
        misses = any(line["low"] > 0 or line["high"] < 0 for line in lines)
        doubtful.append(misses and "no clear difference" in report.verdict)
        assert any("by luck alone" in line for line in report.sections[0].text) == doubtful[-1]
    assert any(doubtful)
