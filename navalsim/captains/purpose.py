"""A captain says whether he is running, so that the rules never have to guess it from his wake.

| `flee` | `by_captain` | He                                                         |
|--------|--------------|------------------------------------------------------------|
| yes    | no           | is beaten, or was told to run, and will not turn back      |
| yes    | yes          | is running from this enemy, and thinks again next round    |
| no     | yes          | means to fight. He says so only when a verdict may be near |

He does not say so when he lies still because neither ship can come at the other, since that would keep the battle open.
"""

from navalsim.captains.command import Intent, is_running
from navalsim.engine.core import BattleState, Orders, Ship
from navalsim.engine.phase import phase_in_action
from navalsim.mechanics.outcome.escape import Ending, leg_rounds
from navalsim.mechanics.waters.sea import Sea


@phase_in_action
def declare_purpose(battle: BattleState, sea: Sea, ship: Ship, intent: Intent, orders: Orders, table: Ending) -> None:
    """A creature's own habits say, after this, whether it flees."""
    if ship.creature or not orders.flee:
        orders.flee = is_running(intent) and not ship.creature
        judged = (battle.quiet >= table.escape_rounds) | ((battle.quiet > 0) & (battle.quiet % leg_rounds(table) == 0))
        orders.by_captain = orders.flee or ((judged or sea.edged) and (intent.hexes > 0 or not intent.parts))
