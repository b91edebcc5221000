"""Reading the attack pools as sets."""

from navalsim.engine.core import Ship, range_to
from navalsim.engine.dice import lot
from navalsim.engine.journal import SHIP, Referee, event, note, purpose
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.records import I8, I16, I32, Each, Flag, Shared

from .pools import SIDES, Pool, highest_waste, showing, with_die
from .structure import Locations
from .weapons import EXPERT, MASTER, PLAIN, Armament

MOST_SETS = 10  # from one ship: seven of archers, and one from each other pool
PRECEDENCE = purpose("precedence")
ATTACKED = event(
    "pool_attack", target=SHIP, pool=Pool, range=int, dice=int, sets=int, special=("none", "expert", "master")
)


class Attack(Shared):
    """Working space: one set of the battle at hand."""

    lot: I32  # settles the order of equal sets
    ship: I16
    target: I16
    pool: I8
    width: I8
    height: I8
    waste: I8
    done: Flag

    @classmethod
    def length(cls, battles: int, ships: int) -> int:
        return MOST_SETS * ships


@inlined
def timing(attack: Attack) -> int:
    """Wider acts first, then higher."""
    return attack.width << 4 | attack.height


@kernel
def read_pool(
    ref: Referee,
    ship: Ship,
    target: Ship,
    arms: Armament,
    pool: int,
    tally: int,
    aim: int,
    attacks: Each[Attack],
    count: int,
    table: Locations,
) -> int:
    """Add a pool's sets to the `count` attacks so far, and give the new count. Archers use every set, others one."""
    special, first = arms.best_die if arms.helped == pool else PLAIN, count
    if special == EXPERT:
        tally = with_die(tally, _top_of(aim, table))
    chosen = _chosen_height(tally, special == MASTER, aim, table)
    if special == MASTER and chosen:
        tally = with_die(tally, chosen)
    for height in range(SIDES if chosen else 0, 0, -1):
        if showing(tally, height) > 1 and (pool == Pool.ARCHERS or height == chosen):
            attack = attacks[count]
            attack.ship, attack.target, attack.pool, attack.done = ship.index, target.index, pool, False
            attack.width, attack.height, attack.waste = showing(tally, height), height, highest_waste(tally)
            attack.lot = lot(ref.battle, ship, ship, PRECEDENCE) - pool
            count += 1
    note(ref, ATTACKED, ship, target.index, pool, range_to(ship, target), arms.dice[pool], count - first, special)
    return count


@inlined
def _top_of(aim: int, table: Locations) -> int:
    """The greatest height that hits a location; 10 for none."""
    top = SIDES
    for height in range(1, SIDES + 1):
        top = height if table.by_height[height - 1] == aim else top
    return top


@inlined
def _chosen_height(tally: int, master: bool, aim: int, table: Locations) -> int:
    """A set on the location aimed at if there is one, else the widest, then the highest. A master die joins any die."""
    best = 0
    for height in range(1, SIDES + 1):
        width = showing(tally, height)
        best = max(best, ((table.by_height[height - 1] == aim) << 8 | width << 4 | height) * (width + master > 1))
    return best & 15
