"""Boats, and who lives when a ship goes down."""

from navalsim.engine.core import BattleState, Fate, Ship
from navalsim.engine.dice import roll
from navalsim.engine.journal import Referee, event, note
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase, phase_if, phase_in_action
from navalsim.engine.records import I8, I16, I32, Flag, ShipRecord, Table
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.damage.people import SWIM, Lot, People, befall, goes_down
from navalsim.mechanics.damage.sinking import Leaks
from navalsim.mechanics.waters.grounding import Keel

LAUNCHED = event("boat_launched", left=int)
SURVIVORS = event("survivors", boats=int, in_boats=int, on_wreckage=int, drowned=int)


class Lifeboats(Table):
    launch_rounds: I32
    boat_people: I32
    wreckage_percent: I32


class Boats(ShipRecord):
    rounds: I16  # spent on the next
    aboard: I8
    launched: I8
    needless: Flag  # she is no more than a boat herself, and can lay out her own kedge


@phase_in_action
def lend_a_boat(boats: Boats, keel: Keel) -> None:
    """Before kedging."""
    keel.boatless = not (boats.aboard or boats.needless)


@inlined
def man_the_boats(ref: Referee, ship: Ship, boats: Boats, leaks: Leaks, table: Lifeboats) -> None:
    """A round's work aboard a sinking ship, until there is a place for everyone."""
    if boats.aboard and not leaks.capsized and boats.launched * table.boat_people < ship.hands:
        boats.rounds += 1
        if boats.rounds >= table.launch_rounds:
            boats.rounds, boats.aboard, boats.launched = 0, boats.aboard - 1, boats.launched + 1
            note(ref, LAUNCHED, ship, boats.aboard)


@kernel
def count_survivors(ref: Referee, ship: Ship, boats: Boats, crew: Crew, table: Lifeboats) -> None:
    """She has gone down. The drowned come from every rank alike."""
    aboard = ship.hands
    if not aboard:
        return
    in_boats = min(aboard, boats.launched * table.boat_people)
    saved = in_boats + (aboard - in_boats) * table.wreckage_percent // 100
    crew.officers, carry = divmod(crew.officers * saved, aboard)
    crew.petty, carry = divmod(crew.petty * saved + carry, aboard)
    crew.idlers, carry = divmod(crew.idlers * saved + carry, aboard)
    crew.sailors, carry = divmod(crew.sailors * saved + carry, aboard)
    crew.rowers, carry = divmod(crew.rowers * saved + carry, aboard)
    crew.marines = (crew.marines * saved + carry) // aboard
    ship.hands, crew.fallen, boats.aboard = saved, crew.fallen + aboard - saved, 0
    note(ref, SURVIVORS, ship, boats.launched, in_boats, saved - in_boats, aboard - saved)


@phase_if("decided")
def abandon_ship(ref: Referee, ship: Ship, boats: Boats, crew: Crew, leaks: Leaks, table: Lifeboats) -> None:
    """A ship that is still sinking when the battle ends has the rest of her time to get her boats away."""
    if ship.fate == Fate.SINKING:
        needed = -(-ship.hands // max(1, table.boat_people)) - boats.launched
        more = max(0, min(boats.aboard, needed, (boats.rounds + leaks.sinking_rounds) // table.launch_rounds))
        boats.launched += 0 if leaks.capsized else more
        count_survivors(ref, ship, boats, crew, table)


@phase
def share_the_boats(ref: Referee, battle: BattleState, ship: Ship, crew: Crew, people: People) -> None:
    """Once her survivors have been counted: each named person is as likely as anyone else to be among the drowned."""
    drowned = crew.fallen - people.counted
    among = ship.hands + drowned
    for place in range(people.count):
        if goes_down(battle, ship, people, place):
            drowns = drowned > 0 and roll(ref, ship, SWIM, max(1, among), place) <= drowned
            drowned, among = drowned - drowns, among - 1
            befall(ref, ship, people, place, Lot.DROWNED if drowns else Lot.SHIPWRECKED)
