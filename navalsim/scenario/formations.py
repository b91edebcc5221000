"""Where the ships of a group lie, and where two sides lie when they exchange berths."""

import math

from navalsim import grid
from navalsim.scenario.aims import fleet_of
from navalsim.scenario.setup import Setup

Berth = tuple[int, int, int]  # q, r, heading


def stations(at: tuple[int, int], heading: int, formation: str, count: int, spacing: int) -> list[tuple[int, int]]:
    """The [column, row] of each ship. The first lies at `at`; the rest astern, to starboard, or on that quarter."""
    astern, starboard, quarter = grid.turn(heading, 6), grid.turn(heading, 3), grid.turn(heading, 4)
    files = {"line-ahead": 1, "block": math.isqrt(count - 1) + 1}.get(formation, count)
    q, r = grid.axial(*at)
    places = []
    for number in range(count):
        back_q, back_r = grid.advance(astern, 0, number // files * spacing)
        out_q, out_r = grid.advance(quarter if formation == "echelon" else starboard, 0, number % files * spacing)
        places.append(grid.offset(q + back_q + out_q, r + back_r + out_r))
    return places


def written_berths(setup: Setup) -> list[Berth]:
    return [(*grid.axial(*ship.entry.at or (0, 0)), (ship.entry.heading or 0) // 30) for ship in setup.ships]


def by_name(setup: Setup, side: int) -> list[int]:
    """A side's ships in an order that does not depend on the file's: by name, Gull 9 before Gull 10."""

    def rank(index: int) -> tuple[str, int, str]:
        name = setup.ships[index].name
        return name.rstrip("0123456789"), len(name), name

    return sorted(fleet_of(setup, side), key=rank)


def exchanged_berths(setup: Setup) -> list[Berth]:
    """Equal sides change places ship for ship. Otherwise each keeps its formation, led from the other's place."""
    written = written_berths(setup)
    exchanged = list(written)
    for ours, theirs in ((by_name(setup, side), by_name(setup, 1 - side)) for side in (0, 1)):
        (from_q, from_r, from_heading), (to_q, to_r, to_heading) = written[ours[0]], written[theirs[0]]
        swing = (to_heading - from_heading) % 12
        for rank, index in enumerate(ours):
            q, r, heading = written[index]
            dq, dr = grid.rotate(q - from_q, r - from_r, swing // 2)
            moved = to_q + dq, to_r + dr, grid.turn(heading, swing)
            exchanged[index] = written[theirs[rank]] if len(ours) == len(theirs) else moved
    return exchanged
