"""Taking up a battle from an old log: which cannon are loading, which only its events tell."""

import numpy as np

from navalsim.inputs.values import Whole
from navalsim.mechanics.evidence import Evidence, recount

from .cannon import Guns, Loading


def follow_cannonades(seen: Evidence) -> None:
    guns, owed, was = seen.record(Guns), seen.record(Loading)["owed"], seen.before[Loading][0, seen.index]["owed"]
    fired: dict[int, int] = {}
    for event in seen.of("cannonade"):
        on_side = [gun for gun in range(guns["cannon"]) if gun & 1 == (event.get("side") == "starboard")]
        on_side.sort(key=lambda gun: (owed[gun] <= was[gun], was[gun]))
        fired |= dict.fromkeys(on_side[: Whole(0, 10_000).parse(event.get("cannon"))], 30_000)
    if np.count_nonzero(owed) != guns["unloaded"]:
        recount(owed, was, fired, int(guns["unloaded"]))
        owed[np.flatnonzero(owed == 0)[: guns["unloaded"] - np.count_nonzero(owed)]] = 1
