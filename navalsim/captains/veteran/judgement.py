"""Whom to fight and how, and when to give up."""

from navalsim.captains.command import (
    NEAREST,
    WEAKEST,
    Captains,
    Command,
    Doctrine,
    Intent,
    Skill,
    Task,
    clear_orders,
    has_a_free_hand,
    overwhelmed,
)
from navalsim.captains.figures import Figures
from navalsim.captains.signals import Duty, Signal
from navalsim.captains.veteran.odds import HARMLESS, Odds, odds_against
from navalsim.captains.view import View, fastest
from navalsim.engine.core import BattleState, Orders, Ship, is_foe, range_to
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase_in_action
from navalsim.engine.records import Each
from navalsim.mechanics.combat.arcs import Arc
from navalsim.mechanics.motion.neighbours import Neighbour, nearest_foe, prefers
from navalsim.rulebook.orders import ANYONE, NO_HEADING, NOBODY

EVEN = 100
MERCHANT_STANDS = 70  # the odds at which a merchant will fight a warship
HOPELESS = 40  # those at which a ship with nothing to shoot will not try boarding
QUICK_WORK = 15  # rounds: with engines that sink her in so few, he does not go out of his way to board
SLOW_WORK = 150  # with engines that need so many, or in a long battle fewer, he boards at anything near even odds
NEAR_EVEN, LONG_ODDS = 70, 55
HAILING = 3  # hexes within which a merchant with no hope strikes unhurt


@phase_in_action
def size_up(
    battle: BattleState,
    figures: Figures,
    ship: Ship,
    command: Command,
    signal: Signal,
    intent: Intent,
    orders: Orders,
    ships: Each[Ship],
    views: Each[View],
    neighbours: Each[Neighbour],
    table: Captains,
) -> None:
    intent.tactic, intent.task, intent.then = Doctrine.AUTO, Task.NONE, NO_HEADING
    intent.paced = intent.parts = False
    orders.flee, orders.by_captain = orders.flee and not orders.by_captain, False  # only a settled flight stands
    if command.skill == Skill.RANDOM:
        return
    clear_orders(orders)
    view, nearest = views[ship.index], nearest_foe(battle, ship, ships, neighbours)
    intent.foe, intent.heading, intent.hexes = nearest, ship.heading, 0
    if nearest == NOBODY:
        intent.task = Task.COURSE  # with no enemy in sight, he holds the one that he has
        _obey(signal, intent, orders)
    else:
        foe, hers = ships[nearest], views[nearest]
        odds = odds_against(ship, view, foe, hers)
        orders.strike = overwhelmed(ship, view.boarders, table)
        if not signal.stand:
            _weigh_morale(ship, view, command, orders, foe, hers, odds, table)
        _obey(signal, intent, orders)
        if not intent.bound:
            _fight_or_run(battle, ship, command, signal, intent, orders, ships, views, odds, table)
        _at_close_quarters(ship, view, command, intent, orders, hers, odds, figures)
    if view.lashed or view.stuck:
        intent.task = Task.NONE
        intent.tactic = Doctrine.AUTO.value if view.lashed else intent.tactic


@inlined
def _obey(signal: Signal, intent: Intent, orders: Orders) -> None:
    """He is `bound` if a signal settles where he is to steer."""
    orders.flee = orders.flee and signal.duty != Duty.GOTO
    intent.bound = signal.duty >= Duty.GOTO and not orders.flee
    if intent.bound:
        intent.tactic = Doctrine.RUNNER if signal.duty == Duty.GOTO else Doctrine.GUNNER
        intent.task = (
            Task.PASSAGE if signal.duty == Duty.GOTO else Task.STATION if signal.duty == Duty.STATION else Task.COURSE
        )


@inlined
def _fight_or_run(
    battle: BattleState,
    ship: Ship,
    command: Command,
    signal: Signal,
    intent: Intent,
    orders: Orders,
    ships: Each[Ship],
    views: Each[View],
    odds: Odds,
    table: Captains,
) -> None:
    """So far `Intent.foe` is the nearest enemy, and the `odds` are against her."""
    intent.tactic, intent.task = Doctrine.RUNNER, Task.FLIGHT
    if orders.flee or signal.duty == Duty.RUN:
        return
    chosen = _chosen_foe(battle, ship, command, signal, ships, views, int(intent.foe))
    view, foe, hers = views[ship.index], ships[chosen], views[chosen]
    chances = odds if chosen == intent.foe else odds_against(ship, view, foe, hers)
    tactic = _tactic(battle, ship, view, command, foe, hers, chances, signal.duty == Duty.FIGHT, table)
    if tactic != Doctrine.RUNNER:
        intent.tactic, intent.task, intent.foe, intent.odds = tactic, Task.ATTACK, chosen, chances.shooting


@inlined
def _weigh_morale(
    ship: Ship, view: View, command: Command, orders: Orders, foe: Ship, hers: View, odds: Odds, table: Captains
) -> None:
    """A beaten captain runs if he has the legs of his enemy, and strikes if he is under her engines and has not."""
    left = 100 * ship.hull
    if left > max(command.flee_at, command.strike_at) * ship.hull_full and ship.reach > 1:
        return
    # Against a ship nearly as battered as his own, the next broadside may still be the last.
    ours, theirs = 100 * ship.hull, table.beaten_percent * foe.hull
    worsted = ours < theirs or ours * view.heaviest < theirs * hers.heaviest
    chance = odds.melee if range_to(ship, foe) <= HAILING else odds.boarding
    worsted = worsted and not view.boarders and chance < NEAR_EVEN
    has_legs = not (view.stuck or view.lashed) and (fastest(view) > fastest(hers) or hers.stuck > 0)
    if worsted and has_legs and left <= command.flee_at * ship.hull_full:
        orders.flee = True
    elif worsted and left <= command.strike_at * ship.hull_full and range_to(ship, foe) <= foe.reach:
        orders.strike = True
    elif view.merchant and ship.reach <= 1 < foe.reach and not has_legs and range_to(ship, foe) <= HAILING:
        orders.strike |= hers.fighters > view.fighters


@inlined
def _tactic(
    battle: BattleState,
    ship: Ship,
    view: View,
    command: Command,
    foe: Ship,
    hers: View,
    odds: Odds,
    stands: bool,
    table: Captains,
) -> int:
    """With `stands` he has been told to fight, and does not run from the odds."""
    if not has_a_free_hand(command) and (command.doctrine != Doctrine.RAMMER or view.ram_stroke):
        return command.doctrine
    needs, shooting, boarding = odds.needs, odds.shooting, odds.boarding
    armed = needs < HARMLESS
    if not stands and view.merchant and not hers.merchant and max(shooting * armed, boarding) < MERCHANT_STANDS:
        return Doctrine.RUNNER.value
    if view.ram_stroke and view.plod and not (view.grapnel or view.winded):
        return Doctrine.RAMMER.value
    if not armed:
        # He does not leave the field to a beaten ship that cannot shoot either.
        holds_the_field = _has_beaten(ship, foe, table) and not hers.heaviest
        fights = stands or boarding >= HOPELESS
        return Doctrine.BOARDER.value if fights else Doctrine.GUNNER.value if holds_the_field else Doctrine.RUNNER.value
    prize = hers.merchant or hers.stuck > 0 or hers.moored
    if view.power[Arc.AHEAD] == view.heaviest:
        boarding = odds.melee  # he gives up nothing by closing, since he can shoot as he comes
    better = (boarding > max(shooting, LONG_ODDS)) & ((needs > QUICK_WORK) | (prize & (boarding > 2 * EVEN)))
    if view.grapnel | better | ((needs + battle.round // 2 > SLOW_WORK) & (boarding >= NEAR_EVEN)):
        return Doctrine.BOARDER.value
    return Doctrine.GUNNER.value


@inlined
def _has_beaten(ship: Ship, foe: Ship, table: Captains) -> bool:
    """She is the worse hurt, and as far behind in hull as he would have to be before he gave up."""
    return foe.hull * ship.hull_full < ship.hull * foe.hull_full and 100 * foe.hull < table.beaten_percent * ship.hull


@inlined
def _at_close_quarters(
    ship: Ship, view: View, command: Command, intent: Intent, orders: Orders, hers: View, odds: Odds, figures: Figures
) -> None:
    """Board if that is the better way, and cut free if it is not, or if there is nobody to board."""
    free_hand = command.doctrine != Doctrine.GUNNER and intent.tactic != Doctrine.RUNNER
    better_on_deck = (odds.melee > 2 * EVEN) | ((odds.melee > max(EVEN, odds.shooting)) & (not view.ram_stroke))
    boards = (intent.tactic == Doctrine.BOARDER) | (free_hand & better_on_deck)
    if view.lashed and ship.foe_range > (figures.harpax_range if view.grapnel or hers.grapnel else 1):
        boards = False
    orders.grapple = orders.board = ANYONE if boards else NOBODY
    orders.cut = view.lashed and not boards


@inlined
def _chosen_foe(
    battle: BattleState,
    ship: Ship,
    command: Command,
    signal: Signal,
    ships: Each[Ship],
    views: Each[View],
    nearest: int,
) -> int:
    if signal.duty == Duty.FIGHT and signal.ship != NOBODY and is_foe(ship, ships[signal.ship]):
        return signal.ship
    if command.target >= NEAREST:
        return command.target if command.target >= 0 and is_foe(ship, ships[command.target]) else nearest
    return _by_strength(battle, ship, command, ships, views, nearest)


@kernel
def _by_strength(
    battle: BattleState, ship: Ship, command: Command, ships: Each[Ship], views: Each[View], nearest: int
) -> int:
    best, most = nearest, -(1 << 62)
    for other in ships:
        if is_foe(ship, other):
            strength = other.hull * (1 + views[other.index].heaviest)
            worth = ((-strength if command.target == WEAKEST else strength) << 24) - range_to(ship, other)
            if worth > most or (worth == most and prefers(battle, ship, other, ships[best])):
                best, most = other.index, worth
    return best
