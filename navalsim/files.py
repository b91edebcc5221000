"""Reading users' files, and writing ours without putting theirs at risk."""

import os
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from navalsim.errors import InputError

MOST_TOML_BYTES = 16_000_000


def read_toml(path: Path) -> dict[str, Any]:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MOST_TOML_BYTES + 1)
        if len(text) > MOST_TOML_BYTES:
            raise InputError(f"{path}: larger than the limit of {MOST_TOML_BYTES // 1_000_000} MB")
        return tomllib.loads(text)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(f"{path}: not UTF-8 text; save it as UTF-8") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not valid TOML: {error}") from None


def check_outputs(outputs: Iterable[Path | None], inputs: Iterable[Path | None] = ()) -> None:
    """Refuse, before any work is done, an output that cannot be written or that would replace another file in use."""
    in_use = [path for path in inputs if path]
    for path in filter(None, outputs):
        try:
            if any(_same_file(path, other) for other in in_use):
                raise InputError(f"{path}: this command already uses that file; give the output another name")
            if path.is_dir():
                raise InputError(f"{path}: cannot be written: it is a folder")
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
            draft.replace(path.resolve())
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None
    finally:
        if draft != path:
            draft.unlink(missing_ok=True)


def _draft_of(path: Path) -> Path:
    real = path.resolve()
    return real.with_name(f".{os.getpid()}.{real.name}")


def _is_stream(path: Path) -> bool:
    """A device or a pipe is written in place: renaming a draft over it would destroy it."""
    return path.exists() and not path.is_file()


def _same_file(one: Path, other: Path) -> bool:
    return one.resolve() == other.resolve() or (one.exists() and other.exists() and one.samefile(other))
