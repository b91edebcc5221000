"""What the studies of 0.1.0 wrote, and the house rules that they read, still open whole."""

import json
import shutil
import tomllib
from pathlib import Path

import polars
import pytest
from pyarrow import parquet

import navalsim
from navalsim.rulebook.house import find_rules
from navalsim.rulebook.tables import values_of

RELEASED = Path(__file__).parents[1] / "released" / "0.1.0"
STUDY = "balance frigate brig -n 100 --workers 1"  # which wrote the rows, with seed 11
REFUSAL = "cannot resume: it was begun by navalsim 0.1.0 (45a1e832ff)"


@pytest.fixture(autouse=True)
def _copies(_in_an_empty_folder):
    for name in ("rows.csv", "rows.csv.json", "rows.parquet", "priced.toml", "club.toml"):
        shutil.copy(RELEASED / name, name)


def everything():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def holds(whole, part):
    """Every value of `part` is in its place in `whole`."""
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


@pytest.mark.parametrize(("name", "read"), [("rows.csv", polars.read_csv), ("rows.parquet", polars.read_parquet)])
def test_a_new_table_has_every_column_of_an_old_one_so_the_two_can_be_joined(shell, name, read):
    old = read(name)
    shell.prints(f"{STUDY} --seed 11 --out {name}")
    new = read(name)
    assert len(polars.concat([old, new.select(old.columns)])) == 200
    assert old["battle"].equals(new["battle"])


def test_the_scenario_stored_with_the_rows_loads_whole_and_is_studied_again():
    about = json.loads(Path("rows.csv.json").read_text())
    assert about == json.loads(parquet.read_schema("rows.parquet").metadata[b"navalsim"])
    scenario = navalsim.build(about["scenario"])
    assert holds(json.loads(json.dumps(scenario.document)), about["scenario"])
    assert navalsim.balance(scenario, battles=about["battles"], seed=int(about["seed"]), workers=1).run.battles == 100


@pytest.mark.parametrize("name", ["rows.csv", "rows.parquet"])
def test_resuming_an_old_table_names_the_version_that_wrote_it_and_leaves_it_alone(shell, name):
    before = everything()
    assert REFUSAL in shell.refuses(f"{STUDY} --out {name} --resume")
    assert everything() == before


def test_old_parts_are_neither_mixed_with_new_rows_nor_discarded_unasked(shell):
    Path("broken.csv.parts").mkdir()
    shutil.copy("rows.csv.json", "broken.csv.parts/study.json")  # 0.1.0 wrote the same to both
    shell.save("broken.csv.parts/1-0.part", b"\x28\xb5\x2f\xfd, and no hash before it")
    before = everything()
    assert REFUSAL in shell.refuses(f"{STUDY} --out broken.csv --resume")
    assert "--restart" in shell.refuses(f"{STUDY} --out broken.csv")
    assert everything() == before
    shell.prints(f"{STUDY} --out broken.csv --restart")
    assert not Path("broken.csv.parts").exists()


def test_old_prices_are_the_costs_that_a_new_study_compares_and_are_not_replaced_unasked(shell):
    line = "price frigate brig cog --matchups 20 -n 2 --set max_rounds=12 --workers 1"
    found = shell.json(f"{line} --rules priced.toml")
    assert {kind["type"]: kind["cost"] for kind in found["types"]} == {"frigate": 48200, "brig": 36400, "cog": 10400}
    assert "--force" in shell.refuses(f"{line} --write priced.toml")


def test_every_value_of_old_house_rules_reaches_a_study(shell):
    written = tomllib.loads(Path("club.toml").read_text())["tables"]
    assert holds(json.loads(json.dumps(values_of(find_rules("club.toml").tables))), written)
    shell.prints("compare frigate brig --with club.toml -n 20 --workers 1 --out club.csv")
    assert holds(json.loads(Path("club.csv.json").read_text())["with"]["tables"], written)
