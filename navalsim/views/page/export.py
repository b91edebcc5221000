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
MODULES = Path(__file__).parent / "modules"  # they import nothing, so that they can be joined to the scripts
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
    page = _template("page.html").render(
        battle=contents,
        packed=base64.b64encode(packed).decode(),
        style=style(),
        markup=markup(log.header["name"], str(contents["verdict"]), str(contents["origin"])),
        script=script(),
        start=_asset("file.js"),
    )
    with replacing(path) as draft:
        draft.write_bytes(page.encode(errors="replace"))


def markup(name: str = "", verdict: str = "", origin: str = "") -> str:
    """The body that the script draws in. The words are for a reader whose browser does not run it."""
    return _template("body.html").render(name=name, verdict=verdict, origin=origin)


def style() -> str:
    return "\n".join(_asset(f"{name}.css") for name in STYLES)


def script() -> str:
    """One ES module, whose exports are declared in replay.d.ts."""
    modules = [path.read_text(encoding="utf-8") for path in sorted(MODULES.glob("*.js"))]
    return "\n".join([*modules, *(_asset(f"{name}.js") for name in SCRIPTS)])


def _template(name: str) -> jinja2.Template:
    template: jinja2.Template = jinja2.Template(_asset(name), autoescape=True, undefined=jinja2.StrictUndefined)
    return template


def _asset(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")
