"""Prizes: manning a ship that has struck, and taking her back."""

from typing import Annotated

import numpy as np

from navalsim.engine.batch import Batch
from navalsim.engine.core import BattleState, Cause, Fate, Orders, Ship, at_war, in_action, is_friend, range_to
from navalsim.engine.journal import SHIP, Referee, event, note, word
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import array_phase, phase
from navalsim.engine.records import I16, I32, BattleRecord, Each, Flag, Ints, OrderRecord, ShipRecord, Table
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.damage.people import Lot, People, befall
from navalsim.mechanics.motion.neighbours import is_nearer
from navalsim.mechanics.motion.way import Refusal, refuse
from navalsim.mechanics.outcome.escape import Mark
from navalsim.rulebook.orders import ANYONE, FULL_SPEED, NO_HEADING, NOBODY

MANNED = event("manned", target=SHIP, hands=int, side="sides")
RETAKEN = event("retaken", target=SHIP, hands=int, freed=int)
MAN, NOT_GIVEN_UP = word("man"), word("not given up")


class CarryOver(Table):
    prize_crew_percent: I32
    spared_percent: I32


class PrizeLaw(BattleRecord):
    hexes: I16  # how far a prize crew can be sent


class PrizeOrder(OrderRecord):
    man: I16


class Colours(ShipRecord):
    """Whose she was at the start, and what is needed to make her theirs again."""

    moved: I32  # people who have left her muster alive, less those who have joined it
    counted: I32  # `moved`, when her named people last allowed for it
    side: I16
    party: I16
    peace: I16  # her own side's at the start, for want of a consort to ask
    below: Annotated[Ints, np.int16, 6]  # her own people by rank, while they are prisoners
    neutral: Flag
    commanded: Flag
    bound: Flag  # as in `Mark`
    leaves: Flag
    wants_prizes: Flag
    freed: Flag  # she was retaken this round


@inlined
def has_given_up(ship: Ship) -> bool:
    return ship.fate == Fate.STRUCK or ship.fate == Fate.CAPTURED


@inlined
def may_man(ship: Ship, hulk: Ship) -> bool:
    return has_given_up(hulk) and not hulk.creature and (is_friend(ship, hulk) or at_war(ship, hulk))


@inlined
def hands_to_spare(ship: Ship, crew: Crew, table: CarryOver) -> int:
    """None from a melee, a prize or a creature, and never her officers."""
    share = ((ship.hands - 1) * table.spared_percent + 99) // 100
    free = not (crew.melees or ship.prize or ship.creature)
    return max(0, min(share, crew.marines + crew.sailors + crew.rowers)) if free else 0


@phase
def man_prizes(
    ref: Referee,
    law: PrizeLaw,
    ships: Each[Ship],
    wishes: Each[PrizeOrder],
    orders: Each[Orders],
    crews: Each[Crew],
    colours: Each[Colours],
    marks: Each[Mark],
    table: CarryOver,
) -> None:
    """Before anyone moves. Of several ships that want one prize, the nearest has her."""
    for ship in ships:
        wish = wishes[ship.index]
        wanted = wish.man != NOBODY and in_action(ship)
        wish.man = _prize_for(ref, law, ship, wish.man, crews[ship.index], ships, table) if wanted else NOBODY
    for hulk in ships:
        if not has_given_up(hulk):
            continue
        captor = NOBODY
        for ship in ships:
            if wishes[ship.index].man == hulk.index and is_nearer(ref.battle, hulk, ship, ships, captor):
                captor = ship.index
        if captor != NOBODY:
            _send_crew(ref, ships[captor], hulk, ships, orders[hulk.index], crews, colours, marks[hulk.index], table)
    for wish in wishes:
        wish.man = NOBODY


@kernel
def _nearest_hulk(battle: BattleState, ship: Ship, ships: Each[Ship]) -> int:
    best = NOBODY
    for hulk in ships:
        if may_man(ship, hulk) and is_nearer(battle, ship, hulk, ships, best):
            best = hulk.index
    return best


@kernel
def _prize_for(
    ref: Referee, law: PrizeLaw, ship: Ship, order: int, crew: Crew, ships: Each[Ship], table: CarryOver
) -> int:
    """The ship that she can man now, or NOBODY. An order that names one is refused aloud, until it is carried out."""
    chosen = _nearest_hulk(ref.battle, ship, ships) if order == ANYONE else order
    if chosen == NOBODY or (in_action(ships[chosen]) and is_friend(ship, ships[chosen])):
        return NOBODY
    reason = 0
    if not may_man(ship, ships[chosen]):
        reason = NOT_GIVEN_UP
    elif range_to(ship, ships[chosen]) > law.hexes:
        reason = Refusal.OUT_OF_RANGE.value
    elif not hands_to_spare(ship, crew, table):
        reason = Refusal.IN_A_MELEE.value if crew.melees else Refusal.NO_HANDS.value
    if reason and order != ANYONE:
        refuse(ref, ship, MAN, reason)
    return NOBODY if reason else chosen


@phase
def recover_prizes(
    ref: Referee,
    ships: Each[Ship],
    orders: Each[Orders],
    crews: Each[Crew],
    colours: Each[Colours],
    marks: Each[Mark],
    table: CarryOver,
) -> None:
    """A side that is left with no enemy takes back those of its ships that lie struck."""
    for hulk in ships:
        if hulk.creature or not has_given_up(hulk):
            continue
        best = NOBODY
        for ship in ships:
            ours = in_action(ship) and ship.party == colours[hulk.index].party and not colours[ship.index].freed
            if ours and (best == NOBODY or (ship.hull_full, ship.key) > (ships[best].hull_full, ships[best].key)):
                best = ship.index
        crewed = best != NOBODY and (
            (hulk.hands > 0 and not hulk.prize) or hands_to_spare(ships[best], crews[best], table) > 0
        )
        if crewed and not _has_enemies(ships[best], ships):
            _send_crew(ref, ships[best], hulk, ships, orders[hulk.index], crews, colours, marks[hulk.index], table)


@kernel
def _has_enemies(ship: Ship, ships: Each[Ship]) -> bool:
    for other in ships:
        if other.fate <= Fate.AWAITED and (at_war(ship, other) or at_war(other, ship)):
            return True
    return False


@kernel
def _send_crew(
    ref: Referee,
    captor: Ship,
    hulk: Ship,
    ships: Each[Ship],
    orders: Orders,
    crews: Each[Crew],
    colours: Each[Colours],
    mark: Mark,
    table: CarryOver,
) -> None:
    """Her own people go below as prisoners, and come up again if she is retaken. A beaten prize crew is led away."""
    crew, hers, before = crews[hulk.index], colours[hulk.index], hulk.hands
    home = captor.party == hers.party
    if not hulk.prize:
        hers.below[0], hers.below[1], hers.below[2] = crew.officers, crew.petty, crew.idlers
        hers.below[3], hers.below[4], hers.below[5] = crew.sailors, crew.rowers, crew.marines
        hers.commanded = crew.commanded
    crew.officers, crew.petty, crew.idlers = hers.below[0] * home, hers.below[1] * home, hers.below[2] * home
    crew.sailors, crew.rowers, crew.marines = hers.below[3] * home, hers.below[4] * home, hers.below[5] * home
    freed = crew.officers + crew.petty + crew.idlers + crew.sailors + crew.rowers + crew.marines
    share = max(1, hulk.hands_full * table.prize_crew_percent // 100)
    wanted = share if home else min(hulk.hands_full, max(share, crew.watch))
    sent = max(0, min(wanted - freed, hands_to_spare(captor, crews[captor.index], table)))
    _draft(captor, crews[captor.index], colours[captor.index], sent)
    crew.rowers, crew.sailors = crew.rowers + sent * crew.rowed, crew.sailors + sent * (not crew.rowed)
    hulk.hands = freed + sent
    crew.fallen, hers.moved = crew.fallen + before - hulk.hands, hers.moved + before - hulk.hands
    crew.commanded, crew.leaderless, crew.cowed, crew.melees = hers.commanded and home, False, False, 0
    hulk.side, hulk.prize, hers.freed = hers.side if home else captor.side, not home, home
    hulk.party, hulk.peace, hulk.neutral = captor.party, captor.peace, captor.neutral
    hulk.fate, hulk.cause, hulk.left, ref.battle.quiet = Fate.AFLOAT, Cause.NONE, 0, 0
    mark.bound, mark.leaves = hers.bound and home, hers.leaves or not home
    _stand_by(orders, not home)
    if home:
        note(ref, RETAKEN, captor, hulk.index, sent, freed)
    else:
        note(ref, MANNED, captor, hulk.index, sent, captor.side)


@inlined
def _draft(ship: Ship, crew: Crew, colours: Colours, hands: int) -> None:
    """Marines go first, and rowers last."""
    marines = min(hands, crew.marines)
    sailors = min(hands - marines, crew.sailors)
    crew.marines, crew.sailors = crew.marines - marines, crew.sailors - sailors
    crew.rowers -= hands - marines - sailors
    ship.hands, crew.fallen, colours.moved = ship.hands - hands, crew.fallen + hands, colours.moved + hands


@inlined
def _stand_by(orders: Orders, runs: bool) -> None:
    """Nobody gave her orders for this round, and what her last captain said is void."""
    orders.steer, orders.speed, orders.fire, orders.within = NO_HEADING, FULL_SPEED, NOBODY, 0
    orders.ram = orders.shear = orders.grapple = orders.board = NOBODY
    orders.row = orders.mast = -1
    orders.back = orders.ship_oars = orders.anchor = orders.cut = orders.strike = orders.by_captain = False
    orders.flee = runs


@phase
def free_prisoners(ref: Referee, ship: Ship, colours: Colours, people: People) -> None:
    """People who change ships are no casualties, so no named person takes her chance with them."""
    people.counted, colours.counted = people.counted + colours.moved - colours.counted, colours.moved
    for place in range(people.count if colours.freed else 0):
        if people.fate[place] == Lot.PRISONER.value:
            hurt = people.hits[place] < people.hits_full[place]
            befall(ref, ship, people, place, Lot.WOUNDED if hurt else Lot.UNHURT)


@array_phase(Colours)
def rejoin_the_action(batch: Batch) -> None:
    """Being no scalar phase, it has the driver list again the ships in action: it expects none to come back."""
    batch[Colours]["freed"] = False
