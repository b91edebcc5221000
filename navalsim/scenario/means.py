"""What each order needs of a ship. `check` warns of a lack beforehand, and a battle tells it as a refusal."""

from collections.abc import Callable, Mapping

from navalsim.rulebook.orders import ShipWord, Word
from navalsim.rulebook.registry import part_of, ruleset_names
from navalsim.rulebook.vessel import Abilities, Gauges, Lack
from navalsim.scenario.setup import Setup, ShipSetup

_Test = Callable[[ShipSetup], bool]
_BOOKS = [part_of(name, "book").BOOK for name in ruleset_names()]
# The story's words for the reasons that only `lack_of` gives, and for orders that are not verbs.
LACKS: dict[str, str] = {
    "no weapons": "she has nothing to shoot with",
    "no boats to tow": "she has no boats",
    "no consort": "she has no such consort",
    "not given up": "only a ship that has struck or been captured can be manned",
    "not aground": "she is not aground",
    "no disguise": "she is not in disguise",
    "not a ship": "that is an order for a ship",
    "too windy for boats": "the wind is too strong for them",
} | {reason: words for book in _BOOKS for reason, words in book.lacks.items()}
DEEDS: dict[str, str] = {word.name: word.deed for book in _BOOKS for word in book.orders if word.deed}


def lack_of(
    setup: Setup,
    ship: ShipSetup,
    word: Word,
    number: int,
    gauges: Gauges | None = None,
    sides: Mapping[str, str] | None = None,
) -> Lack | None:
    """Why she has not the means to obey an order, always with `advice`; None if she has.

    With her `gauges`, what she has lost since she sailed counts too. `sides` has, by ship, the colours of
    any that have changed them.
    """
    if number in (word.blank, word.idle):
        return None
    able, names_a_ship = setup.abilities(ship), isinstance(word, ShipWord) and number >= 0
    flags = sides or {}

    def is_friend(other: ShipSetup) -> bool:
        ours, theirs = (
            setup.known["sides"].index(flags[each.name]) if each.name in flags else each.side for each in (ship, other)
        )
        return setup.allied(ours, theirs)

    lack = (
        (Lack("not a ship") if able.only_orders and word.name not in able.only_orders else None)
        or (_wrong_ship(setup, ship, word, setup.ships[number], is_friend) if names_a_ship else None)
        or _lack_of_gear(setup, ship, word.name, able, is_friend)
        or ship.vessel.lack(word.name, word.decode(number, setup.known), setup.book.tables, gauges or {})
    )
    return lack and Lack(lack.reason, lack.advice or LACKS[lack.reason])


def _wrong_ship(setup: Setup, ship: ShipSetup, word: Word, other: ShipSetup, is_friend: _Test) -> Lack | None:
    if word.hostile and is_friend(other):
        return Lack("not an enemy in action", f"{other.name} is on her own side")
    if word.name == "tow" and (not is_friend(other) or other is ship):
        return Lack("no consort", f"she can tow only a consort, and {other.name} is not one")
    if word.name == "shear" and not setup.abilities(other).oars:
        return Lack("no oars to shear", f"{other.name} has no oars to shear")
    return None


def _lack_of_gear(setup: Setup, ship: ShipSetup, name: str, able: Abilities, is_friend: _Test) -> Lack | None:
    if name == "ram" and not able.ram:
        return Lack("no ram", "she has no ram")
    if name == "mast" and not able.lowers_mast:
        return Lack("not possible here", "her mast cannot be lowered or raised")
    if name in ("row", "back", "ship_oars") and able.sail is not None and not able.oars:
        return Lack("no oars", "she has no oars")
    if name == "feign" and not ship.entry.appears_as:
        return Lack("no disguise", "only a ship in disguise can")
    if name == "kedge" and not setup.chart.ground.size:
        return Lack("not aground", "there is no map, and so no ground to kedge off")
    if name == "boats" and not ship.vessel.tow_boats:
        return Lack("no boats to tow", "she has no boats to tow her")
    if name == "tow" and sum(map(is_friend, setup.ships)) == 1:
        return Lack("no consort", "she can tow only a consort, and has none")
    return None
