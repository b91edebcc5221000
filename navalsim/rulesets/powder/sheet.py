"""A ship's sheet: speeds by wind, her class as she is damaged, and her cannon."""

from navalsim.rulebook.rulebook import Rulebook
from navalsim.views.sheets.parts import (
    Grid,
    Sheet,
    dimensions,
    fields_of_fire,
    hexes,
    tally,
    tenths,
)

from .book.vessel import CLASSES, PowderVessel


def sheet_of(book: Rulebook, name: str, vessel: PowderVessel) -> Sheet:
    winds = range(1, book.forces[1] + 1)
    speeds = [[wind, *map(hexes, (vessel.abilities(book.tables, wind).sail or ())[2:])] for wind in winds]
    oars = " / ".join(map(hexes, vessel.abilities(book.tables, 0).oars))
    rowing = f"Oars make {oars} at normal, battle and sprint. With the wind they add to her sails." * vessel.oars
    grids = [
        Grid("Hexes a round under sail", ["Wind", *(f"{30 * n}°" for n in range(2, 7))], speeds, rowing),
        _classes(book, vessel),
        *[_fatigue(book)] * vessel.oars,
    ]

    def effect(lost: int) -> str:
        left = vessel.hull - lost
        worse = sum(100 * left < share * vessel.hull for share in book.table("classes", "least_percent"))
        return f"class {CLASSES[_class_of(vessel, worse)]}" if left else "sinking"

    tracks = [tenths("Hit points", vessel.hull, effect)]
    if vessel.cannon:
        rolls = book.table("cannon", "ship_roll")
        reloads = " / ".join(map(str, book.table("cannon", "reload_rounds")))
        note = f"A hit does d{book.table('cannon', 'damage_die')}. Rounds to reload with 1 to 4 gunners: {reloads}."
        chances = [f"{5 * min(20, max(0, 21 - roll))}%" for roll in rolls]
        headings = ["Hexes", *map(str, range(len(rolls)))]
        grids.append(Grid(f"Cannon: {vessel.cannon}", headings, [["d20 to hit", *rolls], ["Chance", *chances]], note))
        grids += fields_of_fire(book, vessel)
        tracks.append(tally("Barrels of powder", vessel.barrels))
    facts = {"Class": vessel.class_, "Sails": vessel.sails, "Cargo space": vessel.derived(book.tables)["Cargo space"]}
    crew = {"crew": vessel.crew_aboard, "gunners": vessel.gunners_aboard, "marines": vessel.marines}
    return Sheet(type=name, facts=dimensions(vessel) | facts, grids=grids, tracks=tracks, crew=crew)


def _fatigue(book: Rulebook) -> Grid:
    columns = (book.table("rowing", entry) for entry in ("rounds", "rest_rounds", "rest_stroke"))
    rows = [
        [stroke, rounds, rest, ("no rowing", "normal", "battle", "sprint")[most]]
        for stroke, rounds, rest, most in zip(("Battle", "Sprint"), *columns, strict=True)
    ]
    return Grid("Rowers' fatigue", ["Stroke", "Rounds at most", "Then rest for", "Meanwhile"], rows)


def _class_of(vessel: PowderVessel, worse: int) -> int:
    return min(len(CLASSES) - 1, CLASSES.index(vessel.class_) + worse)


def _classes(book: Rulebook, vessel: PowderVessel) -> Grid:
    shares = {_class_of(vessel, worse): n for worse, n in enumerate([*book.table("classes", "least_percent"), 0])}
    turns, hex_first = (book.table("classes", entry) for entry in ("turn_points", "hex_first"))
    rows = [
        [
            CLASSES[place],
            *(-(-full * share // 100) for full in (vessel.hull, vessel.complement)),
            f"{30 * turns[place]}°" + ", after a hex" * hex_first[place],
        ]
        for place, share in shares.items()
    ]
    return Grid("Maneuverability", ["Class", "Least hit points", "Least crew", "Turn a round"], rows)
