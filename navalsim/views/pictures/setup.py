"""A picture of a scenario before any die is rolled."""

from pathlib import Path
from typing import cast

from navalsim import grid
from navalsim.logs.log import Log
from navalsim.logs.types import Round, Values
from navalsim.logs.write import header_of
from navalsim.scenario.setup import Setup, ShipSetup
from navalsim.views.pictures.battle import draw_battle


def draw_setup(setup: Setup, path: Path) -> None:
    if setup.drawn_berths:
        draw_battle(_as_drawn(setup), path, 0, "Places are drawn by lot. These are the places of seed 0.")
    else:
        draw_battle(as_written(setup), path, 0)


def as_written(setup: Setup) -> Log:
    """A log with only as much of round 0 as a picture needs, so that no rule has to be compiled."""
    source = setup.wind.from_
    wind = {"from": source if isinstance(source, str) else grid.COMPASS[source // 30], "force": setup.wind.force}
    start = {"round": 0, "events": [], "wind": wind, "ships": [_sheet(ship) for ship in setup.ships]}
    return Log(header_of(setup, 0, 0), [cast(Round, start)], None)


def _sheet(ship: ShipSetup) -> Values:
    return {
        "at": list(ship.entry.at or ()),
        "heading": ship.entry.heading or 0,
        "fate": "awaited" if ship.entry.arrives else "afloat",
        "hull": [ship.vessel.hull - ship.damage.hull, ship.vessel.hull],
        "gauges": {"lines": int(bool(ship.entry.lashed_to))},
    }


def _as_drawn(setup: Setup) -> Log:
    from navalsim.battle.recorder import Recorder
    from navalsim.battle.simulator import Simulator
    from navalsim.logs.write import log_of

    return log_of(Recorder(Simulator(setup), 0))
