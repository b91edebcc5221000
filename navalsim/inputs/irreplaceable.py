"""Knowing the files that hold a person's own work, which no command could make again. They may be damaged."""

import gzip
import json
import re
import zlib
from pathlib import Path

_HEAD_BYTES = 1_000_000
_HEADER_BYTES = 64_000_000
_GZIP = b"\x1f\x8b"
# A page holds a log, and scripts that might pass for TOML.
_PAGE_OR_PICTURE = re.compile(rb"\W*<!doctype html|\x89PNG", re.IGNORECASE)
_LOG = re.compile(rb'"navalsim":\s*"log"|^\{"round":\s*\d+,', re.MULTILINE)
_SCENARIO = re.compile(rb"^[ \t\xef\xbb\xbf\xfe\xff]*(\[\[\s*sides\b|sides\s*=\s*\[)", re.MULTILINE)
_TILED = (".tmx", ".tmj", ".tsx", ".tsj")
_DAMAGED = "a damaged log, which may be a game"


def held_in(path: Path) -> str | None:
    """What the file holds, such as "a game"; None if it is free to replace. Raises OSError."""
    if not path.is_file():
        return None
    if path.suffix.lower() in _TILED:
        return "a map or a tileset"
    with path.open("rb") as file:
        packed = file.read(len(_GZIP)) == _GZIP
    try:
        with gzip.open(path) if packed else path.open("rb") as stream:
            # With its zeros dropped, UTF-16 can be searched as UTF-8 is.
            head = (stream.readline(_HEADER_BYTES) + stream.read(_HEAD_BYTES)).replace(b"\0", b"")
    except (gzip.BadGzipFile, EOFError, zlib.error):
        return _DAMAGED
    if not head.strip() or _PAGE_OR_PICTURE.match(head):
        return None
    if _LOG.search(head):
        return _held_in_log(head.partition(b"\n")[0])
    if _SCENARIO.search(head):
        return "a scenario"
    if path.suffix.lower() == ".gz" and not packed:
        return _DAMAGED
    return "a scenario or house rules" if path.suffix.lower() == ".toml" else None


def _held_in_log(first_line: bytes) -> str | None:
    """Only `play` writes a header with `table`. Any other log can be made again from its command."""
    try:
        header = json.loads(first_line)
    except (ValueError, RecursionError):
        return _DAMAGED
    if not isinstance(header, dict) or header.get("navalsim") != "log":
        return _DAMAGED
    return "a game" if "table" in header else None
