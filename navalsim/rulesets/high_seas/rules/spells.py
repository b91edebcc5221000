"""Casters aboard, and their spells. A ship casts one a round, when the artillery fires."""

from enum import IntEnum
from typing import Annotated

import numpy as np

from navalsim.engine.core import Cause, Ship, in_action, is_foe, on_the_water, range_to
from navalsim.engine.dice import chance, roll, throw
from navalsim.engine.hexes import advance
from navalsim.engine.journal import FELLS, SHIP, Blow, Referee, event, note, purpose
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase
from navalsim.engine.records import I8, I16, I32, Dice, Each, Flag, Ints, OrderRecord, Shared, ShipRecord, Table
from navalsim.mechanics.combat.boarding import Deck
from navalsim.mechanics.combat.sight import clear_line
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.damage.harm import Harm, Wounds, hurt_hull
from navalsim.mechanics.motion.neighbours import Neighbour, prefers, window
from navalsim.mechanics.motion.way import Refusal, Way, refuse
from navalsim.mechanics.waters.sea import Sea, Sounding
from navalsim.rulebook.orders import ANYONE, NOBODY

from ..book.magic import MOST_CASTERS, MOST_PREPARED
from .fire import Blaze
from .mass_fire import Damage
from .refusals import CAST, Hindrance
from .rigging import Rig, mast_points
from .sailing import Sails, under_sail


class Effect(IntEnum):
    BLAST = 0
    GUST = 1
    WALL = 2
    WATER = 3


class Aim(IntEnum):
    HULL = 0
    MASTS = 1
    RIGGING = 2
    HELM = 3


NO_SPELL = CAN_CAST = -1
SPELL_DAMAGE, SAVE, FOUL_WIND = map(purpose, ("spell_damage", "saving_throw", "hostile_gust"))
SPELL_CAST = event("spell_cast", spell="cast", target=SHIP, level=int, range=int, left=int, caster="people")
BLASTED = event(
    "spell_struck",
    Blow("hull", "damage", only_if=("aim", "hull")),
    FELLS,
    target=SHIP,
    aim=Aim,
    damage=int,
    fire=int,
    felled=int,
    saved=bool,
    roll=int,
)
GUST_FAILED = event("gust_failed", target=SHIP, chance=int)


class Spells(Table):
    save: I32
    undecked_percent: I32
    gust_irons_percent: I32
    gust_speed_percent: I32
    gust_rounds: I32
    wall_hexes: I32
    wall_rounds: I32
    wall_damage_percent: Dice


class Spell(Shared):
    """The scenario's spells. What goes by level is in hundredths."""

    damage: Dice
    damage_per_level: I16
    fells_per_level: I16
    gallons_per_level: I16
    effect: I8
    range: I8
    hurts: Flag
    burns: Flag
    save: Flag


class SpellOrders(OrderRecord):
    cast_at: I16
    cast: I8
    aim: I8


class Casters(ShipRecord):
    """Her casters' lists, end to end: each place is one caster's uses of one spell."""

    hands: I32  # her people at the end of the last round
    uses: Annotated[Ints, np.int16, MOST_PREPARED]
    uses_full: Annotated[Ints, np.int16, MOST_PREPARED]
    spell: Annotated[Ints, np.int8, MOST_PREPARED]
    caster: Annotated[Ints, np.int8, MOST_PREPARED]
    levels: Annotated[Ints, np.int8, MOST_CASTERS]  # highest first; 0 once he has fallen
    person: Annotated[Ints, np.int8, MOST_CASTERS]  # her place among the ship's named people, from 1; or 0
    named: Annotated[Ints, np.int16, MOST_CASTERS]  # likewise, among all of the battle's
    withheld: Annotated[Ints, np.int16, MOST_PREPARED]  # the uses of a named caster who is down
    left: I16  # uses in all
    aboard: Flag  # she began with any
    # The spell that is being cast this round
    casting: I8
    level: I8
    target: I16


class Charms(ShipRecord):
    """What spells have done to her, or by her."""

    wall_q: I32
    wall_r: I32
    wall_rounds: I16  # that her own wall will stand
    fair_rounds: I16
    walled: I16  # whose wall she is running into, or NOBODY
    crashing: Flag  # at collision speed
    helm_exposed: Flag
    # This round
    fair_wind: Flag
    taken_aback: Flag
    helm_struck: Flag


@inlined
def prepared(casters: Casters, spell: int) -> int:
    """The place on the lists of the highest caster who can still cast a spell, or NO_SPELL."""
    for place in range(MOST_PREPARED if casters.left > 0 else 0):
        if casters.uses[place] and casters.spell[place] == spell:
            return place
    return NO_SPELL


@phase
def choose_targets(
    ref: Referee,
    sea: Sea,
    ship: Ship,
    orders: SpellOrders,
    casters: Casters,
    ships: Each[Ship],
    crews: Each[Crew],
    rigs: Each[Rig],
    ways: Each[Way],
    sails: Each[Sails],
    charms: Each[Charms],
    neighbours: Each[Neighbour],
    chart: Each[Sounding],
    spells: Each[Spell],
) -> None:
    """A use is spent only on a spell that can be cast. One meant for any enemy waits in silence for one."""
    casters.casting = NO_SPELL
    if orders.cast == NO_SPELL or not in_action(ship):
        return
    place, spell = prepared(casters, orders.cast), spells[orders.cast]
    if place == NO_SPELL:
        refuse(ref, ship, CAST, Refusal.NONE_LEFT)
        return
    meant = orders.cast_at
    if meant == NOBODY:
        meant = ship.index if spell.effect == Effect.GUST or spell.effect == Effect.WATER else ANYONE
    best, least = NOBODY, spell.range + 1
    first, last = window(neighbours, ship, spell.range) if meant == ANYONE else (0, 1)
    for nth in range(first, last):
        target = ships[neighbours[nth].ship if meant == ANYONE else meant]
        apart = range_to(ship, target)
        if meant == ANYONE and (apart > least or not is_foe(ship, target)):
            continue
        hindrance = _hindrance(ship, target, spell, orders.aim, crews[target.index], rigs[target.index], charms)
        foul_wind = spell.effect == Effect.GUST and target.party != ship.party
        if hindrance == CAN_CAST and foul_wind and not _catches_wind(target, ways, sails, rigs):
            hindrance = Hindrance.NOT_UNDER_SAIL.value
        if hindrance == CAN_CAST and apart and not clear_line(sea, chart, ships, neighbours, ship, target):
            hindrance = Refusal.LINE_BLOCKED.value
        if hindrance == CAN_CAST and (apart < least or prefers(ref.battle, ship, target, ships[best])):
            best, least = target.index, apart
        elif hindrance != CAN_CAST and meant != ANYONE:
            refuse(ref, ship, CAST, hindrance)
    if best != NOBODY:
        casters.uses[place] -= 1
        casters.left -= 1
        casters.casting, casters.target, casters.level = orders.cast, best, casters.levels[casters.caster[place]]
        note(
            ref,
            SPELL_CAST,
            ship,
            orders.cast,
            best,
            casters.level,
            least,
            casters.uses[place],
            casters.named[casters.caster[place]] - 1,
        )


@inlined
def _catches_wind(ship: Ship, ways: Each[Way], sails: Each[Sails], rigs: Each[Rig]) -> bool:
    return in_action(ship) and under_sail(ways[ship.index], sails[ship.index], rigs[ship.index])


@kernel
def _hindrance(ship: Ship, target: Ship, spell: Spell, aim: int, crew: Crew, rig: Rig, charms: Each[Charms]) -> int:
    hostile = spell.effect == Effect.BLAST or spell.effect == Effect.WALL
    if not on_the_water(target) or (hostile and not is_foe(ship, target)):
        return Refusal.NOT_AN_ENEMY_IN_ACTION.value
    if range_to(ship, target) > spell.range:
        return Refusal.OUT_OF_RANGE.value
    if crew.submerged and target.index != ship.index:
        return Hindrance.SUBMERGED.value
    blast = spell.effect == Effect.BLAST
    aloft = spell.effect == Effect.GUST or (blast and (aim == Aim.MASTS or aim == Aim.RIGGING))
    if aloft and (rig.lowered or not rig.masts):
        return Hindrance.NO_MAST.value
    if blast and aim == Aim.HELM and not charms[target.index].helm_exposed:
        return Refusal.NOT_POSSIBLE_HERE.value
    return CAN_CAST


@phase
def cast_spells(
    ref: Referee,
    ship: Ship,
    orders: SpellOrders,
    casters: Casters,
    ships: Each[Ship],
    ways: Each[Way],
    decks: Each[Deck],
    rigs: Each[Rig],
    harms: Each[Harm],
    wounds: Each[Wounds],
    blazes: Each[Blaze],
    charms: Each[Charms],
    spells: Each[Spell],
    table: Spells,
    weapons: Damage,
) -> None:
    if casters.casting == NO_SPELL:
        return
    spell, target, level = spells[casters.casting], ships[casters.target], int(casters.level)
    ours, theirs, harm = charms[ship.index], charms[target.index], harms[target.index]
    if is_foe(ship, target):
        ref.battle.quiet = 0
    if spell.effect == Effect.WATER:
        blazes[target.index].gallons += level * spell.gallons_per_level
    elif spell.effect == Effect.WALL:
        dq, dr = advance(target.heading, ways[target.index].zig, table.wall_hexes)
        ours.wall_q, ours.wall_r, ours.wall_rounds = target.q + dq, target.r + dr, table.wall_rounds
    elif spell.effect == Effect.GUST and target.party == ship.party:
        theirs.fair_wind = True
    elif spell.effect == Effect.GUST:
        if chance(ref, ship, FOUL_WIND, level * table.gust_irons_percent):
            theirs.taken_aback = True
        else:
            note(ref, GUST_FAILED, ship, target.index, level * table.gust_irons_percent)
    else:
        face = roll(ref, ship, SAVE, 20) if spell.save else 0
        saved, aim = face >= table.save, max(int(orders.aim), Aim.HULL.value)
        rolled = throw(ref, ship, SPELL_DAMAGE, spell.damage) + level * spell.damage_per_level // 100
        felt = 0 if saved or aim == Aim.HELM else rolled
        damage, fire = felt * spell.hurts, felt * (spell.burns and not blazes[target.index].fireproof)
        felled = level * spell.fells_per_level * (100 if decks[target.index].decked else table.undecked_percent)
        hurt_hull(harm, wounds[target.index], damage * (aim == Aim.HULL), Cause.MAGIC, weapons.below_percent)
        if aim == Aim.MASTS or aim == Aim.RIGGING:
            rig = rigs[target.index]
            damage = min(
                damage, max(0, mast_points(rig) - harm.masts if aim == Aim.MASTS else rig.rigging - harm.rigging)
            )
        harm.masts += damage * (aim == Aim.MASTS)
        harm.rigging += damage * (aim == Aim.RIGGING)
        harm.people += felled // 10_000
        blazes[target.index].kindled += fire
        theirs.helm_struck |= aim == Aim.HELM and not saved
        note(ref, BLASTED, ship, target.index, aim, damage, fire, min(felled // 10_000, target.hands), saved, face)
