"""Worker processes on this machine."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager, suppress
from multiprocessing.process import BaseProcess
from types import ModuleType
from typing import Any, Protocol

from navalsim.errors import InputError
from navalsim.studies.playing import Job, Played, play_job, rules_version

_LOST = "a worker process died, perhaps for want of memory; try fewer --workers"


class Workers(Protocol):
    slots: int  # how many jobs they play at once

    def submit(self, job: Job) -> Any: ...
    def result(self, ticket: Any) -> Played: ...
    def close(self) -> None: ...


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def on_interrupt(handler: Any) -> Iterator[None]:
    """Handle Ctrl-C another way for a while. Only the main thread ever hears it."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    usual = signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


class LocalWorkers:
    def __init__(self, slots: int) -> None:
        context = multiprocessing.get_context("spawn")
        self.slots = min(slots, 61) if os.name == "nt" else slots  # Windows waits on no more
        self._far_end, self._lifeline = context.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(self.slots, context, _hold_lifeline, (self._far_end,))
        self._processes: set[BaseProcess] = set()
        for _ in range(self.slots):  # so that they start up now, while the study readies their first jobs
            self._call(rules_version)

    def submit(self, job: Job) -> Future[Played]:
        return self._call(play_job, job)

    def _call(self, function: Callable[..., Any], *arguments: object) -> Future[Any]:
        others = set(multiprocessing.active_children())
        try:
            with _spawning():
                return self._pool.submit(function, *arguments)
        except BrokenExecutor:
            raise InputError(_LOST) from None
        finally:
            self._processes |= set(multiprocessing.active_children()) - others

    def result(self, ticket: Future[Played]) -> Played:
        while not wait([ticket], timeout=0.2).done:  # on Windows, Ctrl-C cannot break an endless wait
            pass
        try:
            return ticket.result()
        except BrokenExecutor:
            raise InputError(_LOST) from None

    def close(self) -> None:
        for process in self._processes:
            process.terminate()
        self._pool.shutdown()
        self._lifeline.close()
        self._far_end.close()


@contextmanager
def _spawning() -> Iterator[None]:
    """A process that starts now will not run the user's script again, nor hear the Ctrl-C that is meant for us."""
    script, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT]) if os.name == "posix" else None
    try:
        yield
    finally:
        sys.modules["__main__"] = script
        if mask is not None:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _hold_lifeline(lifeline: Any) -> None:
    """If the study is killed, its end of the line closes, and the worker follows it."""

    def hold() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=hold, daemon=True).start()
