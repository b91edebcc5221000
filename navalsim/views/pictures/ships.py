"""Ships on the paper: their outlines, and their names where they hide least."""

import cmath
from collections import defaultdict

import numpy as np
from attrs import frozen
from matplotlib.collections import LineCollection
from matplotlib.patches import Polygon
from matplotlib.patheffects import withStroke

from navalsim.logs.log import Data
from navalsim.views.cues import ABSENT, LOST, centre
from navalsim.views.pictures.paper import INK, SEA, Paper, towards, xy

FLEET = 14  # more ships than this are drawn and named smaller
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

    ship: Data
    sheet: Data
    colour: str
    mark: str
    at: complex
    length: float  # in hexes


def pieces_of(paper: Paper, ships: list[Data], sheets: list[Data], styles: dict[str, tuple[str, str]]) -> list[Piece]:
    """Ships that share a hex lie side by side in it."""
    sharing = defaultdict(list)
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
            pieces[place] = Piece(ship, sheet, *styles[ship["side"]], at, length)
    return [pieces[place] for place in range(len(ships))]


def draw_piece(paper: Paper, piece: Piece, ghost: bool = False) -> None:
    """In action she is solid; out of it, hollow; sunk, crossed as well."""
    fate, shape = piece.sheet["fate"], piece.ship["shape"]
    frame = towards(piece.sheet["heading"]) * piece.length / 100
    half = np.array([complex(*point) for point in _OUTLINES.get(shape, _OUTLINES["ship"])])
    outline = xy(piece.at + frame * np.concatenate([half, half[::-1].conj()]))
    solid = not ghost and fate not in (*LOST, "awaited")
    paper.axes.add_patch(
        Polygon(
            outline,
            fc=piece.colour if solid else "white",
            ec=INK if solid else piece.colour,
            lw=0.6 if solid or ghost else 1.2,
            ls=":" if fate == "awaited" else "-",
            zorder=2 if ghost else 4,
        )
    )
    if shape in _OARS and not ghost:
        sheared = piece.sheet["gauges"].get("sheared")
        sides = [out for side, out in (("port", -1j), ("starboard", 1j)) if sheared not in (side, "both")]
        oars = [[along, along - 6 + 30 * out] for along in np.linspace(-22, 26, _OARS[shape]) for out in sides]
        segments = [xy(piece.at + frame * np.array(oar)) for oar in oars]
        paper.axes.add_collection(LineCollection(segments, colors=piece.colour, lw=0.6, zorder=3.5))
    if fate in ("sinking", "sunk"):
        paper.axes.plot(*xy(piece.at), "x", color=INK, ms=25 * piece.length / paper.hexes_an_inch, zorder=5)


def name_pieces(paper: Paper, pieces: list[Piece]) -> None:
    """A name that finds no room beside its ship stands off, with a line to her."""
    size = 6 if len(pieces) > FLEET else 9
    em = size / 72 * paper.hexes_an_inch
    taken = [(piece.at, complex(piece.length, piece.length) * 0.9) for piece in pieces]
    sheet = complex(paper.west + paper.east, paper.north + paper.south) / 2
    whole = (sheet, complex(paper.east - paper.west, paper.south - paper.north))
    for piece in pieces[:200]:
        lines = _label(piece, len(pieces) > FLEET)
        box = complex(0.58 * max(map(len, lines)), 1.25 * len(lines)) * em
        spots = [
            (piece.at + _stretched(way, (box + piece.length * (1 + 1j)) / 2 + off * em * (1 + 1j)), off)
            for off in (0, 1.5, 3, 5, 8)
            for way in _AROUND
        ]
        hidden = [
            _overlap((at, box), taken) + box.real * box.imag - _overlap((at, box), [whole]) + 0.2 * off * em**2
            for at, off in spots
        ]
        at, off = spots[int(np.argmin(np.round(np.divide(hidden, em**2), 3)))]
        taken.append((at, box))
        leader = {"arrowstyle": "-", "color": piece.colour, "lw": 0.4, "shrinkA": 0, "shrinkB": 3} if off else None
        style: Data = {"ha": "center", "va": "center", "size": size, "color": piece.colour, "path_effects": HALO}
        paper.axes.annotate("\n".join(lines), tuple(xy(piece.at)), tuple(xy(at)), arrowprops=leader, zorder=7, **style)


def _label(piece: Piece, brief: bool) -> list[str]:
    name, sheet = piece.ship["name"], piece.sheet
    name = f"{piece.mark} {name.removeprefix(piece.ship['side'] + ' ') if brief else name}"
    if brief:
        return [name]
    if sheet["fate"] != "afloat":
        return [name, "to come" if sheet["fate"] == "awaited" else sheet["fate"]]
    plights = [words for gauge, words in (("fire", "on fire"), ("irons", "in irons")) if sheet["gauges"].get(gauge)]
    return [name, ", ".join(["hull {}/{}".format(*sheet["hull"]), *plights])]


def _stretched(way: complex, by: complex) -> complex:
    return complex(way.real * by.real, way.imag * by.imag)


def _overlap(box: tuple[complex, complex], others: list[tuple[complex, complex]]) -> float:
    """The area that a box shares with others. Each is its middle and its size."""
    (at, size), (middles, sizes) = xy(box), xy(np.array(others).T)
    shared = np.minimum(at + size / 2, middles + sizes / 2) - np.maximum(at - size / 2, middles - sizes / 2)
    return float(shared.clip(0).prod(axis=1).sum())
