"""Reading a log. One that was cut off gives its whole rounds; anything else that is wrong is a plain error."""

import codecs
import gzip
import json
import zlib
from collections import deque
from pathlib import Path
from typing import Any

from navalsim.errors import InputError
from navalsim.logs.log import FORMAT, Data, Log
from navalsim.logs.shape import Check, Misshapen, check_header, check_result, check_values, round_check

MOST_BYTES, MOST_LINE_BYTES, MOST_LINES = 256_000_000, 40_000_000, 500_000
MOST_MEMORY = 640_000_000
_VALUE_BYTES = 56


def read_log(path: Path) -> Log:
    """Its rounds share the sheets and gauges that did not change, so nothing in it may be altered."""
    lines, whole = _lines(path)
    memory = sum(len(line) for _, line in lines)
    header, result, check = None, None, None
    rounds: list[Data] = []
    while lines or header is None:
        number, line = lines.popleft() if lines else (1, b"")
        if (memory := memory - len(line) + _memory_for(line)) > MOST_MEMORY:
            raise _too_large(path, f"{MOST_MEMORY // 10**6} MB of memory")
        try:
            if header is None:
                header = _header(path, line)
            elif result:
                raise Misshapen("it comes after the result")
            elif (record := _record(line)) is None:
                break
            elif "result" in record and rounds:
                check_result(header, result := record["result"], len(rounds) - 1)
            else:
                check = check or round_check(header, record)
                memory -= _add_round(rounds, record, check)
        except Misshapen as error:
            raise InputError(f"{path}: line {number} is damaged: {error}") from None
    if header is None or not rounds:
        raise InputError(f"{path}: the log is cut off before the battle begins")
    return Log(header, rounds, result if whole else None)


def _record(line: bytes) -> Data | None:
    """None for a last line that was cut short."""
    if (record := _parsed(line)) is None and not line.endswith(b"\n"):
        return None
    if type(record) is not dict:
        raise Misshapen("it is not a JSON object")
    check_values(record)
    return record


def _add_round(rounds: list[Data], record: Data, check: Check) -> int:
    """Gives the memory that is saved by sharing with the round before."""
    check(record)
    if record["round"] != len(rounds):
        raise Misshapen(f"expected round {len(rounds)}, not round {record['round']}")
    sheets, saved = record["ships"], 0
    gauges = sum(2 * _VALUE_BYTES + len(name) for name in sheets[0]["gauges"])
    for place, before in enumerate(rounds[-1]["ships"] if rounds else ()):
        if sheets[place] == before:
            sheets[place], saved = before, saved + gauges + 30 * _VALUE_BYTES
        elif sheets[place]["gauges"] == before["gauges"]:
            sheets[place]["gauges"], saved = before["gauges"], saved + gauges
    rounds.append(record)
    return saved


def _header(path: Path, line: bytes) -> Data:
    header = _parsed(line)
    if type(header) is not dict or header.get("navalsim") != "log":
        ours = line.startswith(b'{"navalsim"')
        raise InputError(f"{path}: {'its first line is damaged or cut off' if ours else 'not a navalsim log'}")
    check_values(header)
    if type(version := header.get("format")) is not int or version < 1:
        raise Misshapen("expected a whole number", "format")
    if version > FORMAT:
        raise InputError(f"{path}: log format {version} is newer than this navalsim's {FORMAT}; upgrade it")
    check_header(header)
    return header


def _parsed(line: bytes) -> Any:
    try:
        return json.loads(line.decode())
    except (ValueError, RecursionError):
        return None


def _lines(path: Path) -> tuple[deque[tuple[int, bytes]], bool]:
    """The numbered lines that are not blank, and whether the file ended as it should. Nothing is parsed yet."""
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    lines, size = deque[tuple[int, bytes]](), 0
    try:
        with opener(path, "rb") as file:
            for number, line in enumerate(iter(lambda: file.readline(MOST_LINE_BYTES + 1), b""), 1):
                size += len(line)
                if len(line) > MOST_LINE_BYTES:
                    raise _too_large(path, f"{MOST_LINE_BYTES // 10**6} MB in one line")
                if size > MOST_BYTES or number > MOST_LINES:
                    raise _too_large(path, f"{MOST_BYTES // 10**6} MB unpacked, in {MOST_LINES:,} lines")
                if not line.isspace():
                    lines.append((number, line.removeprefix(codecs.BOM_UTF8)))
    except EOFError:
        return lines, False
    except (gzip.BadGzipFile, zlib.error):
        raise InputError(f"{path}: damaged, or not a gzip file") from None
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or 'not a usable file name'}") from None
    return lines, True


def _too_large(path: Path, limit: str) -> InputError:
    return InputError(f"{path}: too large to read: the limit for a log is {limit}")


def _memory_for(line: bytes) -> int:
    """The most that a line can take once parsed, whatever it holds: `[]` is 2 bytes in a file and over 60 in memory."""
    values = line.count(b",") + line.count(b":") + 2 * line.count(b"[") + 3 * line.count(b"{")
    widest = 1 if line.isascii() and b"\\u" not in line else 4
    return _VALUE_BYTES * values + widest * len(line)
