"""What the page and the pictures share: which ships are on the chart, where, and a round's news."""

from collections.abc import Iterable

from navalsim.logs.log import UNMASKED, UNSEEN, UNSIGHTED, Log
from navalsim.telling.descriptions import Line, Weight

# Fates in which a ship is not on the chart, and in which she is lost to her side.
ABSENT = ("awaited", "arrived", "escaped", "sunk", UNSEEN, UNSIGHTED, UNMASKED)
LOST = ("crippled", "struck", "captured", "sinking", "sunk")


def weightiest(log: Log, lines: Iterable[Line]) -> Line | None:
    """The line that best stands for some: by its weight, then the harm done, then the size of the ship."""
    hulls = {
        ship["name"]: sheet["hull"][1] for ship, sheet in zip(log.header["ships"], log.rounds[0]["ships"], strict=True)
    }
    news = (line for line in lines if line.weight > Weight.DETAIL and not line.telling.aside)
    return max(news, key=lambda line: (line.weight, line.harm, hulls.get(line.event["ship"], 0)), default=None)


def centre(at: list[int]) -> complex:
    """The middle of a hex: east + south * 1j, with neighbours one apart."""
    return complex(at[0] * 3**0.5 / 2, at[1] + (at[0] & 1) / 2)
