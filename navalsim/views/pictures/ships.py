"""Ships on the paper: their outlines, and their names where they hide least."""

import cmath
from collections import defaultdict
from typing import Any

import numpy as np
from attrs import frozen
from matplotlib.collections import LineCollection
from matplotlib.patches import Polygon
from matplotlib.patheffects import withStroke
from numpy.typing import NDArray

from navalsim.logs.log import UNSEEN, Log
from navalsim.logs.types import Sheet, ShipHeader
from navalsim.views.cues import ABSENT, LOST, centre
from navalsim.views.pictures.paper import INK, SEA, Paper, plain, towards, xy

FLEET = 14  # more ships than this are drawn and named smaller
MOST_NAMES = 200
Boxes = NDArray[np.float64]  # [box, middle or size, east or south]
HALO = [withStroke(linewidth=2.5, foreground=SEA)]
# The starboard half of each shape from bow to stern, as (forward, out) in hundredths of her length.
_OUTLINES = {
    "ship": [(52, 0), (40, 10), (22, 16), (0, 18), (-28, 17), (-48, 12)],
    "galley": [(60, 0), (42, 4), (24, 11), (-24, 11), (-42, 6), (-52, 0)],
    "longship": [(54, 0), (36, 7), (16, 14), (-16, 14), (-36, 7), (-54, 0)],
    "boat": [(46, 0), (28, 14), (0, 20), (-40, 14)],
    "raft": [(42, 10), (36, 10), (36, 28), (-38, 28)],
    "monster": [(54, 4), (34, 15), (24, 7), (14, 9), (-6, 32), (-4, 9), (-38, 4), (-56, 20), (-48, 0)],
}
_OARS = {"galley": 7, "longship": 5, "boat": 2}
_AROUND = (1j, -1j, 1, -1, 0.9 + 1j, -0.9 + 1j, 0.9 - 1j, -0.9 - 1j)


@frozen
class Piece:
    """A ship as she is drawn in one round."""

    ship: ShipHeader
    sheet: Sheet
    colour: str
    mark: str
    at: complex
    length: float  # in hexes
    sheared: str | None  # the side that has lost its oars


def pieces_of(paper: Paper, log: Log, sheets: list[Sheet], styles: dict[str, tuple[str, str]]) -> list[Piece]:
    """Ships that share a hex lie side by side in it."""
    ships, story, sharing = log.header["ships"], log.story, defaultdict(list)
    for place, sheet in enumerate(sheets):
        sharing[place if sheet["fate"] in ABSENT else tuple(sheet["at"])].append(place)
    least = paper.hexes_an_inch * (0.15 if len(ships) > FLEET else 0.27)
    pieces = {}
    for places in sharing.values():
        crowded, beam = len(places) > 1, towards(sheets[places[0]]["heading"] + 90)
        for order, place in enumerate(places):
            ship, sheet = ships[place], sheets[place]
            at = centre(sheet["at"]) + crowded * 0.27 * beam * cmath.exp(2j * cmath.pi * order / len(places))
            length = max(least, 0.6 if crowded else 1) * (0.8 + 0.5 * min(1, ship["length_ft"] / 190))
            pieces[place] = Piece(ship, sheet, *styles[ship["side"]], at, length, story.reading(sheet, "sheared"))
    return [pieces[place] for place in range(len(ships))]


def draw_piece(paper: Paper, piece: Piece, ghost: bool = False) -> None:
    """In action she is solid; out of it, hollow; sunk, crossed as well."""
    fate, shape = piece.sheet["fate"], piece.ship["shape"]
    frame = towards(piece.sheet["heading"]) * piece.length / 100
    half = np.array([complex(*corner) for corner in _OUTLINES.get(shape, _OUTLINES["ship"])])
    outline = xy(piece.at + frame * np.concatenate([half, half[::-1].conj()]))
    solid = not ghost and fate not in (*LOST, "awaited", UNSEEN)
    paper.axes.add_patch(
        Polygon(
            outline,
            fc=piece.colour if solid else "white",
            ec=INK if solid else piece.colour,
            lw=0.6 if solid or ghost else 1.2,
            ls=":" if fate in ("awaited", UNSEEN) else "-",
            zorder=2 if ghost else 4,
        )
    )
    if shape in _OARS and not ghost:
        sides = [out for side, out in (("port", -1j), ("starboard", 1j)) if piece.sheared not in (side, "both")]
        oars = [[along, along - 6 + 30 * out] for along in np.linspace(-22, 26, _OARS[shape]) for out in sides]
        segments = [xy(piece.at + frame * np.array(oar)) for oar in oars]
        paper.axes.add_collection(LineCollection(segments, colors=piece.colour, lw=0.6, zorder=3.5))
    if fate in ("sinking", "sunk"):
        paper.axes.plot(*xy(piece.at), "x", color=INK, ms=25 * piece.length / paper.hexes_an_inch, zorder=5)


def name_pieces(paper: Paper, named: list[tuple[Piece, list[str]]], tracks: list[complex]) -> None:
    """Each piece comes with her status. A name that finds no room beside its ship stands off, with a line to her."""
    brief = len(named) > FLEET
    size = 6 if brief else 9
    em = size / 72 * paper.hexes_an_inch
    taken = [(piece.at, 0.9 * piece.length * (1 + 1j)) for piece, _ in named]
    taken += [] if brief else [(at, 0.3 + 0.3j) for at in tracks]
    for piece, status in named[:MOST_NAMES]:
        lines = _label(piece, status, brief)
        box = complex(0.6 * max(map(len, lines)), 1.25 * len(lines)) * em
        at, stands_off = _clearest(paper, piece, box, em, xy(taken))
        taken.append((at, box))
        leader = {"arrowstyle": "-", "color": piece.colour, "lw": 0.4, "shrinkA": 0, "shrinkB": 3}
        style: dict[str, Any] = {
            "ha": "center",
            "va": "center",
            "size": size,
            "color": piece.colour,
            "path_effects": HALO,
        }
        style |= {"arrowprops": leader} if stands_off else {}
        paper.axes.annotate("\n".join(lines), tuple(xy(piece.at)), tuple(xy(at)), zorder=7, **style)


def _clearest(paper: Paper, piece: Piece, box: complex, em: float, taken: Boxes) -> tuple[complex, bool]:
    whole = xy(
        [
            (
                complex(paper.west + paper.east, paper.north + paper.south) / 2,
                complex(paper.east - paper.west, paper.south - paper.north),
            )
        ]
    )

    def cost(spot: tuple[complex, float]) -> float:
        at, off = spot
        hidden = _overlap(at, box, taken) + box.real * box.imag - _overlap(at, box, whole)
        return round(hidden / em**2 + 0.4 * off, 3)

    spots = (
        (piece.at + _stretched(way, box / 2 + (piece.length / 2 + off * em) * (1 + 1j)), off)
        for off in (0, 1.5, 3, 5, 8)
        for way in _AROUND
    )
    at, off = min(spots, key=cost)
    return at, off > 0


def _label(piece: Piece, status: list[str], brief: bool) -> list[str]:
    name = plain(piece.ship["name"], 40)
    if brief:
        side = f"{piece.ship['side']} "  # "Red brig 2" needs no "Red" beside her mark; "Red Dragon" does
        return [f"{piece.mark} {name.removeprefix(side) if name.startswith(side + piece.ship['type']) else name}"]
    if piece.sheet["fate"] == UNSEEN:
        status = [f"last seen in round {piece.sheet['last_seen']}"]
    hull = ["hull {}/{}".format(*piece.sheet["hull"])] if piece.sheet["fate"] == "afloat" else []
    return [f"{piece.mark} {name}", ", ".join(hull + status)]


def _stretched(way: complex, by: complex) -> complex:
    return complex(way.real * by.real, way.imag * by.imag)


def _overlap(at: complex, size: complex, others: Boxes) -> float:
    """The area that a box shares with others."""
    middles, sizes = others[:, 0], others[:, 1]
    far, near = np.minimum(xy(at + size / 2), middles + sizes / 2), np.maximum(xy(at - size / 2), middles - sizes / 2)
    return float((far - near).clip(0).prod(axis=1).sum())
