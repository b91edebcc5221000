"""Rows never depend on how a study is run: on workers, in batches of any size, or broken and resumed."""

import json
import os
import signal
from pathlib import Path

import pytest
from pyarrow import parquet

from navalsim.battle import simulator as battle
from navalsim.captains.bot import Bot
from navalsim.errors import InputError
from navalsim.studies import dispatch
from navalsim.studies.balance import balance
from navalsim.studies.best_fleet import best_fleet
from navalsim.studies.compare import compare
from navalsim.studies.lab import Stopped
from navalsim.studies.matrix import matrix
from navalsim.studies.price import price
from navalsim.studies.sweep import sweep
from navalsim.studies.tune import tune

SHORT = {"max_rounds": 30}
CHEAP_BRIGS = SHORT | {"types.brig.cost": 10_000, "types.cog.cost": 30_000}
STUDIES = {
    "balance": lambda **running: balance("frigate", "brig", battles=300, settings=SHORT, **running),
    "precision": lambda **running: balance("frigate", "frigate", precision=0.1, settings=SHORT, **running),
    "matrix": lambda **running: matrix("frigate", "brig", "cog", battles=100, settings=SHORT, **running),
    "sweep": lambda **running: sweep("frigate", "brig", vary={"max_rounds": "20..22"}, battles=100, **running),
    "compare": lambda **running: compare("frigate", "brig", with_settings=SHORT, battles=150, **running),
    "tune": lambda **running: tune(
        "frigate", "brig", vary={"max_rounds": (2, 30)}, measure="rounds", target=9, battles=20, **running
    ),
    "price": lambda **running: price("frigate", "brig", matchups=20, battles=10, settings={"max_rounds": 8}, **running),
    "best-fleet": lambda **running: best_fleet(
        "brig", "cog", budget=30_000, battles=40, settings=CHEAP_BRIGS, **running
    ),
}


def ctrl_c_after(battles):
    return lambda done, asked: done >= battles and signal.raise_signal(signal.SIGINT)


def stopped(study, after, **running):
    with pytest.raises(Stopped) as stop:
        study(workers=1, progress=ctrl_c_after(after), **running)
    return stop.value.result


def test_rows_are_the_same_for_any_workers_and_batch_size_and_bots_reach_every_worker(request, monkeypatch):
    Path("bot.py").write_text("def decide(seen):\n    return {'strike': seen.me.hull < 30}")
    study = {"battles": 701, "seed": 5, "keep_rows": True, "settings": SHORT}
    bots = [Bot.from_file("Red", "bot.py")]
    Path("bot.py").unlink()
    alone = balance("frigate", "2 brig", workers=1, bots=bots, **study)
    assert alone.rows != balance("frigate", "2 brig", workers=1, **study).rows
    request.getfixturevalue("small_jobs")
    monkeypatch.setattr(battle, "SHIPS_A_BATCH", 24)
    started = []
    monkeypatch.setattr(dispatch.LocalWorkers, "close", _counting(dispatch.LocalWorkers.close, started))
    shared = balance("frigate", "2 brig", workers=2, bots=bots, **study)
    assert started and len(alone.rows) == 701
    assert shared.rows == alone.rows
    assert shared.summary() == alone.summary()
    assert alone.summary()["typical"]["command"].endswith("--bot Red=bot.py:decide")


def _counting(function, calls):
    return lambda *arguments: calls.append(1) or function(*arguments)


@pytest.mark.parametrize("name", STUDIES)
def test_a_stopped_study_resumes_to_the_rows_and_result_of_an_unbroken_one(name, small_jobs):
    study = STUDIES[name]
    whole = study(seed=9, workers=1, out="whole.parquet")
    so_far = stopped(study, 150, seed=9, out="rows.parquet")
    assert 150 <= so_far.run.battles == len(parquet.read_table("rows.parquet")) < whole.run.battles
    assert json.loads(json.dumps(so_far.summary()))["stopped"]
    resumed = study(workers=1, out="rows.parquet", resume=True)
    assert resumed.run.resumed >= 150
    assert parquet.read_table("rows.parquet") == parquet.read_table("whole.parquet")
    assert resumed.summary() == whole.summary()
    assert len(resumed.table.to_pandas()) == len(resumed.records()) > 1
    assert not Path("rows.parquet.parts").exists()


def test_resuming_with_other_inputs_is_refused_and_loses_nothing(small_jobs):
    Path("bot.py").write_text("def decide(seen):\n    return {}")
    given = {"battles": 200, "seed": 1, "settings": SHORT, "bots": [Bot.from_file("Red", "bot.py")], "out": "rows.csv"}
    stopped(lambda **running: balance("frigate", "brig", **running), 100, **given)
    Path("bot.py").write_text("def decide(seen):\n    return {'strike': True}")
    changes = {"seed": 2, "battles": 300, "settings": {"max_rounds": 31}, "bots": [Bot.from_file("Red", "bot.py")]}
    for key, value in changes.items():
        with pytest.raises(InputError, match=rf"different inputs \({key.replace('settings', 'scenario')}\)"):
            balance("frigate", "brig", resume=True, **given | {key: value})
    assert balance("frigate", "brig", resume=True, workers=1, **given).run.resumed == 100


def test_the_parts_of_another_study_never_mix_in(small_jobs):
    stopped(STUDIES["balance"], 100, seed=1, out="rows.parquet")
    fresh = STUDIES["balance"](seed=2, workers=1, out="rows.parquet", restart=True)
    assert fresh.run.resumed == 0
    assert parquet.read_table("rows.parquet") == STUDIES["balance"](seed=2, workers=1, keep_rows=True).rows


def test_a_stopped_study_does_not_replace_an_earlier_table(small_jobs):
    Path("rows.csv").write_text("precious")
    so_far = stopped(STUDIES["balance"], 100, seed=1, out="rows.csv")
    assert Path("rows.csv").read_text() == "precious"
    assert len(so_far.run.out.read_text().splitlines()) == 101


@pytest.mark.skipif(os.name == "nt", reason="Ctrl-C is sent to a process group")
def test_ctrl_c_reports_what_is_done_and_a_killed_run_resumes_to_the_same_file(command, started):
    line = "balance frigate brig -n 40000 --seed 4 --set max_rounds=25 --json --workers"
    process = started(*line.replace("40000", "4000000000").split(), "2", "--out", "long.csv")
    os.killpg(process.pid, signal.SIGINT)
    printed, complaints = process.communicate(timeout=60)
    assert (process.returncode, "Traceback" in complaints, "--resume" in complaints) == (130, False, True)
    assert json.loads(printed)["battles"] == len(Path("long.csv").read_text().splitlines()) - 1 > 0

    process = started(*line.split(), "2", "--out", "rows.csv")
    process.kill()
    process.communicate(timeout=60)  # the pipes close only when its workers have gone too
    assert not Path("rows.csv").exists()
    assert command(f"{line} 1 --out rows.csv --resume") == command(f"{line} 1 --out whole.csv")
    assert Path("rows.csv").read_bytes() == Path("whole.csv").read_bytes()
    assert sorted(map(str, Path().glob("*rows*"))) == ["rows.csv", "rows.csv.json"]
