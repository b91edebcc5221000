"""Reading users' files, and writing ours without putting theirs at risk."""

import os
import re
import secrets
import shutil
import sys
import time
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any, NamedTuple

from navalsim.errors import InputError
from navalsim.inputs import irreplaceable, locks

MOST_TOML_BYTES = 16_000_000
MOST_DEPTH = 20
# What a line that is not TOML most often holds.
_SLIPS = {
    r"^(```|~~~)": "this marks a block of code on a page, and is no part of the file; delete the line",
    r"^\{\\rtf": "the file is rich text; save it as plain text (in TextEdit: Format, Make Plain Text)",
    r"^\w+:\s": "write = in place of :",
    r"[\u2018\u2019\u201c-\u201e]": 'use straight quotes ("), not curly ones',
    r"[\u00a0\u2000-\u200b\u3000\ufeff]": "it holds a special space; type an ordinary one",
    r'"[^"]*\\': "write a file's path with / in place of \\",
    r"=\s*(True|False|TRUE|FALSE|[Yy]es|[Nn]o)\s*(#|$)": "write true or false",
    r"=\s*-?\d+[, ]\d+\s*(#|$)": "write a number as 1200 or 1.5, and a hex as [3, 4]",
    r"=\s*(?!true|false)\d*[^\W\d]": "put words in quotes",
}
_NOT_ON_WINDOWS = re.compile(r'[<>:"|?*]')
_PAUSES = (0.01, 0.03, 0.1, 0.3, 0.5, 1, 1, 2)  # seconds, between tries to replace a file that is open


class _Command(NamedTuple):
    held: ExitStack
    reserved: set[str]


_command = ContextVar[_Command | None]("command", default=None)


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


def check_outputs(outputs: Iterable[Path | None], inputs: Iterable[Path | None] = (), force: bool = False) -> None:
    """Refuse, before any work is done, an output that cannot be written or that would cost the user another file.

    Only `force` lets a game, a scenario or house rules be replaced. Nothing lets a file in use be.
    """
    in_use = [path for path in inputs if path]
    for path in filter(None, outputs):
        with writing(path):
            if any(_same_file(path, other) for other in in_use):
                raise InputError(f"{path}: this command already uses that file; give the output another name")
            if sys.platform == "win32" and (banned := _NOT_ON_WINDOWS.search(path.name)):
                raise InputError(f"{path}: cannot be written: Windows allows no {banned[0]} in a file's name")
            if path.is_dir():
                raise InputError(f"{path}: cannot be written: it is a folder")
            if not path.parent.is_dir():
                raise InputError(f"{path}: cannot be written: there is no folder {path.parent}")
            if path.exists() and not os.access(path, os.W_OK):
                raise InputError(f"{path}: cannot be written: it is read-only")
            if not _is_stream(path):
                _reserve(path)
                if not force and (work := irreplaceable.held_in(path)):
                    flag = "--force" if _command.get() else "force=True"
                    raise InputError(f"{path} holds {work}; give another name, or {flag} to replace it")
                _clear_dead_drafts(_real(path).parent)
                with _draft_of(path) as draft:
                    draft.touch()
        in_use.append(path)


@contextmanager
def sole_writer(path: Path) -> Iterator[None]:
    """Keep any other navalsim from writing this file during the block. Raises InputError, at once, if one is."""
    command = _command.get()
    with ExitStack() as held:
        with writing(path):
            needed = not _is_stream(path) and not (command and _identity(path) in command.reserved)
            if needed and not held.enter_context(locks.trying(_identity(path))):
                raise InputError(f"{path}: another navalsim is writing it; wait for that, or give another name")
        yield


@contextmanager
def reserving_outputs() -> Iterator[None]:
    """Until this block ends, it is the sole writer of every output that passes `check_outputs` in it."""
    with ExitStack() as held:
        held.callback(_command.reset, _command.set(_Command(held, set())))
        yield


def _reserve(path: Path) -> None:
    if command := _command.get():
        command.held.enter_context(sole_writer(path))
        command.reserved.add(_identity(path))


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a draft to write and close, which takes the place of `path` only if the block ends well."""
    with writing(path):
        if _is_stream(path):
            yield path
            return
        with _draft_of(path) as draft:
            yield draft
            _put_in_place(draft, _real(path))


def move(finished: Path, path: Path) -> None:
    """Put a closed file in the place of `path`, all at once, even from another drive."""
    with writing(path):
        if _is_stream(path) or finished.stat().st_dev != _real(path).parent.stat().st_dev:
            with replacing(path) as draft, finished.open("rb") as source, draft.open("wb") as copy:
                shutil.copyfileobj(source, copy)
            finished.unlink()
        else:
            _put_in_place(finished, _real(path))


def named_from(folder: Path, path: Path) -> str:
    """How a file in `folder` should name `path`: by the way there, unless it is on another drive."""
    path = path.resolve()
    try:
        return Path(os.path.relpath(path, folder.resolve())).as_posix()
    except ValueError:
        return path.as_posix()


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Tell the system's refusal to write a file as an InputError."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror or error}") from None


def _put_in_place(draft: Path, path: Path) -> None:
    if path.exists():
        # Or a power cut could leave neither the old file nor the new.
        with draft.open("ab") as file:
            os.fsync(file.fileno())
        with suppress(PermissionError):  # a memory stick or a network drive may keep no modes
            shutil.copymode(path, draft)
    _rename(draft, path)


def _rename(draft: Path, path: Path) -> None:
    """Windows renames no file that is open, and virus scanners and syncing folders open each new one for a moment."""
    for pause in _PAUSES if sys.platform == "win32" else ():
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    try:
        draft.replace(path)
    except PermissionError as error:
        cause = "another program has it open" if sys.platform == "win32" else error.strerror
        raise PermissionError(error.errno, cause) from None


@contextmanager
def _draft_of(path: Path) -> Iterator[Path]:
    """Its name ends as that of `path` does, which tells writers the format. It is locked for as long as it lives."""
    mark, real = f".navalsim-{locks.scope()}-{secrets.token_hex(6)}", _real(path)
    draft = real.with_name(f"{mark}.{real.name[-50:]}")
    with locks.trying(mark):
        try:
            yield draft
        finally:
            with suppress(OSError):
                draft.unlink()


def _clear_dead_drafts(folder: Path) -> None:
    """A process that is killed leaves its draft behind, unlocked."""
    for draft in folder.glob(f".navalsim-{locks.scope()}-*.*"):
        with suppress(OSError), locks.trying("." + draft.name.split(".")[1]) as dead:
            if dead:
                draft.unlink()


def _is_stream(path: Path) -> bool:
    """A device or a pipe is written in place: renaming a draft over it would destroy it."""
    return path.exists() and not path.is_file()


def _same_file(one: Path, other: Path) -> bool:
    if one.exists() and other.exists():
        return one.samefile(other)
    return _identity(one) == _identity(other)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _identity(path: Path) -> str:
    """The same for every spelling of a file's name. Windows and Macs ignore case."""
    name = str(_real(path))
    return unicodedata.normalize("NFC", name).casefold() if sys.platform in ("win32", "darwin") else name
