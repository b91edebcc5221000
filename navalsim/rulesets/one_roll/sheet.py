"""A ship's sheet: boxes for each location, and her weapons' dice."""

import math

from navalsim.rulebook.rulebook import Rulebook
from navalsim.views.sheets.parts import (
    Grid,
    Sheet,
    dimensions,
    fields_of_fire,
    tally,
)

from .book.vessel import LOCATIONS, OneRollVessel

_POOLS = range(2, 9)
_SETS = Grid(
    "Chance to hit",
    ["Dice", *map(str, _POOLS)],
    [["Any set", *(f"{1 - math.perm(10, dice) / 10**dice:.0%}" for dice in _POOLS)]],
    "A set is two or more alike; nine dice or more hardly ever fail."
    " Its height says where it hits, and a dodge can take dice from it.",
)


def _turning(book: Rulebook) -> Grid:
    free, each = (book.table("helm", entry) for entry in ("free_points", "points_a_die"))
    turns = [f"{30 * min(6, max(free, width * each))}°" for width in (0, 2, 3, 4, 5, 6)]
    note = "A manoeuvre set counts if its height is her Difficulty or more. Rowers do not tire."
    return Grid("Turning", ["Width of the set", "none", *map(str, range(2, 7))], [["In a round", *turns]], note)


def sheet_of(book: Rulebook, name: str, vessel: OneRollVessel) -> Sheet:
    speed, difficulty = vessel.as_built(book.tables)
    by_height = book.table("locations", "by_height")
    tracks = [
        tally(
            location.replace("_", " ").capitalize(),
            boxes,
            "Hit on " + ", ".join(str(n) for n, place in enumerate(by_height, 1) if LOCATIONS[place] == location) + ".",
        )
        for location, boxes in vessel.structure.items()
    ]
    columns = (book.table("weapons", entry) for entry in ("dice", "ignores", "hexes", "hands"))
    engines = zip(("Ballistas", "Catapults", "Flaming catapults"), vessel.artillery, *columns, strict=True)
    rows = [row for row in engines if row[1]]
    if vessel.archers:
        dice, reach = (book.table("weapons", entry) for entry in ("archer_dice", "archer_hexes"))
        rows.append(("Archers, in all", vessel.archers, dice, 0, reach, 1))
    note = "Each shoots every round. In the boxes, mark superficial damage / and structural damage X."
    weapons = Grid("Weapons", ["", "A side", "Dice each", "Armour ignored", "Hexes", "Crew each"], rows, note)
    facts = {
        "Speed": f"{speed}, in any wind",
        "Difficulty": difficulty,
        "Armour": vessel.armour,
        "Helm": f"{book.table('helm', 'dice')}d",
    }
    return Sheet(
        type=name,
        facts=dimensions(vessel) | facts | vessel.derived(book.tables),
        grids=[_turning(book), *[weapons] * bool(rows), *fields_of_fire(book, vessel), _SETS],
        tracks=tracks,
        crew={"officers": vessel.officers, "sailors": vessel.sailors, "archers": vessel.archers},
    )
