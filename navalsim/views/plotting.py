"""matplotlib, apart from the user's settings for it. Import this module before matplotlib itself."""

import os
import sys
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any


def _import_matplotlib() -> None:
    """Its import fails if MPLBACKEND names a backend that is not installed, as Jupyter's may. We use no backend."""
    backend = os.environ.pop("MPLBACKEND", None)
    try:
        import matplotlib
    finally:
        if backend is not None:
            os.environ["MPLBACKEND"] = backend
    if backend:
        # A notebook that calls us still wants it for plots of its own.
        with suppress(ValueError):
            matplotlib.rcParams["backend"] = backend


if "matplotlib" not in sys.modules:
    _import_matplotlib()


@contextmanager
def own_style(style: Mapping[Any, Any] | None = None) -> Iterator[None]:
    """Draw in matplotlib's default style with these changes, whatever a matplotlibrc or the calling program has set."""
    import matplotlib.style

    # A name such as "$x$" is text, not mathematics, and may be in a script that the font lacks.
    with matplotlib.style.context(["default", {"text.parse_math": False, **(style or {})}]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font|Matplotlib currently does not support")
        yield
