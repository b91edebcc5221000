"""Filling the starting state from each ship's hull and outfit."""

from typing import cast

import numpy as np

from navalsim.captains.view import View
from navalsim.engine.batch import Kind, State
from navalsim.engine.records import Ints
from navalsim.inputs.values import throw_of
from navalsim.mechanics.combat.boarding import Deck
from navalsim.mechanics.combat.grappling import Grapples
from navalsim.mechanics.combat.mounts import Facing, Mounts, Weapon, mount
from navalsim.mechanics.combat.ramming import Ram
from navalsim.mechanics.combat.shearing import Benches
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.damage.holes import Planking
from navalsim.mechanics.fit_out.crews import muster_survivors
from navalsim.mechanics.fit_out.sails import bend_sails, set_breeze_and_tillers
from navalsim.mechanics.fit_out.template import new_template, vessels_of
from navalsim.mechanics.motion.berths import Berth
from navalsim.mechanics.weather.breeze import Canvas
from navalsim.rulebook.rulebook import SHEARED_SIDES
from navalsim.scenario.setup import Setup

from ..book import ShipwrightDamage
from ..book.outfit import CASTLES, CATAPULTS, PROJECTOR, WEAPONS
from ..book.vessel import ShipwrightVessel, figure
from .defences import Castles, Nets
from .helm import Drive
from .shooting import Ordnance, Timbers

MIDDLING_ARMOUR = 8  # what a captain reckons his weapons' worth against


def armoury(setup: Setup) -> dict[Kind, Ints]:
    weapons, ordnance = np.zeros(len(WEAPONS), Weapon.dtype), np.zeros(len(WEAPONS), Ordnance.dtype)
    for name, weapon, effect in zip(WEAPONS, weapons, ordnance, strict=True):
        for record, entries in ((weapon, ("crew", "rounds")), (effect, ("thac0", "critical", "net_hits"))):
            for entry in entries:
                record[entry] = figure(setup.book.tables, name, entry)
        least, most = figure(setup.book.tables, name, "range_in")
        weapon.least, weapon.most, weapon.fewest = -(-least // 3), most // 3, 1
        effect.damage = dice = throw_of(figure(setup.book.tables, name, "damage"))
        effect.most = max(0, dice.dice * dice.sides + dice.bonus) * dice.times
        percent = 5 * min(max(21 + MIDDLING_ARMOUR - int(effect.thac0), 0), 20)
        effect.usual = percent * max(0, dice.dice * (dice.sides + 1) + 2 * dice.bonus) * dice.times // 2
        effect.catapult, effect.flame = name in CATAPULTS, name == PROJECTOR
    return {Weapon: weapons, Ordnance: ordnance}


def fit_out(setup: Setup) -> State:
    template = new_template(setup)
    set_breeze_and_tillers(template, setup)
    for index, (given, vessel) in enumerate(zip(setup.ships, vessels_of(setup, ShipwrightVessel), strict=True)):
        for fit in (_people, _moves, _arms, _defences):
            fit(template, index, setup, vessel, cast(ShipwrightDamage, given.damage))
    return template


def _people(template: State, index: int, setup: Setup, vessel: ShipwrightVessel, damage: ShipwrightDamage) -> None:
    people = vessel.people(setup.book.tables)
    muster_survivors(template, index, people, damage.casualties)
    crew = template.each(Crew)[index]
    crew.rowed, crew.watch = (
        vessel.benches > 0,
        -(-vessel.least_sailors * setup.table("outfitting", "watch_percent") // 100),
    )
    view = template.each(View)[index]
    view.merchant, view.force = vessel.merchant, -1


def _moves(template: State, index: int, setup: Setup, vessel: ShipwrightVessel, damage: ShipwrightDamage) -> None:
    drive, benches, moves = template.each(Drive)[index], template.each(Benches)[index], vessel.moves(setup.book.tables)
    drive.sail[:], drive.oars[:], drive.least_crew = moves[:2], moves[2:], vessel.least_crew
    drive.slowed, drive.emergency = damage.slowed, damage.emergency
    rig = "oared_" * bool(vessel.benches)
    light, strong = (
        [moves[0] * percent // 100 for percent in setup.table("points_of_sail", rig + breeze)]
        for breeze in ("light", "strong")
    )
    bend_sails(template.each(Canvas)[index], light, strong)
    sailable = np.flatnonzero(template.each(Canvas)[index].light).tolist()
    benches.places, benches.sheared = vessel.benches, SHEARED_SIDES.index(damage.sheared) if vessel.benches else 0
    template.each(Berth)[index].closest = 0 if vessel.benches else min(sailable, default=0)


def _arms(template: State, index: int, setup: Setup, vessel: ShipwrightVessel, damage: ShipwrightDamage) -> None:
    groups = {
        (WEAPONS.index(item.name), Facing[item.facing.upper() or "PIVOT"].value): item.number for item in vessel.weapons
    }
    mount(template.each(Mounts)[index], groups, damage.weapons)
    template.each(Ram)[index].fitted = vessel.has("ram") > 0


def _defences(template: State, index: int, setup: Setup, vessel: ShipwrightVessel, damage: ShipwrightDamage) -> None:
    timbers, deck, nets = template.each(Timbers)[index], template.each(Deck)[index], template.each(Nets)[index]
    timbers.armour, timbers.deck_area = vessel.armour(setup.book.tables), vessel.length_ft * vessel.beam_ft
    timbers.volatile, timbers.fires = vessel.has(PROJECTOR) > 0, damage.fires
    template.each(Planking)[index].holes = damage.holes
    deck.decked = vessel.decked
    deck.feet = vessel.length_ft * (100 if vessel.decked else setup.table("boarding", "open_deck_percent")) // 100
    nets.hit_points_full = setup.table("netting", "hit_points") * vessel.has("netting")
    nets.hit_points = max(0, int(nets.hit_points_full) - damage.netting)
    castles = template.each(Castles)[index]
    castles.shelters, castles.archers = (
        min(10_000, sum(vessel.has(size) * n for size, n in zip(CASTLES, setup.table("castles", row), strict=True)))
        for row in ("shelters", "archers")
    )
    template.each(Grapples)[index].has_corvus = vessel.has(*CASTLES) > 0
