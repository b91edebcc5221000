"""A captain's estimate of a duel, fought with engines or hand to hand. Odds are percentages: 100 is even."""

from typing import NamedTuple

from navalsim.captains.view import View
from navalsim.engine.core import Ship
from navalsim.engine.kernel import inlined

HARMLESS = 2_000  # rounds, as the time that a ship with nothing to shoot takes to sink another
SURE = 400  # odds beyond which nothing is gained
RAMMING_ROUNDS = 20  # that a ship can expect to last against a ram
CLOSING_ROUNDS = 12  # that he expects to be shot at before he can lay her aboard


class Odds(NamedTuple):
    needs: int  # rounds to sink her
    shooting: int
    melee: int
    boarding: int  # those of the melee, less the chance of being sunk on the way to it


@inlined
def odds_against(ship: Ship, view: View, foe: Ship, hers: View) -> Odds:
    needs, lasts, melee = _rounds_to_sink(view, foe), _rounds_to_sink(hers, ship), melee_odds(view, hers)
    # Her ram counts against him if he does not board, unless he has one too.
    left = min(lasts, RAMMING_ROUNDS) if hers.ram_stroke and not (hers.winded or view.ram_stroke) else lasts
    boarding = melee * (lasts + 1) // (lasts + (1 if view.lashed else CLOSING_ROUNDS))
    return Odds(needs, min(100 * left // needs, SURE), melee, boarding)


@inlined
def melee_odds(view: View, hers: View) -> int:
    """Numbers tell more surely on deck than weight of shot does, so they count twice over."""
    ratio = min(100 * view.fighters // max(1, hers.fighters), SURE)
    return min(ratio * ratio // 100, SURE + 1)


@inlined
def _rounds_to_sink(view: View, target: Ship) -> int:
    """If she had the target under her best arc all the time."""
    volley = view.heaviest * view.usual_hit
    return min(1 + 100 * max(0, target.hull) * max(1, view.reload) // volley, HARMLESS) if volley > 0 else HARMLESS
