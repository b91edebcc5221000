"""The veteran's phases, from sizing up the battle to declaring his purpose."""

from navalsim.captains.navigator.pilot import keep_off_the_ground
from navalsim.captains.navigator.waters import find_hulks
from navalsim.captains.purpose import declare_purpose
from navalsim.captains.veteran.fighting import fight
from navalsim.captains.veteran.judgement import size_up
from navalsim.captains.veteran.means import choose_means
from navalsim.captains.veteran.orders import give_orders, keep_clear
from navalsim.captains.veteran.ramming import ram
from navalsim.captains.veteran.steering import choose_a_mark, go_round_land, navigate, take_flight
from navalsim.engine.batch import State
from navalsim.engine.phase import Phase, in_one_pass
from navalsim.mechanics.combat.ramming import Ram
from navalsim.mechanics.plan import only
from navalsim.scenario.setup import Setup


def veteran_phases(setup: Setup, template: State) -> tuple[Phase, ...]:
    charted = setup.chart.ground.size
    return (
        find_hulks,
        *in_one_pass(size_up, choose_means, fight, choose_a_mark),
        *only(charted, go_round_land),
        *in_one_pass(navigate, take_flight),
        *only(Ram in template and template[Ram]["fitted"].any(), ram),
        *only(charted, keep_off_the_ground),
        give_orders,
        *in_one_pass(keep_clear, declare_purpose),
    )
