"""What a captain knows: one record, the same in every ruleset, which the ruleset's lookout keeps up to date.

A captain reads the core record and the view of every ship, as a player sees the table. Of an enemy's view he must
not read what only her own people know: `turning_to`, `turning_in` and `stuck` beyond its being zero.
"""

from typing import Annotated

import numpy as np

from navalsim.engine.core import BattleState, Ship
from navalsim.engine.hexes import headings_between
from navalsim.engine.kernel import inlined
from navalsim.engine.records import I8, I16, I32, Flag, Ints, ShipRecord
from navalsim.mechanics.combat.boarding import Deck
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.motion.way import Held, Way

LONGEST_RANGE = 15


class View(ShipRecord):
    # Under sail. Speeds are in hundredths of a hex a round.
    top: I16  # her best speed
    polar: Annotated[Ints, np.int16, 7]  # the percent of it that she makes 0 to 6 points off the wind
    force: I8  # the wind that `polar` was worked out for
    swing: I8  # the most points that she can be ordered to turn now; 0 if she cannot
    delay: I8  # the rounds that she must expect to hold on before a turn takes effect; 0 if it is at once
    risk: I8  # percent chance that a turn goes badly wrong
    needs_way: Flag  # under sail or oars, she earns her turns by the distance that she makes
    turning_to: I8
    turning_in: I16  # 0 unless a turn is in hand
    stopping: Flag  # she is heaving to, and that cannot be called off
    stuck: I16  # rounds before she is under control again
    # Under oars, where a turn takes effect at once
    strokes: Annotated[Ints, np.int16, 4]  # her speed this round at each stroke; all 0 if she cannot row now
    stamina: I8  # percent left in her rowers
    oar_swing: I8
    oar_risk: I8
    hold: I8  # the rounds that she must expect to keep a new course
    stowed_speed: I16  # what her sail would give in a fair wind, while her mast is down
    # Shooting
    power: Annotated[Ints, np.int16, 4]  # the damage that she can do in each `Arc`
    hit: Annotated[Ints, np.int8, LONGEST_RANGE + 2]  # the share of it that tells at each range; the last is 0
    ease: I8  # percent added to an enemy's chance while she makes `slow` hexes or fewer
    slow: I8
    reloading: Flag
    unready: I8  # the broadsides that will not be loaded in the coming round: bit 0 port, bit 1 starboard
    lacking: I8  # likewise, those that will be of no use for a good while
    # Close action
    fighters: I32  # her weight in a boarding: a sailor is 1
    ram_stroke: I8  # the least stroke at which her ram tells; 0 if she has none
    ram_ready: Flag  # she can reach that stroke this round
    must_back: Flag  # her ram is in an enemy
    oars_out: Flag  # there is something to shear
    grapnel: Flag  # she is fitted for boarding, with a corvus or a harpax
    lashed: Flag
    boarders: I32  # the people of the ships that she is fighting hand to hand
    # Herself
    mast_down: Flag  # she has one that could be raised
    rows_and_sails: Flag
    merchant: Flag
    draft: I16


@inlined
def sail_speed(battle: BattleState, view: View, heading: int) -> int:
    return view.top * int(view.polar[headings_between(heading, battle.wind)]) // 100


@inlined
def look_about(ship: Ship, view: View, way: Way, crew: Crew, deck: Deck) -> None:
    """The part of the view that comes from the shared mechanics."""
    view.stuck, view.lashed = way.irons, way.held & Held.LASHED != 0
    view.fighters, view.boarders = ship.hands + crew.marines + crew.prowess, deck.enemies if crew.melees else 0
