"""The parts of a `View` that come from shared mechanics. A ruleset's lookout calls those that it plays."""

from navalsim.captains.view import LONGEST_RANGE, View
from navalsim.engine.core import BattleState, Ship
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.records import Each
from navalsim.mechanics.combat.arcs import Arc
from navalsim.mechanics.combat.boarding import Deck
from navalsim.mechanics.combat.mounts import Facing, Mounts, Weapon
from navalsim.mechanics.combat.ramming import Ram
from navalsim.mechanics.combat.shearing import BOTH_SIDES, Benches
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.motion.steerage import Tiller, Turning, points_in_hand
from navalsim.mechanics.motion.strokes import REST
from navalsim.mechanics.motion.way import Held, Way
from navalsim.mechanics.weather.breeze import Breeze, Canvas, canvas_speed, strength_of

NEVER_TURNS = 30_000  # as the distance or the time that earns a point


@inlined
def look_about(ship: Ship, view: View, way: Way, crew: Crew, deck: Deck) -> None:
    """What every ruleset has. `View.power` must be up to date."""
    sum_up_arcs(view)
    view.stuck, view.lashed = way.irons, way.held & Held.LASHED != 0
    view.moored = way.held & (Held.ANCHORED | Held.AGROUND) != 0
    view.fighters, view.boarders = ship.hands + crew.marines + crew.prowess, deck.enemies if crew.melees else 0


@inlined
def sight_oars(view: View, benches: Benches, ram: Ram, stamina: int, ram_stroke: int, can_pull_it: bool) -> None:
    """`ram_stroke` is the least that gives ramming speed, or REST; `can_pull_it` is whether she can this round."""
    view.stamina, view.oars_out = stamina, benches.sheared != BOTH_SIDES and not benches.shipped
    view.ram_stroke = ram_stroke if ram.fitted else REST
    view.ram_ready, view.must_back = view.ram_stroke != REST and can_pull_it, ram.buried


@inlined
def sight_tiller(view: View, way: Way, tiller: Tiller, table: Turning) -> None:
    """For a ship that earns her turns by the distance that she makes. Three inches are a hex."""
    view.swing = view.oar_swing = points_in_hand(way, tiller)
    if not view.step:
        view.step, view.pivot = 1, _to_earn_a_point(100, table.still_degrees)
        view.sail_arc = _to_earn_a_point(100 * table.sailed_in // 3, table.sailed_degrees)
        view.oar_arc = _to_earn_a_point(100 * table.rowed_in // 3, table.rowed_degrees)


@inlined
def _to_earn_a_point(cost: int, degrees: int) -> int:
    return min(30 * cost // degrees, NEVER_TURNS) if degrees else NEVER_TURNS


@inlined
def sum_up_arcs(view: View) -> None:
    """After `View.power` has changed."""
    ahead, abeam, astern = view.power[Arc.AHEAD], view.power[Arc.BROADSIDE], view.power[Arc.ASTERN]
    most = view.heaviest = max(ahead, view.power[Arc.SWIVEL], abeam, astern)
    if min(ahead, abeam, astern) == most:
        view.best_arc = Arc.SWIVEL
    else:
        view.best_arc = Arc.BROADSIDE if abeam == most else Arc.AHEAD if ahead == most else Arc.ASTERN


@kernel
def sum_up_ranges(view: View) -> None:
    """After `View.hit` has changed."""
    total = ranges = best = first = last = 0
    for hexes in range(1, LONGEST_RANGE + 1):
        hit = int(view.hit[hexes])
        total, ranges = total + hit, ranges + (hit > 0)
        first, last, best = hexes if hit > best else first, hexes if hit >= max(1, best) else last, max(best, hit)
    view.usual_hit, view.best_range = total // max(1, ranges), (first + last + 1) // 2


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
    view.reload = min(weapons[mounts.kind[0]].rounds, 100)
