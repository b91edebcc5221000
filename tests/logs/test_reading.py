import copy
import gzip
import json
import random
import re
import sys

import pytest

from navalsim.battle.recorder import Recorder
from navalsim.errors import InputError
from navalsim.logs.compare import Mismatch
from navalsim.logs.read import MORE_A_SHIP, read_log
from navalsim.logs.verify import verify
from navalsim.logs.write import encoded, log_of, write_log
from navalsim.version import VERSION
from navalsim.views.battle import print_battle
from navalsim.views.page import write_page
from navalsim.views.pictures.battle import draw_battle
from tests.logs.battles import refereed
from tests.support.harness import navalsim, simulator_of


@pytest.fixture(scope="module")
def text(tmp_path_factory):
    path = tmp_path_factory.mktemp("log") / "duel.jsonl"
    write_log(log_of(refereed().play_to_the_end()), path)
    return path.read_text(encoding="utf-8")


@pytest.fixture
def lines(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.fixture
def read(tmp_path):
    def read(data, name="copy.jsonl"):
        if isinstance(data, list):
            data = "".join(json.dumps(line) + "\n" for line in data)
        (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
        return read_log(tmp_path / name)

    return read


def test_verifying_compares_every_sheet_of_every_round(read, text):
    log = read(text)
    assert verify(log).values > 2 * 20 * len(log.rounds)


@pytest.mark.parametrize(
    "saved",
    [lambda text: "\ufeff" + text.replace("\n", "\r\n"), str.rstrip, lambda text: text + "\n\n"],
    ids=["windows", "no last newline", "blank lines"],
)
def test_a_copy_saved_by_an_editor_still_verifies(read, text, saved):
    assert verify(read(saved(text))).values == verify(read(text)).values


@pytest.mark.parametrize("name", ["cut.jsonl", "cut.jsonl.gz"])
def test_a_log_cut_anywhere_is_partial_or_a_plain_error(read, text, name):
    data = gzip.compress(text.encode()) if name.endswith(".gz") else text.rstrip().encode()
    whole, partial = read(text), 0
    for length in [*range(0, len(data), len(data) // 60), *range(len(data) - 10, len(data))]:
        try:
            log = read(data[:length], name)
        except InputError:
            continue
        assert log.summary()["partial"] and log.rounds == whole.rounds[: len(log.rounds)]
        partial += 1
    assert partial > 20
    with pytest.raises(Mismatch, match="partial"):
        verify(log)


def test_an_edited_hull_fails_at_its_round_and_names_both_versions(read, lines):
    lines[0]["version"] = "0.0.1"
    lines[-2]["ships"][1]["hull"][0] += 100
    with pytest.raises(Mismatch, match=rf"round {len(lines) - 3}, ships Heron hull: .*0\.0\.1.*{VERSION}"):
        verify(read(lines))


def test_an_edited_roll_fails_at_its_round(read, lines):
    record, roll = [(line, event) for line in lines[1:-1] for event in line["events"] if event["kind"] == "roll"][-1]
    roll["faces"][0] += 1
    with pytest.raises(Mismatch, match=f"round {record['round']}, events {roll['ship']}, roll faces"):
        verify(read(lines))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            lambda lines: lines[0].update(format=2, version="9.1", ships="new"),
            "format 2 is newer.*written by navalsim 9.1",
        ),
        (lambda lines: lines.pop(3), "line 4 is damaged: expected round 2"),
        (lambda lines: lines.pop(-2), "the log's last round"),
        (lambda lines: lines.append(lines[1]), "after the result"),
        (lambda lines: lines[2]["ships"][1].pop("fate"), r"line 3 is damaged: ships \[2\] fate: this key is missing"),
        (lambda lines: lines[2]["ships"][0]["gauges"].update(irons="x"), r"line 3 .* \[1\] gauges irons: expected"),
        (lambda lines: lines[0]["ships"][1].update(length_ft=0), r"line 1 .* ships \[2\] length_ft: expected"),
        (lambda lines: lines[0].pop("navalsim"), "not a navalsim log"),
    ],
)
def test_damage_is_named_with_its_line(read, lines, change, message):
    change(lines)
    with pytest.raises(InputError, match=message):
        read(lines)


def test_a_log_cannot_take_its_rules_from_another_file(read, lines, tmp_path):
    (tmp_path / "house.toml").write_text('extends = "high-seas"')
    lines[0]["scenario"]["rules"] = str(tmp_path / "house.toml")
    with pytest.raises(Mismatch, match="unknown ruleset"):
        verify(read(lines))


ODD = [None, True, -1, 0, 7, 10**9, 10**400, 0.5, float("nan"), float("inf"), "", "x", "\ud800", [], [[]], [1], {}]


def mutate(lines, dice):
    """Replace or remove one value, and give its path."""
    path = [dice.choice([0, -1, *range(len(lines))])]
    holder = lines
    while isinstance(inner := holder[path[-1]], dict | list) and inner and dice.random() < 0.9:
        holder = inner
        path.append(dice.choice(list(inner) if isinstance(inner, dict) else range(len(inner))))
    if dice.random() < 0.2:
        del holder[path[-1]]
    else:
        holder[path[-1]] = dice.choice(ODD)
    return path


def test_a_mutated_log_gives_every_view_or_a_plain_error_and_does_not_verify(read, lines, capsys, tmp_path):
    dice, opened = random.Random(1), 0
    for _ in range(600):
        mutated = copy.deepcopy(lines)
        path = mutate(mutated, dice)
        try:
            log = read(mutated)
        except InputError:
            continue
        opened += 1
        print_battle(log, round=min(log.last_round, max(0, path[0] - 1)), verbose=True)
        json.dumps(log.summary(), allow_nan=False)
        write_page(log, tmp_path / "page.html")
        if opened % 25 == 0:
            draw_battle(log, tmp_path / "picture.png", None)
        try:
            verify(log)
        except Mismatch:
            continue
        # An input that made no difference to the battle may differ.
        assert mutated == lines or path[1] in ("inputs", "scenario", "version"), path
    assert opened > 50


@pytest.mark.parametrize("name", ["noise.jsonl", "noise.jsonl.gz"])
def test_damaged_bytes_give_a_log_or_a_plain_error(read, text, name):
    dice, refused = random.Random(2), 0
    clean = gzip.compress(text.encode()) if name.endswith(".gz") else text.encode()
    for _ in range(100):
        data = bytearray(clean)
        data[dice.randrange(len(data))] = dice.randrange(256)
        try:
            read(bytes(data), name).summary()
        except InputError:
            refused += 1
    assert refused > 50


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory")
@pytest.mark.parametrize("filling", [b" " * 2**20, b"\n" * 2**20, b"[" + b"[]," * 2**18 + b"[]]\n"], ids=len)
def test_a_log_that_unpacks_to_gigabytes_is_refused_under_a_memory_cap(tmp_path, text, filling):
    import resource

    (tmp_path / "huge.jsonl.gz").write_bytes(gzip.compress(text.encode()) + gzip.compress(filling) * 4_000)
    done = navalsim(
        "replay", tmp_path / "huge.jsonl.gz", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
    )
    assert (done.returncode, done.stdout) == (2, "") and re.search("too large to read|after the result", done.stderr)


def test_a_log_is_read_back_however_many_bytes_its_battle_takes(read, lines, monkeypatch):
    longest = max(len(json.dumps(line)) + 1 for line in lines[1:])
    monkeypatch.setattr("navalsim.logs.read.MOST_ROUND_BYTES", longest)
    monkeypatch.setattr("navalsim.logs.read.MORE_A_SHIP", 0)
    assert read(lines).last_round == len(lines) - 3
    lines[2]["padding"] = "x" * longest
    with pytest.raises(InputError, match="too large to read, and no log of ours: line 3"):
        read(lines)


def test_no_round_of_the_largest_battle_comes_near_the_limit_of_a_line():
    recorder = Recorder(simulator_of("40 first-rate", "40 first-rate", berths__range=3), 1)
    records = [recorder.rounds[0], *(recorder.play({"orders": recorder.captains_orders()}) for _ in range(3))]
    assert any(event["kind"] == "volley" for record in records for event in record["events"])
    assert max(len(encoded(record)) for record in records) / 80 < MORE_A_SHIP / 20


def test_keys_that_a_later_version_added_survive_reading_and_writing(read, lines, tmp_path):
    for table in (lines[0], lines[0]["ships"][0], lines[2], lines[2]["ships"][0], lines[-1]["result"]):
        table["later"] = {"key": [1]}
    write_log(read(lines), tmp_path / "again.jsonl")
    assert [json.loads(line) for line in (tmp_path / "again.jsonl").read_bytes().splitlines()] == lines
