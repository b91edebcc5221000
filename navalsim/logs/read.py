"""Reading a log. One that was cut off gives its whole rounds; anything else that is wrong is a plain error."""

import codecs
import gzip
import json
import zlib
from pathlib import Path
from typing import Any

from navalsim.errors import InputError
from navalsim.logs.log import FORMAT, Data, Log
from navalsim.logs.shape import Check, Misshapen, check_header, check_result, check_values, round_check

MOST_LINE_BYTES = 40_000_000
MOST_MEMORY = 640_000_000


def read_log(path: Path) -> Log:
    lines, whole = _lines(path)
    header = _header(path, lines[0][1] if lines else b"")
    rounds: list[Data] = []
    result, check = None, None
    lines.reverse()
    lines.pop()
    while lines:
        number, line = lines.pop()
        try:
            if result:
                raise Misshapen("it comes after the result")
            if (record := _parsed(line)) is None and not line.endswith(b"\n"):
                break
            if type(record) is not dict:
                raise Misshapen("it is not a JSON object")
            check_values(record)
            if "result" in record and rounds:
                check_result(header, result := record["result"], len(rounds) - 1)
            else:
                check = check or round_check(header, record)
                _add_round(rounds, record, check)
        except Misshapen as error:
            raise InputError(f"{path}: line {number} is damaged: {error}") from None
    if not rounds:
        raise InputError(f"{path}: the log is cut off before the battle begins")
    return Log(header, rounds, result if whole else None)


def _add_round(rounds: list[Data], record: Data, check: Check) -> None:
    check(record)
    if record["round"] != len(rounds):
        raise Misshapen(f"expected round {len(rounds)}, not round {record['round']}")
    rounds.append(record)


def _header(path: Path, line: bytes) -> Data:
    header = _parsed(line)
    if type(header) is not dict or header.get("navalsim") != "log":
        ours = line.startswith(b'{"navalsim"')
        raise InputError(f"{path}: {'its first line is damaged or cut off' if ours else 'not a navalsim log'}")
    version = header.get("format")
    try:
        check_values(header)
        if type(version) is not int or version < 1:
            raise Misshapen("expected a whole number", "format")
        if version > FORMAT:
            raise InputError(f"{path}: log format {version} is newer than this navalsim's {FORMAT}; upgrade it")
        check_header(header)
    except Misshapen as error:
        raise InputError(f"{path}: line 1 is damaged: {error}") from None
    return header


def _parsed(line: bytes) -> Any:
    try:
        return json.loads(line.decode())
    except (ValueError, RecursionError):
        return None


def _lines(path: Path) -> tuple[list[tuple[int, bytes]], bool]:
    """The numbered lines that are not blank, and whether the file ended as it should. Nothing is parsed yet."""
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    lines, memory = [], 0
    try:
        with opener(path, "rb") as file:
            for number, line in enumerate(iter(lambda: file.readline(MOST_LINE_BYTES + 1), b""), 1):
                memory += _memory_for(line)
                if len(line) > MOST_LINE_BYTES or memory > MOST_MEMORY:
                    raise InputError(
                        f"{path}: too large to read: a log may need at most {MOST_MEMORY // 10**6} MB of memory (about"
                        f" 80,000 ships times rounds), and a line may have at most {MOST_LINE_BYTES // 10**6} MB"
                    )
                if not line.isspace():
                    lines.append((number, line.removeprefix(codecs.BOM_UTF8)))
    except EOFError:
        return lines, False
    except (gzip.BadGzipFile, zlib.error):
        raise InputError(f"{path}: damaged, or not a gzip file") from None
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or 'not a usable file name'}") from None
    return lines, True


def _memory_for(line: bytes) -> int:
    """The most that a line can take once parsed, whatever it holds: `[]` is 2 bytes in a file and over 60 in memory."""
    values = line.count(b",") + line.count(b":") + 2 * line.count(b"[") + 3 * line.count(b"{")
    widest = 1 if line.isascii() and b"\\u" not in line else 4
    return 1_000 + 56 * values + widest * len(line)
