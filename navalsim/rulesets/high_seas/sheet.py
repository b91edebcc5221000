"""The sheet that High Seas asks a referee to draw up: speeds by wind, and damage in tenths."""

import itertools

from navalsim.rulebook.rulebook import GRADES, Rulebook
from navalsim.views.sheets.parts import Grid, Row, Sheet, Track, hexes, tally, tenths

from .book.vessel import MAINTENANCE, SIZES, HighSeasVessel

_ENGINES = ("Ballista", "Light mangonel", "Medium mangonel", "Heavy mangonel")
_COURSES = ("Tacking 60°", "Reach 90°", "Broad 120°", "Free 150°", "Before 180°")
_RANKS = {"petty": "petty officers, mates", "idlers": "idlers"}


def sheet_of(book: Rulebook, name: str, vessel: HighSeasVessel) -> Sheet:
    armour = book.table("to_hit", "galley_armour" if vessel.galley else "ship_armour")
    facts = {"Size": vessel.size, "Armour class": armour if vessel.armour is None else vessel.armour}
    if vessel.swims:
        facts |= {"Speed": f"{hexes(vessel.speed_in / 3)} hexes", "Attack": vessel.attack, "Blow": vessel.blow}
        return Sheet(type=name, facts=facts, grids=[], tracks=[tenths("Hull", vessel.hull)], crew={})
    level = vessel.maintenance if vessel.maintenance in MAINTENANCE else "acceptable"
    handling = vessel.upkeep(book.tables, "maneuver")
    facts |= {
        "Length, beam, draft": f"{vessel.length_ft}, {vessel.beam_ft}, {vessel.draft_ft} ft",
        "Base speed": f"{vessel.speed_in} inches",
        "Maneuver": f"d{vessel.sail_die}{f'{handling:+}' * bool(handling)}"
        + f", oars d{vessel.oar_die}" * vessel.galley,
        "Maintenance": level,
        "Pumps, boats": f"{vessel.pumps}, {vessel.boats}",
        "Hands to sail her": vessel.watch(book.tables),
        "Ram": "yes" * vessel.ram,
        "Price": f"{vessel.price(book.tables, level):,} gp" * bool(vessel.cost),
    }
    moving = _speeds(book, vessel), _oars(book, vessel), _turning(book, vessel)
    grids = [*moving, _engines(book, vessel), _to_hit(book, vessel), _grades(book)]
    return Sheet(
        type=name,
        facts=facts,
        grids=[grid for grid in grids if grid.rows],
        tracks=_damage(book, vessel) + _fatigue(book, vessel),
        crew={_RANKS.get(rank, rank): count for rank, count in vessel.ranks(book.tables).items()},
    )


def _speeds(book: Rulebook, vessel: HighSeasVessel) -> Grid:
    rows = [
        [force, *map(hexes, (vessel.abilities(book.tables, force).sail or ())[2:])]
        for force in range(book.forces[1] + 1 if vessel.masts else 0)
    ]
    note = "By degrees off the wind, with her maintenance counted. A hex is 3 inches, and fractions carry over."
    return Grid("Hexes a round under sail", ["Force", *_COURSES], rows, note)


def _oars(book: Rulebook, vessel: HighSeasVessel) -> Grid:
    strokes = zip(
        ("Normal", "Battle", "Sprint"),
        vessel.abilities(book.tables, 0).oars,
        book.table("rowing", "fatigue"),
        strict=False,
    )
    stamina = book.table("rowing", "stamina")
    rows = [[stroke, hexes(speed), cost, stamina // cost if cost else "any"] for stroke, speed, cost in strokes]
    return Grid("Under oars", ["Stroke", "Hexes", "Fatigue a round", "Rounds until spent"], rows)


def _fatigue(book: Rulebook, vessel: HighSeasVessel) -> list[Track]:
    stamina, each = book.table("rowing", "stamina"), max(1, book.table("rowing", "fatigue")[1])
    note = f"A box is {each} points. Spent rowers must rest for {book.table('rowing', 'rest_rounds')} rounds."
    return [Track(f"Rowers' fatigue: {stamina:,}", [Row("", -(-stamina // each))], note)] * vessel.galley


def _turning(book: Rulebook, vessel: HighSeasVessel) -> Grid:
    handling, times = vessel.upkeep(book.tables, "maneuver"), book.table("sailing", "tack_factor")
    sail, oars = (f"d{die}{f'{handling:+}' * bool(handling)}" for die in (vessel.sail_die, vessel.oar_die))
    rows = [
        ["On one tack", f"after {sail}", "as her crew's"],
        ["Across the wind", f"after {times} times that", f"x {times}"],
    ]
    rowed = [f"Oars, up to {30 * book.table('rowing', 'most_turn')}°", f"at once, then hold {oars}", "as her crew's"]
    return Grid("Turning", ["", "Rounds", "Chance of irons"], rows * bool(vessel.masts) + [rowed] * vessel.galley)


def _to_hit(book: Rulebook, vessel: HighSeasVessel) -> Grid:
    """Against the commonest target, with what to add for any other."""
    table = {entry: book.table("to_hit", entry) for entry in book.tables["to_hit"]}
    step, sizes, weather = table["step_percent"], table["target_size"], table["weather"]
    medium, breeze = sizes[len(sizes) // 2], weather[4]
    usual = table["ship_armour"] + table["direct_fire"] + medium + breeze

    def percent(modifier: int) -> str:
        return f"{table['base_percent'] + step * (usual + modifier)}%"

    speeds = zip(("Still", "Under 1 hex, or in irons", "Up to 4 hexes", "Faster"), table["target_speed"], strict=True)
    rows = [[label, *(percent(speed + close) for close in (*table["close_range"], 0))] for label, speed in speeds]
    others = {"galley": table["galley_armour"] - table["ship_armour"]}
    others |= {f"size {size}": bonus - medium for size, bonus in zip(SIZES, sizes, strict=True)}
    for bonus, run in itertools.groupby(range(len(weather)), weather.__getitem__):
        first, *rest = run
        others[f"force {first}" + (f"-{rest[-1]}" if rest else "")] = bonus - breeze
    added = ", ".join(f"{what} {step * bonus:+}" for what, bonus in others.items() if bonus)
    note = (
        f"Against a medium sailing ship. Add: {added}; {step} for each point of her crew's bonus."
        f" Then hold it within {table['least_percent']}-{table['most_percent']}%."
        " A volley does that share of its most damage."
    )
    return Grid("Chance to hit", ["Target's speed", "1 hex", "2", "3", "More"], rows * any(vessel.artillery), note)


def _engines(book: Rulebook, vessel: HighSeasVessel) -> Grid:
    columns = (book.table("engines", entry) for entry in ("damage", "range_in", "least_crew", "full_crew"))
    rows = [
        [engine, count, (count + 1) // 2, damage, inches // 3, f"{min(least, crew)}-{crew}"]
        for engine, count, damage, inches, least, crew in zip(_ENGINES, vessel.artillery, *columns, strict=True)
        if count
    ]
    size = SIZES.index(vessel.size)
    ahead, astern = (min(vessel.ballistas, book.table("engines", f"{end}_chasers")[size]) for end in ("bow", "stern"))
    broadside = sum(
        (n + 1) // 2 * most for n, most in zip(vessel.artillery, book.table("engines", "damage"), strict=True)
    )
    arcs = ", ".join(f"{arc['name']} {arc['from']}-{arc['to']}°" for arc in vessel.arcs(book.tables))
    note = (
        f"Arcs, off the bow: {arcs}. Each shoots every {book.table('engines', 'reload_rounds')} rounds at full"
        f" crew; half as many take twice as long. Broadside: {broadside} at most."
        f" Ballistas ahead: {ahead}; astern: {astern}."
    )
    return Grid("Engines", ["", "In all", "A side", "Damage", "Hexes", "Crew"], rows, note)


def _grades(book: Rulebook) -> Grid:
    to_hit, maneuver, irons = (book.table("crew_ability", entry) for entry in ("to_hit", "maneuver", "irons_percent"))
    rows = [
        ["To hit", *(f"{bonus:+}" if bonus else "0" for bonus in to_hit)],
        ["Maneuver", *(f"{rounds:+}" if rounds else "0" for rounds in maneuver)],
        ["Irons", *(f"{percent}%" for percent in irons)],
    ]
    return Grid("Her crew's grade: ring one", ["", *(grade.replace("-", " ").capitalize() for grade in GRADES)], rows)


def _damage(book: Rulebook, vessel: HighSeasVessel) -> list[Track]:
    percent = 100 + vessel.upkeep(book.tables, "defence_percent")
    hull, mast, rigging = (max(1, (n * percent + 50) // 100) for n in (vessel.hull, vessel.each_mast, vessel.rigging))
    chance, every = book.table("sinking", "chance_percent"), book.table("sinking", "roll_rounds")
    falls = book.table("damage", "mast_falls_in_6")
    tracks = [
        tenths(
            "Hull",
            hull,
            lambda lost: "sinking" if lost == hull else f"sinks {min(100, round(chance * lost / hull))}%",
            f"Roll the chance of sinking every {every} rounds.",
        )
    ]
    if vessel.masts:
        tracks += [
            tenths("Rigging and sails", rigging, lambda lost: f"speed {round(100 * (rigging - lost) / rigging)}%"),
            Track(
                f"Masts: {vessel.masts}, with {mast} points to a mast",
                [Row(str(number + 1), mast) for number in range(vessel.masts)],
                f"With a row full, a mast falls on {falls} in 6 each round.",
            ),
        ]
    return tracks + [tally("Fire pots", vessel.fire_pots)] * bool(vessel.fire_pots)
