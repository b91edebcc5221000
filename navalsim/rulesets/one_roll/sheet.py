"""A ship's sheet: boxes for each location, and her weapons' dice."""

from navalsim.rulebook.rulebook import Rulebook
from navalsim.views.sheets.parts import (
    Grid,
    Sheet,
    dimensions,
    tally,
)

from .book.vessel import LOCATIONS, OneRollVessel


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
    note = "In the boxes, mark superficial damage / and structural damage X."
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
        grids=[weapons] * bool(rows),
        tracks=tracks,
        crew={"officers": vessel.officers, "sailors": vessel.sailors, "archers": vessel.archers},
    )
