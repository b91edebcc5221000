import re
import tomllib
from collections import Counter
from pathlib import Path

import pytest

from navalsim import Battle, InputError, build, grid
from navalsim.rulebook.registry import ruleset_names
from navalsim.rulebook.rulebook import printed_rulebook
from navalsim.scenario.draft import draft_of_fleets
from navalsim.scenario.encounters import ERAS, encounter
from navalsim.scenario.warnings import warnings_of
from navalsim.views.scenario_file import text_of

every_ruleset = pytest.mark.parametrize("rules", ruleset_names())


def setup_of(draft):
    return build(tomllib.loads(text_of(draft, draft.book.name)))


def test_two_fleets_become_a_file_with_places_and_headings(navalsim):
    Path("mine.toml").write_text(navalsim('new frigate "2 brigs + corvette"'), encoding="utf-8")
    checked = navalsim.json("check mine.toml")
    assert checked["ships"] == ["Blue frigate", "Red brig 1", "Red brig 2", "Red corvette"]
    assert checked["warnings"] == []
    blue, red = (side["ships"][0] for side in tomllib.loads(Path("mine.toml").read_text(encoding="utf-8"))["sides"])
    assert (blue["at"], blue["heading"], red["at"], red["heading"]) == ([0, 0], "E", [40, 0], "W")


@every_ruleset
def test_every_type_is_set_down_on_a_course_that_she_can_sail(rules):
    book = printed_rulebook(rules)
    types = [*book.types, *book.types.unlisted]
    for number, name in enumerate(types):
        setup = setup_of(draft_of_fleets(name, f"2 {types[number - 1]} + {name}", book, wind=number % 12))
        assert warnings_of(setup) == [], name


def test_a_square_rigger_under_powder_starts_with_the_wind_abaft_the_beam():
    setup = setup_of(draft_of_fleets("cog", "frigate", printed_rulebook("powder")))
    assert [ship.entry.heading for ship in setup.ships] == [120, 270]


@pytest.mark.parametrize("wind", range(4))
def test_large_fleets_do_not_overlap_even_at_the_least_range(wind):
    draft = draft_of_fleets("70 brig + 9 frigate + cog", "8 cog + 50 corvette", printed_rulebook("high-seas"), wind, 2)
    assert len({ship.entry.at for ship in setup_of(draft).ships}) == 138


def test_fleets_far_apart_are_given_time_to_meet():
    assert warnings_of(setup_of(draft_of_fleets("cog", "cog", printed_rulebook("shipwright"), apart=10_000))) == []


@every_ruleset
def test_the_examples_in_the_comments_work_when_they_are_switched_on(rules):
    book = printed_rulebook(rules)
    for name in book.types:
        text, found = re.subn(r"(?m)^# (\w+ = )", r"\1", text_of(draft_of_fleets(name, name, book), rules))
        assert found >= 4
        assert warnings_of(build(tomllib.loads(text))) == []


@every_ruleset
def test_every_kind_of_encounter_passes_check_and_plays(rules):
    book, kinds = printed_rulebook(rules), {}
    for seed in range(240):
        setup = setup_of(encounter(book, ERAS[seed % 4], seed))
        assert warnings_of(setup) == [], seed
        kinds[setup.name] = setup
    assert {"A ship in distress", "A wreck on the reef", "Survivors in a boat", "An abandoned ship"} <= kinds.keys()
    for setup in kinds.values():
        battle = Battle(setup, seed=1)
        battle.step()
        assert not battle.over, setup.name


@every_ruleset
def test_a_wreck_is_aground_and_nobody_else_is(rules):
    drafts = (encounter(printed_rulebook(rules), None, seed) for seed in range(100))
    wrecks = [setup_of(draft) for draft in drafts if "wreck" in draft.name]
    assert wrecks
    for setup in wrecks:
        aground = [ship.name for ship in setup.ships if setup.chart.bottom(*ship.entry.at).depth < ship.vessel.draft_ft]
        assert aground == [setup.sides[0].objective.protect]


@every_ruleset
def test_an_abandoned_ship_has_only_the_one_hand_that_the_rules_need(rules):
    drafts = (encounter(printed_rulebook(rules), None, seed) for seed in range(200))
    by_type = {draft.sides[0].ships[-1]["type"]: draft for draft in drafts if draft.name == "An abandoned ship"}
    assert by_type
    for setup in map(setup_of, by_type.values()):
        assert Battle(setup, seed=1).ships[setup.sides[0].objective.protect]["hands"][0] == 1


def test_each_era_has_the_ships_that_the_text_advises():
    def types(era):
        drafts = (encounter(printed_rulebook("high-seas"), era, seed) for seed in range(200))
        return {ship["type"] for draft in drafts for side in draft.sides for ship in side.ships} - {"boat"}

    assert types("viking") == {"longship", "cog"}
    assert types("medieval") == {"cog", "caravel", "carrack", "galleon"}
    book = printed_rulebook("high-seas")
    assert {name for name in types("ancient") if not book.vessel_of(name).ancient} == {"cog"}


def test_wrecks_turn_up_as_often_as_the_table_says():
    drafts = (encounter(printed_rulebook("high-seas"), "medieval", seed) for seed in range(1_000))
    assert Counter("wreck" in draft.name for draft in drafts)[True] == pytest.approx(120, abs=31)  # three sigma


def test_an_encounter_names_its_seed_and_says_that_it_is_a_ruling(navalsim):
    drawn = navalsim("new --era 'Age of Sail'")
    assert "rulings" in drawn
    assert navalsim(f"new --era age-of-sail --seed {re.search(r'from seed ([0-9]+)', drawn)[1]}") == drawn
    assert navalsim("new --era viking --seed 1") != navalsim("new --era viking --seed 2")


def test_an_encounter_can_be_for_a_fleet_of_ones_own_at_a_range(navalsim):
    setup = build(tomllib.loads(navalsim("new --era medieval '2 galleon' --seed 5 --range 25")))
    assert [ship.type for ship in setup.ships[:2]] == ["galleon", "galleon"]
    (q, r), (red_q, red_r) = (grid.axial(*next(s for s in setup.ships if s.side == n).entry.at) for n in (0, 1))
    assert grid.distance(q - red_q, r - red_r) == 25


def test_a_file_is_replaced_only_when_asked(navalsim):
    assert navalsim("new frigate brig mine.toml") == ""
    with pytest.raises(InputError, match="holds a scenario"):
        navalsim("new cog cog --out mine.toml")
    assert navalsim.json("check mine.toml")["name"] == "frigate against brig"
    navalsim("new cog cog --out mine.toml --force")
    assert navalsim.json("check mine.toml")["name"] == "cog against cog"


def test_house_rules_are_found_from_the_new_files_folder_and_never_replaced(navalsim):
    Path("ours.toml").write_text('[types."Sea \\"Θ\\""]\nbased_on = "brig"\n', encoding="utf-8")
    Path("battles").mkdir()
    navalsim("""new 'Sea "Θ"' brig --rules ours.toml --out battles/mine.toml""")
    assert navalsim.json("check battles/mine.toml")["ships"][0] == 'Blue Sea "Θ"'
    with pytest.raises(InputError, match="already uses"):
        navalsim("new brig brig --rules ours.toml --out ours.toml --force")


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        ("new frigate", "give two fleets"),
        ("new frigate brig --era viking", "at most one fleet"),
        ("new --era vikng", 'did you mean "viking"'),
        ("new frigat brig", 'did you mean "frigate"'),
        ("new frigate brig --range 1", "from 2"),
        ("new --seed x", "a seed must be"),
        ("new '1500 brig' '1500 cog'", "limit"),
    ],
)
def test_a_wrong_command_is_explained(navalsim, command, complaint):
    with pytest.raises(InputError, match=complaint):
        navalsim(command)


def test_one_merchant_in_six_has_letters_of_marque():
    drafts = (encounter(printed_rulebook("high-seas"), "age-of-sail", seed) for seed in range(2_000))
    merchants = [ship for draft in drafts if "erchant" in draft.name for ship in draft.sides[1].ships]
    privateers = [ship for ship in merchants if "appears_as" in ship]
    assert len(privateers) == pytest.approx(len(merchants) / 6, abs=3 * (len(merchants) * 5 / 36) ** 0.5)
    assert {ship["service"] for ship in privateers} == {"privateer"}


def test_the_light_is_rolled_and_strangers_are_met_within_sight():
    drafts = [encounter(printed_rulebook("high-seas"), "viking", seed) for seed in range(1_000)]
    assert sum(draft.visibility is None for draft in drafts) == pytest.approx(550, abs=47)  # three sigma
    ranges = [grid.distance(*grid.axial(*draft.sides[1].ships[0]["at"])) for draft in drafts]
    assert all(apart <= (draft.visibility or apart) for draft, apart in zip(drafts, ranges, strict=True))
    assert len(set(ranges)) > 10
