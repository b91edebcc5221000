"""What lets Jupyter draw a result, a log or a battle."""

import importlib


class Drawable:
    __slots__ = ()

    def _repr_html_(self) -> str:
        # Views lie above what they draw, so this one is found by its name, and only when a notebook asks.
        html: str = importlib.import_module("navalsim.views.notebook").html_of(self)
        return html
