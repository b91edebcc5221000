"""All that a browser may ask. A request is JSON, whose `do` is the name of one of these classes in lower case."""

from typing import Annotated

from msgspec import Meta, Struct

from navalsim.logs.types import Count, Name, Number, Positive

MOST_FACES = 1_000
Value = bool | Number | float | str | list[Number | list[Number]]


class Request(Struct, tag_field="do", tag=str.lower, forbid_unknown_fields=True):
    turn: Count  # the one that was on her screen


class AboutShip(Request):
    ship: Name


class Plan(AboutShip):
    """What her orders will come to."""


class Menu(AboutShip):
    """Every order, with what it offers or why she cannot obey it."""


class Hint(AboutShip):
    """What her captain would order."""


class Heed(AboutShip):
    """Give the hint's orders, in place of her own."""


class Order(AboutShip):
    orders: dict[Name, Value | None]  # None withdraws one


class Command(AboutShip):
    taken: bool  # from her captain; or else given to him


class Ready(Request):
    ready: bool


class Prefer(Request):
    every_round: bool
    dice: list[Name]


class Throw(Request):
    number: Count  # among her throws in this round
    faces: Annotated[list[Positive], Meta(max_length=MOST_FACES)]  # any that are left out are rolled for her


class Go(Request):
    """Play, whoever is not ready and whatever dice are not thrown."""

    run_on: bool


class Hold(Request):
    held: bool


class Undo(Request):
    to: Count  # the last round to keep


class Redo(Request):
    pass


class Rule(Request):
    number: Count  # of the ruling, in this round
    edit: dict[Name, Value]


class Retract(Request):
    number: Count  # of the last ruling


class PlayOn(Request):
    rounds: Positive


Question = Plan | Menu | Hint
PlayersAction = Order | Heed | Command | Ready | Prefer | Throw
RefereesAction = Go | Hold | Undo | Redo | Rule | Retract | PlayOn
AnyRequest = Question | PlayersAction | RefereesAction


class Refused(Exception):
    """A request that is not carried out, with its HTTP status."""

    def __init__(self, status: int, why: str) -> None:
        super().__init__(why)
        self.status = status


class TooLate(Refused):
    def __init__(self, why: str = "the game has moved on since then") -> None:
        super().__init__(409, why)
