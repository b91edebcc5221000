"""Taking up a battle from an old log: the timers and stocks that only its events tell."""

import numpy as np

from navalsim.inputs.values import Choice, Whole
from navalsim.mechanics.evidence import Evidence, recount
from navalsim.mechanics.motion.way import Held, Way

from .batteries import KINDS, Battery
from .creatures import Creature
from .sailing import Sails
from .spell_lists import leave_uses
from .spells import Casters


def follow_grips(seen: Evidence) -> None:
    for event in seen.of("monster_gripped", "monster_let_go") if Creature in seen.state else ():
        creature = seen.record(Creature)
        creature["prey"] = seen.ship_named(event.get("target"))
        creature["holding"] = Whole(0, int(creature["arms"])).parse(event.get("arms", 0))


def follow_sails(seen: Evidence) -> None:
    sails = seen.record(Sails)
    for event in seen.of("maneuver_begun"):
        sails["tacks"] = bool(event.get("tacks"))
    for event in seen.of("heaving_to", "getting_under_way", "weighing_anchor"):
        sails["task_length"] = max(1, Whole(0, 10_000).parse(event.get("rounds")))
        sails["task_rounds"] = sails["task_length"] - 1
    for _ in seen.of("anchored"):
        seen.record(Way)["held"] |= Held.ANCHORED


def follow_spells(seen: Evidence) -> None:
    for event in seen.of("spell_cast") if Casters in seen.state else ():
        spells = tuple(seen.setup.known["cast"])
        spell = spells.index(Choice("spell", spells).parse(event.get("spell")))
        leave_uses(seen.state.each(Casters)[seen.index], spell, Whole(0, 30_000).parse(event.get("left")))


def follow_volleys(seen: Evidence) -> None:
    battery, was = seen.record(Battery), seen.before[Battery][0, seen.index]
    crews, rounds = (seen.setup.table("engines", key) for key in ("full_crew", "reload_rounds"))
    if np.count_nonzero(battery["owed"]) == battery["reloading"] and not any(seen.of("volley")):
        return
    fired: dict[int, int] = {}
    for event in seen.of("volley"):
        side, used = int(event.get("side") == "starboard"), event.get("engines")
        for kind, name in enumerate(("ballista", "light", "medium", "heavy")):
            count = sum(n for key, n in used.items() if key.startswith(name)) if isinstance(used, dict) else 0
            across = Whole(0, 10_000).parse(count) // 2 * (event.get("arc") in ("ahead", "astern"))
            for whose, pieces in ((side, count - across), (1 - side, across)):
                if pieces:
                    gang = 2 * whose + (kind > 0)
                    fired[gang] = fired.get(gang, 0) + 100 * pieces * crews[kind] * rounds
                    battery["spent"][KINDS * whose + kind] = max(battery["spent"][KINDS * whose + kind], pieces)
    recount(battery["owed"], was["owed"], fired, int(battery["reloading"]))
    for place in range(2 * KINDS):
        at_work = battery["owed"][place // KINDS * 2 + (place % KINDS > 0)] > 0
        battery["spent"][place] = max(battery["spent"][place], was["spent"][place]) if at_work else 0
