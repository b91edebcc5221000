"""The end of a round: marking damage, and sinking."""

from navalsim.engine.core import Fate, Ship, in_action
from navalsim.engine.journal import Referee
from navalsim.engine.phase import phase
from navalsim.engine.records import Dice, Table
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.damage.harm import Harm, Wounds, worst_cause
from navalsim.mechanics.damage.marking import lose_if_unmanned, mark_hull, mark_people
from navalsim.mechanics.damage.sinking import Leaks, settle, start_sinking

from .cannon import Cannon, Guns, shots_left
from .classes import Classes, Handling, gunners, rate


class Foundering(Table):
    rounds: Dice


@phase
def mark_damage(
    ref: Referee, ship: Ship, harm: Harm, wounds: Wounds, leaks: Leaks, crew: Crew, table: Foundering
) -> None:
    if ship.fate == Fate.SINKING and ship.left < ref.battle.round:
        settle(ref, ship, leaks)
    if not harm.pending:
        return
    mark_hull(ship, harm, wounds, 0)
    felled_by = mark_people(ref, ship, harm, wounds, crew)
    if not ship.hull and ship.fate < Fate.SINKING:
        start_sinking(ref, ship, leaks, worst_cause(wounds), table.rounds, 100, 0)
    lose_if_unmanned(ref, ship, crew, felled_by)


@phase
def take_stock(
    ref: Referee, ship: Ship, crew: Crew, handling: Handling, guns: Guns, classes: Classes, cannon: Cannon
) -> None:
    """Her class and her reach, as the round has left them. Without powder or gunners she can still board."""
    if in_action(ship):
        rate(ref, ship, crew, handling, classes)
        armed = guns.cannon > 0 and shots_left(guns, cannon) > 0 and gunners(ship, crew, False, classes) > 0
        ship.reach = max(1, guns.range * armed)
