"""Telling the captains how these ships move and fight."""

from navalsim.captains.sightings import (
    best_sailing_speed,
    look_about,
    sight_mounts,
    sight_oars,
    sight_tiller,
    sum_up_ranges,
)
from navalsim.captains.view import TIRELESS, View
from navalsim.engine.core import BattleState, Ship
from navalsim.engine.phase import phase_in_action
from navalsim.engine.records import Each
from navalsim.mechanics.combat.boarding import Boarding, Deck
from navalsim.mechanics.combat.mounts import Mounts, Weapon
from navalsim.mechanics.combat.ramming import Ram
from navalsim.mechanics.combat.shearing import Benches, Shearing
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.motion.steerage import Tiller, Turning
from navalsim.mechanics.motion.way import Way
from navalsim.mechanics.weather.breeze import Breeze, Canvas

from ..rules.melee import Company, DeckFight, fighters, warriors
from ..rules.rowing import (
    CRUISE,
    FAST,
    REST,
    SLOW,
    Rowers,
    Strokes,
    is_ramming_speed,
    next_stroke,
    rowed_speed,
    stroke_of,
)
from ..rules.seamanship import Craft, Waters, hampered, under_canvas


@phase_in_action
def lookout(
    battle: BattleState,
    ship: Ship,
    view: View,
    way: Way,
    tiller: Tiller,
    canvas: Canvas,
    craft: Craft,
    benches: Benches,
    crew: Crew,
    deck: Deck,
    company: Company,
    mounts: Mounts,
    weapons: Each[Weapon],
    breeze: Breeze,
    waters: Waters,
    shearing: Shearing,
    fight: DeckFight,
    boarding: Boarding,
    turning: Turning,
) -> None:
    if view.force != battle.force:
        sum_up_ranges(view)
    best = under_canvas(best_sailing_speed(battle, view, canvas, breeze), craft)
    best = hampered(best, craft, benches, waters, shearing)
    view.mast_down = craft.lowered
    view.top, view.stowed_speed = (0, best) if craft.lowered or craft.mast_rounds else (best, 0)
    sight_tiller(view, way, tiller, turning)
    look_about(ship, view, way, crew, deck)
    sight_mounts(view, mounts, weapons)
    armed = warriors(crew, company)
    blows = (armed + (fight.giant_blows - 1) * company.giants) * boarding.marine_in_6 // max(1, boarding.sailor_in_6)
    view.fighters = fighters(ship, crew, company) - armed + blows + crew.prowess
    view.stuck = benches.stopped_rounds


@phase_in_action
def oar_lookout(
    ship: Ship,
    view: View,
    craft: Craft,
    crew: Crew,
    rowers: Rowers,
    benches: Benches,
    ram: Ram,
    table: Strokes,
    waters: Waters,
    shearing: Shearing,
) -> None:
    if not benches.places:
        return
    stroke = REST
    for wanted in range(SLOW, FAST + 1):
        stroke = max(REST, next_stroke(rowers, wanted, table))
        speed = rowed_speed(rowers, benches, crew, stroke, table)
        view.strokes[wanted] = hampered(speed, craft, benches, waters, shearing)
        effort = wanted if rowers.inches[wanted] else CRUISE
        view.endurance[wanted] = min((table.fatigue - rowers.fatigue) // max(1, table.cost[effort - 1]), TIRELESS)
    easiest = SLOW if rowers.inches[SLOW] else CRUISE
    speed = hampered(rowed_speed(rowers, benches, crew, easiest, table), craft, benches, waters, shearing)
    view.plod, view.long_stroke = speed * table.rest // max(1, table.rest + table.cost[easiest - 1]), CRUISE
    fastest = hampered(rowed_speed(rowers, benches, crew, FAST, table), craft, benches, waters, shearing)
    stamina, ram_stroke = (
        100 - 100 * rowers.fatigue // table.fatigue,
        FAST if is_ramming_speed(fastest, rowers) else REST,
    )
    working_up = table.cost[CRUISE - 1] * (stroke_of(rowers) < CRUISE) + table.cost[SLOW - 1] * (
        stroke_of(rowers) < SLOW
    )
    view.winded = table.fatigue - rowers.fatigue < min(table.fatigue, table.cost[FAST - 1] + working_up)
    sight_oars(view, benches, ram, stamina, ram_stroke, stroke == FAST and craft.lowered and not craft.mast_rounds)
