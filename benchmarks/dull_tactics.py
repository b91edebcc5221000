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


def circle(seen):
    """Slowly, always to starboard."""
    return {"steer": (seen.me.heading + 30) % 360, "speed": 1}


def lie_to_windward(seen):
    """Work up to windward of her, and wait there."""
    to_leeward = np.cos(np.radians(seen.bearing - seen.wind_from)) < -0.5
    upwind = np.where(seen.best_speed.any(1), _nearest_course(seen, seen.wind_from), -1)
    return {"steer": np.where(to_leeward, -1, upwind), "speed": np.where(to_leeward, 1, 100)}


def lure(seen):
    """Draw her on from just ahead, and turn to fire when she is near."""
    near = seen.range <= np.maximum(2, seen.me.reach // 2)
    return {
        "steer": _nearest_course(seen, seen.bearing + np.where(near, 90, 180)),
        "speed": np.where(seen.range > seen.foe.reach, 1, 100),
    }
