"""Falls, drowning, swimming and rescue."""

from navalsim.engine.core import BattleState, Ship, in_action
from navalsim.engine.dice import chance, roll
from navalsim.engine.hexes import advance, bearing, distance
from navalsim.engine.journal import SHIP, Referee, event, note, purpose
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase, phase_if
from navalsim.engine.records import I8, I32, Each, ShipRecord, Table
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.damage.harm import Harm
from navalsim.mechanics.motion.neighbours import Neighbour, prefers, ship_at, window
from navalsim.mechanics.motion.way import Held, Way
from navalsim.mechanics.weather.breeze import STORM, Breeze, strength_of
from navalsim.rulebook.orders import NOBODY

from .melee import Company
from .rowing import REST, SLOW, Rowers, hundredths, stroke_of

LEDGE, HURT, FALL_DAMAGE, STRIKES = map(purpose, ("ledge", "fall", "fall_damage", "fall_strikes"))
CAN_SWIM, DROWNS, STORM_DROWNS = map(purpose, ("can_swim", "drowning", "storm_drowning"))
FELL = event("fell_on_deck", people=int, feet=int, killed=int, struck=int)
IN_THE_WATER = event("in_the_water", thrown=bool, people=int, killed=int, drowned=int, swimming=int)
DROWNED = event("drowned_in_storm", people=int, left=int)
PICKED_UP = event("picked_up", by=SHIP, people=int, outcome=("rejoined", "rescued", "prisoners", "boarded"))
REJOINED, RESCUED, PRISONERS, BOARDED = range(4)
UNARMOURED = 0
_STRUCK = 1 << 15  # dice indexes of those who are landed on


class Falls(Table):
    hurt_in_6: I32
    hard_ft: I32
    water_ft: I32
    hit_points: I32
    strikes_in_6: I32


class Swimming(Table):
    swimmers_percent: I32
    unarmoured_percent: I32
    leather_percent: I32
    chain_percent: I32
    plate_percent: I32
    storm_percent: I32
    speed_in: I32
    pick_up_in: I32


class Swimmers(ShipRecord):
    """Her people in the water, as one group. They count as fallen unless they get back into her fight."""

    swimming: I32
    rescued: I32  # by her friends
    prisoners: I32
    q: I32
    r: I32
    carry: I8  # thirds of a hex swum
    armour: I8  # her marines'
    freeboard_ft: I8
    castle_ft: I8


@kernel
def _killed_by_fall(ref: Referee, ship: Ship, feet: int, feet_a_die: int, person: int, table: Falls) -> bool:
    if feet < feet_a_die or roll(ref, ship, HURT, 6, person) > table.hurt_in_6 * (feet // 10):
        return False
    damage = 0
    for die in range(feet // feet_a_die):
        damage += roll(ref, ship, FALL_DAMAGE, 6, 256 * person + die)
    return damage >= table.hit_points


@inlined
def _take_one(ship: Ship, crew: Crew, swimmers: Swimmers, rowers_first: bool) -> int:
    """Strike one person off her books, marines first, and give that person's armour."""
    ship.hands -= 1
    crew.fallen += 1
    if crew.marines:
        crew.marines -= 1
        return swimmers.armour
    if crew.sailors and not (rowers_first and crew.rowers):
        crew.sailors -= 1
    else:
        crew.rowers -= 1
    return UNARMOURED


@inlined
def _stays_up(ref: Referee, ship: Ship, armour: int, thrown: bool, person: int, table: Swimming) -> bool:
    bare = table.unarmoured_percent * thrown
    risk = (table.leather_percent, table.chain_percent, table.plate_percent)[armour - 1] if armour else bare
    swims = chance(ref, ship, CAN_SWIM, table.swimmers_percent, person)
    return swims and not (risk and chance(ref, ship, DROWNS, risk, person))


@kernel
def force_back(
    ref: Referee, ship: Ship, crew: Crew, company: Company, swimmers: Swimmers, falls: Falls, table: Swimming
) -> int:
    """The cornered go over the side or, from a castle, half of them to the deck. Gives the enemies that they crush."""
    on_deck = broken = struck = thrown = killed = swimming = 0
    for person in range(min(company.cornered, ship.hands)):
        if swimmers.castle_ft and roll(ref, ship, LEDGE, 2, person) == 1:
            on_deck += 1
            if _killed_by_fall(ref, ship, swimmers.castle_ft, falls.hard_ft, person, falls):
                _take_one(ship, crew, swimmers, company.rowers_fight)
                broken += 1
            if roll(ref, ship, STRIKES, 6, person) <= falls.strikes_in_6:
                struck += _killed_by_fall(ref, ship, swimmers.castle_ft, falls.hard_ft, _STRUCK + person, falls)
            continue
        thrown += 1
        armour = _take_one(ship, crew, swimmers, company.rowers_fight)
        if _killed_by_fall(ref, ship, swimmers.castle_ft + swimmers.freeboard_ft, falls.water_ft, person, falls):
            killed += 1
        else:
            swimming += _stays_up(ref, ship, armour, True, person, table)
    company.cornered = 0
    if on_deck:
        note(ref, FELL, ship, on_deck, swimmers.castle_ft, broken, struck)
    if thrown:
        _join(ship, swimmers, swimming)
        note(ref, IN_THE_WATER, ship, True, thrown, killed, thrown - killed - swimming, swimming)
    return struck


@kernel
def abandon_ship(ref: Referee, ship: Ship, crew: Crew, swimmers: Swimmers, table: Swimming) -> None:
    people, swimming = ship.hands, 0
    for person in range(people):
        swimming += _stays_up(ref, ship, _take_one(ship, crew, swimmers, False), False, _STRUCK + person, table)
    _join(ship, swimmers, swimming)
    note(ref, IN_THE_WATER, ship, False, people, 0, people - swimming, swimming)


@inlined
def _join(ship: Ship, swimmers: Swimmers, people: int) -> None:
    if not swimmers.swimming:
        swimmers.q, swimmers.r, swimmers.carry = ship.q, ship.r, 0
    swimmers.swimming += people


@phase_if("touching")
def go_overboard(
    ref: Referee,
    ship: Ship,
    crew: Crew,
    company: Company,
    swimmers: Swimmers,
    ships: Each[Ship],
    crews: Each[Crew],
    harms: Each[Harm],
    neighbours: Each[Neighbour],
    falls: Falls,
    table: Swimming,
) -> None:
    if not company.cornered:
        return
    struck, under = force_back(ref, ship, crew, company, swimmers, falls, table), NOBODY
    first, last = window(neighbours, ship, 1)
    for place in range(first, last):
        other = ship_at(ships, neighbours, place)
        fighting = other.party != ship.party and crews[other.index].melees > 0
        close = distance(other.q - ship.q, other.r - ship.r) <= 1
        if fighting and close and (under == NOBODY or prefers(ref.battle, ship, other, ships[under])):
            under = other.index
    harms[ship.index].pending = True
    if under != NOBODY:
        harms[under].deck_hands += struck
        harms[under].pending = True


@phase
def swim(
    ref: Referee,
    battle: BattleState,
    ship: Ship,
    crew: Crew,
    company: Company,
    swimmers: Swimmers,
    ships: Each[Ship],
    ways: Each[Way],
    rowers: Each[Rowers],
    breeze: Breeze,
    table: Swimming,
) -> None:
    """They make for the nearest ship in action, a friend if there is one as near."""
    if not swimmers.swimming:
        return
    if strength_of(battle, breeze) == STORM:
        before = swimmers.swimming
        for person in range(before):
            swimmers.swimming -= chance(ref, ship, STORM_DROWNS, table.storm_percent, person)
        note(ref, DROWNED, ship, before - swimmers.swimming, swimmers.swimming)
    nearest = _nearest_help(battle, ship, swimmers, ships)
    if nearest == NOBODY or not swimmers.swimming:
        return
    help = ships[nearest]
    hexes, swimmers.carry = divmod(swimmers.carry + table.speed_in, 3)
    for _ in range(hexes):
        if distance(help.q - swimmers.q, help.r - swimmers.r) > 1:
            dq, dr = advance((bearing(help.q - swimmers.q, help.r - swimmers.r) + 2) // 4 * 2 % 12, 0, 1)
            swimmers.q, swimmers.r = swimmers.q + dq, swimmers.r + dr
    stroke = stroke_of(rowers[nearest])
    slow = abs(stroke) <= SLOW if stroke != REST else help.speed < hundredths(table.pick_up_in)
    if slow and distance(help.q - swimmers.q, help.r - swimmers.r) <= 1:
        _come_aboard(ref, ship, crew, company, swimmers, help, ways[nearest].held & Held.LASHED != 0)


@kernel
def _nearest_help(battle: BattleState, ship: Ship, swimmers: Swimmers, ships: Each[Ship]) -> int:
    best, least = NOBODY, 1 << 40
    for other in ships:
        # Her own ship first, then a friend.
        apart = 4 * distance(other.q - swimmers.q, other.r - swimmers.r) + int(other.party != ship.party)
        apart += int(other.index != ship.index)
        if in_action(other) and (apart < least or (apart == least and prefers(battle, ship, other, ships[best]))):
            best, least = other.index, apart
    return best


@kernel
def _come_aboard(
    ref: Referee, ship: Ship, crew: Crew, company: Company, swimmers: Swimmers, help: Ship, grappled: bool
) -> None:
    """Those who get back into their own ship's fight have only daggers, and count as sailors."""
    people, swimmers.swimming = swimmers.swimming, 0
    boarding = help.party != ship.party and grappled and in_action(ship) and crew.melees > 0
    if boarding or help.index == ship.index:
        ship.hands += people
        crew.sailors += people
        crew.fallen -= people
        company.across += people * boarding
        outcome = BOARDED if boarding else REJOINED
    elif help.party == ship.party:
        swimmers.rescued += people
        outcome = RESCUED
    else:
        swimmers.prisoners += people
        outcome = PRISONERS
    note(ref, PICKED_UP, ship, help.index, people, outcome)
