"""Showing how far a long run of battles has got, and the compiling that it may have to wait for."""

import functools
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from navalsim.engine.modes import watching_the_compiler
from navalsim.views import terminal

_SECONDS_A_LINE = 10


@contextmanager
def showing_progress() -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with the battles played and asked for.

    A terminal shows bars. A file or a pipe gets a line now and then.
    """
    from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

    console, told = terminal.console(stderr=True), time.monotonic()
    columns = BarColumn(), TextColumn("{task.description}"), TimeRemainingColumn()
    bars = Progress(*columns, console=console, transient=True, refresh_per_second=4, disable=not console.is_terminal)
    compiling, playing = (bars.add_task("", total=1, visible=False) for _ in range(2))

    @functools.cache
    def explain() -> None:
        terminal.warn("Compiling the rules for this machine. That takes a little while, the first time only.", "dim")

    def compiled(done: int, ordered: int) -> None:
        explain()
        bars.update(compiling, completed=done, total=ordered, visible=done < ordered, description="compiling")

    def played(done: int, asked: int) -> None:
        nonlocal told
        counts = f"{done:,} of {asked:,} battles"
        bars.update(compiling, visible=False)
        bars.update(playing, completed=done, total=asked, visible=True, description=counts)
        if not console.is_terminal and time.monotonic() > told + _SECONDS_A_LINE:
            told = time.monotonic()
            terminal.warn(counts)

    with bars, watching_the_compiler(compiled):
        yield played
