"""The parts of a `View` that come from mechanics which only some rulesets play."""

from navalsim.captains.view import View
from navalsim.engine.core import BattleState
from navalsim.engine.kernel import inlined
from navalsim.engine.records import Each
from navalsim.mechanics.combat.mounts import Facing, Mounts, Weapon
from navalsim.mechanics.weather.breeze import Breeze, Canvas, canvas_speed, strength_of


@inlined
def best_sailing_speed(battle: BattleState, view: View, canvas: Canvas, table: Breeze) -> int:
    """Her speed on her best point of sail, with `View.polar` brought up to date."""
    strength, best = strength_of(battle, table), 0
    for points in range(7):
        best = max(best, canvas_speed(canvas, strength, points))
    if view.force != battle.force:
        view.force = battle.force
        for points in range(7):
            view.polar[points] = -(-100 * canvas_speed(canvas, strength, points) // max(1, best))
    return best


@inlined
def sight_mounts(view: View, mounts: Mounts, weapons: Each[Weapon]) -> None:
    """Tell her captain which sides have a weapon, and which will have one loaded."""
    armed = ready = 0
    left = int(mounts.weapons)
    for group in range(mounts.groups):
        facing = mounts.facing[group]
        sides = (left > 0) * (1 if facing == Facing.PORT else 2 if facing == Facing.STARBOARD else 3)
        armed, left = armed | sides, left - mounts.count[group]
        ready |= 0 if 0 < mounts.loading[group] < weapons[mounts.kind[group]].rounds else sides
    view.lacking, view.unready, view.reloading = 3 - armed, 3 if mounts.shaken else 3 - ready, ready != armed
