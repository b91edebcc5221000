"""The set-up and the round of every ruleset: the fixed phases, with a plan's stages between them."""

from navalsim.engine.phase import Phase, in_one_pass
from navalsim.mechanics.damage.people import tell_fates
from navalsim.mechanics.fit_out.scene import has_objectives, may_tow
from navalsim.mechanics.motion.berths import (
    draw_wind,
    take_berths,
)
from navalsim.mechanics.motion.movement import move_ships
from navalsim.mechanics.motion.neighbours import index_neighbours
from navalsim.mechanics.motion.towing import take_in_tow
from navalsim.mechanics.outcome.escape import cross_the_edge, watch_for_escapes
from navalsim.mechanics.outcome.events import change_the_light, follow_events
from navalsim.mechanics.outcome.neutrals import pick_quarrels, take_offence
from navalsim.mechanics.outcome.objectives import break_fleets, judge_objectives
from navalsim.mechanics.outcome.prizes import free_prisoners, man_prizes, recover_prizes, rejoin_the_action
from navalsim.mechanics.outcome.reinforcements import bring_reinforcements
from navalsim.mechanics.outcome.striking import strike_colours
from navalsim.mechanics.outcome.victory import finish_sinking, judge
from navalsim.mechanics.plan import Plan, Stages, only
from navalsim.mechanics.sight.round import sight_phases
from navalsim.mechanics.waters.current import set_by_current
from navalsim.mechanics.waters.grounding import kedge_off, run_aground, run_tide, take_soundings
from navalsim.scenario.setup import Setup


def opening_phases(setup: Setup, plan: Plan) -> tuple[Phase, ...]:
    """The set-up. It is judged like a round, since a battle may be over before it begins."""
    return *plan.first_wind, draw_wind, take_berths, index_neighbours, *plan.opening, *_judging(setup)


def round_phases(setup: Setup, stages: Stages) -> tuple[Phase, ...]:
    """One round, once the orders have been given."""
    neutrals = any(side.neutral for side in setup.sides)
    charted, sight = setup.chart.ground.size, sight_phases(setup)
    return (
        *only(neutrals, pick_quarrels, index_neighbours),
        strike_colours,
        *sight.before_the_helm,
        *stages.helm,
        *only(charted, kedge_off),
        *only(may_tow(setup), take_in_tow),
        *only(setup.map.current, set_by_current, index_neighbours),
        *stages.move,
        *in_one_pass(move_ships, index_neighbours),
        *only(charted, run_aground),
        *sight.after_moving,
        *stages.contact,
        *stages.board,
        *stages.fire,
        *only(neutrals, take_offence, index_neighbours),
        *stages.damage,
        *stages.weather,
        *_judging(setup),
        *stages.end,
        finish_sinking,
    )


def prize_phases(setup: Setup) -> tuple[Phase, ...]:
    """These come before the rest of any round in which a ship may be ordered to man a prize."""
    return man_prizes, *_after_prizes(setup)


def _after_prizes(setup: Setup) -> tuple[Phase, ...]:
    return *only(setup.known["people"], free_prisoners), index_neighbours, rejoin_the_action


def _judging(setup: Setup) -> tuple[Phase, ...]:
    """See who has come and gone, and decide whether the battle is over."""
    sight, (escapes, verdict) = sight_phases(setup), in_one_pass(watch_for_escapes, judge)
    return (
        *sight.before_escapes,
        *only(any(event.visibility is not None for event in setup.events), change_the_light),
        *only(setup.map.tide, run_tide),
        *only(any(ship.entry.arrives for ship in setup.ships), bring_reinforcements, index_neighbours),
        *only(setup.chart.ground.size, take_soundings),
        *only(setup.chart.edged, cross_the_edge),
        escapes,
        *sight.after_escapes,
        *only(setup.table("ending", "break_percent"), break_fleets),
        *only(setup.has_prizes, recover_prizes, *_after_prizes(setup)),
        *only(has_objectives(setup), judge_objectives),
        *sight.after_judging,
        verdict,
        *only(setup.events, follow_events),
        *only(setup.known["people"], tell_fates),
    )
