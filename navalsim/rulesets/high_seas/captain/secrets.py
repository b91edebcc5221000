"""The timers that an enemy cannot see, guessed afresh before a playout."""

from navalsim.captains.secrets import GUESS, Viewpoint
from navalsim.engine.core import BattleState, Ship
from navalsim.engine.dice import whim
from navalsim.engine.phase import phase

from ..rules.oars import Oars
from ..rules.sailing import Sails


@phase
def guess_at_maneuvers(viewpoint: Viewpoint, ship: Ship, sails: Sails) -> None:
    """A change of course shows only when it is made."""
    if ship.side != viewpoint.side:
        sails.maneuver_rounds = 0


@phase
def guess_at_oar_timers(battle: BattleState, viewpoint: Viewpoint, ship: Ship, oars: Oars) -> None:
    if ship.side != viewpoint.side:
        oars.steady_rounds = max(0, whim(battle, ship, GUESS, 2 * oars.die, 1) - oars.die - 1)
