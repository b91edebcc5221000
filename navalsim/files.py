"""Reading users' files, and writing ours without putting theirs at risk."""

import os
import re
import shlex
import shutil
import subprocess
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from navalsim.errors import InputError

MOST_TOML_BYTES = 16_000_000
MOST_DEPTH = 20
# What a line that is not TOML most often holds.
_SLIPS = {
    r"[\u2018\u2019\u201c-\u201e]": 'use straight quotes ("), not curly ones',
    r"[\u00a0\u2000-\u200b\u3000\ufeff]": "it holds a special space; type an ordinary one",
    r'"[^"]*\\': "write a file's path with / in place of \\",
    r"=\s*(True|False|TRUE|FALSE|[Yy]es|[Nn]o)\s*(#|$)": "write true or false",
    r"=\s*-?\d+[, ]\d+\s*(#|$)": "write a number as 1200 or 1.5, and a hex as [3, 4]",
    r"=\s*(?!true|false)\d*[^\W\d]": "put words in quotes",
}


def read_text(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MOST_TOML_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(f"{path}: not UTF-8 text; save it as UTF-8") from None
    except ValueError:
        raise InputError(f"{path}: not a usable file name") from None
    if len(text) > MOST_TOML_BYTES:
        raise InputError(f"{path}: larger than the limit of {MOST_TOML_BYTES // 1_000_000} MB")
    return text


def read_toml(path: Path) -> dict[str, Any]:
    if not (text := read_text(path)).strip():
        raise InputError(f"{path}: the file is empty")
    try:
        return parse_toml(text)
    except ValueError as error:
        raise InputError(f"{path}: not valid TOML: {error}{_quoted(text, str(error))}") from None


def parse_toml(text: str) -> dict[str, Any]:
    """Raises ValueError."""
    too_deep = ValueError(f"tables and lists are nested more than {MOST_DEPTH} deep")
    try:
        document = tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    level: list[Any] = [document]
    for _ in range(MOST_DEPTH):
        inner = (item for outer in level for item in (outer.values() if isinstance(outer, dict) else outer))
        level = [item for item in inner if isinstance(item, dict | list)]
    if level:
        raise too_deep
    return document


def _quoted(text: str, complaint: str) -> str:
    """The line that tomllib complains of, and the likely cause."""
    if not (found := re.search(r"\(at line (\d+), column \d+\)$", complaint)):
        return ""
    line = text.split("\n")[int(found[1]) - 1].strip(" \t")[:100]
    if complaint.startswith(("Cannot overwrite", "Cannot declare")):
        return f"\n  {line}\n  this is given twice; each side begins with [[sides]], and each ship with [[sides.ships]]"
    return f"\n  {line}" + next((f"\n  {advice}" for slip, advice in _SLIPS.items() if re.search(slip, line)), "")


def check_outputs(outputs: Iterable[Path | None], inputs: Iterable[Path | None] = ()) -> None:
    """Refuse, before any work is done, an output that cannot be written or that would replace another file in use."""
    in_use = [path for path in inputs if path]
    for path in filter(None, outputs):
        try:
            if any(_same_file(path, other) for other in in_use):
                raise InputError(f"{path}: this command already uses that file; give the output another name")
            if path.is_dir():
                raise InputError(f"{path}: cannot be written: it is a folder")
            if not path.parent.is_dir():
                raise InputError(f"{path}: cannot be written: there is no folder {path.parent}")
            if path.exists() and not os.access(path, os.W_OK):
                raise InputError(f"{path}: cannot be written: it is read-only")
            if not _is_stream(path):
                _draft_of(path).touch()
                _draft_of(path).unlink()
        except OSError as error:
            raise InputError(f"{path}: cannot be written: {error.strerror}") from None
        in_use.append(path)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a draft to write, which takes the place of `path` only if the block ends well."""
    draft = path if _is_stream(path) else _draft_of(path)
    try:
        yield draft
        if draft != path:
            if path.exists():
                shutil.copymode(path, draft)
            draft.replace(os.path.realpath(path))
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None
    finally:
        if draft != path:
            draft.unlink(missing_ok=True)


def _draft_of(path: Path) -> Path:
    """It ends as the name does, which tells writers the format."""
    real = Path(os.path.realpath(path))
    return real.with_name(f".{os.getpid()}.{real.name[-50:]}")


def _is_stream(path: Path) -> bool:
    """A device or a pipe is written in place: renaming a draft over it would destroy it."""
    return path.exists() and not path.is_file()


def _same_file(one: Path, other: Path) -> bool:
    if one.exists() and other.exists():
        return one.samefile(other)
    return os.path.normcase(os.path.realpath(one)) == os.path.normcase(os.path.realpath(other))


def command_line(words: list[str]) -> str:
    """Quoted so that it can be pasted into this system's shell."""
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
