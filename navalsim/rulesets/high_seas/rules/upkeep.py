"""The end of a round: marking damage, and everything that runs on a timer."""

from navalsim.engine.core import Cause, Fate, Ship, in_action, on_the_water
from navalsim.engine.dice import roll
from navalsim.engine.journal import Referee, purpose
from navalsim.engine.kernel import kernel
from navalsim.engine.phase import phase
from navalsim.mechanics.combat.missiles import BOWSHOT
from navalsim.mechanics.damage.crew import Crew, spare_hands
from navalsim.mechanics.damage.harm import Harm, Wounds, worst_cause
from navalsim.mechanics.damage.marking import lose_if_unmanned, mark_hull, mark_people
from navalsim.mechanics.damage.sinking import Leaks, settle, start_sinking
from navalsim.mechanics.motion.way import Way

from .batteries import KINDS, Battery, Engines, fewest_hands
from .boats import Boats, Lifeboats, count_survivors, man_the_boats
from .irons import Irons, Mishap, pass_command, risk_irons, work_out_of_irons
from .leaks import Sinking, roll_for_sinking
from .mass_fire import Damage
from .rigging import Rig, hurt_rig, lose_mast, mast_totters
from .sailing import Sailing, Sails, run_maneuver_timer

MAST_FALLS = purpose("mast")


@phase
def mark_damage(
    ref: Referee,
    ship: Ship,
    harm: Harm,
    wounds: Wounds,
    leaks: Leaks,
    rig: Rig,
    crew: Crew,
    battery: Battery,
    table: Damage,
    sinking: Sinking,
    artillery: Engines,
) -> None:
    if not harm.pending:
        return
    felled, battery.wound = divmod(battery.wound + min(harm.shot, ship.hull) * table.casualty_percent, 100)
    harm.people += felled
    mark_hull(ship, harm, wounds, table.below_percent)
    leaks.below = min(leaks.below + harm.below, 100 * (ship.hull_full - ship.hull))
    hurt_rig(rig, harm.masts, harm.rigging)
    felled_by = mark_people(ref, ship, harm, wounds, crew)
    measure_reach(ship, crew, battery, artillery)
    doomed, leaks.doomed = leaks.doomed, Cause.NONE
    if (doomed or not ship.hull) and ship.fate < Fate.SINKING:
        leaks.capsized &= doomed != Cause.NONE  # a referee may have set her afloat again since
        start_sinking(ref, ship, leaks, doomed or worst_cause(wounds), sinking.rounds, 0 if doomed else 100, 0)
    lose_if_unmanned(ref, ship, crew, felled_by)


@kernel
def measure_reach(ship: Ship, crew: Crew, battery: Battery, artillery: Engines) -> None:
    reach = BOWSHOT if crew.marines else 1
    for kind in range(KINDS):
        if battery.artillery[kind] and spare_hands(ship, crew) >= fewest_hands(artillery, kind):
            reach = max(reach, artillery.range_in[kind] // 3)
    ship.reach = reach


@phase
def upkeep(
    ref: Referee,
    ship: Ship,
    way: Way,
    sails: Sails,
    rig: Rig,
    crew: Crew,
    leaks: Leaks,
    wounds: Wounds,
    boats: Boats,
    sailing: Sailing,
    irons: Irons,
    damage: Damage,
    sinking: Sinking,
    lifeboats: Lifeboats,
) -> None:
    crew.busy = 0
    if in_action(ship):
        work_out_of_irons(ref, ship, way)
        run_maneuver_timer(ref, ship, way, sails, sailing, irons)
        if crew.captain_fell or crew.helmsman_fell:
            pass_command(ref, ship, way, crew, irons)
        if mast_totters(rig) and roll(ref, ship, MAST_FALLS, 6) <= damage.mast_falls_in_6:
            lose_mast(ref, ship, rig)
            risk_irons(ref, ship, way, irons, Mishap.MAST, 100)
    if ship.fate == Fate.SINKING:
        if ship.left < ref.battle.round:
            man_the_boats(ref, ship, boats, leaks, lifeboats)
            settle(ref, ship, leaks)
            if leaks.sinking_rounds <= 0:
                count_survivors(ref, ship, boats, crew, lifeboats)
    elif ship.hull < ship.hull_full and ref.battle.round % sinking.roll_rounds == 0 and on_the_water(ship):
        roll_for_sinking(ref, ship, leaks, wounds, sinking)
