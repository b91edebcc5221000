"""The veteran's judgement: whom to fight, how, and when to give up. `steering` and `rammer` then handle the ship."""

from navalsim.captains.command import (
    NEAREST,
    WEAKEST,
    Captains,
    Command,
    Doctrine,
    Intent,
    Skill,
    clear_orders,
    overwhelmed,
)
from navalsim.captains.view import View, sail_speed
from navalsim.engine.core import BattleState, Orders, Ship, in_action, is_foe, range_to
from navalsim.engine.hexes import advance, bearing
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase_in_action
from navalsim.engine.records import Each
from navalsim.mechanics.combat.arcs import Arc
from navalsim.mechanics.motion.neighbours import Neighbour, nearest_foe, prefers
from navalsim.mechanics.motion.strokes import BATTLE, LOWER, NORMAL, RAISE, REST, SPRINT
from navalsim.rulebook.orders import ANYONE, NOBODY


@phase_in_action
def size_up(
    battle: BattleState,
    ship: Ship,
    command: Command,
    intent: Intent,
    orders: Orders,
    ships: Each[Ship],
    views: Each[View],
    neighbours: Each[Neighbour],
    table: Captains,
) -> None:
    intent.tactic, intent.slowing = Doctrine.AUTO, True
    orders.flee, orders.by_captain = orders.flee and not orders.by_captain, False  # only a settled flight stands
    if command.skill == Skill.RANDOM:
        return
    clear_orders(orders)
    view, nearest = views[ship.index], nearest_foe(battle, ship, ships, neighbours)
    intent.foe, intent.stroke, intent.bound = nearest, REST, False
    if command.has_goal or command.ward != NOBODY:
        _follow_objective(ship, command, intent, ships)
    if nearest == NOBODY:
        intent.tactic = Doctrine.RUNNER if intent.bound else Doctrine.AUTO
        intent.stroke = NORMAL if view.strokes[NORMAL] else REST
        return
    _weigh_morale(ship, view, command, orders, ships[nearest], views[nearest], table)
    if command.target != NEAREST and not orders.flee:
        intent.foe = _chosen_foe(battle, ship, command, ships, views, nearest)
    foe, hers = ships[intent.foe], views[intent.foe]
    ahead = _has_beaten(ship, foe, table)
    intent.tactic = Doctrine.RUNNER.value if orders.flee or intent.bound else _tactic(view, command, hers, ahead)
    if intent.tactic == Doctrine.RUNNER:
        intent.foe = nearest
    elif intent.tactic == Doctrine.GUNNER and command.doctrine == Doctrine.AUTO and _outshot(ship, view, foe, hers):
        intent.tactic = Doctrine.BOARDER
    _at_close_quarters(ship, view, command, intent, orders, views[nearest])
    if view.strokes[NORMAL] or view.mast_down:
        _oars_or_sail(battle, ship, view, intent, orders, foe, hers)


@kernel
def _follow_objective(ship: Ship, command: Command, intent: Intent, ships: Each[Ship]) -> None:
    """Those who must get through make for their goal. An escort keeps company until an enemy comes near."""
    escort = command.ward != NOBODY or command.escorts
    menaced = intent.foe != NOBODY and range_to(ship, ships[intent.foe]) <= 30
    intent.q, intent.r = command.goal_q, command.goal_r
    if command.ward != NOBODY and in_action(ships[command.ward]):
        ward = ships[command.ward]
        menaced |= intent.foe != NOBODY and range_to(ward, ships[intent.foe]) <= 40
        ahead_q, ahead_r = advance(ward.heading, 0, 6 * (1 + ward.speed // 100))
        intent.q, intent.r = ward.q + ahead_q, ward.r + ahead_r
    intent.bound = not (escort and menaced)


@inlined
def fastest(view: View) -> int:
    return max(view.top, view.strokes[NORMAL], view.stowed_speed)


@inlined
def _weigh_morale(
    ship: Ship, view: View, command: Command, orders: Orders, foe: Ship, hers: View, table: Captains
) -> None:
    """A beaten captain runs if he has the legs of his enemy, and strikes if he is under her engines and has not."""
    orders.strike = overwhelmed(ship, view.boarders, table)
    left = 100 * ship.hull
    if left > max(command.flee_at, command.strike_at) * ship.hull_full and ship.reach > 1:
        return
    # Against a ship nearly as battered as his own, the next broadside may still be the last.
    ours, theirs = 100 * ship.hull, table.beaten_percent * foe.hull
    worsted = ours < theirs or ours * view.power[Arc.BROADSIDE] < theirs * hers.power[Arc.BROADSIDE]
    has_legs = not (view.stuck or view.lashed) and (fastest(view) > fastest(hers) or hers.stuck > 0)
    if worsted and has_legs and left <= command.flee_at * ship.hull_full:
        orders.flee = True
    elif worsted and left <= command.strike_at * ship.hull_full and range_to(ship, foe) <= foe.reach:
        orders.strike |= not view.boarders  # hand to hand, her hull is no matter
    elif view.merchant and ship.reach <= 1 < foe.reach and not has_legs and range_to(ship, foe) <= 3:
        orders.strike |= hers.fighters > view.fighters


@inlined
def _has_beaten(ship: Ship, foe: Ship, table: Captains) -> bool:
    """She is the worse hurt, and as far behind in hull as he would have to be before he gave up."""
    return foe.hull * ship.hull_full < ship.hull * foe.hull_full and 100 * foe.hull < table.beaten_percent * ship.hull


@inlined
def _tactic(view: View, command: Command, hers: View, ahead: bool) -> int:
    if command.doctrine != Doctrine.AUTO and (command.doctrine != Doctrine.RAMMER or view.ram_stroke):
        return command.doctrine
    if command.runs and not command.has_goal:
        return Doctrine.RUNNER.value
    power, her_power = view.power[Arc.BROADSIDE], hers.power[Arc.BROADSIDE]
    outmanned = 4 * view.fighters < 3 * hers.fighters
    if view.merchant and not hers.merchant and (her_power > power or (outmanned and power < 10)):
        return Doctrine.RUNNER.value
    if view.ram_stroke and view.strokes[NORMAL] and not view.grapnel:
        return Doctrine.RAMMER.value
    # A few ballistas will not sink anyone soon; and against a prize, or far fewer hands, boarding is the surer way.
    if power <= 2 and not outmanned:
        return Doctrine.BOARDER.value
    if view.grapnel or (view.fighters >= 2 * hers.fighters and (power < 15 or hers.merchant or hers.stuck > 0)):
        return Doctrine.BOARDER.value
    # With nothing to shoot he runs; but he does not leave the field to a beaten ship that cannot shoot either.
    return Doctrine.GUNNER.value if power or (ahead and not her_power) else Doctrine.RUNNER.value


@inlined
def _outshot(ship: Ship, view: View, foe: Ship, hers: View) -> bool:
    """He is losing to weapons that bear all round, which no seamanship can dodge, and has the people to board."""
    power, her_power = view.power[Arc.BROADSIDE], hers.power[Arc.BROADSIDE]
    all_round = min(hers.power[Arc.AHEAD], hers.power[Arc.ASTERN], hers.power[Arc.SWIVEL]) >= her_power
    losing = 20 * ship.hull * power < 19 * foe.hull * her_power
    return bool(all_round and losing and 5 * view.fighters >= 4 * hers.fighters)


@inlined
def _at_close_quarters(ship: Ship, view: View, command: Command, intent: Intent, orders: Orders, hers: View) -> None:
    """Board with the numbers, and cut free without them, or if there is nobody to board."""
    boarder = intent.tactic == Doctrine.BOARDER
    free_hand = (
        intent.tactic != Doctrine.RUNNER and command.doctrine != Doctrine.GUNNER and command.doctrine != Doctrine.LINE
    )
    if view.lashed and ship.foe_range > (command.harpax_range if view.grapnel or hers.grapnel else 1):
        orders.cut = True
    elif boarder or (free_hand and 2 * view.fighters >= 3 * hers.fighters):
        orders.grapple = orders.board = ANYONE
    elif view.lashed:
        orders.cut = True
    if view.lashed:
        intent.tactic = Doctrine.AUTO


@kernel
def _oars_or_sail(
    battle: BattleState, ship: Ship, view: View, intent: Intent, orders: Orders, foe: Ship, hers: View
) -> None:
    """Save the rowers until they are needed, and use the sail for a long run if it is the faster."""
    apart, running = range_to(ship, foe), intent.tactic == Doctrine.RUNNER
    near = apart <= (foe.reach + 8 if running else 20)
    intent.stroke = NORMAL
    if near and view.stamina > 25:
        intent.stroke = SPRINT if view.stamina > 50 and (running or apart <= 10) else BATTLE
    elif near and not running:
        intent.stroke = BATTLE if view.stamina > 4 else NORMAL
    if view.hold and view.stamina <= 2:
        # A few rounds on the oars cost less than the hour's rest that spent rowers need.
        intent.stroke = REST
    windy = view.polar[6] > 0 and 3 <= battle.force <= 6
    spent = not view.strokes[NORMAL] and (view.stamina <= 0 or not view.oars_out)
    chasing = fastest(hers) > view.strokes[BATTLE] and foe.speed > view.strokes[BATTLE]
    wants_sail = windy and (spent or running or (chasing and apart > 12))
    if view.mast_down and wants_sail and (view.stowed_speed > view.strokes[NORMAL] or view.rows_and_sails or spent):
        orders.mast = RAISE
    sailed = view.top if running else sail_speed(battle, view, bearing(foe.q - ship.q, foe.r - ship.r) // 2)
    if not view.strokes[NORMAL] or (
        sailed > view.strokes[intent.stroke] and not view.rows_and_sails and (running or apart > 4)
    ):
        intent.stroke = REST
    elif view.top and not wants_sail and apart <= 15 and not view.rows_and_sails:
        orders.mast = LOWER
    orders.row = intent.stroke if not (view.lashed or view.stuck) else REST


@kernel
def _chosen_foe(
    battle: BattleState, ship: Ship, command: Command, ships: Each[Ship], views: Each[View], nearest: int
) -> int:
    if command.target >= 0:
        return command.target if is_foe(ship, ships[command.target]) else nearest
    best, most = nearest, -(1 << 62)
    for other in ships:
        if is_foe(ship, other):
            strength = other.hull * (1 + views[other.index].power[Arc.BROADSIDE])
            worth = ((-strength if command.target == WEAKEST else strength) << 24) - range_to(ship, other)
            if worth > most or (worth == most and prefers(battle, ship, other, ships[best])):
                best, most = other.index, worth
    return best
