"""What a sheet is made of: facts, tables to look things up in, and boxes to cross off."""

from collections.abc import Callable, Mapping, Sequence

from attrs import frozen

from navalsim.rulebook.rulebook import Rulebook
from navalsim.rulebook.vessel import Vessel


@frozen
class Grid:
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[object]]
    note: str = ""


@frozen
class Row:
    label: str
    boxes: int
    effect: str = ""


@frozen
class Track:
    title: str
    rows: Sequence[Row]
    note: str = ""


@frozen(kw_only=True)
class Sheet:
    type: str
    facts: Mapping[str, object]
    grids: Sequence[Grid]
    tracks: Sequence[Track]
    crew: Mapping[str, int]


def tenths(title: str, points: int, effect: Callable[[int], str] = lambda lost: "", note: str = "") -> Track:
    """A row is full when another tenth is lost. `effect` is told the points lost by then."""
    ends = {-(-points * tenth // 10): tenth for tenth in range(1, 11)}
    rows = [
        Row(f"{10 * tenth}%", end - start, effect(end))
        for start, (end, tenth) in zip([0, *ends], ends.items(), strict=False)
    ]
    return Track(f"{title}: {points:,}", rows, note)


def tally(title: str, boxes: int, note: str = "") -> Track:
    return Track(f"{title}: {boxes:,}", [Row("", boxes)], note)


def hexes(speed: float) -> str:
    """A dash where she cannot move."""
    return f"{round(speed, 2):g}" if speed else "\u2013"


def dimensions(vessel: Vessel) -> dict[str, object]:
    return {"Length, draft": f"{vessel.length_ft}, {vessel.draft_ft} ft"}


def breeze_speeds(book: Rulebook, vessel: Vessel) -> Grid:
    """Her speeds under sail, for books with the common `breeze` table."""
    light, strong, storm = book.table("breeze", "least_force")
    rows = []
    for breeze, least, past in (("Light", light, strong), ("Strong", strong, storm)):
        sail = vessel.abilities(book.tables, least).sail or ()
        rows.append([f"{breeze}, {least}-{past - 1}", *(hexes(sail[off_wind]) for off_wind in (2, 3, 4, 6))])
    headings = ["Breeze, force", "Beating 60°", "Beam 90°", "Broad 120°, 150°", "Running 180°"]
    return Grid("Hexes a round under sail", headings, rows, "No ship sails in a calm or a storm. A hex is 3 inches.")


def range_in_hexes(inches: list[int]) -> str:
    return f"{-(-inches[0] // 3)}-{inches[1] // 3}"


def fields_of_fire(book: Rulebook, vessel: Vessel) -> list[Grid]:
    """One grid, or none if she is unarmed."""
    arcs = dict.fromkeys((arc["name"], arc["from"], arc["to"], arc["range"]) for arc in vessel.arcs(book.tables))
    rows = [
        [name[0].upper() + name[1:], "all round" if last - first == 180 else f"{first}-{last}°", reach]
        for name, first, last, reach in arcs
    ]
    return [Grid("Arcs", ["", "Off the bow", "Hexes"], rows)] * bool(rows)


def turning_allowance(book: Rulebook, rows_too: bool) -> Grid:
    """For books with the common `turning` table."""
    rows = []
    for label, way in [("Under sail", "sailed"), *[("Under oars", "rowed")] * rows_too]:
        degrees, inches = (book.table("turning", f"{way}_{unit}") for unit in ("degrees", "in"))
        rows.append([label, f"{3 * degrees / inches:.3g}°", hexes(10 * inches / degrees) if degrees else "\u2013"])
    kept, still = (book.table("turning", f"{entry}_degrees") for entry in ("kept", "still"))
    note = f"She turns 30° at a time before she moves, and keeps up to {kept}° unspent. Lying still earns {still}°."
    return Grid("Turning", ["", "Earned a hex", "Hexes for 30°"], rows, note)
