"""A captain's estimate of a duel, fought with engines or hand to hand. Odds are percentages: 100 is even."""

from navalsim.captains.view import View, heaviest
from navalsim.engine.core import Ship
from navalsim.engine.kernel import inlined

HARMLESS = 2_000  # rounds, as the time that a ship with nothing to shoot takes to sink another
SURE = 400  # odds beyond which nothing is gained
RAMMING_ROUNDS = 20  # that a ship can expect to last against a ram
CLOSING_ROUNDS = 12  # that he expects to be shot at before he can lay her aboard


@inlined
def rounds_to_sink(view: View, target: Ship) -> int:
    """If she had the target under her best arc all the time."""
    volley = heaviest(view) * view.usual_hit
    return min(1 + 100 * max(0, target.hull) * max(1, view.reload) // volley, HARMLESS) if volley else HARMLESS


@inlined
def rounds_left(ship: Ship, view: View, hers: View) -> int:
    """That he can expect to last if he does not board. Her ram counts against him, unless he has one too."""
    lasts = rounds_to_sink(hers, ship)
    return min(lasts, RAMMING_ROUNDS) if hers.ram_stroke and not (hers.winded or view.ram_stroke) else lasts


@inlined
def shooting_odds(ship: Ship, view: View, foe: Ship, hers: View) -> int:
    return min(100 * rounds_left(ship, view, hers) // rounds_to_sink(view, foe), SURE)


@inlined
def melee_odds(view: View, hers: View) -> int:
    """Numbers tell more surely on deck than weight of shot does, so they count twice over."""
    ratio = min(100 * view.fighters // max(1, hers.fighters), SURE)
    return min(ratio * ratio // 100, SURE + 1)


@inlined
def boarding_odds(ship: Ship, view: View, hers: View) -> int:
    """Those of the melee, less the chance of being sunk on the way to it."""
    lasts = rounds_to_sink(hers, ship)
    return melee_odds(view, hers) * (lasts + 1) // (lasts + (1 if view.lashed else CLOSING_ROUNDS))
