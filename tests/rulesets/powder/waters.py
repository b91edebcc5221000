"""Small powder battles."""

from tests.support.harness import at_sea


def powder(ours, theirs=None, force=3, dice=None, **keys):
    """The wind is from the north, and steady unless `force` is None."""
    return at_sea(ours, theirs, {"mast": None} | (dice or {}), rules="powder", force=force, **keys)


def hexes_made(battle, rounds=1, name="Us"):
    return [len(battle.play().sheet(name)["path"]) for _ in range(rounds)]
