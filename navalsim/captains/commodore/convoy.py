"""Objectives: who must get away or get through, and how the rest of the side screens them."""

from navalsim.captains.command import Command, Doctrine, Skill
from navalsim.captains.commodore.bearings import heading_to
from navalsim.captains.commodore.strength import give
from navalsim.captains.signals import Duty, Signal
from navalsim.captains.view import View, fastest
from navalsim.engine.core import BattleState, Fate, Ship, in_action, range_to
from navalsim.engine.hexes import advance
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase, phase_in_action
from navalsim.engine.records import I16, I32, Each, ShipRecord
from navalsim.mechanics.motion.neighbours import FAR, Neighbour, nearest_foe
from navalsim.mechanics.motion.strokes import NORMAL
from navalsim.mechanics.motion.towing import Hawser, Tow, Towing
from navalsim.mechanics.outcome.objectives import Goal
from navalsim.rulebook.orders import NO_HEADING, NOBODY

SCREEN = 6  # hexes from her ward at which an escort keeps company
WARNING_ROUNDS = 3  # an enemy who could be in range of the convoy so soon is a menace
SAFE_TO_TOW = 2  # times an enemy's reach


class Convoy(ShipRecord):
    """The nth record is side n's, worked out afresh each round."""

    gap: I32  # between `ward` and `raider`
    merchants: I16  # that have got through, or still may
    ward: I16  # of those who must get through, the one with an enemy nearest; or NOBODY
    raider: I16  # that enemy, or NOBODY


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
) -> None:
    """Warships escort for as long as there are merchants enough to meet the objective. After that they must go too."""
    for side in range(len(goals)):
        convoy = convoys[side]
        convoy.gap, convoy.merchants, convoy.ward, convoy.raider = FAR, 0, NOBODY, NOBODY
    for ship in ships:
        through = ship.fate <= Fate.ARRIVED or (ship.fate == Fate.ESCAPED and not goals[ship.side].reach)
        convoys[ship.side].merchants += views[ship.index].merchant and through
    for ship in ships:
        goal, convoy = goals[ship.side], convoys[ship.side]
        if in_action(ship) and _must_go(ship, views[ship.index], goal, convoy):
            _send_on(signals[ship.index], commands[ship.index], goal)
            _look_for_raider(battle, ship, convoy, ships, neighbours)
    for ship in ships:
        goal, convoy = goals[ship.side], convoys[ship.side]
        escorts = in_action(ship) and convoy.ward != NOBODY and not _must_go(ship, views[ship.index], goal, convoy)
        if escorts and commands[ship.index].doctrine != Doctrine.RUNNER:
            _escort(battle, ship, signals[ship.index], convoy, goal, ships, views, neighbours)


@inlined
def _must_go(ship: Ship, view: View, goal: Goal, convoy: Convoy) -> bool:
    if goal.protect != NOBODY:
        return ship.index == goal.protect
    return (goal.reach or goal.escape or goal.survive > 0) and (view.merchant or convoy.merchants < goal.ships)


@inlined
def _send_on(signal: Signal, command: Command, goal: Goal) -> None:
    """With no place to make for she runs, unless her doctrine says how she is to fight."""
    if goal.reach:
        give(signal, Duty.GOTO, NOBODY)
        signal.q, signal.r, signal.within = goal.q, goal.r, goal.within
    elif command.doctrine == Doctrine.AUTO:
        give(signal, Duty.RUN, NOBODY)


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
    goal, convoy = goals[ship.side], convoys[ship.side]
    tow.tow, tow.boats = NOBODY, NO_HEADING
    if not goal.reach or command.skill == Skill.RANDOM:
        return
    if _lame(views[ship.index]):
        if hawser.has_boats and battle.force <= table.boats_force:
            tow.boats = heading_to(goal.q - ship.q, goal.r - ship.r)
        return
    if goal.protect == NOBODY or convoy.ward != goal.protect or not _lame(views[goal.protect]):
        return
    ward = ships[goal.protect]
    if convoy.raider == NOBODY or convoy.gap > SAFE_TO_TOW * ships[convoy.raider].reach:
        give(signal, Duty.GOTO, NOBODY)
        signal.q, signal.r, signal.within = ward.q, ward.r, table.hawser
        if range_to(ship, ward) <= table.hawser:
            tow.tow, signal.q, signal.r, signal.within = ward.index, goal.q, goal.r, 0


@inlined
def _lame(view: View) -> bool:
    return view.top < 100 and not view.strokes[NORMAL]
