"""Numbers as every report and chart writes them."""

import math
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal

from navalsim.studies.statistics import Estimate


def fixed(number: float, places: int = 0, sign: str = "") -> str:
    """A half always rounds away from zero. Python's formats round it either way, as its binary digits fall."""
    rounded = Decimal(f"{number:.12g}").scaleb(places).to_integral_value(ROUND_HALF_UP).scaleb(-places)
    return f"{rounded:{sign}z,.{places}f}"


def rough(number: float) -> str:
    """To three figures."""
    places = 2 if number < 1 else 2 - math.floor(math.log10(number))
    if places <= 0:
        return f"{int(fixed(number / 10**-places).replace(',', '')) * 10**-places:,}"
    return fixed(number, places)


def percent(share: float, places: int = 1) -> str:
    """Never 0% or 100% for what is only nearly so."""
    gap = min(share, 1 - share)
    if 1e-12 < gap < 0.006 / 10**places:
        places = math.ceil(-math.log10(100 * gap))
    return f"{fixed(100 * share, places)}%"


def amount(number: float, sign: str = "") -> str:
    return fixed(number, 0 if abs(number) >= 1000 else 1 if abs(number) >= 10 else 2, sign)


def figure(number: float, share: object) -> str:
    return percent(number) if share else amount(number)


def with_interval(mean: Estimate, share: object = True) -> str:
    if share:
        return f"{percent(mean.value)} ({fixed(100 * mean.low, 1)}-{fixed(100 * mean.high, 1)})"
    return f"{amount(mean.value)} ({amount(mean.low)}-{amount(mean.high)})"


def to_within(shares: Iterable[Estimate]) -> str:
    widest = max(max(share.high - share.value, share.value - share.low) for share in shares)
    return f"to within {fixed(100 * widest, 1)} points"


def change(difference: Estimate, share: object = True) -> str:
    """Of shares, in percentage points."""
    value, low, high = (
        fixed(100 * number, 1, "+") if share else amount(number, "+")
        for number in (difference.value, difference.low, difference.high)
    )
    return f"{value} ({low} to {high})"
