"""The descriptions of a rule module's events and gauges. They are plain data, which a log's header holds."""

import functools
import re
from typing import cast, get_args

from navalsim.logs.types import ModuleHeader, Values
from navalsim.rulebook.rulebook import Rulebook
from navalsim.telling.descriptions import Cue, Readout, Story, Telling, Weight

# {name}, or {name:one/many} for a count with its noun. Python's own format strings can do too much to take from a log.
BLANK = re.compile(r"\{(\w+)(?::([^{}/]*)/([^{}/]*))?\}")


def modules_of(book: Rulebook) -> list[ModuleHeader]:
    return [
        {"name": module.name, "version": module.version, "events": module.rule.events, "gauges": module.rule.gauges}
        for module in book.modules
    ]


def story_of_module(module: ModuleHeader) -> Story:
    events = {
        kind: Telling(
            Weight(event["weight"]),
            functools.partial(_filled, event["words"]),
            cue=cast(Cue, event["cue"]) if event["cue"] in get_args(Cue) else None,
            at=event["at"],
            dice=tuple(event["dice"]),
            seen=event["seen"],
        )
        for kind, event in module["events"].items()
    }
    gauges = {name: Readout(gauge["label"], seen=gauge["seen"]) for name, gauge in module["gauges"].items()}
    return Story(events, gauges)


def _filled(words: str, event: Values) -> str:
    def fill(blank: re.Match[str]) -> str:
        value = event[blank[1]]
        return str(value) if blank[2] is None else f"{value} {blank[2 if value == 1 else 3]}"

    return BLANK.sub(fill, words)
