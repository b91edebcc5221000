"""What a captain knows: one record, the same in every ruleset, which the ruleset's lookout keeps up to date.

A captain reads the core record and the view of every ship, as a player sees the table. Of an enemy's view he must
not read what only her own people know: `turning_to`, `turning_in`, `steady`, `swing`, `oar_swing`, `slack`, and
`stuck` beyond its being zero.

A ship turns in one of four ways, and the view says which:

| she turns                              | rules                      | fields                                     |
|----------------------------------------|----------------------------|--------------------------------------------|
| to any heading, after a wait           | High Seas, under sail      | `delay`, `soonest`, `latest`, `turning_in` |
| at once, and must then hold her course | High Seas, under oars      | `step`, `hold`, `steady`                   |
| by the distance that she makes         | oar-and-sail, shipwright   | `sail_arc`, `oar_arc`, `pivot`             |
| so far in each round                   | powder, one-roll           | `step`, `hex_first`                        |
"""

from typing import Annotated

import numpy as np

from navalsim.engine.core import BattleState, Ship, in_action, is_friend
from navalsim.engine.hexes import headings_between
from navalsim.engine.kernel import inlined
from navalsim.engine.records import I8, I16, I32, Flag, Ints, ShipRecord
from navalsim.mechanics.motion.strokes import NORMAL

LONGEST_RANGE = 15
TIRELESS = 999  # rounds, as `View.endurance`


class View(ShipRecord):
    # Under sail. Speeds are in hundredths of a hex a round.
    top: I16  # her best speed
    polar: Annotated[Ints, np.int16, 7]  # the percent of it that she makes 0 to 6 points off the wind
    force: I8  # the wind that `polar` was worked out for
    stopping: Flag  # she is heaving to, and that cannot be called off
    slack: I8  # the percent of `top` that she will lack in the next few rounds, as she gathers way
    stuck: I16  # rounds before she is under control again
    moored: Flag  # she is at anchor or aground
    # Turning, in points of 30 degrees
    swing: I8  # the most that she can be ordered to turn now; 0 if she cannot
    step: I8  # the most that she can expect to turn at a time; 0 if she never can
    delay: I8  # the rounds that she must expect to hold on before a turn takes effect; 0 if it is at once
    soonest: I8
    latest: I8
    risk: I8  # percent chance that a turn goes badly wrong
    turning_to: I8
    turning_in: I16  # 0 unless a turn is in hand
    sail_arc: I16  # the hundredths of a hex that earn a point; 0 if turns are not earned
    oar_arc: I16
    pivot: I16  # the hundredths of a round that earn one while she lies still
    hex_first: Flag  # she must make a hex before each turn
    # Under oars, where a turn takes effect at once
    strokes: Annotated[Ints, np.int16, 4]  # her speed this round at each stroke; all 0 if she cannot row now
    endurance: Annotated[Ints, np.int16, 4]  # the rounds that her rowers can keep each up
    plod: I16  # the speed that they can keep up for ever, counting their rests
    long_stroke: I8  # the stroke that makes the most of a long pull
    stamina: I8  # percent left in her rowers
    oar_swing: I8
    oar_risk: I8
    hold: I8  # the rounds that she must expect to keep a new course; 0 if she need not
    steady: I8  # those that she must still keep this one
    together: I8  # the percent of the lesser of oars and sail that adds to the greater
    stowed_speed: I16  # what her sail would give in a fair wind, while her mast is down
    # Shooting
    power: Annotated[Ints, np.int16, 4]  # the damage that she can do in each `Arc`
    heaviest: I16  # the most of those
    best_arc: I8  # the one that has it; SWIVEL stands for weapons that bear all round
    hit: Annotated[Ints, np.int8, LONGEST_RANGE + 2]  # the share of it that tells at each range; the last is 0
    usual_hit: I8  # the mean of those, where she can hit at all
    best_range: I8  # the middle of the ranges at which she hits best
    reload: I8  # rounds from one volley to the next
    ease: I8  # percent added to an enemy's chance while she makes `slow` hexes or fewer
    slow: I8
    reloading: Flag
    unready: I8  # the broadsides that will not be loaded in the coming round: bit 0 port, bit 1 starboard
    lacking: I8  # likewise, those that will be of no use for a good while
    # Close action
    fighters: I32  # her weight in a boarding: a sailor is 1
    ram_stroke: I8  # the least stroke at which her ram tells; 0 if she has none
    ram_ready: Flag  # her ram can tell this round
    winded: Flag  # her rowers have not the strength for a ramming run
    must_back: Flag  # her ram is in an enemy
    oars_out: Flag  # there is something to shear
    grapnel: Flag  # she is fitted for boarding, with a corvus or a harpax
    lashed: Flag
    boarders: I32  # the people of the ships that she is fighting hand to hand
    # Herself
    mast_down: Flag  # she has one that could be raised
    merchant: Flag
    draft: I16


@inlined
def sail_speed(battle: BattleState, view: View, heading: int) -> int:
    return view.top * int(view.polar[headings_between(heading, battle.wind)]) // 100


@inlined
def speed_with(view: View, sailed: int, rowed: int) -> int:
    """What she makes of her sail and her oars, using whichever is better, or both if she can."""
    return max(sailed, rowed) + min(sailed, rowed) * view.together // 100 if view.together else max(sailed, rowed)


@inlined
def fastest(view: View) -> int:
    """The best speed that she can keep up."""
    return max(view.top, view.strokes[NORMAL], view.stowed_speed)


@inlined
def usual_turn(ship: Ship, view: View) -> int:
    """The points that anyone can see she may turn at once."""
    return max(1, ship.speed // view.sail_arc) if view.sail_arc else int(view.step)


@inlined
def is_consort(ship: Ship, other: Ship) -> bool:
    """A friend in action, whose intentions he is told."""
    return is_friend(ship, other) and in_action(other)
