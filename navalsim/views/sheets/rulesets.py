"""A type's sheet, as its ruleset would have it."""

from navalsim.inputs.values import throw_of
from navalsim.rulebook.rulebook import Rulebook, Vessel
from navalsim.rulesets.high_seas.book.vessel import HighSeasVessel
from navalsim.rulesets.high_seas.sheet import high_seas_sheet
from navalsim.rulesets.oar_and_sail.book.vessel import STROKES, OarAndSailVessel
from navalsim.rulesets.one_roll.book.vessel import LOCATIONS, OneRollVessel
from navalsim.rulesets.powder.book.vessel import CLASSES, PowderVessel
from navalsim.rulesets.shipwright.book import vessel as shipwright
from navalsim.scenario.abilities import abilities_of, figure
from navalsim.views.sheets.parts import Grid, Row, Sheet, Track, hexes, tally, tenths


def sheet_of(book: Rulebook, name: str) -> Sheet:
    match vessel := book.vessel_of(name):
        case HighSeasVessel():
            return high_seas_sheet(book, name, vessel)
        case OarAndSailVessel():
            return _oar_and_sail(book, name, vessel)
        case PowderVessel():
            return _powder(book, name, vessel)
        case shipwright.ShipwrightVessel():
            return _shipwright(book, name, vessel)
        case OneRollVessel():
            return _one_roll(book, name, vessel)
    return Sheet(type=name, facts=vessel.derived(book.tables), grids=[], tracks=[tenths("Hull", vessel.hull)], crew={})


def _build(vessel: Vessel) -> dict[str, object]:
    return {"Length, draft": f"{vessel.length_ft}, {vessel.draft_ft} ft"}


def _breezes(book: Rulebook, vessel: Vessel) -> Grid:
    light, strong, storm = figure(book, "breeze", "least_force")
    rows = []
    for breeze, least, past in (("Light", light, strong), ("Strong", strong, storm)):
        sail = abilities_of(book, vessel, least).sail or ()
        rows.append([f"{breeze}, {least}-{past - 1}", *(hexes(sail[points]) for points in (2, 3, 4, 6))])
    headings = ["Breeze, force", "Beating 60°", "Beam 90°", "Broad 120°, 150°", "Running 180°"]
    return Grid("Hexes a round under sail", headings, rows, "No ship sails in a calm or a storm. A hex is 3 inches.")


def _range(inches: list[int]) -> str:
    return f"{-(-inches[0] // 3)}-{inches[1] // 3}"


def _oar_and_sail(book: Rulebook, name: str, vessel: OarAndSailVessel) -> Sheet:
    grids, hull = [_breezes(book, vessel)], tenths("Hull", vessel.hull)
    if vessel.rolled and (roll := throw_of(dice := figure(book, "hit_points", vessel.size))).dice:
        most = (roll.dice * roll.sides + roll.bonus) * roll.times
        hull = Track(f"Hull: {dice}", [Row("", most)], "Roll her hit points, and black out the boxes beyond them.")
    tracks = [hull, tally("Pieces of rigging", vessel.rigging), *[tally("Doors", vessel.doors)] * bool(vessel.doors)]
    if vessel.benches:
        strokes = zip(STROKES, abilities_of(book, vessel, 0).oars, figure(book, "strokes", "cost"), strict=True)
        rows = [[stroke.capitalize(), hexes(speed), cost] for stroke, speed, cost in strokes if speed]
        grids.append(Grid("Under oars", ["Stroke", "Hexes", "Fatigue a round"], rows))
        tracks.append(tally("Fatigue", figure(book, "strokes", "fatigue")))
    if vessel.catapults:
        shot = [figure(book, "catapults", entry) for entry in ("hit_in_6", "damage", "rounds", "crew")]
        row = [vessel.catapults, _range(figure(book, "catapults", "range_in")), *shot]
        grids.append(Grid("Catapults", ["In all", "Hexes", "Hits in 6", "Damage", "Rounds a shot", "Crew"], [row]))
    facts = {
        "Size": vessel.size,
        "Deck": f"{vessel.deck_ft} ft",
        "Ram": "yes" * vessel.ram,
        "Marines' armour": vessel.armour,
    }
    crew = {"sailors": vessel.sailors, "rowers": vessel.rowers, "marines": vessel.marines}
    return Sheet(type=name, facts=_build(vessel) | facts, grids=grids, tracks=tracks, crew=crew)


def _powder(book: Rulebook, name: str, vessel: PowderVessel) -> Sheet:
    winds = range(1, book.forces[1] + 1)
    speeds = [[wind, *map(hexes, (abilities_of(book, vessel, wind).sail or ())[2:])] for wind in winds]
    oars = " / ".join(map(hexes, abilities_of(book, vessel, 0).oars))
    rowing = f"Oars make {oars} at normal, battle and sprint. With the wind they add to her sails." * vessel.oars
    grids = [
        Grid("Hexes a round under sail", ["Wind", *(f"{30 * n}°" for n in range(2, 7))], speeds, rowing),
        _classes(book, vessel),
    ]

    def effect(lost: int) -> str:
        left = vessel.hull - lost
        worse = sum(100 * left < share * vessel.hull for share in figure(book, "classes", "least_percent"))
        return f"class {CLASSES[_class_of(vessel, worse)]}" if left else "sinking"

    tracks = [tenths("Hit points", vessel.hull, effect)]
    if vessel.cannon:
        rolls = figure(book, "cannon", "ship_roll")
        reloads = " / ".join(map(str, figure(book, "cannon", "reload_rounds")))
        note = f"A hit does d{figure(book, 'cannon', 'damage_die')}. Rounds to reload with 1 to 4 gunners: {reloads}."
        headings = ["Hexes", *map(str, range(len(rolls)))]
        grids.append(Grid(f"Cannon: {vessel.cannon}", headings, [["d20 to hit", *rolls]], note))
        tracks.append(tally("Barrels of powder", vessel.barrels))
    facts = {"Class": vessel.class_, "Sails": vessel.sails, "Cargo space": vessel.derived(book.tables)["Cargo space"]}
    crew = {"crew": vessel.crew_aboard, "gunners": vessel.gunners_aboard, "marines": vessel.marines}
    return Sheet(type=name, facts=_build(vessel) | facts, grids=grids, tracks=tracks, crew=crew)


def _class_of(vessel: PowderVessel, worse: int) -> int:
    return min(len(CLASSES) - 1, CLASSES.index(vessel.class_) + worse)


def _classes(book: Rulebook, vessel: PowderVessel) -> Grid:
    shares = {_class_of(vessel, worse): n for worse, n in enumerate([*figure(book, "classes", "least_percent"), 0])}
    turns, hex_first = (figure(book, "classes", entry) for entry in ("turn_points", "hex_first"))
    rows = [
        [
            CLASSES[place],
            *(-(-full * share // 100) for full in (vessel.hull, vessel.complement)),
            f"{30 * turns[place]}°" + ", after a hex" * hex_first[place],
        ]
        for place, share in shares.items()
    ]
    return Grid("Maneuverability", ["Class", "Least hit points", "Least crew", "Turn a round"], rows)


def _shipwright(book: Rulebook, name: str, vessel: shipwright.ShipwrightVessel) -> Sheet:
    grids, derived = [_breezes(book, vessel)], vessel.derived(book.tables)
    weapons = [
        [
            item,
            _range(shipwright.figure(book.tables, item.name, "range_in")),
            *(shipwright.figure(book.tables, item.name, entry) for entry in ("thac0", "damage", "rounds", "crew")),
        ]
        for item in vessel.weapons
    ]
    if weapons:
        note = f"{figure(book, 'shooting', 'hit_points')} hit points of damage make a hull point."
        grids.append(Grid("Weapons", ["", "Hexes", "THAC0", "Damage", "Rounds a shot", "Crew"], weapons, note))
    bill = vessel.bill(book.tables)
    costs = [[item, f"{gold:,}"] for item, gold in (bill | {"in all": sum(bill.values())}).items()]
    grids.append(Grid("Outfit", ["", "Gold pieces"], costs))
    return Sheet(
        type=name,
        facts=_build(vessel) | {label: value for label, value in derived.items() if label != "People"},
        grids=grids,
        tracks=[
            tenths("Hull", vessel.hull),
            tally("Rounds of emergency move", figure(book, "moves", "emergency_rounds")),
        ],
        crew=vessel.people(book.tables),
    )


def _one_roll(book: Rulebook, name: str, vessel: OneRollVessel) -> Sheet:
    speed, difficulty = vessel.as_built(book.tables)
    by_height = figure(book, "locations", "by_height")
    tracks = [
        tally(
            location.replace("_", " ").capitalize(),
            boxes,
            "Hit on " + ", ".join(str(n) for n, place in enumerate(by_height, 1) if LOCATIONS[place] == location) + ".",
        )
        for location, boxes in vessel.structure.items()
    ]
    columns = (figure(book, "weapons", entry) for entry in ("dice", "ignores", "hexes", "hands"))
    engines = zip(("Ballistas", "Catapults", "Flaming catapults"), vessel.engines, *columns, strict=True)
    rows = [row for row in engines if row[1]]
    if vessel.archers:
        dice, reach = (figure(book, "weapons", entry) for entry in ("archer_dice", "archer_hexes"))
        rows.append(("Archers, in all", vessel.archers, dice, 0, reach, 1))
    note = "In the boxes, mark superficial damage / and structural damage X."
    weapons = Grid("Weapons", ["", "A side", "Dice each", "Armour ignored", "Hexes", "Crew each"], rows, note)
    facts = {
        "Speed": f"{speed}, in any wind",
        "Difficulty": difficulty,
        "Armour": vessel.armour,
        "Helm": f"{figure(book, 'helm', 'dice')}d",
    }
    return Sheet(
        type=name,
        facts=_build(vessel) | facts | vessel.derived(book.tables),
        grids=[weapons] * bool(rows),
        tracks=tracks,
        crew={"officers": vessel.officers, "sailors": vessel.sailors, "archers": vessel.archers},
    )
