"""Objectives: who must get away or get through, and how the rest of the side screens them."""

from navalsim.captains.command import NEAREST, Command, Doctrine, Skill
from navalsim.captains.commodore.bearings import heading_to
from navalsim.captains.commodore.strength import give
from navalsim.captains.signals import Duty, Signal
from navalsim.captains.view import View, fastest
from navalsim.engine.core import NO_SIDE, BattleState, Fate, Ship, in_action, is_foe, range_to
from navalsim.engine.hexes import advance
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase, phase_in_action
from navalsim.engine.records import I16, I32, Each, ShipRecord
from navalsim.mechanics.motion.neighbours import FAR, Neighbour, is_nearer, nearest_foe
from navalsim.mechanics.motion.strokes import NORMAL
from navalsim.mechanics.motion.towing import Hawser, Tow, Towing
from navalsim.mechanics.outcome.objectives import Goal, Named
from navalsim.rulebook.orders import NO_HEADING, NOBODY

SCREEN = 6  # hexes from her ward at which an escort keeps company
WARNING_ROUNDS = 3  # an enemy who could be in range of the convoy so soon is a menace
SAFE_TO_TOW = 2  # times an enemy's reach


class Convoy(ShipRecord):
    """The nth record is party n's, but for `bound_by`, which is ship n's. It is worked out afresh each round."""

    gap: I32  # between `ward` and `raider`
    ward: I16  # of those who must get through, the one with an enemy nearest; or NOBODY
    raider: I16  # that enemy, or NOBODY
    bound_by: I16  # the side whose objective needs her to get through or away; or NO_SIDE


@phase
def screen_convoys(
    battle: BattleState,
    ships: Each[Ship],
    views: Each[View],
    commands: Each[Command],
    signals: Each[Signal],
    convoys: Each[Convoy],
    neighbours: Each[Neighbour],
    goals: Each[Goal],
    named: Each[Named],
) -> None:
    """The ships that an objective counts go on their way. The rest of their side, and its allies, escort them."""
    for convoy in convoys:
        convoy.gap, convoy.ward, convoy.raider, convoy.bound_by = FAR, NOBODY, NOBODY, NO_SIDE
    for side in range(len(goals)):
        _choose_who_goes(side, goals[side], named, ships, views, convoys)
    for ship in ships:
        if convoys[ship.index].bound_by != NO_SIDE:
            _send_on(signals[ship.index], commands[ship.index], goals[convoys[ship.index].bound_by])
            _look_for_raider(battle, ship, convoys[ship.party], ships, neighbours)
    for ship in ships:
        goal, convoy, command = goals[ship.side], convoys[ship.party], commands[ship.index]
        if in_action(ship) and convoys[ship.index].bound_by == NO_SIDE and command.doctrine != Doctrine.RUNNER:
            if convoy.ward != NOBODY and (goal.protect or not goal.take or convoys[convoy.ward].bound_by == ship.side):
                _escort(battle, ship, signals[ship.index], convoy, goal, ships, views, neighbours)
            elif goal.end - goal.first_prey > 1 and command.target == NEAREST and not views[ship.index].merchant:
                _hunt(battle, ship, signals[ship.index], goal, named, ships)


@kernel
def _choose_who_goes(
    side: int, goal: Goal, named: Each[Named], ships: Each[Ship], views: Each[View], convoys: Each[Convoy]
) -> None:
    """A side that has only to last keeps its warships as an escort, for as long as it has merchants enough."""
    merchants, counted = 0, goal.protect or goal.reach or goal.escape
    last = goal.first_prey if counted or goal.survive else goal.first
    for place in range(goal.first, last):
        ship = ships[named[place].ship]
        merchants += views[ship.index].merchant and ship.fate <= Fate.ESCAPED
    for place in range(goal.first, last):
        ship = ships[named[place].ship]
        goes = counted or views[ship.index].merchant or merchants < goal.ships
        unclaimed = convoys[ship.index].bound_by == NO_SIDE or ship.side == side
        if goes and unclaimed and in_action(ship) and ship.party == goal.party:
            convoys[ship.index].bound_by = side


@kernel
def _hunt(battle: BattleState, ship: Ship, signal: Signal, goal: Goal, named: Each[Named], ships: Each[Ship]) -> None:
    """She goes for the nearest of the ships that her side is to take."""
    best = NOBODY
    for place in range(goal.first_prey, goal.end):
        prey = ships[named[place].ship]
        if is_foe(ship, prey) and is_nearer(battle, ship, prey, ships, best):
            best = prey.index
    if best != NOBODY:
        give(signal, Duty.FIGHT, best)


@inlined
def _send_on(signal: Signal, command: Command, goal: Goal) -> None:
    """With no place to make for she runs, unless her doctrine says how she is to fight."""
    if goal.reach:
        give(signal, Duty.GOTO, NOBODY)
        signal.q, signal.r, signal.within = goal.q, goal.r, goal.within
        signal.stand = False
    elif command.doctrine == Doctrine.AUTO:
        give(signal, Duty.RUN, NOBODY)
        signal.stand = False


@kernel
def _look_for_raider(
    battle: BattleState, ship: Ship, convoy: Convoy, ships: Each[Ship], neighbours: Each[Neighbour]
) -> None:
    foe = nearest_foe(battle, ship, ships, neighbours)
    gap = FAR if foe == NOBODY else range_to(ship, ships[foe])
    if convoy.ward == NOBODY or gap < convoy.gap or (gap == convoy.gap and ship.key > ships[convoy.ward].key):
        convoy.gap, convoy.ward, convoy.raider = gap, ship.index, foe


@kernel
def _escort(
    battle: BattleState,
    ship: Ship,
    signal: Signal,
    convoy: Convoy,
    goal: Goal,
    ships: Each[Ship],
    views: Each[View],
    neighbours: Each[Neighbour],
) -> None:
    """She fights an enemy who menaces the convoy. Until then she keeps between them, and is not lured away."""
    ward = ships[convoy.ward]
    if convoy.raider == NOBODY:
        towards = heading_to(ship.q - ward.q, ship.r - ward.r)
    else:
        raider, nearest = ships[convoy.raider], ships[nearest_foe(battle, ship, ships, neighbours)]
        if range_to(ship, nearest) <= max(ship.reach, nearest.reach) and _menaces(nearest, ward, views):
            give(signal, Duty.FIGHT, nearest.index)
            return
        if _menaces(raider, ward, views):
            give(signal, Duty.FIGHT, raider.index)
            return
        towards = heading_to(raider.q - ward.q, raider.r - ward.r)
    give(signal, Duty.STATION, ward.index)
    signal.q, signal.r = advance(towards, 0, SCREEN)


@inlined
def _menaces(foe: Ship, ward: Ship, views: Each[View]) -> bool:
    closing = fastest(views[foe.index]) + ward.speed
    return range_to(foe, ward) <= foe.reach + SCREEN + WARNING_ROUNDS * closing // 100


@phase_in_action
def offer_tows(
    battle: BattleState,
    ship: Ship,
    command: Command,
    signal: Signal,
    tow: Tow,
    hawser: Hawser,
    ships: Each[Ship],
    views: Each[View],
    convoys: Each[Convoy],
    goals: Each[Goal],
    table: Towing,
) -> None:
    """An escort tows her dismasted ward to where they are bound; a becalmed ship that is bound somewhere uses boats."""
    goal, convoy = goals[ship.side], convoys[ship.party]
    tow.tow, tow.boats = NOBODY, NO_HEADING
    if not goal.reach or ship.prize or command.skill == Skill.RANDOM:
        return
    if _lame(views[ship.index]):
        if hawser.has_boats and battle.force <= table.boats_force:
            tow.boats = heading_to(goal.q - ship.q, goal.r - ship.r)
        return
    escorts = goal.protect and convoy.ward != NOBODY and convoys[ship.index].bound_by == NO_SIDE
    if not (escorts and _lame(views[convoy.ward])):
        return
    ward = ships[convoy.ward]
    if convoy.raider == NOBODY or convoy.gap > SAFE_TO_TOW * ships[convoy.raider].reach:
        give(signal, Duty.GOTO, NOBODY)
        signal.q, signal.r, signal.within = ward.q, ward.r, table.hawser
        if range_to(ship, ward) <= table.hawser:
            tow.tow, signal.q, signal.r, signal.within = ward.index, goal.q, goal.r, 0


@inlined
def _lame(view: View) -> bool:
    return view.top < 100 and not view.strokes[NORMAL]
