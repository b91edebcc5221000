"""A scenario file, as attrs models.

A ship's table also takes any statistic of her ruleset's vessel, and a side's table takes any of her ships' keys as
their default. `resolve` takes those out before it loads these models.
"""

from typing import Annotated, Any

from attrs import Factory, frozen

from navalsim.inputs.values import Choice, Count, Direction, Heading, Hex, Name, Number, OrWord, Percent, Whole
from navalsim.rulebook.registry import DEFAULT_RULES
from navalsim.rulebook.rulebook import GRADES
from navalsim.scenario.ship_lists import ShipList

FORMAT = 1
MOST_SHIPS = 2_000
MOST_SIDES_WITH_SECRETS = 8
MOST_ROUNDS = 100_000
MOST_SIDES_WITH_NEUTRALS = 15  # `Ship.peace` has a bit for each
MOST_PEOPLE = 12  # named, in one ship
CAPTAINS = ("veteran", "random", "admiral")
DOCTRINES = ("auto", "gunner", "boarder", "rammer", "runner", "line")
TARGETS = ("nearest", "weakest", "strongest")
FORMATIONS = ("line-ahead", "line-abreast", "echelon", "block")
STARTS = ("under-way", "hove-to", "anchored")
GROUNDS = ("sea", "mud", "sand", "reef", "land")
Days = Annotated[int, Whole(0, 10_000_000)]
Round = Annotated[int, Whole(1, MOST_ROUNDS)]
Visibility = Annotated[int | str, OrWord(Whole(1, 10_000), "unlimited")]  # in hexes


@frozen(kw_only=True)
class Wind:
    from_: Annotated[int | str, OrWord(Direction(), "random")] = "random"
    force: Annotated[int | str, OrWord(Whole(0, 17), "random")] | None = None
    gusts: bool = False
    shifting: bool = False


@frozen(kw_only=True)
class Berths:
    """How two sides without places of their own are set down."""

    range: Annotated[int, Whole(2, 10_000)] | None = None
    gauge: Name = "random"  # the side that starts to windward, "neither" or "random"
    swap: bool = False  # odd battles exchange the berths of the even battle before


@frozen(kw_only=True)
class Doctrine:
    """A manner of fighting. It may be written as its name alone."""

    name: Annotated[str, Choice("doctrine", DOCTRINES)] = "auto"
    range: Annotated[int, Whole(1, 15)] | None = None  # the range that she likes to fight at
    strike_at: Percent | None = None  # hull left at which she gives up
    flee_at: Percent | None = None  # hull left at which she runs
    target: Name = "nearest"  # one of TARGETS, or a ship
    flagship: Name | None = None  # whom a `line` follows; by default the first of the side by name


@frozen(kw_only=True)
class Objective:
    """What a side fights for. "escape" alone means `{ escape = true }`."""

    escape: bool = False
    reach: Hex | None = None
    within: Annotated[int, Whole(0, 1_000)] = 3
    ships: Annotated[int, Whole(1, MOST_SHIPS)] = 1  # how many must escape or reach the place
    survive: Round | None = None
    protect: ShipList | None = None
    take: ShipList | None = None


@frozen(kw_only=True)
class Person:
    """One of a ship's people who has a name, and a fate of her own."""

    name: Name
    fights_as: Annotated[int, Whole(1, 100)] = 1  # hands, in a boarding
    hits: Annotated[int, Whole(1, 100)] = 1  # that it takes to fell her
    wounds: Annotated[int, Whole(0, 99)] = 0  # hits taken before the battle


@frozen(kw_only=True)
class History:
    """What carry-over needs to know of her past, in days. It has no part in a battle."""

    since_dock: Days = 0
    since_refit: Days = 0
    training: Days = 0  # toward her crew's next grade
    advanced_design: bool = False  # she was built so, and can be brought back to it


@frozen(kw_only=True)
class Disguise:
    """What other sides take a ship for."""

    type: Name
    name: Name | None = None  # by default her own
    flag: Name | None = None  # the colours that she shows: a side's, or any others. By default none
    feigns: bool = True  # her captain pretends to strike to an enemy who hunts her


@frozen(kw_only=True)
class ShipEntry:
    type: Name
    name: Name | None = None
    at: Hex | None = None
    heading: Heading | None = None
    count: Annotated[int, Whole(1, MOST_SHIPS)] = 1
    formation: Annotated[str, Choice("formation", FORMATIONS)] = "line-ahead"
    spacing: Annotated[int, Whole(1, 100)] = 3
    captain: Annotated[str, Choice("captain", CAPTAINS)] = "veteran"
    doctrine: Doctrine = Factory(Doctrine)
    crew: Annotated[str, OrWord(Choice("crew grade", GRADES), "random")] = "acceptable"
    start: Annotated[str, Choice("start", STARTS)] = "under-way"
    arrives: Annotated[int, Whole(0, MOST_ROUNDS)] = 0  # a reinforcement's round
    reserve: bool = False  # she has no part in the battle unless the referee adds her
    lashed_to: Name | None = None
    appears_as: Disguise | None = None
    damage: dict[str, Any] = Factory(dict)
    people: list[Person] = Factory(list)
    history: History = Factory(History)
    orders: list[dict[str, Any]] = Factory(list)


@frozen(kw_only=True)
class SideEntry:
    name: Name
    objective: Objective = Factory(Objective)
    commodore: bool = True
    allies: list[Name] = Factory(list)
    neutral: bool = False
    prizes: bool = False
    ships: list[dict[str, Any]] = Factory(list)


@frozen(kw_only=True)
class Bottom:
    ground: Annotated[str, Choice("ground", GROUNDS)] = "sand"
    depth: Count = 0  # feet at low water


@frozen(kw_only=True)
class Patch:
    at: Hex
    rows: list[str]


@frozen(kw_only=True)
class Current:
    to: Heading
    speed: Annotated[float, Number(0, 10)]  # hexes a round


@frozen(kw_only=True)
class Tide:
    feet: Annotated[int, Whole(0, 100)]  # from low water to high
    rounds: Annotated[int, Whole(2, 10_000)] = 744  # from low water to low water
    start: Annotated[str, Choice("state of the tide", ("low", "flood", "high", "ebb"))] = "low"


@frozen(kw_only=True)
class Map:
    """`rows` draws the whole map, with an edge; `patches` draws pieces on open sea."""

    rows: list[str] = Factory(list)
    file: str | None = None  # a map from Tiled. It is written out as `rows` before this model is loaded
    edge: bool = True  # otherwise there is open sea all round `rows`
    at: Hex = (0, 0)
    patches: list[Patch] = Factory(list)
    legend: dict[str, Any] = Factory(dict)
    current: Current | None = None
    tide: Tide | None = None


@frozen(kw_only=True)
class NewWind:
    from_: Annotated[int, Direction()] | None = None
    force: Annotated[int, Whole(0, 17)] | None = None


@frozen(kw_only=True)
class Event:
    """What the referee has in store for the start of a round."""

    round: Round
    text: str = ""
    wind: NewWind = Factory(NewWind)
    visibility: Visibility | None = None


@frozen(kw_only=True)
class Scenario:
    format: Annotated[int, Whole(1, FORMAT)] = FORMAT
    name: Name = "Battle"
    description: str = ""
    rules: str = DEFAULT_RULES
    house_rules: Name | None = None  # in a log: the name of the house rules that its tables already include
    modules: dict[str, Any] = Factory(dict)
    max_rounds: Round = 600
    visibility: Visibility = "unlimited"
    wind: Wind = Factory(Wind)
    berths: Berths = Factory(Berths)
    map: Map = Factory(Map)
    events: list[Event] = Factory(list)
    options: dict[str, Any] = Factory(dict)
    tables: dict[str, Any] = Factory(dict)
    types: dict[str, Any] = Factory(dict)
    ships: dict[str, Any] = Factory(dict)  # changes to single ships of a group, by name
    sides: list[dict[str, Any]] = Factory(list)
