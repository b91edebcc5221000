"""A real Dask scheduler and its workers, as processes on the loopback address."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

import navalsim
from navalsim.errors import InputError
from navalsim.studies import cluster
from navalsim.studies.balance import balance
from navalsim.studies.playing import Job, play_job

distributed = pytest.importorskip("distributed")
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


class Cluster:
    def __init__(self):
        self.processes = []

    def start(self, program, *arguments, **environment):
        command = [sys.executable, "-m", f"distributed.cli.dask_{program}", *arguments, *LOOPBACK]
        self.processes.append(subprocess.Popen(command, stderr=subprocess.DEVNULL, env=os.environ | environment))
        return self.processes[-1]

    def add_worker(self, **environment):
        return self.start("worker", self.address, "--nthreads", "1", "--no-nanny", **environment)

    def wait_for_workers(self, count):
        with distributed.Client(self.address) as client:
            client.wait_for_workers(count, timeout=120)


@pytest.fixture
def dask():
    running = Cluster()
    try:
        scheduler = running.start("scheduler", "--port", "0", "--scheduler-file", "scheduler.json")
        while not Path("scheduler.json").exists() or not Path("scheduler.json").read_text().endswith("}"):
            assert scheduler.poll() is None
            time.sleep(0.05)
        running.address = json.loads(Path("scheduler.json").read_text())["address"]
        yield running
    finally:
        for process in running.processes:
            process.kill()
            process.wait()


def test_a_cluster_that_loses_a_worker_midway_gives_the_rows_of_a_local_run(dask, small_jobs):
    study = {"battles": 1_500, "seed": 6, "keep_rows": True, "settings": {"max_rounds": 40}}
    local = balance("frigate", "2 brig", workers=1, **study)
    workers = [dask.add_worker() for _ in range(2)]
    dask.wait_for_workers(2)

    def kill_one(done, asked):
        if done > asked / 3:
            workers[0].kill()

    remote = balance("frigate", "2 brig", scheduler=dask.address, progress=kill_one, **study)
    assert [worker.poll() is None for worker in workers] == [False, True]
    assert len(remote.rows) == 1_500 and remote.rows == local.rows
    assert remote.summary() == local.summary()

    with pytest.raises(InputError, match="lost the scheduler"):
        balance("frigate", "brig", scheduler=dask.address, progress=lambda done, _: done and dask.processes[0].kill())


def test_no_workers_or_one_with_other_rules_is_a_clear_error(dask, monkeypatch):
    monkeypatch.setattr(cluster, "PATIENCE_SECONDS", 0.2)
    with pytest.raises(InputError, match="has no workers"):
        balance("frigate", "brig", scheduler=dask.address)
    other = shutil.copytree(Path(navalsim.__file__).parent, Path("other/navalsim"))
    with (other / "rules" / "wind.py").open("a") as rules:
        rules.write("GALE = 8\n")
    dask.add_worker(PYTHONPATH=str(other.parent.absolute()))
    dask.wait_for_workers(1)
    with pytest.raises(InputError, match=r"the worker tcp://127\.0\.0\.1:\d+ has navalsim .+, and this study needs"):
        balance("frigate", "brig", scheduler=dask.address, out="rows.csv")
    assert not list(Path().glob("rows*"))


def test_a_worker_that_joins_later_with_other_rules_refuses_its_job():
    with pytest.raises(InputError, match=r"this study needs 0\.0\.1"):
        play_job(Job("0.0.1", 1, [], ()))


def test_an_unreachable_scheduler_is_a_clear_error(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(InputError, match=f"no Dask scheduler answers at {address}"):
            balance("frigate", "brig", scheduler=address)


def test_a_worker_is_sent_a_rule_module_and_its_helper(dask):
    Path("toll.py").write_text("HANDS = 2\n")
    Path("fever.py").write_text(
        "from navalsim.rules import Harm, Rule, hurt_people\nimport toll\nrule = Rule()\n"
        '@rule.phase("fire")\ndef sicken(harm: Harm):\n    hurt_people(harm, toll.HANDS)\n'
    )
    setup = navalsim.load("brig", "brig", modules=["fever.py"], settings={"max_rounds": 3, "berths.range": 200})
    for name in ("toll.py", "fever.py"):
        Path(name).unlink()
    dask.add_worker()
    dask.wait_for_workers(1)
    rows = balance(setup, scheduler=dask.address, battles=10, seed=1, keep_rows=True).rows
    assert rows["Blue_casualties"].to_pylist() == [6] * 10
