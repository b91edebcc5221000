"""Carrying out the round's attack sets, widest first: dodges, hits, and dice knocked out of slower sets."""

from typing import NamedTuple

from navalsim.engine.core import Cause, Ship, range_to
from navalsim.engine.dice import roll
from navalsim.engine.journal import FELLS, SHIP, Referee, event, note, purpose
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase
from navalsim.engine.records import Each
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.damage.harm import Harm, Wounds
from navalsim.rulebook.orders import NOBODY

from .bridge import Con, Officers, hit_officer
from .effects import Trim
from .helm import Dodge
from .pools import ATTACKS, SIDES, OneRollOrders, Pool, Pools
from .sets import Attack, read_pool, timing
from .structure import Location, Locations, Structure, armour_at, damage, is_deck
from .weapons import KINDS, Armament, Weapons, of_artillery, served

AT_CREW = 1  # the order to the `archers`
AREA = purpose("area")
HIT = event(
    "set_hit",
    target=SHIP,
    pool=Pool,
    width=int,
    height=int,
    location=Location,
    armour=int,
    superficial=int,
    structural=int,
)
ARROWS = event("arrows", FELLS, target=SHIP, width=int, height=int, felled=int)
DODGED = event("dodged", by=SHIP, pool=Pool, width=int, height=int, left=int)
KNOCKED = event("die_knocked", pool=Pool, width=int, height=int, left=int)


class Victim(NamedTuple):
    """All that a hit can touch."""

    ship: Ship
    structure: Structure
    crew: Crew
    con: Con
    dodge: Dodge
    harm: Harm
    wounds: Wounds


class Rules(NamedTuple):
    weapons: Weapons
    locations: Locations
    officers: Officers


@phase
def carry_out_attacks(
    ref: Referee,
    ships: Each[Ship],
    orders: Each[OneRollOrders],
    arms: Each[Armament],
    pools: Each[Pools],
    trims: Each[Trim],
    structures: Each[Structure],
    crews: Each[Crew],
    cons: Each[Con],
    dodges: Each[Dodge],
    harms: Each[Harm],
    wounds: Each[Wounds],
    attacks: Each[Attack],
    weapons: Weapons,
    locations: Locations,
    officers: Officers,
) -> None:
    count = 0
    for ship in ships:
        ours, aim = arms[ship.index], orders[ship.index].aim
        for pool in range(ATTACKS):
            if ours.targets[pool] != NOBODY:
                target, tally = ships[ours.targets[pool]], pools[ship.index].tally[pool]
                count = read_pool(ref, ship, target, ours, pool, tally, aim, attacks, count, locations)
    for _ in range(count):
        attack = attacks[_next_to_act(attacks, count)]
        us, them, when, attack.done = attack.ship, attack.target, timing(attack), True
        her = Victim(ships[them], structures[them], crews[them], cons[them], dodges[them], harms[them], wounds[them])
        _dodge(ref, her.ship, her.dodge, attack)
        if attack.width < 2:
            continue
        if attack.pool == Pool.ARCHERS and orders[us].archers == AT_CREW:
            her.harm.people, her.harm.pending = her.harm.people + weapons.felled_a_set, True
            note(ref, ARROWS, ships[us], them, attack.width, attack.height, weapons.felled_a_set)
        else:
            rules = Rules(weapons, locations, officers)
            decks = _strike(ref, ships[us], arms[us], trims[us], attack, her, rules)
            _knock_attacks(ref, her.ship, attacks, count if decks else 0, when, decks * locations.knocked_dice)


@inlined
def _next_to_act(attacks: Each[Attack], count: int) -> int:
    best, most = 0, -1
    for place in range(count):
        rank = (timing(attacks[place]) + 1 << 32) + attacks[place].lot
        if rank > most and not attacks[place].done:
            best, most = place, rank
    return best


@inlined
def _dodge(ref: Referee, ship: Ship, dodge: Dodge, attack: Attack) -> None:
    """A dodge as wide and as high as the attack spends its dice, one for one, until the attack is no longer a set."""
    if dodge.dice and dodge.width >= attack.width > 1 and dodge.height >= attack.height:
        spent = min(dodge.dice, attack.width - 1)
        note(ref, DODGED, ship, attack.ship, attack.pool, attack.width, attack.height, attack.width - spent)
        dodge.dice, attack.width = dodge.dice - spent, attack.width - spent


@kernel
def _strike(ref: Referee, ship: Ship, arms: Armament, trim: Trim, attack: Attack, her: Victim, rules: Rules) -> int:
    """The set's own hit, then any area dice. Gives the number of hits on her decks."""
    apart, weapons, ignored, area = range_to(ship, her.ship), rules.weapons, 0, 0
    if attack.pool < Pool.ARCHERS:
        area = of_artillery(arms, trim, attack.pool, apart, weapons.area_dice, weapons)
        for kind in range(KINDS):
            ignored = max(ignored, weapons.ignores[kind] if served(arms, kind) and apart <= weapons.hexes[kind] else 0)
    normal_scale, decks = attack.pool == Pool.ARCHERS, 0
    for die in range(area + 1):
        height = roll(ref, ship, AREA, SIDES, 16 * attack.pool + die - 1) if die else attack.height
        location = rules.locations.by_height[height - 1]
        armour = armour_at(her.structure, location, rules.locations)
        armour = armour * weapons.armour_times if normal_scale else max(0, armour - ignored)
        superficial = max(0, (weapons.area_damage if die else attack.width) - armour)
        structural = 0 if normal_scale and not arms.fire_arrows else superficial
        width = 0 if die else attack.width
        note(ref, HIT, ship, her.ship.index, attack.pool, width, height, location, armour, superficial, structural)
        cause = Cause.MAGIC if attack.pool == Pool.MAGIC else Cause.GUNFIRE
        damage(her.ship, her.structure, her.harm, her.wounds, location, superficial, structural, cause)
        if location == Location.BRIDGE:
            _knock_helm(ref, her.ship, her.dodge, rules.locations.knocked_dice)
            hit_officer(ref, her.ship, her.crew, her.con, attack.waste, superficial, structural, rules.officers)
        decks += is_deck(location)
    return decks


@inlined
def _knock_helm(ref: Referee, ship: Ship, dodge: Dodge, dice: int) -> None:
    """From a dodge that she still has in hand; otherwise, since she has moved already, from her next set."""
    if not dodge.dice:
        dodge.shaken = min(dodge.shaken + dice, SIDES)
    elif dice:
        note(ref, KNOCKED, ship, Pool.HELM.value, dodge.width, dodge.height, max(0, dodge.width - dice))
        dodge.width -= dice
        dodge.dice = max(0, dodge.dice - dice) if dodge.width > 1 else 0


@inlined
def _knock_attacks(ref: Referee, ship: Ship, attacks: Each[Attack], count: int, when: int, dice: int) -> None:
    """From each of her sets that is slower than the hit. Equal sets act together."""
    for place in range(count):
        attack = attacks[place]
        if attack.ship == ship.index and not attack.done and attack.width > 1 and timing(attack) < when and dice:
            note(ref, KNOCKED, ship, attack.pool, attack.width, attack.height, max(0, attack.width - dice))
            attack.width = max(0, attack.width - dice)
