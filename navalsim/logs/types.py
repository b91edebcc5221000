"""What the lines of a log hold. mypy checks the code against these types, and `read_log` checks a file against them.

They are plain dicts and lists. A log may hold keys that are not named here, since a later version may add some.
"""

from collections.abc import Mapping
from typing import Annotated, Any, NotRequired, TypedDict, cast

from msgspec import Meta

from navalsim.grid import COMPASS
from navalsim.scenario.model import GROUNDS

Name = Annotated[str, Meta(min_length=1, max_length=300)]
Number = Annotated[int, Meta(ge=-(2**31), le=2**31)]
Count = Annotated[int, Meta(ge=0, le=2**31)]
Positive = Annotated[int, Meta(ge=1, le=2**31)]
Pair = Annotated[list[Number], Meta(min_length=2, max_length=2)]  # a hex; or what is left, and the full amount
Angle = Annotated[float, Meta(ge=-360, le=360)]
Compass = Annotated[str, Meta(pattern=rf"^({'|'.join(COMPASS)})\Z")]

# These have keys that a scenario or a ruleset decides. Whatever plays them checks them.
Document = dict[str, Any]  # a scenario, or one of its tables
Orders = dict[str, Any]  # one ship's, by order word
Edit = dict[str, Any]  # a referee's
Gauges = dict[str, Any]  # by name: an amount, a word or a `Pair`, as in the set-up's first sheet
Values = Mapping[str, Any]  # an event, with the values of its own kind

Arc = TypedDict("Arc", {"name": Name, "from": Angle, "to": Angle, "range": Annotated[float, Meta(ge=0, le=10_000)]})
Wind = TypedDict("Wind", {"from": Compass, "force": Annotated[int, Meta(ge=0, le=100)]})


class SomeShips(TypedDict):
    any: Positive
    of: list[str]


class Objective(TypedDict):
    escape: NotRequired[bool]
    reach: NotRequired[Pair]
    within: Annotated[int, Meta(ge=0, le=1_000)]
    ships: Positive
    survive: NotRequired[Count]
    protect: NotRequired[str | list[str] | SomeShips]
    take: NotRequired[str | list[str] | SomeShips]
    convoy: NotRequired[list[Name]]  # the only ships that count for `ships`, if the side has an escort too


class Side(TypedDict):
    name: Name
    objective: Objective
    allies: NotRequired[list[Name]]  # all of them
    neutral: NotRequired[bool]
    prizes: NotRequired[bool]


class ShipHeader(TypedDict):
    name: Name
    side: Name
    type: str
    shape: Name
    length_ft: Positive
    captain: Name
    arcs: list[Arc]
    gauges: NotRequired[list[Name]]  # where ships are hidden: those that she has on her own account
    appears_as: NotRequired["ShipHeader"]  # what other sides take her for
    particulars: NotRequired[dict[Name, Count]]  # more for her sheet, by label


class Bottom(TypedDict):
    ground: Annotated[str, Meta(pattern=rf"^({'|'.join(GROUNDS)})\Z")]
    depth: Count


class Chart(TypedDict):
    at: Pair
    edged: bool
    legend: Annotated[list[Bottom], Meta(min_length=1)]
    rows: Annotated[list[str], Meta(min_length=1)]  # a character a hex, which indexes `legend`, counting from "0"


class Players(TypedDict):
    players: list[Name]
    dice: list[Name]
    bots: NotRequired[str]
    seats: NotRequired[list[Name]]


class Forked(TypedDict):
    round: Count
    changes: list[str]


class ModuleEvent(TypedDict):
    words: str  # with a {name} for each value
    weight: Annotated[int, Meta(ge=0, le=3)]
    cue: str | None
    at: str
    dice: list[str]
    seen: bool


class ModuleGauge(TypedDict):
    label: str
    seen: bool


class ModuleHeader(TypedDict):
    """A rule module, with all that it takes to tell a log without it."""

    name: Name
    version: Name  # its hash, or "bundled"
    events: dict[str, ModuleEvent]
    gauges: dict[str, ModuleGauge]


class Header(TypedDict):
    navalsim: str
    format: int
    version: Name
    seed: Annotated[str, Meta(pattern=r"^[0-9]{1,20}\Z")]
    battle: Annotated[int, Meta(ge=0, le=2**62)]
    name: Name
    description: str
    rules: Name
    house_rules: str | None
    hex_yards: Annotated[float, Meta(ge=1, le=10_000)]
    sides: Annotated[list[Side], Meta(min_length=2)]
    ships: Annotated[list[ShipHeader], Meta(min_length=2)]
    chart: Chart | None
    scenario: Document
    modules: NotRequired[list[ModuleHeader]]
    known_to: NotRequired[Name]  # in a side's view, which has no seed
    table: NotRequired[Players]
    forks: NotRequired[list[Forked]]


class Person(TypedDict):
    name: Name
    fate: Name
    hits: Pair


class Seeming(TypedDict):
    """What other sides are shown of a ship in disguise."""

    fate: Name
    hull: Pair
    hands: Pair
    gauges: Gauges


class Sheet(TypedDict):
    at: Pair
    heading: Annotated[int, Meta(ge=0, le=330, multiple_of=30)]
    speed: Annotated[float, Meta(ge=-1_000, le=1_000)]
    fate: Name
    hull: Pair
    hands: Pair
    gauges: Gauges
    people: NotRequired[list[Person]]
    seen_by: NotRequired[list[Name]]  # the sides that have her in sight; all, unless the scenario has secrets
    seems: NotRequired[Seeming]  # while her disguise holds
    last_seen: NotRequired[Count]  # in a side's view, while she is out of sight: the round that this sheet is from
    side: NotRequired[Name]  # whose colours she flies, if they are not those that she began with
    reserve: NotRequired[bool]  # she is awaited only if the referee calls her
    path: NotRequired[list[Pair]]  # in a round's record, always


class Event(TypedDict):
    """What every event has. To read the rest, take it as `Values`."""

    kind: Name
    ship: str | None


class Rolled(Event):
    roll: Name
    die: Name
    given: bool
    index: int
    faces: list[Number]


class Die(TypedDict):
    """A face given by hand, for every such roll unless it names a `ship` or an `index`."""

    roll: str
    face: int
    ship: NotRequired[str | None]
    index: NotRequired[int]


class Inputs(TypedDict, total=False):
    orders: dict[str, Orders]
    errands: dict[str, Orders]
    edits: list[Edit]
    dice: list[Die]
    seed: str | int


class Join(TypedDict):
    version: Name
    was: Name
    same: bool
    tables: dict[str, Document]
    state: dict[str, Any]


class Round(TypedDict):
    round: Count
    inputs: Inputs
    events: list[Event]
    wind: Wind
    ships: list[Sheet]
    visibility: NotRequired[Positive]  # in hexes, while it is limited
    state: NotRequired[dict[str, Any]]
    join: NotRequired[Join]


class Result(TypedDict):
    winner: str | None  # of allies, the first by name
    winners: NotRequired[list[Name]]  # if allies have won
    played_on: NotRequired[bool]  # the referee set aside a verdict that objectives gave, and them with it
    reason: Name
    cause: Name | None
    rounds: int


class ShipSummary(TypedDict):
    name: str
    side: str
    first_side: NotRequired[str]  # if she has changed sides
    type: str
    fate: str
    hull_left: int
    hull: int
    hands_left: int
    hands: int
    at: Pair
    heading: int
    speed: float
    gauges: Gauges
    people: list[Person]
    last_seen: NotRequired[int]
    repairs: Values | None
    prize: Values | None


class Summary(TypedDict):
    name: str
    rules: str
    seed: str
    battle: int
    known_to: NotRequired[str]
    objectives: dict[str, Objective]
    sides: NotRequired[list[Side]]  # if any has allies, is neutral or takes prizes
    winner: str | None
    winners: NotRequired[list[str]]
    played_on: NotRequired[bool]
    reason: str
    cause: NotRequired[str | None]
    rounds: int
    partial: bool
    wind: Wind
    ships: list[ShipSummary]


def event_of(kind: str, ship: str | None, /, **values: object) -> Event:
    return cast(Event, {"kind": kind, "ship": ship} | values)


def values_of(event: Event) -> Values:
    return event
