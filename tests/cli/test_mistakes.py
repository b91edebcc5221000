"""Bad input gets exit status 2, and a message with the file, the place, the cause and the nearest valid name."""

import pytest

from tests.support.samples import DUEL, HOUSE, edited

IN_A_SCENARIO = [
    ("max_rounds", "max_round", 'line 2: unknown key "max_round"; did you mean "max_rounds"?'),
    ("force", "froce", 'line 6: wind: unknown key "froce"; did you mean "force"?'),
    ("force = 4", "force = 2.9", "line 6: wind.force: expected a whole number, not 2.9"),
    ("force = 4", 'force = "4"', 'line 6: wind.force: expected a whole number, not "4"; leave out the quotes'),
    ("force = 4", 'gusts = "false"', 'line 6: wind.gusts: expected true or false, not "false"'),
    ("very-poor", "very-por", 'line 10: sides.Blue.crew: unknown crew grade "very-por"; did you mean "very-poor"?'),
    ('crew = "very-poor"', "count = 2", "line 10: sides.Blue.count: this key is for a ship, not a whole side"),
    ('crew = "very-poor"', "hull = 0", "line 10: sides.Blue.hull: 0 is out of range"),
    ('"brig"', '"brigg"', 'line 23: ships.Heron.type: unknown type "brigg"; did you mean "brig"?'),
    ('name = "Heron"\ntype = "brig"', '\ntype = "brigg"', "line 23: sides.Red.ships[1].type: unknown type"),
    ('type = "brig"', "", "line 21: ships.Heron.type: this key is needed"),
    ("270", "270\nhul = 4", 'line 26: ships.Heron: unknown key "hul"; did you mean "hull"?'),
    ("270", "270\ncount = 1.5", "line 26: ships.Heron.count: expected a whole number, not 1.5"),
    ("270", "270\nhull = 65576", "line 26: ships.Heron.hull: 65576 is out of range: it must be from 1 to 10,000"),
    ("270", "270\n[sides.ships.damage]\nhull = 999", "line 27: ships.Heron.damage.hull: she can start with at most"),
    ("270", "100", "line 25: ships.Heron.heading: directions go in steps of 30 degrees; the nearest to 100 is 90"),
    ("Heron", "Étoile du Nord", 'line 22: ships.Étoile du Nord: two ships are named "Étoile du Nord"'),
    ('"Red"', '"Blue"', 'line 19: sides.Blue: two sides are named "Blue"'),
    ("[8, 4]", "[0, 0]", "line 24: ships.Heron.at: Heron lies at [0, 0], and so does Étoile du Nord"),
    (
        "270",
        '270\n[[map.patches]]\nat = [8, 4]\nrows = ["#"]',
        "line 24: ships.Heron.at: Heron lies at [8, 4], which is",
    ),
    (
        "270",
        '270\n[[map.patches]]\nat = [9, 9]\nrows = """\n.#\n.?\n"""',
        'line 30: map.patches[1].rows[2]: "?" is not',
    ),
    ("270", "270\n[ships.Herron]\nhull = 4", 'line 26: ships.Herron: unknown ship "Herron"; did you mean "Heron"?'),
    ("270", "270\n[ships.heron]\nhull = 0", "line 27: ships.heron.hull: 0 is out of range"),
    ("max_rounds = 30", 'rules = "powdre"', 'line 2: rules: unknown ruleset "powdre"; did you mean "powder"?'),
]
NOT_TOML = [
    ('"brig"', "brig", "put words in quotes"),
    ('"brig"', "“brig”", "use straight quotes"),
    ("force = 4", "force =\u00a04", "special space"),
    ("force = 4", "gusts = True", "write true or false"),
    ("max_rounds = 30", "max_rounds = 1,000", "write a number as 1200"),
    ("max_rounds = 30", r'rules = "C:\games\house.toml"', "with / in place of"),
    ('[[sides.ships]]\nname = "Heron"', 'name = "Heron"', "each ship with [[sides.ships]]"),
]
TAKE_A_SCENARIO = ["run", "check", "play", "balance", "sweep --vary wind.force=3,4", "compare --with wind.force=3"]
TAKE_A_SCENARIO += ["tune --vary wind.force=3..6"]
TAKE_RULES = ["ships", "rules", "matrix", "price", "run frigate brig", "balance frigate-duel", "check frigate-duel"]
TAKE_RULES += ["new frigate brig", "schema"]
UNREADABLE = {
    "not UTF-8 text": b"\x89PNG\r\n\x1a\n\x00\xff",
    "save it as UTF-8": DUEL.encode("utf-16"),
    "the file is empty": b"",
    "not valid TOML": b"Dear Sir,",
    "nested more than 20 deep": b"a" + b".a" * 2_000 + b" = 1",
}


@pytest.mark.parametrize(("old", "new", "message"), IN_A_SCENARIO)
def test_a_mistake_is_told_once_with_its_file_line_place_and_cause(shell, old, new, message):
    complaint = shell.refuses(f"check {shell.save('duel.toml', edited(DUEL, old, new))}")
    assert complaint.startswith(f"Error: duel.toml: {message}")


@pytest.mark.parametrize(("old", "new", "advice"), NOT_TOML)
def test_a_line_that_is_not_toml_is_quoted_with_the_likely_cause(shell, old, new, advice):
    complaint = shell.refuses(f"check {shell.save('duel.toml', edited(DUEL, old, new))}")
    assert "duel.toml: not valid TOML" in complaint
    assert new in complaint
    assert advice in complaint


def test_all_of_a_files_mistakes_are_told_at_once_in_the_files_order(shell):
    slips = "max_rounds", "rounds", "force = 4", "force = 40", "very-poor", "bad", 'heading = "SE"', "", "brig", "brigg"
    told = shell.refuses(f"check {shell.save('duel.toml', edited(DUEL, *slips))}").splitlines()
    assert told[0] == "Error: duel.toml has 5 mistakes:"
    assert [line.split(":")[0].strip() for line in told[1:]] == [f"line {n}" for n in (2, 6, 10, 12, 23)]


def test_a_sides_mistake_is_not_repeated_for_each_of_her_ships(shell):
    scenario = edited(DUEL, "very-poor", "bad", '"SE"', '"SE"\n[[sides.ships]]\ntype = "cog"\nat = [0, 9]\nheading = 0')
    assert shell.refuses(f"check {shell.save('duel.toml', scenario)}").count("unknown crew grade") == 1


def test_a_mistake_in_a_setting_is_not_blamed_on_a_line_of_the_file(shell):
    shell.save("duel.toml", edited(DUEL, '"brig"', '"brigg"'))
    told = shell.refuses("check duel.toml --set wind.force=40").splitlines()
    assert told[1].startswith("  line 23: ships.Heron.type")
    assert told[2].startswith("  wind.force: 40")


def test_all_the_mistakes_of_house_rules_are_told_at_once(shell):
    shell.save("house.toml", edited(HOUSE, "name", "nmae", "hull", "hul", "raking", "rakeing"))
    assert shell.refuses("rules house.toml").splitlines()[1:] == [
        '  line 1: unknown key "nmae"; did you mean "name"?',
        '  line 4: types.brig: unknown key "hul"; did you mean "hull"?',
        '  line 7: tables.to_hit.rakeing_percent: unknown entry "rakeing_percent"; did you mean "raking_percent"?',
    ]


def test_house_rules_cannot_extend_themselves(shell):
    shell.save("a.toml", 'extends = "b.toml"')
    shell.save("b.toml", 'extends = "a.toml"')
    assert "extend themselves: a.toml extends b.toml extends a.toml" in shell.refuses("run frigate-duel --rules a.toml")


def test_a_type_cannot_be_based_on_itself(shell):
    shell.save("a.toml", '[types.a]\nbased_on = "b"\n[types.b]\nbased_on = "a"')
    assert "based on itself" in shell.refuses("ships --rules a.toml")


def test_house_rules_given_as_a_scenario_are_known_for_what_they_are(shell):
    assert "give them with --rules" in shell.refuses("run", shell.save("a.toml", 'extends = "powder"'))


@pytest.mark.parametrize("command", [*TAKE_A_SCENARIO, *(f"{command} --rules" for command in TAKE_RULES)])
def test_every_command_explains_a_file_that_is_missing_or_is_not_text(shell, command):
    assert "gone.toml: no such file" in shell.refuses(command, "gone.toml").lower()
    for cause, content in UNREADABLE.items():
        complaint = shell.refuses(command, shell.save("odd.toml", content))
        assert "odd.toml: " in complaint
        assert cause in complaint


@pytest.mark.parametrize("command", ["replay", "replay --verify", "fork --round 1"])
def test_every_command_explains_a_log_that_is_missing_or_is_no_log(shell, command):
    for name in ("gone.jsonl", ".", shell.save("duel.toml", DUEL), shell.save("a.png", UNREADABLE["not UTF-8 text"])):
        assert shell.refuses(command, name).startswith(f"Error: {name}")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("run frigate-dual", 'did you mean "frigate-duel"?'),
        ("run frigate-duel.toml", 'the bundled scenario is "frigate-duel"'),
        ("run mine", 'did you mean "mine.toml"?'),
        ("run mien.toml", 'did you mean "mine.toml"?'),
        ("run frigate 2 brig", 'put a fleet with spaces in quotes: "2 brig"'),
        ("run frigate '1.5 brig'", "a count must be a whole number"),
        ("run frigate 'brig and cog'", 'Join types with "+"'),
        ("run frigate brig --gauge Bleu", 'did you mean "Blue"?'),
        ("run frigate brig --set wind.force", "expected PATH=VALUE"),
        ("run frigate brig --set sides.Bleu.doctrine.range=3", 'unknown side "Bleu"; did you mean "Blue"?'),
        ("run frigate brig --set sides.Blue=good", "expected sides.NAME.KEY"),
        ("run frigate-duel --set ships.Herron.hull=4", 'did you mean "Heron"?'),
        ("run frigate-duel --seed -1", "a seed must be a whole number"),
        ("run frigate-duel --bot Blue=gone.py:captain", "gone.py"),
        ("ships frigat", 'did you mean "frigate"?'),
        ("rules --table too_hit", 'did you mean "to_hit"?'),
        ("scenarios pirate", 'did you mean "pirates"?'),
        ("matrix frigate brigg", 'did you mean "brig"?'),
    ],
)
def test_a_mistake_on_the_command_line_is_explained(shell, line, message):
    shell.save("mine.toml", DUEL)
    assert message in shell.refuses(line)
