"""Knowing the files that hold a person's own work, which no command could make again. They may be damaged."""

import gzip
import json
import re
import zlib
from pathlib import Path

_HEAD_BYTES = 1_000_000
_HEADER_BYTES = 64_000_000
_GZIP = b"\x1f\x8b"
_LOG = re.compile(rb'\A\W*navalsim":\s*"log"|^\{"round":\s*\d+,', re.MULTILINE)
_SCENARIO = re.compile(rb"^[ \t\xef\xbb\xbf\xfe\xff]*(\[\[\s*sides\b|sides\s*=\s*\[)", re.MULTILINE)
_DAMAGED = "a damaged log, which may be a game"


def held_in(path: Path) -> str | None:
    """What the file holds, such as "a game"; None if it is free to replace. Raises OSError."""
    if not path.is_file():
        return None
    with path.open("rb") as file:
        start = file.read(len(_GZIP))
    if start and start != _GZIP and path.suffix.lower() == ".gz" and not _head(path, packed=False).isascii():
        return _DAMAGED
    try:
        head = _head(path, packed=start == _GZIP)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        return _DAMAGED
    if _LOG.search(head):
        try:
            return "a game" if "table" in json.loads(head.partition(b"\n")[0]) else None
        except (ValueError, TypeError, RecursionError):
            return _DAMAGED
    if _SCENARIO.search(head):
        return "a scenario"
    return "a scenario or house rules" if path.suffix.lower() == ".toml" and head.strip() else None


def _head(path: Path, packed: bool) -> bytes:
    """The whole first line, and some more. With its zeros dropped, UTF-16 can be searched as UTF-8 is."""
    with gzip.open(path) if packed else path.open("rb") as file:
        return (file.readline(_HEADER_BYTES) + file.read(_HEAD_BYTES)).replace(b"\0", b"")
