"""What is legal in a scenario, but cannot work as it was meant to."""

from navalsim.errors import Mistake
from navalsim.scenario.setup import Setup
from navalsim.scenario.warnings.keys import idle_keys
from navalsim.scenario.warnings.objectives import hopeless_objectives, idle_events
from navalsim.scenario.warnings.orders import futile_orders
from navalsim.scenario.warnings.start import bad_starts


def warnings_of(setup: Setup) -> list[Mistake]:
    """The ships of a group share their place in the file, so what is wrong with all of them is told once."""
    checks = bad_starts, futile_orders, hopeless_objectives, idle_events, idle_keys
    return list(dict.fromkeys(warning for check in checks for warning in check(setup)))
