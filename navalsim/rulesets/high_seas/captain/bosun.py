"""The veteran's damage control: whom he spares from the engines, and how he meets a gale."""

from navalsim.captains.command import Command, Intent, Skill
from navalsim.captains.signals import Duty, Signal
from navalsim.captains.view import View
from navalsim.engine.core import BattleState, Orders, Ship, in_action, range_to
from navalsim.engine.hexes import advance, turn
from navalsim.engine.phase import phase, phase_in_action
from navalsim.engine.records import Each
from navalsim.mechanics.damage.crew import Crew, spare_hands
from navalsim.mechanics.damage.sinking import Leaks
from navalsim.mechanics.motion.way import Way
from navalsim.mechanics.waters.sea import Ground, Sea, Sounding, hazard_at
from navalsim.rulebook.orders import NO_HEADING, NOBODY

from ..book.words import ALL_HANDS
from ..rules.batteries import Battery, Engines, broadside_crew
from ..rules.careening import Bilge, Careening, by_a_beach
from ..rules.oars import Oars
from ..rules.repairs import Duties, Job, Repairs, Work, holes_below, spare_cordage, spare_spars
from ..rules.rigging import Rig, mast_points
from ..rules.sailing import Sails
from ..rules.storms import Storms, in_a_gale

WORTH_PUMPING = 25  # he fothers once a part in so many of her hull is open below the waterline
CLOSING_HEXES = 20  # by which two fast ships can close in one round
SAFE_ROUNDS = 80  # that an enemy must need to come up, before he will lay her on her side


@phase
def turn_the_hands_to(
    battle: BattleState,
    ship: Ship,
    command: Command,
    intent: Intent,
    duties: Duties,
    work: Work,
    leaks: Leaks,
    rig: Rig,
    crew: Crew,
    battery: Battery,
    sails: Sails,
    ships: Each[Ship],
    table: Repairs,
    storms: Storms,
    engines: Engines,
) -> None:
    """Fire comes first, then reloading, then repairs. With an enemy near, enough stay to loose a broadside."""
    duties.fight_fire = ALL_HANDS
    duties.fother = duties.patch = duties.mend_masts = duties.mend_rigging = duties.sea_anchors = 0
    duties.careen = duties.beach = False
    if not in_action(ship) or command.skill == Skill.RANDOM:
        return
    if in_a_gale(battle, storms) and sails.die:
        # One is out before the next sea can take her rudder, and a second once it has.
        duties.sea_anchors = 2 if sails.rudderless else int(rig.lowered or not rig.masts)
    if battery.reloading or (ship.hull == ship.hull_full and rig.rigging == rig.rigging_full and not rig.mast_damage):
        return
    closing = intent.foe != NOBODY and range_to(ship, ships[intent.foe]) <= ship.reach + CLOSING_HEXES
    gunners = broadside_crew(battery, engines) if closing or ship.foe_range <= ship.reach else 0
    hands = spare_hands(ship, crew) - table.pump_hands * (work.fothered > 0) - gunners
    hands, holes = max(0, min(hands, ALL_HANDS)), holes_below(leaks)
    leaking = (work.fothered > 0) | (holes * WORTH_PUMPING >= ship.hull_full)
    duties.fother = min(hands, max(0, holes - work.fothered) * leaking * table.hands[Job.FOTHER.value])
    hands -= duties.fother
    duties.patch = min(hands, work.carpenters * (ship.hull_full - ship.hull > holes + work.patched))
    hands -= duties.patch
    masts = min(rig.masts_full * rig.each_mast - mast_points(rig), spare_spars(work, rig, table))
    duties.mend_masts = min(hands, masts * table.hands[Job.MASTS.value])
    rigging = min(rig.rigging_full - rig.rigging, spare_cordage(work, rig, table))
    duties.mend_rigging = min(hands - duties.mend_masts, rigging * table.hands[Job.RIGGING.value])


@phase_in_action
def back_and_fill(
    sea: Sea, ship: Ship, command: Command, intent: Intent, orders: Orders, oars: Oars, way: Way, chart: Each[Sounding]
) -> None:
    """A galley stopped by a shoal cannot turn until she has travelled, so he backs a hex, or else barely paddles."""
    if oars.steady_rounds and intent.stroke and not (orders.speed or way.held) and command.skill != Skill.RANDOM:
        dq, dr = advance(turn(ship.heading, 6), way.zig, 1)
        clear = hazard_at(sea, chart, ship.q + dq, ship.r + dr, way.draft) == Ground.SEA
        orders.back, orders.speed = True, 100 if clear else int(way.carry < 99)


@phase
def heave_down(
    battle: BattleState,
    sea: Sea,
    ship: Ship,
    command: Command,
    signal: Signal,
    intent: Intent,
    orders: Orders,
    duties: Duties,
    work: Work,
    leaks: Leaks,
    bilge: Bilge,
    crew: Crew,
    way: Way,
    ships: Each[Ship],
    views: Each[View],
    chart: Each[Sounding],
    table: Careening,
    repairs: Repairs,
) -> None:
    """With leaks that fothers are not holding, and no enemy who could come up in time, he gets at her bottom."""
    short_handed = spare_hands(ship, crew) < repairs.pump_hands + repairs.hands[Job.FOTHER.value]
    leaking = holes_below(leaks) > 0 and short_handed and min(work.carpenters, crew.idlers) > 0
    if not (leaking and in_action(ship)) or command.skill == Skill.RANDOM or signal.duty == Duty.GOTO:
        return
    if intent.foe != NOBODY:
        foe, hers = ships[intent.foe], views[intent.foe]
        if 100 * (range_to(ship, foe) - foe.reach) <= SAFE_ROUNDS * max(hers.top, hers.strokes[1]):
            return
    beach = bilge.light and by_a_beach(sea, chart, ship)
    if beach or (battle.force <= table.most_force and not battle.gust):
        orders.speed, orders.steer = 0, NO_HEADING
        stopped = not ship.speed or way.held != 0
        duties.beach, duties.careen = beach and stopped, stopped and not beach
        duties.fother, duties.patch = 0, work.carpenters
