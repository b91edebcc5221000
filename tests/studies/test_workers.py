"""Worker processes: how many, started from anywhere, and dying at the worst moment."""

import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from navalsim import cores
from navalsim.studies import dispatch, workers

STUDY = "balance frigate brig -n 600 --seed 1 --set max_rounds=12"
# A worker that sends half of an answer, and then meets its end, if the condition holds.
HALF_AN_ANSWER = """
import os, time
from pathlib import Path

def first():
    try:
        return Path("chosen").touch(exist_ok=False) is None
    except FileExistsError:
        return False

class Cut:
    def __init__(self, pipe):
        self.pipe, self.flush = pipe, pipe.flush

    def write(self, answer):
        if {condition}:
            self.pipe.write(answer[: len(answer) // 2])
            self.pipe.flush()
            Path("cut").touch()
            {end}
        while not Path("cut").exists():
            time.sleep(0.01)
        self.pipe.write(answer)

fdopen = os.fdopen
os.fdopen = lambda number, mode, **more: Cut(fdopen(number, mode)) if mode == "wb" else fdopen(number, mode, **more)
"""


@pytest.fixture
def cut_short(monkeypatch, small_jobs):
    def arrange(condition, end):
        program = f"import navalsim.studies.workers{HALF_AN_ANSWER.format(condition=condition, end=end)}"
        monkeypatch.setattr(workers, "_PROGRAM", program + workers._PROGRAM)

    return arrange


def test_the_job_of_a_worker_that_dies_while_it_answers_is_played_by_another(shell, cut_short):
    alone = shell.json(f"{STUDY} --workers 1")
    cut_short("first()", "os._exit(9)")
    assert shell.json(f"{STUDY} --workers 2") == alone
    assert Path("cut").exists()


def test_a_study_whose_workers_all_die_says_so_and_can_be_resumed(shell, cut_short):
    cut_short("True", "os._exit(9)")
    complaint = shell.refuses(f"{STUDY} --workers 2 --out rows.csv")
    assert "worker processes died" in complaint and "--resume" in complaint
    assert shell.json(f"{STUDY} --workers 1 --out rows.csv --resume") == shell.json(f"{STUDY} --workers 1")


def test_ctrl_c_halfway_through_an_answer_ends_the_study_and_its_workers(shell, cut_short, monkeypatch):
    def press():
        while not Path("cut").exists():
            time.sleep(0.01)
        signal.raise_signal(signal.SIGINT)

    pools, close = [], workers.LocalWorkers.close
    monkeypatch.setattr(workers.LocalWorkers, "close", lambda pool: pools.append(pool) or close(pool))
    cut_short("True", "time.sleep(600)")
    threading.Thread(target=press, daemon=True).start()
    assert shell(f"{STUDY} --workers 2").status == 130
    assert [process.poll() is None for process in pools[0]._processes] == [False, False]
    assert not any(thread.is_alive() for thread in pools[0]._threads)


def test_ctrl_c_that_lands_in_a_finaliser_is_not_lost(shell):
    shell.save(
        "bot.py",
        "import signal, time\n"
        "class Litter:\n"
        "    def __del__(self):\n"
        "        signal.raise_signal(signal.SIGINT)\n"
        "def decide(seen):\n"
        "    Litter()\n"
        "    for _ in range(3000):\n"
        "        time.sleep(0.01)\n"
        "    open('went on', 'w').close()\n",
    )
    outcome = shell(f"{STUDY} --workers 1 --bot Red=bot.py")
    assert outcome.status == 130 and "Traceback" not in outcome.err
    assert not Path("went on").exists()


@pytest.mark.skipif(os.name == "nt", reason="Ctrl-C is sent to a process group")
def test_ctrl_c_at_seeded_moments_never_hangs_a_study():
    """The first few of the benchmark's 200."""
    benchmark = Path(__file__).parents[2] / "benchmarks" / "interrupts.py"
    done = subprocess.run([sys.executable, benchmark, "--moments", "6"], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "| Hung, or left a worker behind | 0 of 6 |" in done.stdout


def test_a_bot_may_print_in_a_worker_and_its_mistakes_are_told_from_there(shell, small_jobs):
    here = f"import os\ndef decide(seen):\n    if os.getpid() != {os.getpid()}:\n        {{}}\n    return dict()\n"
    line = f"{STUDY} -n 200 --bot Red=bot.py"
    shell.save("bot.py", here.format("print('Fire!', flush=True); os.write(1, b'Fire!')"))
    assert shell.json(f"{line} --workers 2") == shell.json(f"{line} --workers 1")
    shell.save("bot.py", here.format("1 / 0"))
    assert "the bot bot.py, line 4: ZeroDivisionError" in shell.refuses(f"{line} --workers 2")


def test_a_long_study_runs_inside_a_multiprocessing_pool():
    Path("script.py").write_text(
        "import multiprocessing, navalsim\n"
        "def study(workers):\n"
        "    from navalsim.studies import dispatch\n"
        "    dispatch.POOL_SECONDS = 0\n"
        "    return navalsim.balance('frigate', 'brig', battles=5000, seed=1, workers=workers).summary()\n"
        "if __name__ == '__main__':\n"
        "    with multiprocessing.Pool(1) as pool:\n"
        "        shared, alone = pool.map(study, [2, 1])\n"
        "    print(shared == alone, shared['battles'])\n"
    )
    done = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True, check=False)
    assert (done.stdout, done.stderr) == ("True 5000\n", "")


VERSION_1 = "4:memory:/docker/ab\n3:cpu,cpuacct:/docker/ab\n0::/\n"


@pytest.mark.parametrize(
    ("own", "files", "expected"),
    [
        ("0::/\n", {"cpu.max": "400000 100000\n"}, 4),
        ("0::/\n", {"cpu.max": "250000 100000\n"}, 3),
        ("0::/\n", {"cpu.max": "50000 100000\n"}, 1),
        ("0::/\n", {"cpu.max": "max 100000\n"}, 64),
        ("0::/\n", {"cpu.max": "9900000 100000\n"}, 64),
        ("0::/jobs/mine\n", {"jobs/cpu.max": "200000 100000\n", "jobs/mine/cpu.max": "max 100000\n"}, 2),
        (VERSION_1, {"cpu/cpu.cfs_quota_us": "300000\n", "cpu/cpu.cfs_period_us": "100000\n"}, 3),
        (VERSION_1, {"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, 64),
        (None, {}, 64),
    ],
)
def test_a_study_starts_no_more_workers_than_its_container_has_time_for(
    shell, small_jobs, monkeypatch, own, files, expected
):
    asked = []
    for name, text in ({"own": own} | files if own else {}).items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)
    monkeypatch.setattr(cores, "OWN_GROUPS", Path("own"))
    monkeypatch.setattr(cores, "ALL_GROUPS", Path())
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    monkeypatch.setattr(dispatch, "LocalWorkers", asked.append)
    shell.prints(f"{STUDY} -n 100")
    assert max(asked, default=1) == expected
