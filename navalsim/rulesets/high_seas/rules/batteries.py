r"""A ship's artillery: which pieces bear, and reloading them.

            ahead: bow chasers
       30 \     / 30
ballistas  \   /  ballistas
    60 ---  ( )  --- 60
broadside   | |   broadside
   120 ---  (_)  --- 120
ballistas  /   \  ballistas
      150 /     \ 150
           astern: stern chasers
"""

from typing import Annotated

import numpy as np

from navalsim.engine.kernel import inlined
from navalsim.engine.phase import phase
from navalsim.engine.records import I8, I16, I32, Ints, ShipRecord, Table
from navalsim.mechanics.combat.arcs import Arc

KINDS = 4  # ballista; light, medium and heavy mangonel
BALLISTA = 0


class Engines(Table):
    damage: Annotated[Ints, np.int32, 4]
    range_in: Annotated[Ints, np.int32, 4]
    least_crew: Annotated[Ints, np.int32, 4]
    full_crew: Annotated[Ints, np.int32, 4]
    reload_rounds: I32


class Battery(ShipRecord):
    """Each side's ballistas reload together, and so do its mangonels: four gangs, at side * 2 + (1 for mangonels)."""

    owed: Annotated[Ints, np.int32, 4]  # work until each gang is done, in hundredths of a hand for a round
    hands: I32  # free to loose pieces, in what is left of this round
    artillery: Annotated[Ints, np.int16, 4]  # of each kind, in all
    spent: Annotated[Ints, np.int16, 8]  # at side * 4 + kind
    lost: Annotated[Ints, np.int16, 8]  # likewise. Only a rule module knocks any out
    pace_percent: I16
    remainder: I16  # hundredths of a point left over from mass fire
    wound: I16  # hundredths of a casualty, from the hull points that she has taken
    bow_chasers: I16
    stern_chasers: I16
    to_hit: I8  # her crew's modifier
    armour: I8
    size: I8
    reloading: I8  # gangs at work


@inlined
def ready(battery: Battery, side: int, kind: int) -> int:
    """Loaded pieces of a kind on one side. An odd one serves whichever side needs it."""
    count = int(battery.artillery[kind])
    here, there = 4 * side + kind, 4 * (1 - side) + kind
    idle_here, idle_there = battery.spent[here] + battery.lost[here], battery.spent[there] + battery.lost[there]
    return int(max(0, min((count + 1) // 2 - idle_here, count - idle_here - idle_there * (count % 2))))


@inlined
def pieces_on(battery: Battery, side: int, kind: int) -> int:
    """Those of a kind that can still serve one side, loaded or not."""
    count, lost = int(battery.artillery[kind]), int(battery.lost[4 * side + kind])
    return max(0, min((count + 1) // 2 - lost, count - lost - int(battery.lost[4 * (1 - side) + kind])))


@inlined
def knock_out(battery: Battery, side: int, kind: int) -> None:
    if pieces_on(battery, side, kind):
        battery.lost[4 * side + kind] += 1


@inlined
def ready_chasers(battery: Battery, arc: int) -> int:
    """Chasers are ballistas of both sides swung round, and wait for any that are being reloaded."""
    chasers = int(battery.bow_chasers if arc == Arc.AHEAD else battery.stern_chasers)
    spent = int(battery.spent[BALLISTA]) + int(battery.spent[4 + BALLISTA])
    left = battery.artillery[BALLISTA] - battery.lost[BALLISTA] - battery.lost[4 + BALLISTA]
    return max(0, min(chasers, int(left)) - spent)


@inlined
def fewest_hands(table: Engines, kind: int) -> int:
    """A house rule that lowers the full crew lowers the least with it."""
    return int(min(table.least_crew[kind], table.full_crew[kind]))


@inlined
def broadside_crew(battery: Battery, table: Engines) -> int:
    """The fewest who can loose all the artillery of one side."""
    hands = 0
    for kind in range(KINDS):
        hands += (int(battery.artillery[kind]) + 1) // 2 * fewest_hands(table, kind)
    return hands


@inlined
def spend(battery: Battery, side: int, kind: int, count: int, table: Engines) -> None:
    if count:
        gang = 2 * side + (kind != BALLISTA)
        battery.reloading += battery.owed[gang] == 0
        battery.spent[4 * side + kind] += count
        battery.hands -= count * fewest_hands(table, kind)
        battery.owed[gang] += 100 * count * table.full_crew[kind] * table.reload_rounds


@inlined
def _places(battery: Battery, gang: int, hands: int, table: Engines) -> int:
    """The most hands that a gang can use; or 0, if these do not make the least crew of any of its empty pieces."""
    places, able = 0, False
    for kind in range(gang & 1, KINDS if gang & 1 else 1):
        spent = battery.spent[4 * (gang >> 1) + kind]
        places, able = (
            places + spent * table.full_crew[kind],
            able | ((spent > 0) & (hands >= fewest_hands(table, kind))),
        )
    return places * able


@inlined
def reload(battery: Battery, hands: int, table: Engines) -> None:
    """A round's work. Too few hands are shared out in proportion to the places."""
    places = (
        _places(battery, 0, hands, table),
        _places(battery, 1, hands, table),
        _places(battery, 2, hands, table),
        _places(battery, 3, hands, table),
    )
    wanted = places[0] + places[1] + places[2] + places[3]
    for gang in range(4):
        work, owed = places[gang] * battery.pace_percent, battery.owed[gang]
        if hands < wanted:
            work = -(-work * hands // wanted)
        battery.owed[gang] = max(0, owed - work)
        if (owed > 0) & (owed <= work):
            battery.reloading -= 1
            _load(battery, gang)


@inlined
def _load(battery: Battery, gang: int) -> None:
    battery.owed[gang] = 0
    for kind in range(gang & 1, KINDS if gang & 1 else 1):
        battery.spent[4 * (gang >> 1) + kind] = 0


@phase
def muster_gangs(battery: Battery, table: Engines) -> None:
    """After a referee has said how many gangs are reloading: pieces are loaded, or emptied, to agree."""
    wanted, battery.reloading = int(battery.reloading), 0
    for gang in range(4):
        if battery.owed[gang] and battery.reloading == wanted:
            _load(battery, gang)
        battery.reloading += battery.owed[gang] > 0
    for gang in range(4):
        if battery.reloading < wanted and not battery.owed[gang]:
            for kind in range(gang & 1, KINDS if gang & 1 else 1):
                spend(battery, gang >> 1, kind, ready(battery, gang >> 1, kind), table)
