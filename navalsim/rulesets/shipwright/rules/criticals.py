"""Critical hits, and fires."""

from enum import IntEnum
from typing import Annotated

import numpy as np

from navalsim.engine.core import Cause, Ship, swims
from navalsim.engine.dice import roll, throw
from navalsim.engine.journal import DAMAGES_HER, Blow, Referee, event, note, purpose
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase
from navalsim.engine.records import I32, Dice, Ints, Table
from navalsim.mechanics.combat.mounts import Mounts
from navalsim.mechanics.damage.harm import Harm, Wounds, hurt_hull
from navalsim.mechanics.damage.holes import Planking
from navalsim.mechanics.motion.steerage import Tiller

from .defences import Castles, Nets, Netting, exposed, in_a_castle
from .helm import Drive
from .shooting import Shooting, Timbers


class Effect(IntEnum):
    HULL = 0
    CASUALTIES = 1
    WEAPON = 2
    HOLED = 3
    STEERING = 4
    FIRE = 5
    SPEED = 6
    SHAKEN = 7


EFFECT, EXTENT, DUCK, DOUSE = map(purpose, ("critical", "critical_extent", "critical_save", "douse"))
CRITICAL_HIT = event(
    "critical_hit",
    Blow("hull", "amount", "ship", ("effect", "hull")),
    Blow("people", "amount", "ship", ("effect", "casualties")),
    effect=Effect,
    amount=int,
)
BURNED = event("burned", DAMAGES_HER, damage=int, left=int)
MOST_FIRES, MOST_SLOWED = 100, 3


class Criticals(Table):
    effects: Annotated[Ints, np.int32, 8]
    hull: I32
    casualties: Dice
    steering_rounds: Dice
    shaken_rounds: Dice
    fire_hull: I32
    douse_in_6: I32


@phase
def take_criticals(
    ref: Referee,
    ship: Ship,
    timbers: Timbers,
    harm: Harm,
    wounds: Wounds,
    mounts: Mounts,
    tiller: Tiller,
    drive: Drive,
    planking: Planking,
    nets: Nets,
    castles: Castles,
    table: Criticals,
    shooting: Shooting,
    netting: Netting,
) -> None:
    """Fires that she had already burn first. Those started now burn from the next round."""
    if timbers.fires and swims(ship):
        _burn(ref, ship, timbers, harm, wounds, table)
    for number in range(timbers.criticals):
        effect, amount = _effect(ref, ship, number, table), 1
        if effect == Effect.HULL:
            amount = table.hull
            harm.shot += amount
        elif effect == Effect.CASUALTIES:
            saves_on = shooting.saving_throw - netting.save_bonus if nets.hit_points else 0
            amount = _casualties(ref, ship, castles, number, saves_on, table)
            harm.people += amount
        elif effect == Effect.WEAPON:
            amount = min(1, mounts.weapons)
            mounts.weapons -= amount
        elif effect == Effect.HOLED:
            planking.fresh, planking.shot = planking.fresh + 1, True
        elif effect == Effect.STEERING:
            amount = throw(ref, ship, EXTENT, table.steering_rounds, number)
            tiller.jammed = max(tiller.jammed, amount + 1)  # this round's upkeep counts one off
        elif effect == Effect.FIRE:
            timbers.kindled += 1
        elif effect == Effect.SPEED:
            amount = int(drive.slowed < MOST_SLOWED)
            drive.slowed += amount
        else:
            amount = throw(ref, ship, EXTENT, table.shaken_rounds, number) if mounts.weapons else 0
            mounts.shaken = max(mounts.shaken, amount)
        note(ref, CRITICAL_HIT, ship, effect, amount)
    timbers.fires = min(MOST_FIRES, timbers.fires + timbers.kindled)
    timbers.criticals = timbers.kindled = 0
    harm.people = min(harm.people, exposed(ship, castles))  # the round's shots were rolled against the same people


@inlined
def _effect(ref: Referee, ship: Ship, number: int, table: Criticals) -> int:
    sides = effect = 0
    for faces in table.effects:
        sides += faces
    face = roll(ref, ship, EFFECT, sides, number)
    while face > table.effects[effect]:
        face, effect = face - table.effects[effect], effect + 1
    return effect


@kernel
def _casualties(ref: Referee, ship: Ship, castles: Castles, number: int, saves_on: int, table: Criticals) -> int:
    felled = 0
    for person in range(throw(ref, ship, EXTENT, table.casualties, number)):
        safe = in_a_castle(ref, ship, castles, (number + 1 << 14) + person)  # the first run of dice is the archers'
        felled += not (safe or (saves_on > 0 and roll(ref, ship, DUCK, 20, (number << 14) + person) >= saves_on))
    return felled


@kernel
def _burn(ref: Referee, ship: Ship, timbers: Timbers, harm: Harm, wounds: Wounds, table: Criticals) -> None:
    damage = timbers.fires * table.fire_hull
    hurt_hull(harm, wounds, damage, Cause.FIRE, 0)
    for fire in range(timbers.fires if ship.hands else 0):
        timbers.fires -= roll(ref, ship, DOUSE, 6, fire) <= table.douse_in_6
    note(ref, BURNED, ship, damage, timbers.fires)
