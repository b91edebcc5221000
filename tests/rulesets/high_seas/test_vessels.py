import csv
from pathlib import Path

import pytest

from navalsim.rulebook.house import find_rules
from navalsim.scenario.resolve import resolve
from tests.support.harness import at_sea, scenario, ship

BOOK = find_rules("high-seas", Path())
with (Path(__file__).parent / "high-seas-ships-as-printed.csv").open(encoding="utf-8") as file:
    PRINTED = {row.pop("type"): row for row in csv.DictReader(file)}
ENGINES = ("ballistas", "light", "medium", "heavy")
RANKS = ("officers", "petty_1", "petty_2", "mates_1", "mates_2")


def stats(keys, values):
    return dict(zip(keys, values, strict=True))


AMENDED = {
    "longship": {"oar_battle_in": 15, "oar_sprint_in": 18},
    "first-rate": stats(RANKS, (12, 27, 5, 18, 30)),
    "galleon": {"sailors": 150, "hull": 40, "each_mast": 12, "rigging": 18} | stats(ENGINES, (12, 8, 4, 2)),
    "naval-cutter": {"sailors": 20, "hull": 28, "each_mast": 9, "rigging": 12, "max_additional": 60}
    | stats(ENGINES, (6, 4, 0, 0))
    | stats(RANKS, (2, 4, 3, 4, 3)),
    "naval-transport": {"full_decks": 4},
    "cargo-transport": {"full_decks": 4},
}


def test_there_are_thirty_four_vessels():
    assert len(PRINTED) == 34
    assert BOOK.types.keys() == PRINTED.keys()


@pytest.mark.parametrize("type", PRINTED)
def test_every_statistic_is_as_printed_or_as_corrected(type):
    row, vessel = dict(PRINTED[type]), BOOK.vessel_of(type)
    expected = {"size": row.pop("size").upper(), "ram": row.pop("ram") == "Y"}
    expected["cost"] = 1_000 * float(row.pop("cost_thousands").replace("1/2", "0.5"))
    expected |= {key: int(value) for key, value in row.items() if value.isdigit()} | AMENDED.get(type, {})
    assert len(expected) >= 18
    assert {key: getattr(vessel, key) for key in expected} == expected


@pytest.mark.parametrize("type", AMENDED)
def test_no_changed_statistic_passes_for_printed(type):
    printed = PRINTED[type]
    changed = {key for key, value in AMENDED[type].items() if printed[key].isdigit() and int(printed[key]) != value}
    assert changed <= BOOK.marks[type].keys()


def test_the_corvette_has_four_prices():
    levels = ("acceptable", "good", "excellent", "advanced-design")
    prices = [BOOK.vessel_of("corvette").price(BOOK.tables, level) for level in levels]
    assert prices == [45_000, 47_250, 51_750, 58_500]


def test_a_warship_carries_a_quarter_as_marines_and_hands_to_man_a_broadside():
    # 120 in her complement, of whom 60 sail her; 8 ballistas, 10 light and 3 heavy mangonels want 108.
    sheet = at_sea(ship("frigate")).sheet()
    assert (sheet["marines"], sheet["sailors"], sheet["hands"][0]) == (62, 84 + 48, 120 + 62 + 48)


def test_a_galley_carries_all_her_additional_as_marines_and_her_sailors_row():
    sheet = at_sea(ship("trireme-aphract")).sheet()
    assert (sheet["marines"], sheet["rowers"], sheet["sailors"], sheet["hands"][0]) == (14, 170, 0, 191)


def test_a_merchant_carries_her_complement_alone():
    sheet = at_sea(ship("cargo-small")).sheet()
    assert (sheet["marines"], sheet["hands"][0]) == (0, 45)


def test_every_vessel_can_put_to_sea():
    battle = at_sea([ship(type, f"Our {type}", (4 * n, 0), "S") for n, type in enumerate(PRINTED)]).play()
    assert all(battle.sheet(f"Our {type}")["speed"] >= 3.8 for type in PRINTED)


@pytest.mark.parametrize("key", ["sailors", "rowers"])
def test_a_galleys_sailors_are_her_rowers(key):
    for galley in ("trireme-aphract", "river-galley"):
        assert at_sea(ship(galley, **{key: 20})).sheet()["rowers"] == 20
        battle = at_sea(ship(galley), types={galley: {key: 20}})
        assert battle.sheet()["rowers"] == 20
        assert resolve(battle.recorder.setup.document).ships[0].vessel.rowers == 20


def test_a_galleys_own_rowers_outrank_her_sides_sailors():
    document = scenario(ship("trireme-aphract", rowers=170))
    document["sides"][0]["sailors"] = 100
    assert resolve(document).ships[0].vessel.rowers == 170


@pytest.mark.parametrize(
    "entry",
    [
        *("rowing.ram_stroke", "maintenance.cost_percent", "engines.reload_rounds", "engines.range_in"),
        *("engines.least_crew", "engines.full_crew", "wind.least_force", "wind.most_force", "grounding.ground_percent"),
    ],
)
def test_an_entry_that_is_even_partly_ours_is_not_marked_printed(entry):
    table, name = entry.split(".")
    assert BOOK.tables[table][name].mark in ("ruling", "borrowed")


@pytest.mark.parametrize(
    "entry", ["rowing.rest_rounds", "manning.watch_percent", "sea_anchors.each_size", "collision.speed_percent"]
)
def test_a_printed_entry_whose_note_adds_a_ruling_says_so(entry):
    table, name = entry.split(".")
    assert "ruling" in BOOK.tables[table][name].note
