"""What each order needs of a ship. `check` warns of a lack beforehand, and a battle tells it as a refusal."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from navalsim.rulebook.orders import ShipWord, Word
from navalsim.rulesets.high_seas.book.magic import uses_of
from navalsim.rulesets.high_seas.book.vessel import HighSeasVessel
from navalsim.rulesets.one_roll.book.vessel import OneRollVessel
from navalsim.rulesets.powder.book.vessel import PowderVessel
from navalsim.rulesets.shipwright.book.outfit import CATAPULTS
from navalsim.rulesets.shipwright.book.vessel import ShipwrightVessel
from navalsim.scenario.abilities import abilities_of, reach_of
from navalsim.scenario.setup import Setup, ShipSetup

Gauges = Mapping[str, Any]

HOSTILE = ("fire", "ram", "shear", "grapple", "board", "attack")
# The story's words for the reasons that only this file gives, and for orders that are not verbs.
LACKS = {
    "no weapons": "she has nothing to shoot with",
    "no cannon": "she has no cannon",
    "no catapults": "she has no catapults",
    "no archers": "she has no archers",
    "no artillerist": "she has no artillerist",
    "no carpenters": "she has no carpenters",
    "no casters": "she has no casters",
    "no sea anchors": "she has no sea anchors, and no boats to serve as them",
    "no boats to tow": "she has no boats",
    "no consort": "she has no such consort",
    "not aground": "she is not aground",
    "not a ship": "that is an order for a ship",
    "not a creature": "that is an order for a monster or raiders",
    "too windy for boats": "the wind is too strong for them",
}
DEEDS = {
    "within": "wait for the range",
    "back": "back water",
    "ship_oars": "ship her oars",
    "boats": "be towed by her boats",
    "fight_fire": "fight a fire",
    "mend_masts": "mend her masts",
    "mend_rigging": "mend her rigging",
    "sea_anchors": "ride to sea anchors",
    "cast_at": "aim a spell",
    "stone_shot": "load stone shot",
    "archers": "direct her archers",
    "stand_down": "stand her artillerist down",
}
_FOR_CREATURES = ("steer", "speed", "strike", "flee", "by_captain", "attack", "cast", "cast_at", "aim")


class Lack(NamedTuple):
    reason: str  # as a log holds it
    advice: str = ""  # for the author of a scenario, where the story's words would not do

    def __str__(self) -> str:
        return self.advice or LACKS[self.reason]


def lack_of(setup: Setup, ship: ShipSetup, word: Word, number: int, gauges: Gauges | None = None) -> Lack | None:
    """Why she has not the means to obey an order. With her `gauges`, what she has lost since she sailed counts too."""
    if number == word.blank or _asks_nothing(word, number):
        return None
    name, vessel, gauges = word.name, ship.vessel, gauges or {}
    if isinstance(vessel, HighSeasVessel) and vessel.swims and name not in _FOR_CREATURES:
        return Lack("not a ship")
    if isinstance(word, ShipWord) and number >= 0 and (lack := _wrong_ship(setup, ship, name, setup.ships[number])):
        return lack
    if name in ("fire", "within") and not _shoots(setup, ship, gauges):
        return Lack("no engines" if isinstance(vessel, HighSeasVessel) else "no weapons", LACKS["no weapons"])
    return _lack_of_gear(setup, ship, name) or _lack_by_ruleset(setup, ship, name, number, gauges)


def _asks_nothing(word: Word, number: int) -> bool:
    """Any ship can hold her fire, rest her oars, and leave a fire to burn."""
    return number < 0 if word.name == "fire" else number == 0 and word.name in ("row", "fight_fire")


def _wrong_ship(setup: Setup, ship: ShipSetup, name: str, other: ShipSetup) -> Lack | None:
    if name in HOSTILE and other.side == ship.side:
        return Lack("not an enemy in action", f"{other.name} is on her own side")
    if name == "tow" and (other.side != ship.side or other is ship):
        return Lack("no consort", f"she can tow only a consort, and {other.name} is not one")
    if name == "shear" and not abilities_of(setup.book, other.vessel, setup.wind.force).oars:
        return Lack("no oars to shear", f"{other.name} has no oars to shear")
    return None


def _lack_of_gear(setup: Setup, ship: ShipSetup, name: str) -> Lack | None:
    if name in ("row", "back", "ship_oars", "ram", "mast"):
        able = abilities_of(setup.book, ship.vessel, setup.wind.force)
        if name == "ram":
            return None if able.ram else Lack("no ram", "she has no ram")
        if name == "mast":
            return None if able.lowers_mast else Lack("not possible here", "her mast cannot be lowered or raised")
        return None if able.sail is None or able.oars else Lack("no oars", "she has no oars")
    if name == "kedge" and not setup.chart.ground.size:
        return Lack("not aground", "there is no map, and so no ground to kedge off")
    if name == "boats" and not ship.vessel.tow_boats:
        return Lack("no boats to tow", "she has no boats to tow her")
    if name == "tow" and sum(other.side == ship.side for other in setup.ships) == 1:
        return Lack("no consort", "she can tow only a consort, and has none")
    return None


def _lack_by_ruleset(setup: Setup, ship: ShipSetup, name: str, number: int, gauges: Gauges) -> Lack | None:
    match vessel := ship.vessel:
        case HighSeasVessel():
            return _high_seas_lack(setup, vessel, name, number)
        case ShipwrightVessel() if name == "stone_shot" and not set(_weapons_left(vessel, gauges)) & set(CATAPULTS):
            return Lack("no catapults", "stone shot is for catapults, and her `outfit` has none")
        case PowderVessel() if name == "aim" and not vessel.cannon:
            return Lack("no cannon")
        case OneRollVessel() if name == "aim" and not reach_of(setup.book, vessel):
            return Lack("no weapons")
        case OneRollVessel() if name == "archers" and not gauges.get("archers", vessel.archers):
            return Lack("no archers")
        case OneRollVessel() if name == "stand_down" and not vessel.artillerist:
            return Lack("no artillerist")
    return None


def _high_seas_lack(setup: Setup, vessel: HighSeasVessel, name: str, number: int) -> Lack | None:
    if name == "cast" and not uses_of(spell := setup.known["cast"][number], *(one.spells for one in vessel.casters)):
        return Lack("none left", f'nobody aboard can cast "{spell}"; give her `casters`')
    if name in ("cast_at", "aim") and not vessel.casters:
        return Lack("no casters")
    if name == "attack" and not vessel.swims:
        return Lack("not a creature", "this order is for monsters and raiders; a ship has `fire`, `ram` and `board`")
    if name == "beach" and not vessel.ancient:
        return Lack("not possible here", "only an ancient galley can be hauled up a beach")
    if name == "patch" and not vessel.chips:
        return Lack("no carpenters")
    if name == "mend_masts" and not vessel.masts:
        return Lack("no mast", "she has no mast")
    if name == "sea_anchors":
        carried = setup.table("sea_anchors", "carried") if vessel.sea_anchors is None else vessel.sea_anchors
        return None if carried or vessel.boats else Lack("no sea anchors")
    return None


def _weapons_left(vessel: ShipwrightVessel, gauges: Gauges) -> list[str]:
    """The last of her outfit are the first to be lost."""
    weapons = [item.name for item in vessel.weapons for _ in range(item.number)]
    return weapons[: gauges["weapons"][0]] if "weapons" in gauges else weapons


def _shoots(setup: Setup, ship: ShipSetup, gauges: Gauges) -> bool:
    tables = setup.book.tables
    match vessel := ship.vessel:
        case HighSeasVessel():
            marines = gauges.get("marines", vessel.additional(tables)[0])
            return bool(reach_of(setup.book, vessel) or marines or gauges.get("fire_pots", vessel.fire_pots))
        case ShipwrightVessel():
            return bool(_weapons_left(vessel, gauges) or gauges.get("marines", vessel.people(tables)["marines"]))
        case PowderVessel():
            return vessel.cannon > 0
        case OneRollVessel():
            return bool(any(vessel.engines) or vessel.magic or gauges.get("archers", vessel.archers))
    return bool(reach_of(setup.book, vessel) or gauges.get("marines", getattr(vessel, "marines", 0)))
