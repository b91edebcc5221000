"""Putting the template, the style, the scripts and a battle into one file."""

import base64
import gzip
import json
from pathlib import Path

import jinja2

from navalsim.inputs.files import replacing
from navalsim.logs.log import Log
from navalsim.logs.odds import Odds
from navalsim.views.page.contents import contents_of

ASSETS = Path(__file__).parent / "assets"
STYLES = ("page", "chart", "effects", "deck", "panels", "phone")
# They become one module, so each may use what those before it define.
SCRIPTS = (
    *("dom", "icons", "geometry", "battle", "terrain", "camera", "hulls", "fleet", "labels"),
    *("blows", "plights", "effects", "chart", "story", "sheet", "timeline", "player", "controls", "main"),
)


def write_page(log: Log, path: Path, odds: Odds | None = None, round: int | None = None, live: bool = False) -> None:
    """The page opens at `round`; by default at the set-up, or at the latest round of a battle still being fought.

    A `live` page is one that will be written again, and so reloads itself.
    """
    contents = contents_of(log, odds, round) | {"live": live}
    packed = gzip.compress(json.dumps(contents, separators=(",", ":")).encode(), 6, mtime=0)
    page = jinja2.Template(_asset("page.html"), autoescape=True, undefined=jinja2.StrictUndefined).render(
        battle=contents,
        packed=base64.b64encode(packed).decode(),
        style="\n".join(_asset(f"{name}.css") for name in STYLES),
        script="\n".join(_asset(f"{name}.js") for name in SCRIPTS),
    )
    with replacing(path) as draft:
        draft.write_bytes(page.encode(errors="replace"))


def _asset(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")
