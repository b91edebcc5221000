"""Written orders that a ship can never obey."""

from collections.abc import Iterator

from navalsim.errors import Mistake
from navalsim.rulebooks import orders
from navalsim.rulebooks.high_seas.magic import uses_of
from navalsim.rulebooks.high_seas.vessel import HighSeasVessel
from navalsim.rulebooks.one_roll.vessel import OneRollVessel
from navalsim.rulebooks.powder.vessel import PowderVessel
from navalsim.rulebooks.rulebook import Vessel
from navalsim.rulebooks.shipwright.outfit import CATAPULTS
from navalsim.rulebooks.shipwright.vessel import ShipwrightVessel
from navalsim.scenario.abilities import reach_of
from navalsim.scenario.setup import Setup, ShipSetup
from navalsim.scenario.warnings.facts import abilities, top_speed, unsailable

_HOSTILE = ("fire", "ram", "shear", "grapple", "board", "attack")
# Orders that are pointless for a single round, with the numbers that stand for them.
_LASTING = {"anchor": 1, "fire": orders.NOBODY, "speed": 0, "careen": 1, "beach": 1}


def futile_orders(setup: Setup) -> Iterator[Mistake]:
    words = {word.name: word for word in setup.book.orders}
    for ship in setup.ships:
        last = max((order["round"] for order in ship.entry.orders), default=0)
        for position, order in enumerate(ship.entry.orders, 1):
            place, due = f"{ship.place}.orders[{position}]", int(order["round"])
            given = {name: value for name, value in order.items() if name != "round"}
            if given and due > setup.max_rounds:
                yield Mistake(place, f"round {due:,} is after max_rounds, which is {setup.max_rounds:,}")
            for name, number in orders.encode(setup.book.orders, given, setup.known).items():
                if due < ship.entry.arrives and (last < ship.entry.arrives or not words[name].standing):
                    yield Mistake(place, f"she does not arrive until round {ship.entry.arrives:,}")
                elif number != words[name].blank and (why := _hindrance(setup, ship, words[name], number)):
                    yield Mistake(f"{place}.{name}", why)
                elif due == last < setup.max_rounds and _LASTING.get(name) == number:
                    yield Mistake(
                        f"{place}.{name}",
                        "this holds for one round only, since her captain takes over after her last order; "
                        f"to keep it in force, end her orders with {{ round = {setup.max_rounds} }}",
                    )


def _hindrance(setup: Setup, ship: ShipSetup, word: orders.Word, number: int) -> str | None:
    name, able, vessel = word.name, abilities(setup, ship), ship.vessel
    if isinstance(word, orders.ShipWord) and number >= 0 and (why := _wrong_ship(setup, ship, name, number)):
        return why
    if name == "steer" and not (able.oars or setup.wind.shifting):
        return unsailable(setup, able, 30 * number)
    if name == "speed" and number > 100 * top_speed(setup, ship):
        return f"she cannot make {number / 100:g}: a speed is in hexes a round, not inches or knots"
    if name in ("row", "back", "ship_oars") and number and able.sail is not None and not able.oars:
        return "she has no oars"
    if name == "ram" and not able.ram:
        return "she has no ram"
    if name == "mast" and not able.lowers_mast:
        return "her mast cannot be lowered or raised"
    if name == "fire" and number >= 0 and not (reach_of(setup.book, vessel) or _shoots_by_hand(setup, ship)):
        return "she has nothing to shoot with"
    if name == "kedge" and not setup.chart.ground.size:
        return "there is no map, and so no ground to kedge off"
    if name == "boats" and not vessel.tow_boats:
        return "she has no boats to tow her"
    if name == "boats":
        return _too_windy(setup, "towing", "boats_force")
    if isinstance(vessel, HighSeasVessel):
        return _high_seas_hindrance(setup, vessel, name, number)
    return _lacking(vessel, name)


def _wrong_ship(setup: Setup, ship: ShipSetup, name: str, number: int) -> str | None:
    other = setup.ships[number]
    if name in _HOSTILE and other.side == ship.side:
        return f"{other.name} is on her own side"
    if name == "tow" and (other.side != ship.side or other is ship):
        return f"she can tow only a consort, and {other.name} is not one"
    if name == "shear" and not abilities(setup, other).oars:
        return f"{other.name} has no oars to shear"
    return None


def _high_seas_hindrance(setup: Setup, vessel: HighSeasVessel, name: str, number: int) -> str | None:
    if name == "cast" and not uses_of(spell := setup.known["cast"][number], *(one.spells for one in vessel.casters)):
        return f'nobody aboard can cast "{spell}"; give her `casters`'
    if name == "attack" and not vessel.swims:
        return "this order is for monsters and raiders; a ship has `fire`, `ram` and `board`"
    if name == "beach" and not vessel.ancient:
        return "only an ancient galley can be hauled up a beach"
    if name == "patch" and not vessel.chips:
        return "she has no carpenters"
    return _too_windy(setup, "careening", "most_force") if name == "careen" else None


def _lacking(vessel: Vessel, name: str) -> str | None:
    """For the orders of the smaller rulesets, which no rule refuses."""
    if isinstance(vessel, ShipwrightVessel) and name == "stone_shot" and not vessel.has(*CATAPULTS):
        return "stone shot is for catapults, and her `outfit` has none"
    if isinstance(vessel, PowderVessel) and name == "aim" and not vessel.cannon:
        return "she has no cannon"
    if isinstance(vessel, OneRollVessel) and name == "archers" and not vessel.archers:
        return "she has no archers"
    if isinstance(vessel, OneRollVessel) and name == "stand_down" and not vessel.artillerist:
        return "she has no artillerist"
    return None


def _too_windy(setup: Setup, table: str, entry: str) -> str | None:
    most = setup.table(table, entry)
    too_strong = (setup.wind.force or 0) > most and not setup.wind.shifting
    return f"that can be done only at wind force {most} or less" if too_strong else None


def _shoots_by_hand(setup: Setup, ship: ShipSetup) -> bool:
    """Where a ruleset leaves the number of marines to its tables, she is taken to have some."""
    vessel = ship.vessel
    if isinstance(vessel, HighSeasVessel):
        return bool(vessel.additional(setup.book.tables)[0] or vessel.fire_pots)
    return bool(getattr(vessel, "marines", 0) != 0 or getattr(vessel, "rowers_fight", False))
