"""The veteran's phases, from when he has sized up the battle to when his orders are given."""

from navalsim.captains.navigator.pilot import keep_off_the_ground
from navalsim.captains.veteran.fighting import fight
from navalsim.captains.veteran.means import choose_means
from navalsim.captains.veteran.orders import give_orders, keep_clear
from navalsim.captains.veteran.ramming import ram
from navalsim.captains.veteran.steering import choose_a_mark, go_round_land, navigate, take_flight
from navalsim.engine.batch import State
from navalsim.engine.phase import Phase
from navalsim.mechanics.combat.ramming import Ram
from navalsim.mechanics.plan import only
from navalsim.scenario.setup import Setup


def veteran_phases(setup: Setup, template: State) -> tuple[Phase, ...]:
    charted = setup.chart.ground.size
    return (
        choose_means,
        fight,
        choose_a_mark,
        *only(charted, go_round_land),
        navigate,
        take_flight,
        *only(Ram in template and template[Ram]["fitted"].any(), ram),
        *only(charted, keep_off_the_ground),
        give_orders,
        keep_clear,
    )
