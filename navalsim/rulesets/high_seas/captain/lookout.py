"""Telling the captains how High Seas ships move and shoot."""

from navalsim.captains.sightings import look_about, sight_oars, sum_up_ranges
from navalsim.captains.view import LONGEST_RANGE, TIRELESS, View
from navalsim.engine.core import BattleState, Ship
from navalsim.engine.kernel import inlined
from navalsim.engine.phase import phase, phase_in_action
from navalsim.mechanics.combat.arcs import Arc
from navalsim.mechanics.combat.boarding import Deck
from navalsim.mechanics.combat.ramming import Ram
from navalsim.mechanics.combat.shearing import Benches, Shearing, oar_speed
from navalsim.mechanics.damage.crew import Crew, spare_hands
from navalsim.mechanics.motion.strokes import NORMAL, REST, SPRINT
from navalsim.mechanics.motion.way import Way
from navalsim.mechanics.weather.wind import Wind, point_of_sail_percent

from ..rules.batteries import BALLISTA, KINDS, Battery, Engines
from ..rules.condition import Condition, CrewAbility, Maintenance, drill
from ..rules.mass_fire import ToHit
from ..rules.oars import Oars, Rowing, can_row, ramming_speed
from ..rules.rigging import Rig
from ..rules.sailing import GATHERING, SAILING, STOPPING, Sails, gathered, may_steer, top_speed
from ..rules.upkeep import measure_reach

SLOWEST = 100  # rounds to reload
MAST_FORCE = 6  # the strongest wind in which he will raise a galley's mast
UNDER_WAY = 35  # rounds that it usually takes, from rest, before her sail draws in full
SOON = 4  # rounds


@phase
def survey(
    battle: BattleState, ship: Ship, view: View, crew: Crew, battery: Battery, engines: Engines, to_hit: ToHit
) -> None:
    """What does not change: her engines' worth against a middling target under way."""
    measure_reach(ship, crew, battery, engines)
    weigh_engines(battle, ship, view, battery, engines, to_hit)
    view.slow = 4
    view.ease = min(max(to_hit.step_percent * (to_hit.target_speed[2] - to_hit.target_speed[3]), 0), 100)
    view.force = -1


@phase
def regrade_crews(
    battle: BattleState,
    ship: Ship,
    view: View,
    condition: Condition,
    sails: Sails,
    battery: Battery,
    deck: Deck,
    engines: Engines,
    to_hit: ToHit,
    upkeep: Maintenance,
    ability: CrewAbility,
) -> None:
    """After a referee has changed a crew's grade."""
    before, view.force = battery.to_hit, -1
    drill(condition, sails, battery, deck, upkeep, ability)
    if battery.to_hit != before:
        weigh_engines(battle, ship, view, battery, engines, to_hit)


@inlined
def weigh_engines(
    battle: BattleState, ship: Ship, view: View, battery: Battery, engines: Engines, to_hit: ToHit
) -> None:
    ballistas, broadside = int(battery.artillery[BALLISTA]), 0
    for kind in range(KINDS):
        broadside += (int(battery.artillery[kind]) + 1) // 2 * engines.damage[kind]
    view.power[Arc.AHEAD] = min(ballistas, int(battery.bow_chasers)) * engines.damage[BALLISTA]
    view.power[Arc.ASTERN] = min(ballistas, int(battery.stern_chasers)) * engines.damage[BALLISTA]
    view.power[Arc.SWIVEL], view.power[Arc.BROADSIDE] = (ballistas + 1) // 2 * engines.damage[BALLISTA], broadside
    modifier = (
        to_hit.direct_fire
        + to_hit.target_size[2]
        + to_hit.target_speed[3]
        + to_hit.weather[battle.force]
        + battery.to_hit
    )
    for hexes in range(1, min(ship.reach, LONGEST_RANGE) + 1):
        percent = to_hit.base_percent + to_hit.step_percent * (
            modifier + (to_hit.close_range[hexes - 1] if hexes <= 3 else 0)
        )
        view.hit[hexes] = min(max(percent, to_hit.least_percent), to_hit.most_percent)
    sum_up_ranges(view)


@phase_in_action
def lookout(
    battle: BattleState,
    ship: Ship,
    view: View,
    way: Way,
    sails: Sails,
    rig: Rig,
    crew: Crew,
    deck: Deck,
    battery: Battery,
    wind: Wind,
    engines: Engines,
) -> None:
    if view.force != battle.force:
        view.force = battle.force
        view.delay, view.risk = max(1, (sails.die + 1) // 2 + sails.handling), sails.irons_percent
        view.soonest, view.latest = max(1, 1 + sails.handling), max(1, sails.die + sails.handling)
        for points in range(7):
            view.polar[points] = point_of_sail_percent(wind, battle.force, points)
    view.top = top_speed(battle, ship, sails, rig, crew, wind)
    view.swing = 6 if may_steer(ship, way, sails, rig) else 0
    view.step = 6 if rig.rigging and not sails.rudderless else 0
    view.reload = _rounds_to_reload(ship, crew, battery, engines)
    view.turning_to, view.turning_in, view.reloading = sails.next_heading, sails.maneuver_rounds, battery.reloading > 0
    view.unready = _unready(ship, crew, battery, engines) if battery.reloading else 0
    view.stopping, view.slack = sails.task == STOPPING, 0 if sails.task == SAILING or crew.rowed else _slack(sails)
    look_about(ship, view, way, crew, deck)


@inlined
def _slack(sails: Sails) -> int:
    rounds, left = (sails.task_length, sails.task_rounds) if sails.task == GATHERING else (UNDER_WAY, UNDER_WAY)
    return 100 * max(0, left - SOON) // max(1, rounds)


@inlined
def _rounds_to_reload(ship: Ship, crew: Crew, battery: Battery, engines: Engines) -> int:
    """A broadside takes longer in proportion to the hands that it lacks."""
    places = 0
    for kind in range(KINDS):
        places += (int(battery.artillery[kind]) + 1) // 2 * engines.full_crew[kind]
    hands = max(1, spare_hands(ship, crew))
    return int(engines.reload_rounds if hands >= places else min(engines.reload_rounds * places // hands, SLOWEST))


@inlined
def _unready(ship: Ship, crew: Crew, battery: Battery, engines: Engines) -> int:
    """A side is not ready if its heaviest gang has more than a round's work left."""
    hands, sides = 100 * (spare_hands(ship, crew) - crew.busy), 0
    for side in range(2):
        if not battery.owed[2 * side] + battery.owed[2 * side + 1]:
            continue
        places = 0
        for kind in range(1, KINDS):
            places += battery.spent[4 * side + kind] * engines.full_crew[kind]
        mangonels = battery.artillery[1] + battery.artillery[2] + battery.artillery[3] > 0
        places = places if mangonels else battery.spent[4 * side] * engines.full_crew[BALLISTA]
        sides |= (battery.owed[2 * side + mangonels] > max(0, min(hands, places * battery.pace_percent))) << side
    return sides


@phase_in_action
def galley_lookout(
    battle: BattleState,
    ship: Ship,
    view: View,
    way: Way,
    rig: Rig,
    crew: Crew,
    oars: Oars,
    benches: Benches,
    ram: Ram,
    sails: Sails,
    table: Rowing,
    wind: Wind,
    shearing: Shearing,
) -> None:
    if not crew.rowed:
        return
    rowing = can_row(oars, benches, crew, shearing)
    for stroke in range(NORMAL, SPRINT + 1):
        speed = oars.speeds[NORMAL if oars.from_rest else stroke]
        view.strokes[stroke] = oar_speed(speed, benches, crew, shearing) if rowing else 0
        view.endurance[stroke] = min((table.stamina - oars.fatigue) // max(1, table.fatigue[stroke - 1]), TIRELESS)
    rows = table.stamina // max(1, table.fatigue[0])
    view.plod, view.long_stroke = view.strokes[NORMAL] * rows // (rows + table.rest_rounds), NORMAL
    view.oar_swing = table.most_turn if rowing and not (oars.steady_rounds or way.irons or way.held) else 0
    view.hold, view.oar_risk = max(1, (oars.die + 1) // 2 + oars.handling), oars.irons_percent
    view.steady, view.step = min(oars.steady_rounds, SLOWEST), table.most_turn if rowing else max(1, view.step)
    ram_stroke, least = REST, ramming_speed(oars, benches, crew, table, shearing)
    for stroke in range(SPRINT, table.ram_stroke - 1 if ram.fitted else SPRINT, -1):
        ram_stroke = stroke if oar_speed(oars.speeds[stroke], benches, crew, shearing) >= least else ram_stroke
    sight_oars(view, benches, ram, 100 - 100 * oars.fatigue // table.stamina, ram_stroke, not oars.from_rest)
    view.together = table.together_percent * oars.with_sail
    view.mast_down = rig.lowered and rig.masts > 0 and ship.hands >= table.mast_hands
    view.swing = view.swing if view.top else 0
    if rowing:
        view.top = view.top * (sails.from_rest > UNDER_WAY) if sails.from_rest else gathered(view.top, sails)
    drawn = sails.base_speed * int(wind.speed_percent[battle.force]) * rig.rigging // (300 * rig.rigging_full)
    view.stowed_speed = drawn if view.mast_down and battle.force <= MAST_FORCE else 0
