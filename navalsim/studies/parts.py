"""The folder FILE.parts, from which a broken run is resumed.

It holds what the study is (`study.json`), the table so far, and a part for each finished job. A part is a SHA-256 and
then the zstd stream that it is the hash of: a line of JSON that says which pieces of which study these are, and each
piece's rows. A part that fails its hash counts as missing, so parts are written in place, with no draft.
"""

import hashlib
import io
import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

import pyarrow as pa
from numpy.lib.format import read_array, write_array

from navalsim.errors import InputError
from navalsim.studies.rows import Rows

About = dict[str, Any]  # everything that decides a study's rows
_PART = re.compile(r"(\d+)-(\d+)\.part")  # its stage, and the number of its first piece
_HASH_BYTES = 32


class Parts:
    def __init__(self, folder: Path, suffix: str) -> None:
        self.folder, self.table, self._manifest = folder, folder / f"rows{suffix}", folder / "study.json"
        self._about: About = {}

    def check_is_ours(self) -> None:
        """Hidden files do not count: a file manager leaves those wherever it has looked."""
        if self.folder.exists() and not (self._manifest.exists() or self.hold_work()):
            names = [path.name for path in self.folder.iterdir()] if self.folder.is_dir() else [self.folder.name]
            if any(not name.startswith(".") for name in names):
                raise InputError(f"{self.folder}: it is in the way; move it, or give --out another name")

    def hold_work(self) -> bool:
        return bool(self._places())

    def about(self) -> About | None:
        """The study that left these. A sound part is a surer witness than the manifest, which has no hash."""
        sound = filter(None, (self._open(*place) for place in self._places()))
        return next((heading["about"] for heading, _ in sound), None) or about_in(self._manifest)

    def begin(self, about: About) -> None:
        self._about = about
        self.folder.mkdir(exist_ok=True)
        self._manifest.write_text(json.dumps(about, indent=1), encoding="utf-8")

    def firsts(self, stage: int) -> list[int]:
        """The piece at which each part of a stage starts, in order."""
        return [first for its_stage, first in self._places() if its_stage == stage]

    def read(self, stage: int, first: int) -> list[Rows]:
        """Each piece's rows; none if the part is damaged, or is not what its name says."""
        if opened := self._open(stage, first):
            heading, stream = opened
            if heading == self._heading(stage, first, heading["pieces"]):
                return [read_array(stream) for _ in range(heading["pieces"])]
        return []

    def write(self, stage: int, first: int, pieces: list[Rows]) -> None:
        packed = pa.BufferOutputStream()
        with pa.CompressedOutputStream(packed, "zstd") as stream:
            stream.write(json.dumps(self._heading(stage, first, len(pieces))).encode() + b"\n")
            for rows in pieces:
                write_array(stream, rows, allow_pickle=False)
        body = packed.getvalue().to_pybytes()
        self._path(stage, first).write_bytes(hashlib.sha256(body).digest() + body)

    def discard(self) -> None:
        """Only what a study wrote. Anything else that has been put in the folder stays, and so does the folder."""
        for path in (*(self._path(*place) for place in self._places()), self.table, self._manifest):
            path.unlink(missing_ok=True)
        with suppress(OSError):
            self.folder.rmdir()

    def _heading(self, stage: int, first: int, pieces: int) -> dict[str, Any]:
        return {"about": self._about, "stage": stage, "first": first, "pieces": pieces}

    def _open(self, stage: int, first: int) -> tuple[dict[str, Any], io.BytesIO] | None:
        try:
            content = self._path(stage, first).read_bytes()
        except OSError:
            return None
        digest, body = content[:_HASH_BYTES], content[_HASH_BYTES:]
        if hashlib.sha256(body).digest() != digest:
            return None
        stream = io.BytesIO(pa.CompressedInputStream(pa.BufferReader(body), "zstd").read())
        return json.loads(stream.readline()), stream

    def _path(self, stage: int, first: int) -> Path:
        return self.folder / f"{stage}-{first}.part"

    def _places(self) -> list[tuple[int, int]]:
        found = (_PART.fullmatch(path.name) for path in self.folder.glob("*.part"))
        return sorted((int(name[1]), int(name[2])) for name in found if name)


def about_in(path: Path) -> About | None:
    """What a JSON file says of a study, if it is a study's."""
    try:
        about = json.loads(path.read_bytes())
    except (OSError, ValueError, RecursionError):
        return None
    return about if isinstance(about, dict) and {"study", "rules_version", "seed"} <= about.keys() else None
