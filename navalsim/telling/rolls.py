"""What a mechanic or a ruleset says of its dice: what each is for, who rolls it, and what is needed."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from attrs import frozen

from navalsim.logs.types import Values

Facts = Mapping[str, Any]  # the rule tables by name, and the roll's `event`


@frozen
class RollTelling:
    what: str  # it follows "Heron rolls d8"
    needs: str | Callable[[Facts], str] = ""  # a format string over the facts, or a function of them
    told_by: tuple[str, ...] = ()  # the kinds of event that come of it
    face: int | None = None  # one that brings such an event about, if not all do
    made_by: str = ""  # the event's value that names who rolls, where the log has the die under another ship
    usual: bool = False  # players like to make it themselves

    def event_in(self, later: Iterable[Values], ship: str | None) -> Values:
        """The one that came of her roll, among the events after it. Empty if there is none."""
        return next((event for event in later if event["kind"] in self.told_by and event["ship"] == ship), {})

    def needed(self, tables: Mapping[str, Any], event: Values) -> str:
        """Empty if the facts do not say."""
        facts = {**tables, "event": event}
        try:
            return self.needs.format_map(facts) if isinstance(self.needs, str) else self.needs(facts)
        except KeyError:
            return ""


Rolls = dict[str, RollTelling]  # by purpose


def undescribed(purpose: str) -> RollTelling:
    return RollTelling(f"for {purpose.replace('_', ' ')}")
