"""The people aboard, and who falls."""

from navalsim.engine.core import Ship
from navalsim.engine.dice import roll
from navalsim.engine.gauge import Gauge
from navalsim.engine.journal import Referee, event, note, purpose
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.records import I16, I32, Flag, ShipRecord
from navalsim.mechanics.damage.harm import Harm

CASUALTY = purpose("casualty")
COMMAND_LOST = event("command_lost")
CASUALTIES = event("casualties", fallen=int, left=int)
CAPTAIN_FELL = event("captain_fell", successor=("nobody", "a petty officer", "an officer"))


class Crew(ShipRecord):
    """`Ship.hands` is the sum of the six ranks; with `fallen` it makes `Ship.hands_full`."""

    fallen: I32
    officers: I16
    petty: I16  # petty officers and mates in the chain of command
    idlers: I16  # those outside it
    sailors: I16
    rowers: I16
    marines: I16
    watch: I32  # the hands that it takes to sail her
    busy: I32  # hands taken from the artillery for other work this round
    melees: I16  # boardings that she is part of this round
    prowess: I16  # the hands that her named people fight as, beyond one each
    rowed: Flag  # her rowers only row, and her marines serve the artillery
    submerged: Flag  # a creature, out of reach of any shot
    commanded: Flag  # she has a chain of command
    leaderless: Flag  # she had one, and it is exhausted
    cowed: Flag  # leaderless, and outnumbered by boarders
    captain_fell: Flag  # this round
    helmsman_fell: Flag


@inlined
def working_hands(ship: Ship, crew: Crew) -> int:
    return ship.hands - crew.marines


@inlined
def spare_hands(ship: Ship, crew: Crew) -> int:
    """Those who can man artillery, pumps and repairs."""
    return ship.hands - crew.rowers if crew.rowed else max(0, working_hands(ship, crew) - crew.watch)


@kernel
def lose_people(ref: Referee, ship: Ship, crew: Crew, harm: Harm) -> None:
    """Mark off the round's casualties."""
    before = ship.hands
    rowers, marines = min(harm.rowers, crew.rowers), min(harm.fighters, crew.marines)
    crew.rowers -= rowers
    crew.marines -= marines
    ship.hands -= rowers + marines
    anyone = harm.people + harm.fighters - marines
    on_deck = min(harm.deck_hands, ship.hands - crew.rowers)
    for number in range(min(on_deck + anyone, ship.hands)):
        among = ship.hands - (crew.rowers if number < on_deck else 0)
        fell(ship, crew, roll(ref, ship, CASUALTY, among, number))
    crew.fallen += before - ship.hands
    if before > ship.hands:
        note(ref, CASUALTIES, ship, before - ship.hands, ship.hands)
    if crew.commanded and not crew.officers + crew.petty:
        crew.commanded, crew.leaderless = False, True
        note(ref, COMMAND_LOST, ship)


@inlined
def fell(ship: Ship, crew: Crew, number: int) -> None:
    """The muster runs from the captain and the helmsman down the chain of command, and ends with the rowers."""
    ship.hands -= 1
    crew.captain_fell |= number == 1
    crew.helmsman_fell |= number == 2
    # The helmsman is a petty officer while there is one, and so stands before the lieutenants.
    if crew.petty and 2 <= number <= crew.officers + 1:
        number = crew.officers + 1 if number == 2 else number - 1
    crew.officers, number = _call_over(crew.officers, number)
    crew.petty, number = _call_over(crew.petty, number)
    crew.idlers, number = _call_over(crew.idlers, number)
    crew.sailors, number = _call_over(crew.sailors, number)
    crew.marines, number = _call_over(crew.marines, number)
    crew.rowers -= number > 0


@inlined
def _call_over(rank: int, number: int) -> tuple[int, int]:
    """The rank, less one if the number falls in it; and the number, counted from the next rank."""
    return rank - ((number > 0) & (number <= rank)), number - rank


def rank_gauges(*ranks: str) -> tuple[Gauge, ...]:
    return tuple(Gauge(rank, Crew, rank) for rank in ranks)
