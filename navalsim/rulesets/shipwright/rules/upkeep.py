"""The start of a battle, and the end of a round: marking damage, and everything that runs on a timer."""

from navalsim.engine.core import BattleState, Ship, in_action
from navalsim.engine.journal import Referee
from navalsim.engine.phase import phase
from navalsim.engine.records import Each
from navalsim.mechanics.combat.mounts import Mounts, Weapon
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.damage.foundering import flood, mark_harm
from navalsim.mechanics.damage.harm import Harm, Wounds
from navalsim.mechanics.damage.holes import Holes, Planking, floods
from navalsim.mechanics.motion.steerage import Tiller, Turning, gain_steerage
from navalsim.mechanics.motion.way import Way
from navalsim.mechanics.weather.breeze import Breeze, Canvas, speed_on_course

from .defences import Nets, Netting, mark_netting
from .helm import BASE, Drive
from .shooting import Shooting, Timbers


@phase
def launch(
    ref: Referee,
    battle: BattleState,
    ship: Ship,
    crew: Crew,
    tiller: Tiller,
    canvas: Canvas,
    drive: Drive,
    planking: Planking,
    breeze: Breeze,
    turning: Turning,
    holes: Holes,
) -> None:
    """A ship that starts under way has a round's turning allowance in hand."""
    floods(ref, ship, crew, planking, holes)
    drive.has_way = tiller.under_way
    if tiller.under_way:
        sailed, rowed = speed_on_course(battle, ship, canvas, breeze), drive.oars[BASE]
        gain_steerage(tiller, max(sailed, rowed), rowed > sailed, turning)


@phase
def upkeep(
    ref: Referee,
    ship: Ship,
    way: Way,
    harm: Harm,
    wounds: Wounds,
    crew: Crew,
    timbers: Timbers,
    nets: Nets,
    mounts: Mounts,
    tiller: Tiller,
    drive: Drive,
    planking: Planking,
    weapons: Each[Weapon],
    shooting: Shooting,
    netting: Netting,
    turning: Turning,
    holes: Holes,
) -> None:
    if timbers.hit_points >= shooting.hit_points:
        damage, timbers.hit_points = divmod(timbers.hit_points, shooting.hit_points)
        harm.shot += damage
    mark_harm(ref, ship, harm, wounds, crew, mounts, weapons)
    flood(ref, ship, crew, planking, holes)
    if nets.hit_points:
        mark_netting(ref, ship, nets, netting)
    if in_action(ship):
        gain_steerage(tiller, ship.speed, drive.rowing, turning)
        drive.has_way = way.driven and ship.speed > 0
