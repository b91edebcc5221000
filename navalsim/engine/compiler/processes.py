"""Compiling in other processes, a core each. They start with the first order, and end when they have been idle a while.

numba compiles one thing at a time in a process, and takes its settings from the environment. In processes of our own
it can use every core, with our settings and not the user's.
"""

import atexit
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from concurrent.futures import Future
from contextlib import suppress

from navalsim.cores import cores
from navalsim.engine.compiler import cache
from navalsim.engine.compiler.routines import Routine
from navalsim.inputs import locks

MOST_PROCESSES = 8  # with more, they would only wait for the largest phase
IDLE_SECONDS = 10
PATIENCE_SECONDS = 60  # with another navalsim that is compiling the same routine: it may have been suspended


class Compilers:
    """Each process has a thread here, which hands it orders and keeps what it makes."""

    def __init__(self) -> None:
        self._orders: queue.SimpleQueue[tuple[Routine, Future[bytes | None], float]] = queue.SimpleQueue()
        self._threads, self._most = 0, min(cores(), MOST_PROCESSES)
        self._unfilled = 0
        self._counting = threading.Lock()

    def order(self, routine: Routine) -> Future[bytes | None]:
        """Its machine code, in time; or None if no other process can make it."""
        order: Future[bytes | None] = Future()
        with self._counting:
            self._orders.put((routine, order, time.monotonic() + PATIENCE_SECONDS))
            self._unfilled += 1
            if self._threads < min(self._most, self._unfilled):
                self._threads += 1
                threading.Thread(target=self._serve, daemon=True).start()
        return order

    def _serve(self) -> None:
        process = _Process()
        atexit.register(process.end)
        while True:
            try:
                self._fill(process, *self._orders.get(timeout=IDLE_SECONDS))
            except queue.Empty:
                with self._counting:
                    if self._orders.empty():
                        self._threads -= 1
                        break
        process.end()
        atexit.unregister(process.end)

    def _fill(self, process: "_Process", routine: Routine, order: Future[bytes | None], patience: float) -> None:
        code = None
        with suppress(Exception):  # whoever waits for it will then compile it, and see what is wrong
            key = cache.key_of(routine)
            with locks.trying(str(cache.file_of(key).absolute())) as ours:
                if not ours and time.monotonic() < patience:
                    self._orders.put((routine, order, patience))
                    time.sleep(0.02)
                    return
                if not (code := cache.read(key)):
                    cache.write(key, code := process.build(routine, key))
        with self._counting:
            self._unfilled -= 1
        order.set_result(code)


class _Process:
    """One compiler, started when it is first needed. If we are killed, it ends when it finds its pipes closed."""

    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None
        self._parent, self._ended, self._starting = os.getpid(), False, threading.Lock()

    def build(self, routine: Routine, key: str) -> bytes:
        with self._starting:
            if self._ended:
                raise EOFError("the program is ending")
            child = self._child = self._child or self._start()
        assert child.stdin and child.stdout
        try:
            pickle.dump((routine, key), child.stdin)
            child.stdin.flush()
            return bytes(pickle.load(child.stdout))
        except Exception:
            self._stop()
            raise

    def _start(self) -> subprocess.Popen[bytes]:
        kept = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_") or "BOUNDS" in name}
        # numba would optimise each kernel with all that it calls, again at each level. `machine` does it once.
        ours = {"NUMBA_OPT": "0", "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
        command, pipe = [sys.executable, "-P", "-m", "navalsim.engine.compiler"], subprocess.PIPE
        return subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=kept | ours, start_new_session=True
        )

    def end(self) -> None:
        """For good. Its thread outlives this, and must not start another."""
        if os.getpid() == self._parent:
            with self._starting:
                self._ended = True
            self._stop()

    def _stop(self) -> None:
        child, self._child = self._child, None
        if child:
            child.kill()
            child.wait()
            for pipe in filter(None, (child.stdin, child.stdout)):
                with suppress(OSError):
                    pipe.close()
