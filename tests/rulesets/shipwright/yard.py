"""Small battles under shipwright."""

import navalsim.rulesets.high_seas  # noqa: F401  (the harness scripts some of its dice)
from tests.support import harness
from tests.support.harness import ship

UNEVENTFUL = {"ram_hole": 100, "ram_locks": 6, "patch_fails": 100, "douse": 6}


def at_sea(ours, theirs=None, dice=None, force=3, **keys):
    return harness.at_sea(ours, theirs, UNEVENTFUL | (dice or {}), rules="shipwright", force=force, **keys)


def shooting(weapons, apart=7, dice=None, us=None, **them):
    """Our galleon lies still, bows on to a stout one of AR 7. Nobody has archers."""
    ours = ship("galleon", **{"heading": "S", "outfit": weapons, "marines": 0} | (us or {}))
    theirs = ship("galleon", at=(0, apart), **{"hull": 1_000, "marines": 0} | them)
    return at_sea(ours, theirs, {"attack": 15} | (dice or {})).order(speed=0, fire=True).order("Them", speed=0)


def shot(battle):
    return battle.play().event("weapons_shot")
