"""Keeping compiled rules between runs."""

from collections.abc import Callable


class KernelCache:
    on_miss: Callable[[], None] | None = None  # told before anything is compiled
