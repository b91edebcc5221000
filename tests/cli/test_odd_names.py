"""Names and arguments that are legal but awkward, and mistakes that must be told once."""

import os
import tomllib
from pathlib import Path

import pytest

from tests.support.samples import DUEL, HOUSE, edited

LATIN = os.fsdecode(b"caf\xe9") if os.name == "posix" else "caf\udce9"
GROUP = edited(
    DUEL,
    *('type = "brig"', 'type = "brig"\ncount = 3'),
    *('crew = "very-poor"', 'objective = { take = "Heron 2" }'),
    *(
        'heading = "SE"',
        'heading = "SE"\norders = [{ round = 1, fire = "heron 3" }]\ndoctrine = { target = "Heron 1" }',
    ),
    *("[wind]", '[ships."Heron 2"]\nhull = 20\n\n[wind]'),
)


@pytest.mark.parametrize(
    "command",
    [
        "run frigate-duel --log a.jsonl --set description=",
        "run frigate-duel --set name=",
        "balance frigate-duel -n 2 --out a.csv --set description=",
        "sweep frigate-duel --vary description=a,",
        "fork a.jsonl --round 1 --order=",
        "ships ",
    ],
)
def test_an_argument_that_is_not_utf8_is_refused(shell, command):
    assert "is not UTF-8 text" in shell.refuses(command + LATIN)
    assert not list(Path().iterdir())


@pytest.mark.skipif(os.uname().sysname != "Linux" if os.name == "posix" else True, reason="others allow no such name")
def test_a_files_name_need_not_be_utf8(shell):
    scenario = shell.save(f"{LATIN}.toml", edited(DUEL, 'name = "Café duel"', ""))
    rules = shell.save(f"{LATIN}-rules.toml", edited(HOUSE, 'name = "Stout brigs"', ""))
    assert "caf\ufffd" in shell.prints("run --seed 1", scenario, "--rules", rules, "--log", f"{LATIN}.jsonl")
    shell.prints("replay --verify", f"{LATIN}.jsonl")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("count = 3", 'count = "3"'),
        ("count = 3", "count = 0"),
        ('type = "brig"', 'type = "brigg"'),
        ('name = "Heron"', "name = 7"),
        ('name = "Red"', "name = 7"),
    ],
)
def test_a_mistake_in_a_group_does_not_make_its_ships_unknown(shell, old, new):
    shell.prints("check", shell.save("duel.toml", GROUP))
    assert len(shell.refuses("check", shell.save("duel.toml", edited(GROUP, old, new))).splitlines()) == 1


def test_a_ship_that_cannot_be_of_the_group_is_still_unknown(shell):
    scenario = edited(GROUP, "count = 3", 'count = "3"', 'take = "Heron 2"', 'take = "Egret"')
    complaint = shell.refuses("check", shell.save("duel.toml", scenario))
    assert "has 2 mistakes" in complaint and 'unknown ship "Egret"' in complaint


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (f"```toml\n{DUEL}```\n", "delete the line"),
        ("{\\rtf1\\ansi\n" + DUEL + "}", "save it as plain text"),
        (edited(DUEL, "force = 4", "force: 4"), "write = in place of :"),
        (edited(DUEL, "force = 4", 'gusts = "true"'), "leave out the quotes"),
        (DUEL + '[map.current]\nto = "N"\nspeed = "0.5"\n', "leave out the quotes"),
    ],
    ids=["fenced", "rich text", "colon", "quoted truth", "quoted fraction"],
)
def test_a_slip_in_saving_a_file_is_named(shell, saved, cause):
    assert cause in shell.refuses("check", shell.save("duel.toml", saved))


def test_the_ending_that_notepad_adds_is_pointed_out(shell):
    shell.save("duel.toml.txt", DUEL)
    assert 'did you mean "duel.toml.txt"' in shell.refuses("check duel.toml")


def test_an_unknown_key_is_answered_with_a_few_and_where_to_find_the_rest(shell):
    complaint = shell.refuses("check frigate-duel --set ships.Heron.zzz=1")
    assert "choose from type, name, at, heading," in complaint and "`navalsim ships TYPE`" in complaint
    assert len(complaint) < 260


@pytest.mark.parametrize(("key", "meant"), [("facing", "heading"), ("position", "at"), ("HP", "hull")])
def test_another_word_for_a_key_is_answered_with_ours(shell, key, meant):
    assert f'did you mean "{meant}"?' in shell.refuses(f"check frigate-duel --set ships.Heron.{key}=1")


@pytest.mark.parametrize(
    "changes",
    [
        ('name = "Heron"', f'name = "{"H" * 100}"\ncount = 11'),
        ('name = "Heron"', "count = 11", 'name = "Red"', f'name = "{"R" * 100}"'),
    ],
)
def test_a_group_with_the_longest_name_is_carried_over(shell, changes):
    shell.prints("run --set max_rounds=1 --seed 1 --log a.jsonl", shell.save("duel.toml", edited(DUEL, *changes)))
    assert "too long a name" in shell.prints("replay a.jsonl --next next.toml")
    ships = tomllib.loads(Path("next.toml").read_text(encoding="utf-8"))["sides"][1]["ships"]
    assert [ship["name"].split()[-1] for ship in ships] == [str(number) for number in range(1, 12)]
    shell.prints("check next.toml")


@pytest.mark.parametrize(
    ("side", "typed"), [("A=B", "A=B"), ("St. A = B", "St. A = B"), ("A=B", '"A=B"'), ("x.y=z", "'x.y=z'")]
)
def test_a_name_with_an_equals_sign_can_be_set(shell, side, typed):
    shell.save("duel.toml", edited(DUEL, '"Red"', f'"{side}"', '"Heron"', '"E=mc2"'))
    settings = [f"sides.{typed}.crew=poor", "ships.E=mc2.damage.hull=3", "name=a.b=c"]
    paths = shell.json("check duel.toml --paths", *(f"--set={setting}" for setting in settings))["paths"]
    assert (paths["ships.E=mc2.crew"], paths["ships.E=mc2.damage.hull"], paths["name"]) == ("poor", 3, "a.b=c")


def test_a_side_with_an_equals_sign_can_have_a_bot(shell):
    shell.save("duel.toml", edited(DUEL, '"Red"', '"A=B"')), shell.save("k=2.py", "def decide(view):\n    return {}\n")
    shell.prints("run duel.toml --set max_rounds=1 --bot A=B=k=2.py")


@pytest.mark.parametrize("mark", "\u202a\u202b\u202d\u202e\u2066\u2067\u2068")
def test_no_name_turns_the_terminals_text_round(shell, mark):
    shell.save("duel.toml", edited(DUEL, "Heron", f"He{mark}ron", "Red", f"R{mark}ed", "Café", f"Caf{mark}é"))
    for line in ("check duel.toml", "run duel.toml --set max_rounds=2 -v", "play duel.toml --human all"):
        printed = shell.prints(line)
        assert "Heron" in printed and mark not in printed
    assert mark not in shell.refuses(f"ships brig {mark}more") + shell.refuses(f"check {mark}gone.toml")
    assert shell.json("check duel.toml --paths --set ships.Heron.hull=7")["paths"][f"ships.He{mark}ron.hull"] == 7


def test_the_joiners_that_some_scripts_need_are_shown(shell):
    name = "\u0646\u0627\u0648\u200c\u0647\u0627"
    assert name in shell.prints("check", shell.save("duel.toml", edited(DUEL, "Heron", name)))
