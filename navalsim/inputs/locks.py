"""Named locks, which the system lets go when their process ends, however it ends.

Their files are in a folder of ours, so that none is left among the user's files or copied by a syncing folder.
"""

import hashlib
import os
import platform
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs


@contextmanager
def trying(name: str) -> Iterator[bool]:
    """Hold the lock of this name for the block. Gives False, at once, if it is held already."""
    from filelock import FileLock, Timeout

    file = _folder() / f"navalsim-{_digest(name)}.lock"
    lock = FileLock(file, blocking=False, thread_local=False)
    with suppress(Timeout):
        lock.acquire()
    if not lock.is_locked:
        yield False
        return
    try:
        yield True
    finally:
        # Removed while still held, so that nobody locks a file that has gone. On Windows, filelock removes it.
        with suppress(OSError):
            file.unlink()
        lock.release()


def scope() -> str:
    """The same for all processes that see each other's locks."""
    return _digest(f"{platform.node()} {_folder()}")[:8]


def _folder() -> Path:
    folder = platformdirs.user_cache_path("navalsim") / "locks"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder if os.access(folder, os.W_OK) else Path(tempfile.gettempdir())


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:32]
