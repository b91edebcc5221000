"""Ships that join a battle after it has begun."""

from navalsim.engine.core import Fate, Ship, on_the_water, range_to
from navalsim.engine.dice import lot
from navalsim.engine.journal import Referee, event, note, purpose
from navalsim.engine.phase import phase
from navalsim.engine.records import I32, Each, Flag, ShipRecord
from navalsim.rules.sea import Sea

JOINING = purpose("joining")
JOINED = event("joined")


class Arrival(ShipRecord):
    round: I32  # the first in which she moves
    now: Flag


@phase
def bring_reinforcements(ref: Referee, sea: Sea, ships: Each[Ship], arrivals: Each[Arrival]) -> None:
    """She appears at the end of the round before, or as soon after that as her hex is free."""
    battle = ref.battle
    for ship in ships:
        now = ship.fate == Fate.AWAITED and arrivals[ship.index].round <= battle.round + 1
        for index in range(len(ships) if now and sea.alongside else 0):
            other = ships[index]
            if not range_to(ship, other):
                rival = other.fate == Fate.AWAITED and arrivals[other.index].round <= battle.round + 1
                ahead = rival and lot(battle, other, other, JOINING) > lot(battle, ship, ship, JOINING)
                now &= not (ahead or on_the_water(other))
        arrivals[ship.index].now = now
    for ship in ships:
        if arrivals[ship.index].now:
            ship.fate, battle.quiet = Fate.AFLOAT, 0
            note(ref, JOINED, ship)
