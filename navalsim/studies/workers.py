"""Worker processes on this machine.

Each has a pipe in and a pipe out that nobody else holds, and a thread here that attends to them. So a worker that dies
at any moment, even halfway through an answer, is just the end of its pipe. The pools of the standard library and of
loky share one pipe between all their workers, and wait for ever on half an answer.
"""

import os
import pickle
import subprocess
import sys
import threading
import traceback
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, Protocol

from navalsim.errors import InputError
from navalsim.studies.playing import Job, Played, play_job, rules_version

# A worker finds navalsim, and a bot's imports, where the study does. It never runs the user's script.
_PROGRAM = "import sys; sys.path[:] = sys.argv[1:]; from navalsim.studies.workers import serve; serve()"
_LOST = "the worker processes died, perhaps for want of memory; try fewer --workers"
# Where a job's answer will be put. Unlike a Future, it holds no lock that Ctrl-C could leave locked.
Ticket = SimpleQueue[Played | Exception]


class Workers(Protocol):
    slots: int  # how many jobs they play at once

    def submit(self, job: Job) -> Any: ...
    def result(self, ticket: Any) -> Played: ...
    def close(self) -> None: ...


class LocalWorkers:
    """The job of a worker that dies goes to the others."""

    def __init__(self, slots: int) -> None:
        self._jobs: SimpleQueue[tuple[bytes, Ticket] | None] = SimpleQueue()
        self._processes: list[subprocess.Popen[bytes]] = []
        self._threads: list[threading.Thread] = []
        try:
            for _ in range(slots):
                self._start()
        except OSError as error:
            self.close()
            raise InputError(f"{slots} workers cannot be started: {error.strerror}; try fewer --workers") from None
        self.slots = slots

    def _start(self) -> None:
        """In a process group of its own, a worker does not hear the Ctrl-C that is meant for the study."""
        process = subprocess.Popen(
            [sys.executable, "-c", _PROGRAM, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            process_group=0,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._processes.append(process)
        self._threads.append(threading.Thread(target=self._attend, args=(process,), daemon=True))
        self._threads[-1].start()

    def _attend(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin and process.stdout
        with suppress(OSError), process.stdin as jobs, process.stdout as answers:
            while (waiting := self._jobs.get()) is not None:
                job, ticket = waiting
                try:
                    jobs.write(job)
                    jobs.flush()
                    ticket.put(pickle.load(answers))
                except (OSError, EOFError, pickle.UnpicklingError):
                    self._jobs.put(waiting)
                    return

    def submit(self, job: Job) -> Ticket:
        ticket = Ticket()
        self._jobs.put((pickle.dumps(job), ticket))
        return ticket

    def result(self, ticket: Ticket) -> Played:
        while any(thread.is_alive() for thread in self._threads) or not ticket.empty():
            try:
                answer = ticket.get(timeout=0.2)  # on Windows, Ctrl-C cannot break an endless wait
            except Empty:
                continue
            if isinstance(answer, Exception):
                raise answer
            return answer
        raise InputError(_LOST)

    def close(self) -> None:
        for process in self._processes:
            process.kill()
            self._jobs.put(None)
        for process in self._processes:
            process.wait()
        for thread in self._threads:
            thread.join(timeout=1)  # a process that a bot has forked may still hold the pipe


def serve() -> None:
    """A worker's life: answer each job that comes down the pipe."""
    pipe, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # Whatever a bot reads or prints must not touch the pipes.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    jobs: SimpleQueue[Job] = SimpleQueue()

    def listen() -> None:
        """If the study is killed, the pipe closes, and the worker follows it at once."""
        try:
            while True:
                jobs.put(pickle.load(pipe))
        finally:
            os._exit(0)

    rules_version()  # of the code just loaded, before any upgrade can change the files
    threading.Thread(target=listen, daemon=True).start()
    try:
        while True:
            answers.write(pickle.dumps(_answer(jobs.get())))
            answers.flush()
    finally:
        os._exit(1)


def _answer(job: Job) -> Played | Exception:
    try:
        return play_job(job)
    except InputError as error:
        return error
    except MemoryError:
        return MemoryError()
    except Exception:  # not every exception can be pickled
        return RuntimeError(f"in a worker process:\n{traceback.format_exc()}")
