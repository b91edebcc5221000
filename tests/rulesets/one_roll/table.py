"""Small one-roll battles, with the pools scripted."""

from tests.support.harness import at_sea, ship

MISS = list(range(1, 11))


def pool(*faces):
    """These dice first, and then dice that match nothing, lowest first."""
    return [*faces, *(face for face in MISS if face not in faces)]


def one_roll(ours, theirs=None, dice=None, **keys):
    quiet = dict.fromkeys(("helm_pool", "port_pool", "starboard_pool", "archers_pool", "magic_pool"), MISS)
    return at_sea(ours, theirs, dict.fromkeys(("mast", "sinking")) | quiet | (dice or {}), rules="one-roll", **keys)


def duel(ours=(), theirs=(), us=None, them=None, hexes=2, dice=None):
    """Two warships at rest, each with the other to starboard, and the first dice of their pools."""
    pools = {("Us", "starboard_pool"): pool(*ours), ("Them", "starboard_pool"): pool(*theirs)}
    foe = ship("warship", at=(0, hexes), heading="W", **them or {})
    battle = one_roll(ship("warship", **us or {}), foe, pools | (dice or {}))
    return battle.order(speed=0, fire=True).order("Them", speed=0, fire=bool(theirs))


def marks(battle, location, name="Them"):
    """The superficial and the structural damage there."""
    sheet = battle.sheet(name)
    return sheet[f"{location}_superficial"], sheet[location][1] - sheet[location][0]


def dice_thrown(battle, name="Us"):
    return {event["pool"]: event["dice"] for event in battle.events("pool_attack", name, last=True)}
