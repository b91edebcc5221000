import re
from pathlib import Path

import pytest

from navalsim import Battle, InputError, build
from navalsim.rulebook.registry import ruleset_names
from navalsim.rulebook.rulebook import printed_rulebook
from navalsim.views.sheets import sheet_of
from navalsim.views.sheets.parts import tenths
from tests.support.harness import staged, still


def sheet(name, rules="high-seas"):
    return sheet_of(printed_rulebook(rules), name)


def test_a_frigates_speeds_are_her_27_inches_less_5_percent_by_the_wind():
    speeds = {force: row for force, *row in sheet("frigate").grids[0].rows}
    assert list(speeds) == list(range(18))
    assert speeds[0] == ["–"] * 5
    assert speeds[2] == ["–", "–", "4.27", "4.27", "4.27"]
    assert speeds[4] == ["8.55"] * 5
    assert speeds[17] == ["–", "–", "–", "–", "13.68"]


@pytest.mark.parametrize(
    ("rules", "name", "force", "heading"),
    [
        ("high-seas", "frigate", 7, 60),
        ("oar-and-sail", "warship", 6, 150),
        ("powder", "cog", 3, 120),
        ("shipwright", "caravel", 3, 90),
    ],
)
def test_a_ship_makes_the_speed_on_her_sheet(rules, name, force, heading):
    ship = {"name": "Ours", "type": name, "at": [0, 0], "heading": heading}
    sides = [{"name": "Blue", "ships": [ship]}, {"name": "Red", "ships": [ship | {"name": "Far", "at": [-300, 0]}]}]
    setup = build({"rules": rules, "wind": {"from": "N", "force": force}, "sides": sides})
    battle = Battle(setup, seed=1)
    battle.step({"Ours": {}})
    on_sheet = setup.ships[0].vessel.abilities(setup.book.tables, force).sail[heading // 30]
    assert battle.ships["Ours"]["speed"] == pytest.approx(on_sheet, abs=0.01)


def test_hull_boxes_go_in_tenths_with_the_chance_of_sinking():
    hull = sheet("frigate").tracks[0].rows
    assert [row.boxes for row in hull] == [6] * 10
    assert (hull[1].label, hull[1].effect) == ("20%", "sinks 10%")


@pytest.mark.parametrize("points", [1, 4, 9, 10, 11, 105, 10_000])
def test_there_is_one_box_for_each_point(points):
    rows = tenths("Hull", points).rows
    assert sum(row.boxes for row in rows) == points
    assert all(row.boxes for row in rows)
    assert rows[-1].label == "100%"


def test_a_powder_ships_class_worsens_with_her_hit_points():
    effects = [row.effect for row in sheet("frigate", "powder").tracks[0].rows]
    assert effects == ["class E"] * 5 + ["class F"] * 2 + ["class G"] * 2 + ["sinking"]


@pytest.mark.parametrize("rules", ruleset_names())
def test_with_no_type_every_ship_has_a_page(navalsim, rules):
    navalsim(f"ships --rules {rules} --html all.html")
    page = Path("all.html").read_text(encoding="utf-8")
    assert re.findall(r"<h1>(.*)</h1>", page) == list(printed_rulebook(rules).types)
    assert not re.search(r"None|https?:", page)


def test_the_page_has_a_box_for_every_point_and_every_person(navalsim):
    navalsim("ships cog --set hull=30 --html cog.html")
    cog = navalsim.json("ships cog")[0]
    people = 65
    boxes = 30 + cog["rigging"] + cog["masts"] * cog["each_mast"] + people
    assert Path("cog.html").read_text(encoding="utf-8").count("<i></i>") == boxes


def test_a_monster_has_a_sheet():
    assert (
        sum(row.boxes for row in sheet("kraken").tracks[0].rows)
        == printed_rulebook("high-seas").types["kraken"]["hull"]
    )


def test_a_types_name_stays_text_and_the_house_rules_are_not_overwritten(navalsim):
    Path("ours.toml").write_text('[types."<b>"]\nbased_on = "brig"\n', encoding="utf-8")
    navalsim("ships '<b>' --rules ours.toml --html sheet.html")
    assert "<h1>&lt;b&gt;</h1>" in Path("sheet.html").read_text(encoding="utf-8")
    with pytest.raises(InputError, match="already uses"):
        navalsim("ships brig --rules ours.toml --html ours.toml")


def grid(title, name, rules="high-seas"):
    return next(each for each in sheet(name, rules).grids if each.title == title)


def test_the_chance_to_hit_on_her_sheet_is_that_of_her_volley():
    battle = staged(still("frigate"), still("frigate", at=(0, 3)))
    chance = battle.order(fire="Them").play().event("volley")["chance"]
    assert grid("Chance to hit", "frigate").rows[0][3] == f"{chance}%" == "80%"


def test_the_chance_of_a_set_is_the_published_one():
    assert grid("Chance to hit", "heavy-warship", "one-roll").rows[0][1:5] == ["10%", "28%", "50%", "70%"]


def test_a_galley_earns_45_degrees_for_10_inches_rowed_and_30_for_12_sailed():
    assert grid("Turning", "large-galley", "oar-and-sail").rows == [
        ["Under sail", "7.5°", "4"],
        ["Under oars", "13.5°", "2.22"],
    ]


@pytest.mark.parametrize("rules", ruleset_names())
def test_every_rulesets_sheets_give_rate_of_fire_arcs_chance_to_hit_turning_and_fatigue(navalsim, rules):
    navalsim(f"ships --rules {rules} --html all.html")
    page = Path("all.html").read_text(encoding="utf-8")
    wanted = (
        "shoots every|Rounds a shot|to reload",
        "Arcs",
        "to hit|[Hh]its (in|on)",
        "Turn",
        "fatigue|emergency|tire",
    )
    assert [pattern for pattern in wanted if not re.search(pattern, page)] == []
