"""Filling the starting state from each ship's statistics."""

from typing import cast

from navalsim.captains.view import View
from navalsim.engine.batch import State
from navalsim.engine.core import Ship
from navalsim.mechanics.combat.boarding import Deck
from navalsim.mechanics.combat.ramming import Ram
from navalsim.mechanics.damage.harm import Harm
from navalsim.mechanics.damage.holes import Planking
from navalsim.mechanics.fit_out.crews import grade_and_moor, muster
from navalsim.mechanics.fit_out.sails import set_sky
from navalsim.mechanics.fit_out.template import new_template, vessels_of
from navalsim.scenario.setup import Setup

from ..book import OneRollDamage
from ..book.vessel import SPECIAL_DICE, OneRollVessel
from .effects import Trim
from .perils import Pilot
from .structure import Structure
from .weapons import Armament


def fit_out(setup: Setup) -> State:
    template = new_template(setup)
    grade_and_moor(template, setup)
    set_sky(template, setup)
    for index, (given, vessel) in enumerate(zip(setup.ships, vessels_of(setup, OneRollVessel), strict=True)):
        damage = cast(OneRollDamage, given.damage)
        _structure(template, index, vessel, damage)
        _people(template, index, vessel, damage)
        _handling(template, index, setup, vessel)
        _weapons(template, index, vessel)
        if damage.holes:
            template.each(Planking)[index].holes = damage.holes
    return template


def _structure(template: State, index: int, vessel: OneRollVessel, damage: OneRollDamage) -> None:
    structure = template.each(Structure)[index]
    for location, boxes in vessel.structure.items():
        setattr(structure, f"{location}_superficial", getattr(damage, f"{location}_superficial"))
        if location != "hull":
            setattr(structure, f"{location}_full", boxes)
            setattr(structure, location, boxes - getattr(damage, location))
    structure.armour, structure.open_decks = vessel.armour, vessel.open_decks
    structure.cargo, structure.cargo_full = vessel.cargo - damage.cargo, vessel.cargo
    template.each(Harm)[index].pending = True  # so that the opening works out her trim


def _people(template: State, index: int, vessel: OneRollVessel, damage: OneRollDamage) -> None:
    """Her archers are her marines. Casualties before the battle fall on them and the sailors in proportion."""
    others = vessel.sailors + vessel.archers
    lost = min(damage.casualties, others)
    archers = lost * vessel.archers // max(1, others)
    officers = vessel.officers - (damage.casualties - lost)
    muster(
        template, index, officers=officers, sailors=vessel.sailors - lost + archers, marines=vessel.archers - archers
    )
    template.each(Trim)[index].officered = vessel.officers > 0


def _handling(template: State, index: int, setup: Setup, vessel: OneRollVessel) -> None:
    trim, view = template.each(Trim)[index], template.each(View)[index]
    trim.built_speed, trim.built_difficulty = vessel.as_built(setup.book.tables)
    view.polar[:], view.merchant = 100, vessel.cargo > 0
    template.each(Pilot)[index].draft = vessel.draft_ft
    template.each(Deck)[index].feet = vessel.length_ft * setup.table("boarding", "open_deck_percent") // 100


def _weapons(template: State, index: int, vessel: OneRollVessel) -> None:
    arms = template.each(Armament)[index]
    arms.artillery[:], arms.magic, arms.fire_arrows = vessel.artillery, vessel.magic, vessel.fire_arrows
    arms.skill, arms.best_die = vessel.artillerist, SPECIAL_DICE.index(vessel.artillerist_die)
    template.each(Trim)[index].armed = any((*vessel.artillery, vessel.archers, vessel.magic))
    template.each(Ram)[index].fitted = vessel.ram
    template.each(Ship)[index].reach = 1
