"""Reading a log. One that was cut off gives its whole rounds; anything else that is wrong is a plain error."""

import codecs
import gzip
import json
import zlib
from pathlib import Path
from typing import Any, BinaryIO, cast

from navalsim.errors import InputError
from navalsim.inputs.values import shown
from navalsim.logs.log import FORMAT, Data, Log
from navalsim.logs.shape import Check, Misshapen, check_header, check_result, check_values, round_check
from navalsim.version import VERSION

# A log may be as long as its battle, but no line of ours comes near these.
MOST_HEADER_BYTES = 128_000_000
MOST_ROUND_BYTES, MORE_A_SHIP = 40_000_000, 200_000
MOST_BLANK_BYTES = 1_000_000


def is_packed(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def read_log(path: Path) -> Log:
    """Its rounds share the sheets and gauges that did not change, so nothing in it may be altered."""
    try:
        with gzip.open(path) if is_packed(path) else path.open("rb") as file:
            return _Reader(path, cast(BinaryIO, file)).log()
    except MemoryError:
        pass  # told below, once what was read has been let go
    except (gzip.BadGzipFile, zlib.error):
        raise InputError(f"{path}: damaged, or not a gzip file") from None
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or 'not a usable file name'}") from None
    raise InputError(f"{path}: too large to read in the memory that is free")


class _Reader:
    def __init__(self, path: Path, file: BinaryIO) -> None:
        self.path, self.file = path, file
        self.number = self.blank_bytes = 0
        self.cut = False  # a compressed file did not end as it should

    def log(self) -> Log:
        rounds: list[Data] = []
        result = check = None
        try:
            header = self._header(self._line(MOST_HEADER_BYTES))
            while line := self._line(MOST_ROUND_BYTES + MORE_A_SHIP * len(header["ships"])):
                if result:
                    raise Misshapen("it comes after the result")
                if (record := _record(line)) is None:
                    break
                if "result" in record and rounds:
                    check_result(header, result := record["result"], len(rounds) - 1)
                else:
                    check = check or round_check(header, record)
                    _add_round(rounds, record, check)
        except Misshapen as error:
            raise InputError(f"{self.path}: line {self.number} is damaged: {error}") from None
        if not rounds:
            raise InputError(f"{self.path}: the log is cut off before the battle begins")
        return Log(header, rounds, None if self.cut else result)

    def _line(self, most: int) -> bytes:
        """The next that is not blank; empty at the end."""
        while True:
            try:
                line = self.file.readline(most + 1)
            except EOFError:
                self.cut, line = True, b""
            self.number += 1
            self.blank_bytes += len(line) * line.isspace()
            if len(line) > most or self.blank_bytes > MOST_BLANK_BYTES:
                limit = f"line {self.number} is over {most // 10**6} MB" if len(line) > most else "it is mostly blank"
                raise InputError(f"{self.path}: too large to read, and no log of ours: {limit}")
            if not line.isspace():
                return line.removeprefix(codecs.BOM_UTF8)

    def _header(self, line: bytes) -> Data:
        header = _parsed(line)
        if type(header) is not dict or header.get("navalsim") != "log":
            ours = line.startswith(b'{"navalsim"')
            raise InputError(f"{self.path}: {'its first line is damaged or cut off' if ours else 'not a navalsim log'}")
        check_values(header)
        if type(format := header.get("format")) is not int or format < 1:
            raise Misshapen("expected a whole number", "format")
        if format > FORMAT:
            writer = shown(header.get("version")).strip('"')
            raise InputError(
                f"{self.path}: log format {format} is newer than this navalsim's {FORMAT}:"
                f" it was written by navalsim {writer}, and this is {VERSION}; upgrade it"
            )
        check_header(header)
        return header


def _record(line: bytes) -> Data | None:
    """None for a last line that was cut short."""
    if (record := _parsed(line)) is None and not line.endswith(b"\n"):
        return None
    if type(record) is not dict:
        raise Misshapen("it is not a JSON object")
    check_values(record)
    return record


def _add_round(rounds: list[Data], record: Data, check: Check) -> None:
    check(record)
    if record["round"] != len(rounds):
        raise Misshapen(f"expected round {len(rounds)}, not round {record['round']}")
    if "join" in record and not rounds:
        raise Misshapen("no round comes before it", "join")
    sheets = record["ships"]
    for place, before in enumerate(rounds[-1]["ships"] if rounds else ()):
        if sheets[place] == before:
            sheets[place] = before
        elif sheets[place]["gauges"] == before["gauges"]:
            sheets[place]["gauges"] = before["gauges"]
    rounds.append(record)


def _parsed(line: bytes) -> Any:
    try:
        return json.loads(line.decode())
    except (ValueError, RecursionError):
        return None
