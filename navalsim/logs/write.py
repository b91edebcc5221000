"""Making a log of a recorded battle, and saving it."""

import gzip
import itertools
import json
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, cast

import numpy as np

from navalsim.inputs.files import replacing
from navalsim.inputs.loading import written
from navalsim.logs.log import FORMAT, Log
from navalsim.logs.read import is_packed
from navalsim.logs.types import Arc, Bottom, Chart, Header, Objective, ShipHeader, Side, Values
from navalsim.scenario.aims import convoy_of, fleet_of
from navalsim.scenario.disguises import alone, colours_of, decoys_of
from navalsim.scenario.model import GROUNDS
from navalsim.scenario.setup import Setup, ShipSetup
from navalsim.telling.modules import modules_of
from navalsim.version import VERSION

if TYPE_CHECKING:
    from navalsim.battle.recorder import Recorder


def log_of(recorder: "Recorder") -> Log:
    return Log(
        header_of(recorder.setup, recorder.seed, recorder.number),
        list(recorder.rounds),
        recorder.standing_result(),
    )


def header_of(setup: Setup, seed: int, number: int) -> Header:
    """`scenario` is all that playing needs. The rest is what a reader needs, so that it never has to interpret that."""
    ships = [_ship(setup, ship) for ship in setup.ships]
    listed = list(zip(ships, setup.ships, strict=True))
    for index, decoy in decoys_of(setup).items():
        ships[index]["appears_as"] = _ship(setup, decoy) | {"side": colours_of(setup, setup.ships[index])}
        listed.append((ships[index]["appears_as"], decoy))
    if setup.has_secrets or any(ship.entry.arrives for ship in setup.ships):
        _list_gauges(setup, listed)
    header: Header = {
        "navalsim": "log",
        "format": FORMAT,
        "version": VERSION,
        "seed": str(seed),
        "battle": number,
        "name": setup.name,
        "description": setup.description,
        "rules": setup.book.name,
        "house_rules": setup.book.house_rules,
        "hex_yards": setup.book.hex_yards,
        "sides": [side_in_header(setup, number) for number in range(len(setup.sides))],
        "ships": ships,
        "chart": _chart(setup),
        "scenario": setup.document,
    }
    if setup.book.modules:
        header["modules"] = modules_of(setup.book)
    return header


def side_in_header(setup: Setup, number: int) -> Side:
    side, convoy = setup.sides[number], convoy_of(setup, number).ships
    objective = cast(Objective, written(side.objective))
    if not side.objective.protect and convoy != fleet_of(setup, number):
        objective["convoy"] = [setup.ships[index].name for index in convoy]
    allies = [name for name in setup.alliance(number) if name != side.name]
    more = {"allies": allies, "neutral": side.neutral, "prizes": side.prizes}
    return cast(Side, {"name": side.name, "objective": objective} | {key: so for key, so in more.items() if so})


def _ship(setup: Setup, ship: ShipSetup) -> ShipHeader:
    header: ShipHeader = {
        "name": ship.name,
        "side": setup.sides[ship.side].name,
        "type": ship.type,
        "shape": ship.vessel.shape,
        "length_ft": ship.vessel.length_ft,
        "captain": ship.entry.captain,
        "arcs": cast(list[Arc], ship.vessel.arcs(setup.book.tables)),
    }
    if particulars := ship.vessel.particulars():
        header["particulars"] = particulars
    return header


def _list_gauges(setup: Setup, listed: Iterable[tuple[ShipHeader, ShipSetup]]) -> None:
    """Every sheet has the gauges that any ship needs, so a frigate's would tell of a galley out of sight."""
    from navalsim.mechanics.plan import plan_for

    by_vessel: dict[str, list[str]] = {}
    for header, ship in listed:
        if (vessel := repr(ship.vessel)) not in by_vessel:
            by_vessel[vessel] = [gauge.name for gauge in plan_for(alone(setup, ship)).gauges]
        header["gauges"] = by_vessel[vessel]


def _chart(setup: Setup) -> Chart | None:
    chart = setup.chart
    if not chart.ground.size:
        return None
    bottoms, marks = np.unique(chart.depth.astype(np.int32) * 8 + chart.ground, return_inverse=True)
    rows = (marks.reshape(chart.ground.shape).astype(np.uint32) + ord("0")).view(f"U{chart.ground.shape[1]}")
    legend: list[Bottom] = [{"ground": GROUNDS[bottom % 8], "depth": bottom // 8} for bottom in bottoms.tolist()]
    return {"at": [chart.west, chart.north], "edged": chart.edged, "legend": legend, "rows": rows.ravel().tolist()}


def write_log(log: Log, path: Path) -> None:
    with (
        replacing(path) as draft,
        draft.open("wb") as file,
        # No name and no time stamp, so that one battle always gives the same bytes.
        gzip.GzipFile("", "wb", 6, file, mtime=0) if is_packed(path) else nullcontext(file) as stream,
    ):
        for line in itertools.chain([log.header], lines_of(log)):
            stream.write(encoded(line))


def lines_of(log: Log, first: int = 0) -> Iterator[Values]:
    """The lines that follow the header, from this round's on."""
    yield from log.rounds[first:]
    if log.result and first <= len(log.rounds):
        yield {"result": log.result}


def encoded(line: Values) -> bytes:
    return json.dumps(line, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"
