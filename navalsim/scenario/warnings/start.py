"""Ships that cannot get going: no wind, the wrong wind, no water, or no time."""

from collections.abc import Iterator

import numpy as np

from navalsim import grid
from navalsim.errors import Mistake
from navalsim.rulebook.vessel import breeze_of
from navalsim.scenario.setup import Setup, ShipSetup
from navalsim.scenario.warnings.facts import top_speed, unsailable

_MEANT = 'If that is meant, say start = "hove-to"'
_LONGEST_SHOT = 15  # hexes


def bad_starts(setup: Setup) -> Iterator[Mistake]:
    under_way = [ship for ship in setup.ships if ship.entry.start == "under-way" and not ship.entry.lashed_to]
    yield from _becalmed(setup, under_way)
    for ship in under_way:
        able, heading = setup.abilities(ship), ship.entry.heading
        if heading is not None and not able.starts_rowing and (why := unsailable(setup, able, heading)):
            yield Mistake(f"{ship.place}.heading", why)
        yield from _aground(setup, ship)
    for ship in setup.ships:
        if ship.entry.arrives > setup.max_rounds:
            late = f"round {ship.entry.arrives:,} is after max_rounds, which is {setup.max_rounds:,}: she never comes"
            yield Mistake(f"{ship.place}.arrives", late)
    yield from _too_far_apart(setup)


def _becalmed(setup: Setup, ships: list[ShipSetup]) -> Iterator[Mistake]:
    def stuck(ship: ShipSetup) -> bool:
        able = setup.abilities(ship)
        towed = any("boats" in order for order in ship.entry.orders)
        return able.sail is not None and not (any(able.sail) or able.oars or towed)

    if setup.wind.force is None or setup.wind_may_change or not (idle := [ship.name for ship in ships if stuck(ship)]):
        return
    who = ", ".join(idle[:3]) + (f" and {len(idle) - 3:,} more" if len(idle) > 3 else "")
    breeze = breeze_of(setup.book.tables, setup.wind.force) if "breeze" in setup.book.tables else None
    weather = f"a {breeze}" if breeze in ("calm", "storm") else "this wind" if setup.wind.force else "a calm"
    yield Mistake("wind.force", f"{who} cannot sail in {weather} (force {setup.wind.force}), nor row. {_MEANT}")


def _aground(setup: Setup, ship: ShipSetup) -> Iterator[Mistake]:
    if ship.entry.at is None or ship.entry.arrives:
        return
    tide = setup.map.tide
    rise = {"low": 0, "high": tide.feet}.get(tide.start, (tide.feet + 1) // 2) if tide else 0
    if (water := setup.chart.bottom(*ship.entry.at).depth + rise) < ship.vessel.draft_ft:
        yield Mistake(
            f"{ship.place}.at",
            f"{ship.name} starts aground: she draws {ship.vessel.draft_ft} feet, "
            f"and {list(ship.entry.at)} has {water}. {_MEANT}",
        )


def _too_far_apart(setup: Setup) -> Iterator[Mistake]:
    if setup.drawn_berths:
        apart = setup.berths.range or 0
    else:
        q, r = np.array([grid.axial(*ship.entry.at or (0, 0)) for ship in setup.ships]).T
        side = np.array([ship.side for ship in setup.ships])
        apart = min(
            int(np.asarray(grid.distance(q - q[one], r - r[one]))[side != side[one]].min()) for one in range(len(side))
        )
    if apart - _LONGEST_SHOT > 2 * max(top_speed(setup, ship) for ship in setup.ships) * setup.max_rounds:
        yield Mistake("max_rounds", f"the nearest enemies are {apart:,} hexes apart, and cannot meet in that time")
