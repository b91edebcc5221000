"""Bots that do something dull, to see whether it beats the veteran. All of them fire at will."""

import numpy as np


def sit_still(seen):
    return {"speed": 0}


def never_turn(seen):
    return {}


def crawl(seen):
    return {"speed": 1}


def keep_abeam(seen):
    """Never turn, but spill wind to keep the enemy on the beam."""
    return {"speed": np.clip(np.round(seen.range * np.cos(np.radians(seen.off_bow))), 1, 100)}


def _nearest_course(seen, degrees):
    headings = np.arange(0, 360, 30)
    error = np.abs((headings - degrees[:, None] + 180) % 360 - 180) + 1000 * (seen.best_speed == 0)
    good_enough = error[np.arange(len(degrees)), seen.me.heading // 30] <= error.min(1) + 30
    return np.where(good_enough | (seen.most_turn == 0), -1, headings[error.argmin(1)])


def charge(seen):
    """Straight at her, to run her down."""
    return {"steer": _nearest_course(seen, seen.bearing)}


def hit_and_run(seen):
    """Close, get in a broadside, and then stay away while she makes her sinking rolls."""
    hurt = seen.foe.hull < 0.85 * seen.foe.hull_full
    return {"steer": _nearest_course(seen, np.where(hurt, seen.bearing + 180, seen.bearing))}
