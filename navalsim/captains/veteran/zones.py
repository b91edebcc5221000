"""The zones about a ship, as tables. A captain weighs each zone once, and then looks up many places.

| zones    | are                                                                      |
|----------|--------------------------------------------------------------------------|
| 0 to 7   | her sectors: each `Arc` to port, and then to starboard                   |
| 8        | the sector of her own hex, in which either broadside bears               |
| 9 to 32  | the angles off her bow, clockwise in units of 15 degrees                 |
| 33 to 44 | her own hex again, at the angle that it has on each of her headings      |
"""

import numpy as np

from navalsim import grid
from navalsim.engine.hexes import NEAR_BEARINGS, NEARBY
from navalsim.engine.kernel import inlined
from navalsim.mechanics.combat.arcs import ARCS

SHARED_HEX, SECTORS = 8, 9
_ALL_ROUND, _HEADINGS = np.arange(24), np.arange(grid.HEADINGS)
_ANGLES = (NEAR_BEARINGS - 2 * _HEADINGS[:, None, None]) % 24  # [heading, dq, dr]
SECTOR_AT = ARCS[np.minimum(_ALL_ROUND, 24 - _ALL_ROUND)] + 4 * ((_ALL_ROUND > 0) & (_ALL_ROUND <= 12))  # by angle
# By zone. A sector has no one angle, and is given 0.
SECTOR_OF = np.array([*range(SECTORS), *SECTOR_AT, *[SHARED_HEX] * grid.HEADINGS], np.int8)
ANGLE_OF = np.array([*[0] * SECTORS, *_ALL_ROUND, *_ANGLES[:, NEARBY, NEARBY]])
OFF_THE_BOW = np.minimum(ANGLE_OF, 24 - ANGLE_OF).astype(np.int8)
ZONES = len(SECTOR_OF)

_BY_ANGLE = (SECTORS + _ANGLES).astype(np.int8)
_BY_ANGLE[:, NEARBY, NEARBY] = SECTORS + 24 + _HEADINGS
_BY_SECTOR = SECTOR_OF[_BY_ANGLE]


@inlined
def zone_of(dq: int, dr: int, heading: int, by_angle: bool) -> int:
    """For a place within weapons' range of a ship on this heading: its sector, or else its angle's zone."""
    if by_angle:
        return int(_BY_ANGLE[heading, dq + NEARBY, dr + NEARBY])
    return int(_BY_SECTOR[heading, dq + NEARBY, dr + NEARBY])
