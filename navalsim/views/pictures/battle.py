"""A picture of one round, of a whole battle's tracks, or of a scenario's set-up."""

import itertools
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, Polygon

from navalsim import grid
from navalsim.inputs.files import replacing
from navalsim.logs.log import UNMASKED, UNSIGHTED, Log
from navalsim.logs.types import Chart, Header, Round
from navalsim.telling.descriptions import Weight
from navalsim.views.cues import centre, weightiest
from navalsim.views.endings import verdict
from navalsim.views.pictures.paper import INK, MARGIN, SOFT_INK, WIDTH, Paper, ground_colour, plain, towards, xy
from navalsim.views.pictures.ships import FLEET, HALO, Piece, draw_piece, name_pieces, pieces_of
from navalsim.views.plotting import own_style
from navalsim.views.ship_status import Hold, holds_of, statuses_of
from navalsim.views.side_colours import side_colours

_BLOWS = {"ram": ("*", "ram"), "crash": ("X", "collision"), "shear": ("2", "oars sheared"), "board": ("P", "boarding")}
_DASHES = ("-", (0, (5, 1.5)), (0, (1, 1.2)), (0, (6, 1.5, 1, 1.5)))
_WHOLE_CHART = 150  # the set-up shows the whole of a chart that is at most this many hexes across


def draw_battle(log: Log, path: Path, round: int | None = None, note: str | None = None) -> None:
    """One round; by default, the whole battle. `note` takes the place of the line under the title."""
    with own_style(), replacing(path) as draft:
        figure_of(log, round, note).savefig(draft, format="png")


def figure_of(log: Log, round: int | None = None, note: str | None = None) -> Figure:
    last = log.last_round if round is None else round
    records = log.rounds[0 if round is None else max(0, round - 1) : last + 1]
    header, shown = log.header, _shown(records, setting_up=last == 0)
    tracks = {place: _stretches(records, place) for place in shown}
    sailed = [at for track in tracks.values() for stretch in track for at in stretch]
    paper = Paper([*sailed, *_landmarks(header, with_chart=last == 0)])
    paper.draw_sea(header["chart"])
    sides = [side["name"] for side in header["sides"]]
    styles = {side: (colours.on_paper, colours.mark) for side, colours in zip(sides, side_colours(sides), strict=True)}
    pieces = pieces_of(paper, log, records[-1]["ships"], styles)
    key = [
        Line2D([], [], color=colour, ls=_dash(sides, side), label=f"{mark} {side}")
        for side, (colour, mark) in styles.items()
    ]
    _draw_goals(paper, header, styles)
    for place, track in tracks.items():
        dash = _dash(sides, pieces[place].ship["side"])
        for stretch in track:
            paper.axes.plot(
                *xy(stretch).T, color=pieces[place].colour, ls=dash, lw=0.6 if len(pieces) > FLEET else 1.3, alpha=0.7
            )
        draw_piece(paper, pieces[place], ghost=pieces[place].sheet["fate"] == UNMASKED)
    if round is None and last:
        _draw_stages(paper, log, styles)
    else:
        key += _draw_holds(paper, holds_of(log)[last], pieces)
    key += _draw_blows(paper, log, records[1:], pieces)
    statuses = statuses_of(log)[last]
    name_pieces(paper, [(pieces[place], statuses[place]) for place in shown], sailed)
    _draw_margins(paper, log, round, note, [*key, *_grounds(header["chart"])])
    return paper.figure


def _dash(sides: list[str], side: str) -> object:
    return _DASHES[sides.index(side) % len(_DASHES)]


def _shown(records: list[Round], setting_up: bool) -> list[int]:
    """The ships to draw: not those that are yet to come, or that had left before these rounds."""
    sheets = list(enumerate(zip(records[0]["ships"], records[-1]["ships"], strict=True)))
    here = [
        place
        for place, (first, last) in sheets
        if first["fate"] not in ("escaped", "arrived") and last["fate"] not in ("awaited", UNSIGHTED)
    ]
    return here if here and not setting_up else [place for place, (_, last) in sheets if last["fate"] != UNSIGHTED]


def _stretches(records: list[Round], place: int) -> list[list[complex]]:
    """Her track, which in a side's view is broken wherever she was out of sight."""

    def in_sight(record: Round) -> bool:
        return "last_seen" not in record["ships"][place] and record["ships"][place]["fate"] != UNSIGHTED

    runs = [list(run) for seen, run in itertools.groupby(records, in_sight) if seen]
    return [_track(run, place) for run in runs or [records[-1:]]]


def _track(records: list[Round], place: int) -> list[complex]:
    """Through the middle of each hex side that she crossed, so that a course between two rows of hexes is straight."""
    first, *later = (record["ships"][place] for record in records)
    hexes = [first["at"], *(at for sheet in later for at in (*sheet["path"], sheet["at"]))]
    centres = [centre(at) for at, _ in itertools.groupby(hexes)]
    return [centres[0], *((one + other) / 2 for one, other in itertools.pairwise(centres)), centres[-1]]


def _landmarks(header: Header, with_chart: bool) -> list[complex]:
    places = [
        centre(side["objective"]["reach"]) for side in header["sides"] if with_chart and "reach" in side["objective"]
    ]
    if with_chart and (chart := header["chart"]):
        (west, north), size = chart["at"], (len(chart["rows"][0]), len(chart["rows"]))
        if max(size) <= _WHOLE_CHART:
            places += [centre([west, north]), centre([west + size[0] - 1, north + size[1] - 1])]
    return places


def _draw_goals(paper: Paper, header: Header, styles: dict[str, tuple[str, str]]) -> None:
    for side in header["sides"]:
        if at := side["objective"].get("reach"):
            colour, radius = styles[side["name"]][0], side["objective"]["within"] + 0.5
            rim = [centre(at) + radius * towards(60 * corner) for corner in range(6)]
            paper.axes.add_patch(Polygon(xy(rim), fc=(colour, 0.1), ec=colour, ls="--"))
            paper.axes.annotate(
                f"Goal for {plain(side['name'], 30)}", tuple(xy(rim[0])), color=colour, size=8, ha="center", va="bottom"
            )


def _draw_stages(paper: Paper, log: Log, styles: dict[str, tuple[str, str]]) -> None:
    """Where each ship began; and if there are few, where she was at some rounds on the way."""
    for piece in pieces_of(paper, log, log.rounds[0]["ships"], styles):
        if piece.sheet["fate"] not in ("awaited", UNSIGHTED):
            draw_piece(paper, piece, ghost=True)
    if len(log.header["ships"]) > 6:
        return
    every = next(
        step for power in range(6) for digit in (1, 2, 5) if (step := digit * 10**power) * 12 >= log.last_round
    )
    numbered = [centre(sheet["at"]) for record in (log.rounds[0], log.rounds[-1]) for sheet in record["ships"]]
    for record in log.rounds[every:-1:every]:
        for ship, sheet in zip(log.header["ships"], record["ships"], strict=True):
            at = centre(sheet["at"])
            if sheet["fate"] == "afloat" and min(abs(at - other) for other in numbered) > 0.2 * paper.hexes_an_inch:
                numbered.append(at)
                style: dict[str, Any] = {
                    "color": styles[ship["side"]][0],
                    "size": 7,
                    "path_effects": HALO,
                    "weight": "bold",
                }
                paper.axes.text(at.real, at.imag, str(record["round"]), ha="center", va="center", zorder=3.2, **style)


def _draw_holds(paper: Paper, holds: list[Hold], pieces: list[Piece]) -> list[Line2D]:
    ends = [xy([pieces[hold["ship"]].at, pieces[hold["target"]].at]).T for hold in holds]
    return [paper.axes.plot(*end, ".-", color=INK, lw=1.2, ms=4, zorder=5, label="lines fast")[0] for end in ends][:1]


def _draw_blows(paper: Paper, log: Log, records: list[Round], pieces: list[Piece]) -> list[Line2D]:
    """Shots as arrows, and contact as marks. Over many rounds, only the shots that were news."""
    story, places = log.story, {ship["name"]: place for place, ship in enumerate(log.header["ships"])}
    least = Weight.DETAIL if len(records) == 1 else Weight.NORMAL if len(pieces) <= 6 else Weight.KEY
    key = {}
    for record in records:
        for event in record["events"]:
            telling = story.telling(event)
            cue, (ship, target) = telling.cue_of(event), telling.parties(event)
            if ship not in places or target not in places:
                continue
            start, end = (centre(record["ships"][places[name]]["at"]) for name in (ship, target))
            if cue in _BLOWS:
                marker, label = _BLOWS[cue]
                style: dict[str, Any] = {
                    "marker": marker,
                    "ms": 6 if len(pieces) > FLEET else 10,
                    "mfc": "#ffd84a",
                    "mew": 0.7,
                }
                (key[label],) = paper.axes.plot(
                    *xy((start + end) / 2), ls="", color=INK, zorder=6, label=label, **style
                )
            elif cue == "shot" and story.line(record["round"], event).weight >= least:
                clear = max(4, 32 / paper.hexes_an_inch)  # points short of the target, so that the head shows
                aside = 0.04j * paper.hexes_an_inch * np.exp(1j * np.angle(end - start))  # clear of the reply
                arrow = {"arrowstyle": "-|>", "color": pieces[places[ship]].colour, "lw": 0.6, "shrinkB": clear}
                paper.axes.annotate(
                    "", tuple(xy(end + aside)), tuple(xy(start + aside)), arrowprops=arrow, size=10, zorder=3
                )
                key["fire"] = Line2D([], [], color=SOFT_INK, lw=0.6, marker=">", ms=4, label="shots")
    return list(key.values())


def _grounds(chart: Chart | None) -> list[Patch]:
    shallowest = {bottom["ground"]: bottom for bottom in reversed(chart["legend"])} if chart else {}
    return [Patch(fc=ground_colour(bottom), label=ground) for ground, bottom in shallowest.items() if ground != "sea"]


def _draw_margins(paper: Paper, log: Log, round: int | None, note: str | None, key: list[Artist]) -> None:
    record = log.rounds[round or 0]
    wind, title = (
        record["wind"],
        log.header["name"] + ("" if round is None else f": round {round}" if round else ": the set-up"),
    )
    paper.write(MARGIN, 0.48, plain(title, 80), size=min(16, max(10.5, 820 / len(title))), weight="bold")
    paper.write(MARGIN, 0.8, plain(_news(log, round) if note is None else note, 125), size=10, color=SOFT_INK)
    known = wind["from"] in grid.COMPASS
    force = "" if wind["force"] is None else f", {log.story.wind(wind['force'])}"
    shifted = round is None and any(later["wind"] != wind for later in log.rounds)
    words = (f"Wind from {wind['from']}" if known else "Wind drawn by lot") + force + " at first" * shifted
    if wind["force"] == 0:
        known, words = False, "Calm" + " at first" * shifted
    paper.draw_wind(30 * grid.COMPASS.index(wind["from"]) if known else None, words)
    paper.draw_scale(log.header["hex_yards"])
    labels = [plain(str(entry.get_label()), 24) for entry in key]
    place = (MARGIN / WIDTH, 0.55 / paper.height)
    paper.figure.legend(
        key, labels, loc="upper left", bbox_to_anchor=place, ncols=9, frameon=False, fontsize=8.5, borderaxespad=0
    )


def _news(log: Log, round: int | None) -> str:
    if round is None or 0 < round == log.last_round:
        return verdict(log.summary())
    story = log.story
    line = weightiest(log, (story.line(round, event) for event in log.rounds[round]["events"]))
    return line.text if line else "" if round else log.header["description"]
