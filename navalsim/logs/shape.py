"""The shape that each line of a log must have, so that no view need doubt what it reads.

Only shapes are checked. Whether a roll or a hull is the true one is for verifying to say.
"""

import re
from collections.abc import Callable, Collection
from typing import Any

from navalsim import grid
from navalsim.inputs.values import shown
from navalsim.logs.log import Data
from navalsim.scenario.model import GROUNDS

DEEPEST = 16  # lists and tables, one within another
_SURROGATE = re.compile(r"[\ud800-\udfff]")
Check = Callable[[Any], None]


class Misshapen(Exception):
    """Its `args` are the cause, then the keys that lead to it, innermost first."""

    def __str__(self) -> str:
        cause, *keys = self.args
        return f"{' '.join(str(key)[:40] for key in reversed(keys))}: {cause}" if keys else str(cause)


def check_values(value: Any, depth: int = 0) -> None:
    """Refuse what JSON allows but numbers, text and the stack cannot hold."""
    if type(value) is dict or type(value) is list:
        if depth == DEEPEST:
            raise Misshapen("it is nested too deeply")
        if type(value) is dict:
            check_values("".join(value))
        for item in value.values() if type(value) is dict else value:
            if type(item) is not int or not 0 <= item < 2**30:
                check_values(item, depth + 1)
    elif type(value) is str:
        if not value.isascii() and _SURROGATE.search(value):
            raise Misshapen("it holds half of a character")
    elif value is not None and not abs(value) < 2**64:
        raise Misshapen("it holds an impossible number")


def _is(wording: str, test: Callable[[Any], object]) -> Check:
    def check(value: Any) -> None:
        if not test(value):
            raise Misshapen(f"expected {wording}, not {shown(value)}")

    return check


def _whole(least: int, most: int = 2**31) -> Check:
    return _is(f"a whole number from {least:,} to {most:,}", lambda n: type(n) is int and least <= n <= most)


def _number(least: float, most: float) -> Check:
    return _is(f"a number from {least:g} to {most:g}", lambda n: type(n) in (int, float) and least <= n <= most)


def _among(wording: str, known: Collection[str | None]) -> Check:
    return _is(wording, lambda value: (value is None or type(value) is str) and value in known)


def _or_null(check: Check) -> Check:
    return lambda value: None if value is None else check(value)


def _table(optional: Collection[str] = (), /, **checks: Check) -> Check:
    """Keys that it does not name are left alone: a later version may add some."""

    def check(value: Any) -> None:
        _TABLE(value)
        for key, inner in checks.items():
            try:
                if key in value:
                    inner(value[key])
                elif key not in optional:
                    raise Misshapen("this key is missing")
            except Misshapen as error:
                raise Misshapen(*error.args, key) from None

    return check


def _list(inner: Check, least: int = 0) -> Check:
    whole = _is(f"a list of at least {least}" if least else "a list", lambda v: type(v) is list and len(v) >= least)

    def check(value: Any) -> None:
        whole(value)
        for item in value:
            inner(item)

    return check


def _row(*checks: Check) -> Check:
    whole = _is(f"a list of {len(checks)}", lambda value: type(value) is list and len(value) == len(checks))

    def check(value: Any) -> None:
        whole(value)
        for place, (inner, item) in enumerate(zip(checks, value, strict=True), 1):
            try:
                inner(item)
            except Misshapen as error:
                raise Misshapen(*error.args, f"[{place}]") from None

    return check


_TABLE = _is("a table", lambda value: type(value) is dict)
_TEXT = _is("text", lambda value: type(value) is str)
_NAME = _is("a name", lambda value: type(value) is str and 0 < len(value) <= 300)
_FLAG = _is("true or false", lambda value: type(value) is bool)
_ANY_WHOLE = _whole(-(2**31))
_HEX = _row(_ANY_WHOLE, _ANY_WHOLE)
_PERSON = _table(name=_NAME, fate=_NAME, hits=_row(_ANY_WHOLE, _whole(1)))
_ROLL = _table(roll=_NAME, die=_NAME, given=_FLAG, faces=_list(_ANY_WHOLE))
_ARC = _table(name=_NAME, to=_number(-360, 360), range=_number(0, 10_000), **{"from": _number(-360, 360)})
_OBJECTIVE = _table(("reach", "survive"), reach=_HEX, within=_whole(0, 1_000), ships=_whole(1), survive=_whole(0))
_HEADER = _table(
    ("table", "forks"),
    version=_NAME,
    seed=_is("a seed", lambda seed: type(seed) is str and re.fullmatch("[0-9]{1,20}", seed) and int(seed) < 2**64),
    battle=_whole(0, 2**62),
    name=_NAME,
    description=_TEXT,
    rules=_NAME,
    house_rules=_or_null(_TEXT),
    hex_yards=_number(1, 10_000),
    sides=_list(_table(name=_NAME, objective=_OBJECTIVE), 2),
    ships=_list(
        _table(name=_NAME, side=_NAME, type=_TEXT, shape=_NAME, length_ft=_whole(1), captain=_NAME, arcs=_list(_ARC)), 2
    ),
    chart=_or_null(
        _table(
            at=_HEX,
            edged=_FLAG,
            legend=_list(_table(ground=_among("a kind of ground", GROUNDS), depth=_whole(0)), 1),
            rows=_list(_TEXT, 1),
        )
    ),
    scenario=_table(("map",), map=_TABLE),
    table=_table(("bots",), players=_list(_NAME), dice=_list(_NAME), bots=_TEXT),
    forks=_list(_table(round=_whole(0), changes=_list(_TEXT))),
)


def check_header(header: Data) -> None:
    _HEADER(header)
    for what in ("sides", "ships"):
        if len({each["name"] for each in header[what]}) < len(header[what]):
            raise Misshapen("two have the same name", what)
    if {ship["side"] for ship in header["ships"]} != {side["name"] for side in header["sides"]}:
        raise Misshapen("every ship needs a side, and every side a ship", "ships")
    if chart := header["chart"]:
        marks, widths = set().union(*chart["rows"]), set(map(len, chart["rows"]))
        if len(widths) > 1 or not marks or not all(0 <= ord(m) - ord("0") < len(chart["legend"]) for m in marks):
            raise Misshapen("they do not match each other or the legend", "rows", "chart")


def round_check(header: Data, first: Any) -> Check:
    """The check of every round. All sheets must have the gauges of the set-up's first."""
    _table(ships=_list(_table(gauges=_TABLE), 1))(first)
    kinds: dict[type, Check] = {str: _TEXT, list: _row(_ANY_WHOLE, _ANY_WHOLE)}
    gauges = {name: kinds.get(type(value), _ANY_WHOLE) for name, value in first["ships"][0]["gauges"].items()}
    named_gauges, no_others = _table(**gauges), _is("the set-up's gauges", lambda value: len(value) == len(gauges))

    def check_gauges(value: Any) -> None:
        named_gauges(value)
        no_others(value)

    sheet = _table(
        ("people",),
        at=_HEX,
        heading=_is("degrees in steps of 30", lambda degrees: type(degrees) is int and degrees in range(0, 360, 30)),
        speed=_number(-1_000, 1_000),
        fate=_NAME,
        hull=_row(_ANY_WHOLE, _whole(1)),
        hands=_row(_ANY_WHOLE, _whole(0)),
        gauges=check_gauges,
        path=_list(_HEX),
        people=_list(_PERSON),
    )
    ships = {ship["name"] for ship in header["ships"]}

    any_event = _table(kind=_NAME, ship=_among("one of the ships", {*ships, None}))

    def check_event(value: Any) -> None:
        any_event(value)
        if value["kind"] == "roll":
            _ROLL(value)

    def check_tables(value: Any) -> None:
        _TABLE(value)
        _list(_TABLE)(list(value.values()))

    return _table(
        ("state", "join"),
        round=_whole(0),
        state=_TABLE,
        join=_table(version=_NAME, was=_NAME, same=_FLAG, tables=check_tables, state=_TABLE),
        inputs=_table(("orders", "dice", "edits"), orders=check_tables, dice=_list(_TABLE), edits=_list(_TABLE)),
        events=_list(check_event),
        wind=_table(force=_whole(0, 100), **{"from": _among("a compass name", grid.COMPASS)}),
        ships=_row(*[sheet] * len(ships)),
    )


def check_result(header: Data, result: Any, last_round: int) -> None:
    _table(
        winner=_among("one of the sides", {None, *(side["name"] for side in header["sides"])}),
        reason=_NAME,
        cause=_or_null(_NAME),
        rounds=_is(f"{last_round}, the log's last round", lambda rounds: type(rounds) is int and rounds == last_round),
    )(result)
