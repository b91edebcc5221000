"""What a captain is told to do this round, by his commodore or by a player's order."""

from enum import IntEnum

from navalsim.engine.records import I8, I16, I32, Flag, ShipRecord


class Duty(IntEnum):
    """
    | duty      | he                                                                              | reads              |
    |-----------|---------------------------------------------------------------------------------|--------------------|
    | `FREE`    | judges for himself whom to fight, and whether to                                |                    |
    | `FIGHT`   | fights, and runs only once he is beaten. With NOBODY he chooses his own enemy   | `ship`             |
    | `RUN`     | runs from the nearest enemy, and says that he does                              |                    |
    | `GOTO`    | makes for the hex (q, r)                                                        | q, r, within, speed|
    | `STATION` | keeps (q, r) from a ship, friend or foe, and there takes her course and speed   | `ship`, q, r, speed|
    | `COURSE`  | comes to a heading and holds it                                                 | `heading`, `speed` |

    Whatever his duty, he keeps off the ground and clear of hulls, fires at what bears, and strikes when he must.
    """

    FREE = 0
    FIGHT = 1
    RUN = 2
    GOTO = 3
    STATION = 4
    COURSE = 5


class Signal(ShipRecord):
    """It is made afresh each round, before the captains think. All zeros leaves a captain free."""

    q: I32
    r: I32
    ship: I16
    within: I16  # hexes from the place that count as being there
    speed: I16  # the most that she is to make, in hundredths of a hex; 0 for no limit
    heading: I8
    duty: I8
    stand: Flag  # however hurt she is, she is neither to run nor to strike, unless boarders overwhelm her
