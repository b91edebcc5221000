"""A crew that has had enough strikes, or is carried by boarders."""

from navalsim.rules import (
    Advice,
    Crew,
    Each,
    Ints,
    Referee,
    Rule,
    Ship,
    Wounds,
    chance,
    entry,
    gauge,
    give_up,
    is_foe,
    note,
    range_to,
)
from navalsim.rulesets.high_seas.parts import Condition, Rig

rule = Rule()
# When a captain lays his enemy aboard: she is so near, has lost so much, and he has so many hands to her hundred.
BOARDING_RANGE, SHAKEN_PERCENT, BOARDING_ODDS = 6, 10, 110
NERVE = rule.die("crew_nerve")
BROKE = rule.event("crew_broke", "{ship}'s people will fight no longer.", weight="key", dice=[NERVE], seen=True)


@rule.table
class Morale:
    nerve: Ints = entry([24, 28, 32, 37, 42], "Her morale when unhurt, by her crew's grade from the worst.", most=200)
    mast: int = entry(3, "Morale lost with each mast. One is lost with each percent of her people.", most=200)
    leaderless: int = entry(10, "Morale lost when nobody is left in command.", most=200)
    boarded: int = entry(8, "Morale lost while she fights hand to hand with greater numbers.", most=200)
    break_percent: int = entry(25, "With no morale left, the chance that a round's losses break her people.", most=100)
    step_percent: int = entry(3, "Added to that for each point of morale below 0.", most=100)


@rule.state
class Spirit:
    morale: int = gauge("Morale", most=200)
    strain: int  # the morale that her losses have taken so far
    owed: int  # morale below 0
    fallen: int  # as of the last round
    broken: bool


def lost_percent(ship: Ship) -> int:
    return 100 * (ship.hands_full - ship.hands) // max(1, ship.hands_full)


@rule.phase("opening", every_ship=True)
def take_heart(spirit: Spirit, condition: Condition, table: Morale) -> None:
    spirit.morale = table.nerve[condition.crew]


@rule.phase("damage")
def try_nerve(ref: Referee, ship: Ship, spirit: Spirit, crew: Crew, rig: Rig, ships: Each[Ship], table: Morale) -> None:
    """They break only in a round that has cost lives, and to an enemy near by who has suffered less."""
    if ship.creature or (crew.fallen == spirit.fallen and not spirit.strain):
        return
    strain = lost_percent(ship) + table.mast * (rig.masts_full - rig.masts) + table.leaderless * crew.leaderless
    left = spirit.morale - spirit.owed - (strain - spirit.strain)
    spirit.morale, spirit.owed, spirit.strain = max(0, left), max(0, -left), strain
    if crew.fallen == spirit.fallen:
        return
    spirit.fallen, worsted, alongside = crew.fallen, False, 0
    for other in ships:
        if is_foe(ship, other) and not other.creature and range_to(ship, other) <= max(1, other.reach):
            worsted = worsted or lost_percent(other) < lost_percent(ship)
            alongside += other.hands if crew.melees and range_to(ship, other) <= 1 else 0
    if alongside > ship.hands:
        left, worsted = left - table.boarded, True
    spirit.broken = worsted and left <= 0 and chance(ref, ship, NERVE, table.break_percent - table.step_percent * left)


@rule.phase("damage")
def haul_down(ref: Referee, ship: Ship, spirit: Spirit, crew: Crew, wounds: Wounds) -> None:
    if spirit.broken:
        spirit.broken = False
        note(ref, BROKE, ship)
        give_up(ref, ship, crew, wounds)


@rule.counsel
def board_the_shaken(ship: Ship, advice: Advice, ships: Each[Ship]) -> None:
    """Only if every enemy near by is shaken and outnumbered."""
    for other in ships:
        if is_foe(ship, other) and range_to(ship, other) <= BOARDING_RANGE:
            ripe = lost_percent(other) >= SHAKEN_PERCENT and 100 * ship.hands >= BOARDING_ODDS * other.hands
            advice.board = ripe and not other.creature
            if not advice.board:
                return
