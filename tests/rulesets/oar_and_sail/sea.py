"""Small battles under oar-and-sail."""

import navalsim.rulesets.high_seas  # noqa: F401  (the harness scripts some of its dice)
from tests.support import harness
from tests.support.harness import ship

LIGHT, STRONG, STORM = 3, 6, 10
UNEVENTFUL = {"shipping_water": 100, "ram_hole": 100, "patch_fails": 100, "respond": 1, "hit_points": 5}


def at_sea(ours, theirs=None, dice=None, force=LIGHT, **keys):
    return harness.at_sea(ours, theirs, UNEVENTFUL | (dice or {}), rules="oar-and-sail", force=force, **keys)


def inches(battle, name="Us"):
    """What she made in the last round."""
    return round(3 * battle.sheet(name)["speed"], 1)


def worked_up(battle, stroke="fast"):
    return battle.order(row=stroke).play(2 if stroke == "fast" else 1)


def lashed(ours="warship", theirs="warship", dice=None, us=None, them=None, **keys):
    """Two ships side by side and grappled, with our people ordered across."""
    pair = ship(ours, lashed_to="Them", **us or {}), ship(theirs, at=(0, 1), **them or {})
    return at_sea(*pair, dice, **keys).order(board="Them")
