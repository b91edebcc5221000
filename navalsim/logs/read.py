"""Reading a log. One that was cut off gives its whole rounds; anything else that is wrong is a plain error."""

import gzip
import json
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from navalsim.errors import InputError
from navalsim.logs.log import FORMAT, Log


def read_log(path: Path) -> Log:
    lines = list(_lines(path))
    if not lines or not isinstance(lines[0], dict) or lines[0].get("navalsim") != "log":
        raise InputError(f"{path}: not a navalsim log")
    header, *rounds = lines
    if header["format"] > FORMAT:
        raise InputError(f"{path}: log format {header['format']} is newer than this navalsim's {FORMAT}; upgrade it")
    result = rounds.pop()["result"] if rounds and "result" in rounds[-1] else None
    if not rounds:
        raise InputError(f"{path}: the log is cut off before the battle begins")
    return Log(header, rounds, result)


def _lines(path: Path) -> Iterator[Any]:
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as file:
            for number, line in enumerate(file, 1):
                try:
                    yield json.loads(line)
                except ValueError:
                    if line.endswith("\n"):
                        raise InputError(f"{path}: line {number} is damaged") from None
    except EOFError:
        return
    except (OSError, zlib.error, UnicodeDecodeError) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or 'not a navalsim log'}") from None
