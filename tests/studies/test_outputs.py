"""What a study writes opens in the usual tools, on any system, and costs no other file."""

import codecs
import errno
import json
import os
from pathlib import Path

import pandas
import polars
import psutil
import pytest
from pyarrow import csv, parquet

from navalsim import write_report
from navalsim.errors import InputError
from navalsim.rulebook.house import find_rules
from navalsim.studies.balance import balance
from navalsim.studies.price import price

STUDY = "balance frigate brig -n 20 --seed 1 --set max_rounds=12"
PRICE = "price frigate brig --matchups 20 -n 2 --set max_rounds=12 --workers 1"
FRACTION = "map.current.speed"
needs_posix = pytest.mark.skipif(os.name != "posix", reason="uses colons, links or named pipes")


def test_a_second_study_with_the_same_out_is_refused_at_once_until_the_first_has_gone(shell, started):
    line = "balance frigate brig --set max_rounds=12 --seed 1 --workers 1"
    first = started(*line.split(), "-n", "4000000000", "--out", "rows.csv")
    for flag in ("", "--resume", "--restart", "--force"):
        assert "another navalsim is writing it" in shell.refuses(f"{line} -n 4000000000 --out ./rows.csv {flag}")
    with pytest.raises(InputError, match="another navalsim is writing it"):
        balance("frigate", "brig", out="rows.csv", restart=True)
    assert first.poll() is None
    first.kill()
    first.wait()
    shell.prints(f"{line} -n 20 --out rows.csv --restart")
    assert csv.read_csv("rows.csv")["battle"].to_pylist() == list(range(20))
    assert sorted(os.listdir()) == ["rows.csv", "rows.csv.json"]  # noqa: PTH208


@pytest.mark.parametrize("page", ["e.csv", "e.csv.json", "e.csv.parts"])
def test_the_page_never_takes_the_place_of_one_of_the_table_s_files(shell, page):
    assert page in shell.refuses(f"{STUDY} --out e.csv --html {page} --force")
    assert not list(Path().iterdir())


def test_the_metadata_replaces_only_metadata(shell):
    shell.save("e.csv.json", '{"mine": 1}')
    assert "--force" in shell.refuses(f"{STUDY} --out e.csv")
    assert Path("e.csv.json").read_text() == '{"mine": 1}'
    shell.prints(f"{STUDY} --out e.csv --force")
    shell.prints(f"{STUDY} --out e.csv --seed 2")
    assert json.loads(Path("e.csv.json").read_text())["seed"] == "2"


def test_a_report_replaces_a_scenario_only_by_force(shell):
    shell.save("duel.toml", "[[sides]]")
    assert "--force" in shell.refuses(f"{STUDY} --html duel.toml")
    with pytest.raises(InputError, match="holds a scenario"):
        write_report(balance("frigate", "brig", battles=2), "duel.toml")
    assert Path("duel.toml").read_text() == "[[sides]]"
    shell.prints(f"{STUDY} --html duel.toml --force")
    assert "<html" in Path("duel.toml").read_text(encoding="utf-8")


@needs_posix
@pytest.mark.parametrize("name", ["duel-12:30.parquet", "duel-12:30.csv", "~.parquet", "50% of [it] #1?.csv"])
def test_a_table_may_have_any_name(shell, stop, name):
    line = f'{STUDY} -n 200 --workers 1 --out "{name}"'
    stop(line, after=100)
    assert "Resumed with 100" in shell(f"{line} --resume").err
    assert "different inputs (seed)" in shell.refuses(f"{line} --resume --seed 2")
    with Path(name).open("rb") as file:
        assert len((csv.read_csv if name.endswith("csv") else parquet.read_table)(file)) == 200


@needs_posix
def test_a_link_to_a_table_stays_a_link_and_a_pipe_is_not_taken_for_one(shell):
    Path("link.csv").symlink_to(shell.save("real.csv", "old"))
    shell.prints(f"{STUDY} --out link.csv")
    assert Path("link.csv").is_symlink() and len(csv.read_csv("real.csv")) == 20
    os.mkfifo("pipe.csv")
    assert "ordinary file" in shell.refuses(f"{STUDY} --out pipe.csv")


@pytest.mark.parametrize("name", ["x.csv", "x.parquet"])
def test_no_file_is_moved_or_deleted_while_it_is_open_as_windows_demands(shell, monkeypatch, name):
    def strict(call):
        def checked(*paths, **more):
            held = {Path(file.path) for file in psutil.Process().open_files()}
            if held & {Path(path).resolve() for path in paths if not str(path).endswith(".lock")}:
                raise PermissionError(errno.EACCES, "The file is being used by another process")
            touched.extend(Path(path).name for path in paths)
            return call(*paths, **more)

        return checked

    touched = []
    for call in ("replace", "rename", "unlink"):
        monkeypatch.setattr(os, call, strict(getattr(os, call)))
    shell.prints(f"{STUDY} --out {name}")
    assert name in touched and Path(name).exists() and not Path(f"{name}.parts").exists()


def test_a_sweep_of_fractions_opens_in_polars_pandas_and_arrow(shell):
    line = "sweep frigate brig -n 150 --set max_rounds=3 --set map.current.to=N --workers 1"
    shell.prints(f"{line} --vary {FRACTION}=1.0..2.0:0.5 --out rows.csv")
    for read in (polars.read_csv, pandas.read_csv, lambda name: csv.read_csv(name).to_pydict()):
        assert list(read("rows.csv")[FRACTION]) == [1.0] * 150 + [1.5] * 150 + [2.0] * 150


def test_a_csv_has_the_mark_by_which_excel_knows_its_encoding_just_once(shell, monkeypatch, small_jobs):
    monkeypatch.setattr("navalsim.studies.table_file._ROWS_A_WRITE", 50)
    shell.prints(f"{STUDY} -n 200 --workers 1 --set sides.Blue.name=Sjøværnet --out rows.csv")
    content = Path("rows.csv").read_bytes()
    assert content.startswith(codecs.BOM_UTF8) and content.count(codecs.BOM_UTF8) == 1
    columns = polars.read_csv("rows.csv").columns
    assert columns[0] == "battle" and "Sjøværnet_sunk" in columns


@pytest.mark.parametrize("study", ["matrix", "compare --with max_rounds=5"])
def test_a_matrix_keeps_to_the_limit_of_scenarios(shell, study):
    fleets = [f"{count} brig" for count in range(1, 143)]
    assert "142 fleets make 10,011 scenarios, more than the limit of 10,000" in shell.refuses(study, *fleets)
    assert "101 fleets make 10,100" in shell.refuses(f"{study} --gauge Blue", *fleets[:101])


@pytest.mark.parametrize(
    "line",
    [
        "tune frigate brig --vary wind.force=2..4 --target half",
        "tune frigate brig --vary wind.force=2..4 --tolerance 0,5",
        "balance frigate brig --precision %",
    ],
)
def test_a_share_that_is_no_number_is_told_how_to_be_one(shell, monkeypatch, line):
    monkeypatch.setenv("COLUMNS", "200")
    assert f"expected a number such as 0.5 or 50%, not '{line.split()[-1]}'" in shell.refuses(line)


def test_prices_replace_their_own_file_until_it_is_edited(shell):
    for seed in (1, 2):
        shell.prints(f"{PRICE} --seed {seed} --write priced.toml")
    written = Path("priced.toml").read_text()
    assert "seed 2" in written
    shell.save("priced.toml", written.replace("\n", "\r\n"))  # as git checks it out on Windows
    shell.prints(f"{PRICE} --seed 2 --write priced.toml")
    shell.save("priced.toml", edited := written.replace("cost = ", "cost = 1", 1))
    assert "--force" in shell.refuses(f"{PRICE} -n 1000000000 --write priced.toml")
    with pytest.raises(InputError, match="force=True"):
        price("frigate", "brig", matchups=20, battles=2, settings={"max_rounds": 12}).write_house_rules("priced.toml")
    assert Path("priced.toml").read_text() == edited
    shell.prints(f"{PRICE} --seed 2 --write priced.toml --force")
    assert Path("priced.toml").read_text() == written


def test_prices_may_extend_house_rules_that_are_on_another_drive(shell, monkeypatch):
    def across_drives(*_):
        raise ValueError("path is on mount 'D:', start on mount 'C:'")

    shell.save("house.toml", "[types.brig]\nhull = 77")
    with monkeypatch.context() as patch:
        patch.setattr(os.path, "relpath", across_drives)
        shell.prints(f"{PRICE} --rules house.toml --write priced.toml")
    assert find_rules("priced.toml").vessel_of("brig").hull == 77


def test_a_stopped_study_says_which_files_it_has_not_written(stop):
    outcome = stop(f"{PRICE} --html prices.html --write priced.toml", after=10)
    assert "without writing prices.html or priced.toml" in outcome.err
    assert not list(Path().iterdir())


def test_a_side_with_an_equals_sign_in_its_name_can_be_varied(shell):
    sides = (f'[[sides]]\nname = "{name}"\nships = [{{ type = "brig" }}]\n' for name in ("E=mc2", "Red"))
    shell.save("duel.toml", "".join(sides))
    found = shell.json("sweep duel.toml --vary sides.E=mc2.crew=poor,good -n 2 --set max_rounds=3")
    assert found["vary"] == {"sides.E=mc2.crew": ["poor", "good"]}
