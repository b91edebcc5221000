"""Ctrl-C during a study. It breaks into playing and waiting, but never into counting or writing."""

import _thread
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_AGAIN_SECONDS = 0.05


class Interrupts:
    def __init__(self) -> None:
        self.heard = False
        self._allowed = False

    @contextmanager
    def handled(self) -> Iterator[None]:
        """In this block, Ctrl-C is only noted, except where it is `allowed`. Only the main thread ever hears it."""
        if threading.current_thread() is not threading.main_thread():
            yield
            return
        repeats: list[threading.Timer] = []

        def swallowed(report: Any) -> None:
            """Python drops an exception in a finaliser or a callback from C, so it is raised again."""
            if not isinstance(report.exc_value, KeyboardInterrupt):
                usual_hook(report)
                return
            repeats.append(threading.Timer(_AGAIN_SECONDS, _thread.interrupt_main))
            repeats[-1].start()

        usual_handler = signal.signal(signal.SIGINT, self._hear)
        usual_hook, sys.unraisablehook = sys.unraisablehook, swallowed
        try:
            yield
        finally:
            for timer in repeats:
                timer.cancel()
                timer.join()
            sys.unraisablehook = usual_hook
            signal.signal(signal.SIGINT, usual_handler)

    @contextmanager
    def allowed(self) -> Iterator[None]:
        self._allowed = True
        try:
            if self.heard:
                raise KeyboardInterrupt
            yield
        except Exception:
            if self.heard:  # a library that Ctrl-C breaks into may turn it into an error of its own
                raise KeyboardInterrupt from None
            raise
        finally:
            self._allowed = False

    def caught(self) -> None:
        """The KeyboardInterrupt has arrived. It may have left `allowed` before that could tidy up."""
        self.heard, self._allowed = True, False

    def _hear(self, *_: object) -> None:
        self.heard = True
        if self._allowed:
            raise KeyboardInterrupt
