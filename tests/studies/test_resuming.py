"""A broken run's work is never lost unasked, and never trusted unchecked."""

import errno
import json
import random
import shutil
from pathlib import Path

import pytest

from navalsim.studies import lab
from navalsim.studies.parts import Parts

STUDY = "balance frigate brig -n 300 --set max_rounds=12 --workers 1"
PARTS = Path("rows.csv.parts")


def everything():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def flip(path, bit):
    content = bytearray(path.read_bytes())
    content[bit // 8] ^= 1 << bit % 8
    path.write_bytes(content)


@pytest.fixture
def whole(shell, stop):
    """The table of an unbroken run. The same study has been stopped after four parts of 50 battles."""
    shell.prints(f"{STUDY} --seed 1 --out whole.csv")
    stop(f"{STUDY} --seed 1 --out rows.csv", after=200)
    return Path("whole.csv").read_bytes()


def resumes(shell, whole, kept):
    outcome = shell(f"{STUDY} --out rows.csv --resume")
    assert f"Resumed with {kept} battles already played" in outcome.err
    assert Path("rows.csv").read_bytes() == whole


@pytest.mark.parametrize("again", ["", "--seed 1", "--seed 2", "--force"])
def test_running_a_stopped_study_again_says_how_to_resume_or_discard_it(shell, whole, again):
    before = everything()
    complaint = shell.refuses(f"{STUDY} --out rows.csv {again}")
    assert "--resume" in complaint and "--restart" in complaint
    assert everything() == before


def test_restarting_discards_the_parts_and_nothing_else_that_is_in_their_folder(shell, whole):
    (PARTS / "notes.txt").write_text("mine")
    assert "not both" in shell.refuses(f"{STUDY} --out rows.csv --restart --resume")
    shell.prints(f"{STUDY} --seed 2 --out rows.csv --restart")
    shell.prints(f"{STUDY} --seed 2 --out other.csv")
    assert Path("rows.csv").read_bytes() == Path("other.csv").read_bytes() != whole
    assert [path.name for path in PARTS.iterdir()] == ["notes.txt"]


def test_a_folder_that_is_not_a_study_s_is_left_alone_but_a_file_manager_s_litter_is_no_obstacle(shell):
    PARTS.mkdir()
    (PARTS / ".DS_Store").touch()
    (PARTS / "rows.csv").write_text("mine")
    assert "in the way" in shell.refuses(f"{STUDY} --out rows.csv --restart")
    (PARTS / "rows.csv").unlink()
    shell.prints(f"{STUDY} --out rows.csv")


def test_none_of_200_flipped_bits_gives_a_wrong_row_and_only_the_bad_part_is_played_again(shell, whole):
    dice, kept = random.Random(1), shutil.copytree(PARTS, "kept")
    for _ in range(200):
        shutil.copytree(kept, PARTS, dirs_exist_ok=True)
        part = dice.choice(sorted(PARTS.glob("*.part")))
        flip(part, dice.randrange(8 * part.stat().st_size))
        resumes(shell, whole, kept=150)


DAMAGE = {
    "cut short": lambda part: part.write_bytes(part.read_bytes()[:-40]),
    "empty": lambda part: part.write_bytes(b""),
    "zeroed": lambda part: part.write_bytes(bytes(part.stat().st_size)),
    "missing": Path.unlink,
    "under another's name": lambda part: shutil.copy(PARTS / "1-0.part", part),
    "another study's": lambda part: shutil.copy(Path("other.csv.parts", part.name), part),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_part_that_is_not_what_it_should_be_is_played_again(shell, stop, whole, damage):
    stop(f"{STUDY} --seed 2 --out other.csv", after=200)
    DAMAGE[damage](PARTS / "1-1.part")
    resumes(shell, whole, kept=150)


def test_a_job_played_again_may_overlap_the_parts_after_it(shell, whole):
    parts = Parts(PARTS, ".csv")
    parts.begin(parts.about())
    parts.write(1, 0, [rows for first in range(2) for rows in parts.read(1, first)])
    resumes(shell, whole, kept=200)


@pytest.mark.parametrize("damage", [lambda text: text[:99], lambda text: text.replace('"seed": "1"', '"seed": "3"')])
def test_a_damaged_manifest_costs_nothing(shell, whole, damage):
    manifest = PARTS / "study.json"
    manifest.write_text(damage(manifest.read_text()))
    resumes(shell, whole, kept=200)


def test_parts_played_by_other_rules_are_refused_and_kept(shell, whole, monkeypatch):
    before, begun_by = everything(), json.loads((PARTS / "study.json").read_text())["rules_version"]
    monkeypatch.setattr(lab, "rules_version", lambda: "9.9.9 (0123456789)")
    complaint = shell.refuses(f"{STUDY} --out rows.csv --resume")
    assert f"begun by navalsim {begun_by}, and this is 9.9.9 (0123456789)" in complaint
    assert everything() == before


def test_a_disk_that_fills_stops_the_study_and_what_was_saved_is_resumed(shell, small_jobs, monkeypatch):
    write_bytes = Path.write_bytes

    def fill(path, content):
        if path.name != "1-3.part":
            return write_bytes(path, content)
        write_bytes(path, content[:100])
        raise OSError(errno.ENOSPC, "No space left on device")

    shell.prints(f"{STUDY} --seed 1 --out whole.csv")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", fill)
        complaint = shell.refuses(f"{STUDY} --seed 1 --out rows.csv")
    assert "No space left" in complaint and "--resume" in complaint
    resumes(shell, Path("whole.csv").read_bytes(), kept=150)


def test_a_table_that_a_spreadsheet_holds_open_keeps_its_metadata_and_the_new_rows_wait(shell, whole, monkeypatch):
    def held(draft, path):
        if path.name == "rows.csv":
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(draft, path)

    Path("rows.csv.json").write_text(old := Path("rows.csv.json").read_text().replace('"seed": "1"', '"seed": "7"'))
    replace = Path.replace
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", held)
        assert "for --resume" in shell.refuses(f"{STUDY} --out rows.csv --resume")
    assert Path("rows.csv.json").read_text() == old
    resumes(shell, whole, kept=300)
