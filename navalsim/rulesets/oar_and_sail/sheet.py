"""A ship's sheet: speeds by breeze and stroke, and what boarders can wreck."""

from navalsim.inputs.values import throw_of
from navalsim.rulebook.rulebook import Rulebook
from navalsim.views.sheets.parts import (
    Grid,
    Row,
    Sheet,
    Track,
    breeze_speeds,
    dimensions,
    fields_of_fire,
    hexes,
    range_in_hexes,
    tally,
    tenths,
    turning_allowance,
)

from .book.vessel import STROKES, OarAndSailVessel


def sheet_of(book: Rulebook, name: str, vessel: OarAndSailVessel) -> Sheet:
    grids, hull = (
        [breeze_speeds(book, vessel), turning_allowance(book, vessel.benches > 0)],
        tenths("Hull", vessel.hull),
    )
    if vessel.rolled and (roll := throw_of(dice := book.table("hit_points", vessel.size))).dice:
        most = (roll.dice * roll.sides + roll.bonus) * roll.times
        hull = Track(f"Hull: {dice}", [Row("", most)], "Roll her hit points, and black out the boxes beyond them.")
    tracks = [hull, tally("Pieces of rigging", vessel.rigging), *[tally("Doors", vessel.doors)] * bool(vessel.doors)]
    if vessel.benches:
        strokes = zip(STROKES, vessel.abilities(book.tables, 0).oars, book.table("strokes", "cost"), strict=True)
        rows = [[stroke.capitalize(), hexes(speed), cost] for stroke, speed, cost in strokes if speed]
        grids.append(Grid("Under oars", ["Stroke", "Hexes", "Fatigue a round"], rows))
        rest = f"A round of rest restores {book.table('strokes', 'rest')}."
        tracks.append(tally("Rowers' fatigue", book.table("strokes", "fatigue"), rest))
    if vessel.catapults:
        shot = [book.table("catapults", entry) for entry in ("hit_in_6", "damage", "rounds", "crew")]
        row = [vessel.catapults, range_in_hexes(book.table("catapults", "range_in")), *shot]
        grids.append(Grid("Catapults", ["In all", "Hexes", "Hits in 6", "Damage", "Rounds a shot", "Crew"], [row]))
    facts = {
        "Size": vessel.size,
        "Deck": f"{vessel.deck_ft} ft",
        "Ram": "yes" * vessel.ram,
        "Marines' armour": vessel.armour,
    }
    crew = {"sailors": vessel.sailors, "rowers": vessel.rowers, "marines": vessel.marines}
    return Sheet(
        type=name,
        facts=dimensions(vessel) | facts,
        grids=grids + fields_of_fire(book, vessel),
        tracks=tracks,
        crew=crew,
    )
