"""What a sound vessel can do under each ruleset, worked out from the tables without the engine."""

from collections.abc import Sequence
from typing import Any

from attrs import frozen

from navalsim.rulebook.rulebook import Rulebook, Vessel
from navalsim.rulesets.high_seas.book.vessel import MAINTENANCE, HighSeasVessel
from navalsim.rulesets.oar_and_sail.book.vessel import OarAndSailVessel
from navalsim.rulesets.one_roll.book.vessel import OneRollVessel
from navalsim.rulesets.powder.book.vessel import PowderVessel
from navalsim.rulesets.shipwright.book.vessel import ShipwrightVessel

BREEZES = ("calm", "light", "strong", "storm")
_STILL = (0.0,) * 7


@frozen(kw_only=True)
class Abilities:
    """Speeds are in hexes a round."""

    sail: tuple[float, ...] | None = None  # 0 to 6 points off the wind; None if the wind does not drive her
    oars: tuple[float, ...] = ()  # at each stroke
    starts_rowing: bool = False
    lowers_mast: bool = False
    ram: bool = False

    def can_hold(self, points: int) -> bool:
        """Whether she makes way so many points off the wind, as she is rigged at the start."""
        return self.sail is None or self.starts_rowing or self.sail[points] > 0


def figure(book: Rulebook, table: str, entry: str) -> Any:
    return book.tables[table][entry].value


def reach_of(book: Rulebook, vessel: Vessel) -> int:
    """The range of her longest weapon, in hexes."""
    return max((int(arc["range"]) for arc in vessel.arcs(book.tables)), default=0)


def breeze_of(book: Rulebook, force: int) -> str:
    return BREEZES[sum(force >= least for least in figure(book, "breeze", "least_force"))]


def upkeep_of(book: Rulebook, vessel: HighSeasVessel, entry: str) -> int:
    """Her entry in a row of Table II. Maintenance that is left to the dice counts as acceptable."""
    level = vessel.maintenance if vessel.maintenance in MAINTENANCE else "acceptable"
    return int(figure(book, "maintenance", entry)[MAINTENANCE.index(level)])


def abilities_of(book: Rulebook, vessel: Vessel, force: int | None) -> Abilities:
    """With no `force` the wind is rolled, and she is given a good one."""
    match vessel:
        case HighSeasVessel() if not vessel.swims:
            return _high_seas(book, vessel, force or 0)
        case OarAndSailVessel():
            return _oar_and_sail(vessel, "strong" if force is None else breeze_of(book, force))
        case ShipwrightVessel():
            return _shipwright(book, vessel, "strong" if force is None else breeze_of(book, force))
        case PowderVessel():
            return _powder(book, vessel, book.forces[1] if force is None else force)
        case OneRollVessel():
            return Abilities(ram=vessel.ram)
    return Abilities()


def _high_seas(book: Rulebook, vessel: HighSeasVessel, force: int) -> Abilities:
    base = vessel.speed_in * (100 + upkeep_of(book, vessel, "speed_percent")) * bool(vessel.masts)
    best = base * figure(book, "wind", "speed_percent")[force] // 300
    points = zip(
        *(figure(book, "wind", entry) for entry in ("least_force", "most_force", "point_percent")), strict=True
    )
    strokes = vessel.oar_normal_in, vessel.oar_battle_in, vessel.oar_sprint_in
    return Abilities(
        sail=(0, 0, *(best * percent // 100 / 100 * (least <= force <= most) for least, most, percent in points)),
        oars=tuple(inches / 3 for inches in strokes) * vessel.galley,
        starts_rowing=vessel.galley and not vessel.mast_raised,
        lowers_mast=vessel.galley,
        ram=vessel.ram,
    )


def _oar_and_sail(vessel: OarAndSailVessel, breeze: str) -> Abilities:
    inches = {"light": vessel.light_in, "strong": vessel.strong_in}.get(breeze)
    return Abilities(
        sail=_by_points([each / 3 for each in inches]) if inches else _STILL,
        oars=tuple(each / 3 for each in vessel.oars_in) * bool(vessel.benches),
        starts_rowing=vessel.benches > 0,  # told nothing, she rows when she cannot sail
        lowers_mast=vessel.steps_mast,
        ram=vessel.ram,
    )


def _shipwright(book: Rulebook, vessel: ShipwrightVessel, breeze: str) -> Abilities:
    move, _, *strokes = vessel.moves(book.tables)
    row = book.tables["points_of_sail"].get("oared_" * bool(vessel.benches) + breeze)
    percents: Any = row.value if row else None
    return Abilities(
        sail=_by_points([move * percent // 100 / 100 for percent in percents]) if percents else _STILL,
        oars=tuple(each / 100 for each in strokes) * bool(vessel.benches),
        starts_rowing=vessel.benches > 0,
        ram=vessel.has("ram") > 0,
    )


def _powder(book: Rulebook, vessel: PowderVessel, force: int) -> Abilities:
    closest = figure(book, "sailing", "square_points" if vessel.sails == "square" else "triangular_points")
    return Abilities(
        sail=_STILL if vessel.sails == "none" else tuple(force * (points >= closest) for points in range(7)),
        oars=tuple(figure(book, "rowing", "hexes")) * vessel.oars,
        starts_rowing=vessel.oars,
        ram=vessel.ram,
    )


def _by_points(speeds: Sequence[float]) -> tuple[float, ...]:
    beating, beam, broad, running = speeds
    return 0, 0, beating, beam, broad, broad, running
