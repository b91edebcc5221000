"""Fleets written in a line, such as "2 brig + corvette"."""

import re
import unicodedata
from collections import Counter
from typing import Any

from navalsim.errors import InputError
from navalsim.inputs import names
from navalsim.rulebook.rulebook import Rulebook
from navalsim.scenario.model import MOST_SHIPS

SIDE_NAMES = ("Blue", "Red")
MEETING_FORCE = 4


def fleet_of(text: str, book: Rulebook) -> dict[str, int]:
    """How many ships of each type a fleet has."""
    fleet: Counter[str] = Counter()
    for part in map(str.strip, unicodedata.normalize("NFKC", text).split("+")):
        if not part:
            raise InputError(f'fleet "{text}": expected ships, such as "2 brig + corvette"')
        count, name = "1", part
        if not book.type_named(part) and (
            counted := re.fullmatch(r"([-\d.,]+)\s*(?:[x\u00d7*]\s+|[\u00d7*])?(.+)", part)
        ):
            count, name = counted.groups()
            count = count.replace(",", "") if re.fullmatch(r"\d,\d{3}", count) else count
        if not (count.isdecimal() and len(count) < 9 and 1 <= int(count) <= MOST_SHIPS):
            raise InputError(f'fleet "{text}": a count must be a whole number from 1 to {MOST_SHIPS:,}, not {count}')
        if (type_name := book.type_named(name) or book.type_named(name.removeprefix("x"))) is None:
            advice = ' Join types with "+".' if re.search(r",|&| and ", name) else ""
            complaint = names.unknown("type", name, [*book.types, *book.aliases], "`navalsim ships`")
            raise InputError(f'fleet "{text}": {complaint}{advice}')
        fleet[type_name] += int(count)
    return dict(fleet)


def fleet_text(fleet: dict[str, int]) -> str:
    return " + ".join(name if count == 1 else f"{count} {name}" for name, count in fleet.items())


def matchup(blue: str, red: str, book: Rulebook) -> dict[str, Any]:
    """The scenario in which two fleets meet on open sea, in swapped pairs of battles."""
    fleets = [fleet_of(text, book) for text in (blue, red)]
    sides = [
        {"name": side, "ships": [{"name": f"{side} {name}", "type": name, "count": n} for name, n in fleet.items()]}
        for side, fleet in zip(SIDE_NAMES, fleets, strict=True)
    ]
    # A breeze rolled once for the whole battle may be a calm or a storm, in which sailing ships never meet.
    wind = {"wind": {"force": MEETING_FORCE}} if "breeze" in book.tables else {}
    return {"name": " against ".join(map(fleet_text, fleets))[:100], **wind, "berths": {"swap": True}, "sides": sides}
