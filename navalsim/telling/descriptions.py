"""What a mechanic or a ruleset says of its events and gauges. Views know them only by these descriptions."""

from collections.abc import Callable, Mapping
from enum import IntEnum
from typing import Any, Concatenate, Literal, ParamSpec

from attrs import Factory, define, frozen

from navalsim.logs.types import Sheet, Values
from navalsim.telling.words import Teller

P = ParamSpec("P")
# How an event is drawn. A "shear" reads the event's `side`, and a "grapple" its `gear`.
Cue = Literal[
    "shot", "hit", "arrows", "ram", "crash", "shear", "grapple", "cut", "board", "melee", "fire", "spell",
    "monster", "mast", "irons", "storm", "aground", "sink", "flag", "away", "join", "wind", "referee",
]  # fmt: skip
# What a view draws from a gauge, whatever a ruleset calls it.
Role = Literal["masts", "rigging", "mast", "way", "irons", "turn", "next_heading", "sheared", "ram", "lines", "fire"]
FROM_OUTSIDE = "from_outside"  # marks an event that has only the values which an onlooker could know


class Weight(IntEnum):
    DETAIL = 0  # dice and bookkeeping: only with --verbose
    MINOR = 1  # told of a few ships
    NORMAL = 2  # told of a squadron
    KEY = 3  # always told


@frozen
class Account:
    """An event of the last round that is copied to a ship's summary, and printed in a table."""

    key: Literal["repairs", "prize"]
    values: Mapping[str, type]
    columns: Mapping[str, str]  # each heading's format string


@frozen
class Telling:
    """A kind of event. Words are a format string over its values, or a function of them."""

    weight: Weight | Callable[[Values], Weight]
    words: str | Teller
    working: str | Teller = ""  # the modifiers and odds behind it
    cue: Cue | Callable[[Values], Cue] | None = None
    at: str = ""  # the value that names the ship that she acts on
    by: str = ""  # the value that names the ship that acts on her
    harm: tuple[str, ...] = ()  # the first of these values that is above 0 says how hard a blow it was
    # Her rolls that decided it, made earlier in the round. Each roll goes to the first event that names it.
    dice: tuple[str, ...] | Callable[[Values], tuple[str, ...]] = ()
    last_try: bool = False  # she may have tried before to no effect, so its dice begin at the last of the first named
    pool: Teller | None = None  # names a roll of hers that decided it, and may have decided other events too
    follows: str = ""  # the kind of event whose attack it is a hit of
    aside: bool = False  # it is never the news of a round
    private: bool = False  # at the table it is told only of the players' own ships
    seen: bool | str = False  # other sides that have her in sight see it too; in these words, if its own tell too much
    poses_as: str = ""  # the kind of event that other sides take it for
    turns: bool = False  # she changes her heading
    rolls_wind: bool = False  # the wind's force holds for one round only
    begins: str = ""  # a status that she has until an event `ends` it
    ends: str = ""
    ties: str = ""  # the gear that now holds the other ship, where no gauge counts it
    unties: bool = False
    grip: str = ""  # the value that counts the arms or lines of a tie that now hold, whichever of the two acts
    account: Account | None = None

    def cue_of(self, event: Values) -> Cue | None:
        return self.cue(event) if callable(self.cue) else self.cue

    def parties(self, event: Values) -> tuple[str | None, str | None]:
        """The ship that acts, and the one that she acts on."""
        if not isinstance(other := event.get(self.by or self.at), str):
            return event["ship"], None
        return (other, event["ship"]) if self.by else (event["ship"], other)


@frozen
class Readout:
    """A gauge. One that is not described is shown under its own name."""

    label: str = ""  # on the page
    short_label: str = ""  # in the terminal
    per: int = 1  # so many of its units are shown as 1
    unit: str = ""  # what it counts, in the singular
    until: Literal["out of action", "sunk", "the end"] = "out of action"  # how long her sheet on the page shows it
    of_creatures: bool = False  # a creature's sheet shows it too
    role: Role | None = None
    status: str = ""  # what ails her while it is neither 0 nor "no"
    urgency: int = 0  # the highest status is shown first
    seen: bool | Literal["whether"] = False  # by other sides that have her in sight; or only whether it is 0
    usual: str = "no"  # a word that is not worth showing
    prompt: Literal["if unusual", "name only", "on request", "never"] = "if unusual"  # when `play` shows it


@frozen
class Turning:
    """How to try out a turn that takes time and may fail: the events to look for, and dice to give by hand."""

    begun: str = ""  # has the `rounds` that it takes
    mishap: str = ""  # has a `cause` and its `chance`
    causes: tuple[str, ...] = ()  # those that come of turning
    safe: Mapping[str, int] = Factory(dict)
    slowest: Mapping[str, int] = Factory(dict)
    quickest: Mapping[str, int] = Factory(dict)  # and with a mishap, if there can be one


@frozen
class Line:
    """An event as it is told."""

    round: int
    text: str
    weight: Weight
    event: Values
    telling: Telling
    working: str = ""

    @property
    def cue(self) -> Cue | None:
        return self.telling.cue_of(self.event)

    @property
    def parties(self) -> tuple[str | None, str | None]:
        return self.telling.parties(self.event)

    @property
    def harm(self) -> int:
        return next((n for key in self.telling.harm if type(n := self.event.get(key)) is int and n > 0), 0)


def _bare(event: Values) -> str:
    values = ", ".join(f"{key} {value}" for key, value in event.items() if key not in ("kind", "ship"))
    return f"{event.get('ship') or 'The battle'}: {event['kind']} ({values})"


def _adder(describe: Callable[P, Telling]) -> Callable[Concatenate["Story", str, P], None]:
    """A method whose arguments mypy checks against those of `describe`."""

    def add(story: "Story", kind: str, /, *arguments: P.args, **keywords: P.kwargs) -> None:
        story.events[kind] = describe(*arguments, **keywords)

    return add


@define
class Story:
    """Descriptions, by the kind of event and the name of the gauge."""

    events: dict[str, Telling] = Factory(dict)
    gauges: dict[str, Readout] = Factory(dict)
    reworded: dict[str, Teller] = Factory(dict)  # a ruleset's words for a shared event; where empty, the usual ones
    wind: Callable[[int], str] = "force {}".format
    turning: Turning = Turning()

    tell = _adder(Telling)  # the kind of event, and then the arguments of `Telling`

    def include(self, *others: "Story") -> "Story":
        """Add their events and gauges, in place of any of the same name."""
        for other in others:
            self.events |= other.events
            self.gauges |= other.gauges
        return self

    def telling(self, event: Values) -> Telling:
        return self.events.get(event["kind"]) or Telling(Weight.NORMAL, _bare)

    def readout(self, gauge: str) -> Readout:
        return self.gauges.get(gauge) or Readout()

    def reading(self, sheet: Sheet, role: Role) -> Any:
        """The value of her gauge that has this role, or None."""
        return next((sheet["gauges"].get(name) for name, gauge in self.gauges.items() if gauge.role == role), None)

    def line(self, round: int, event: Values) -> Line:
        """An event of a kind or a shape that is not known is still told, as its bare values."""
        telling, own = self.telling(event), self.reworded.get(event["kind"])
        try:
            weight = telling.weight if isinstance(telling.weight, Weight) else telling.weight(event)
            hows = telling.words, telling.working
            if event.get(FROM_OUTSIDE):
                hows = telling.seen if isinstance(telling.seen, str) else telling.words, ""
            text, working = (how.format_map(event) if isinstance(how, str) else how(event) for how in hows)
            return Line(round, (own and own(event)) or text, weight, event, telling, working)
        except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError):
            return Line(round, _bare(event), Weight.NORMAL, event, telling)
