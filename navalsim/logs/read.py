"""Reading a log. One that was cut off gives its whole rounds; anything else that is wrong is a plain error."""

import codecs
import gzip
import json
import re
import zlib
from pathlib import Path
from typing import Any, BinaryIO, TypedDict, TypeVar, cast

import msgspec

from navalsim.errors import InputError
from navalsim.inputs.values import shown
from navalsim.logs.log import FORMAT, Log
from navalsim.logs.sides import side_of, winners_of
from navalsim.logs.types import Gauges, Header, Number, Pair, Result, Rolled, Round
from navalsim.version import VERSION

# A log may be as long as its battle, but no line of ours comes near these.
MOST_HEADER_BYTES = 128_000_000
MOST_ROUND_BYTES, MORE_A_SHIP = 40_000_000, 200_000
MOST_BLANK_BYTES = 1_000_000
DEEPEST = 16  # lists and tables, one within another
_SURROGATE = re.compile(r"[\ud800-\udfff]")
T = TypeVar("T")


class _Damaged(Exception):
    """A line is not as its type says. Whether a roll or a hull is the true one is for verifying to say."""


def is_packed(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def read_log(path: Path) -> Log:
    """Its rounds share the sheets and gauges that did not change, so nothing in it may be altered."""
    try:
        with gzip.open(path) if is_packed(path) else path.open("rb") as file:
            return _Reader(path, cast(BinaryIO, file)).log()
    except MemoryError:
        pass  # told below, once what was read has been let go
    except (gzip.BadGzipFile, zlib.error):
        raise InputError(f"{path}: damaged, or not a gzip file") from None
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or 'not a usable file name'}") from None
    raise InputError(f"{path}: too large to read in the memory that is free")


class _Reader:
    def __init__(self, path: Path, file: BinaryIO) -> None:
        self.path, self.file = path, file
        self.number = self.blank_bytes = 0
        self.cut = False  # a compressed file did not end as it should

    def log(self) -> Log:
        rounds: list[Round] = []
        result = gauges = None
        try:
            header = self._header(self._line(MOST_HEADER_BYTES))
            while line := self._line(MOST_ROUND_BYTES + MORE_A_SHIP * len(header["ships"])):
                if result:
                    raise _Damaged("it comes after the result")
                if (record := _record(line)) is None:
                    break
                if "result" in record and rounds:
                    result = _result(header, record["result"], len(rounds) - 1)
                else:
                    round = _checked(record, Round)
                    _require(len(round["ships"]) == len(header["ships"]), "ships: expected a sheet for each ship")
                    gauges = gauges or _type_of(round["ships"][0]["gauges"])
                    _add_round(rounds, round, header, gauges)
        except _Damaged as error:
            raise InputError(f"{self.path}: line {self.number} is damaged: {error}") from None
        if not rounds:
            raise InputError(f"{self.path}: the log is cut off before the battle begins")
        return Log(header, rounds, None if self.cut else result)

    def _line(self, most: int) -> bytes:
        """The next that is not blank; empty at the end."""
        while True:
            try:
                line = self.file.readline(most + 1)
            except EOFError:
                self.cut, line = True, b""
            self.number += 1
            self.blank_bytes += len(line) * line.isspace()
            if len(line) > most or self.blank_bytes > MOST_BLANK_BYTES:
                limit = f"line {self.number} is over {most // 10**6} MB" if len(line) > most else "it is mostly blank"
                raise InputError(f"{self.path}: too large to read, and no log of ours: {limit}")
            if not line.isspace():
                return line.removeprefix(codecs.BOM_UTF8)

    def _header(self, line: bytes) -> Header:
        header = _parsed(line)
        if type(header) is not dict or header.get("navalsim") != "log":
            ours = line.startswith(b'{"navalsim"')
            raise InputError(f"{self.path}: {'its first line is damaged or cut off' if ours else 'not a navalsim log'}")
        _check_values(header)
        if type(format := header.get("format")) is not int or format < 1:
            raise _Damaged("format: expected a whole number")
        if format > FORMAT:
            writer = shown(header.get("version")).strip('"')
            raise InputError(
                f"{self.path}: log format {format} is newer than this navalsim's {FORMAT}:"
                f" it was written by navalsim {writer}, and this is {VERSION}; upgrade it"
            )
        return _consistent(_checked(header, Header))


def _record(line: bytes) -> dict[str, Any] | None:
    """None for a last line that was cut short."""
    if (record := _parsed(line)) is None and not line.endswith(b"\n"):
        return None
    if type(record) is not dict:
        raise _Damaged("it is not a JSON object")
    _check_values(record)
    return record


def _check_values(value: Any, depth: int = 0) -> None:
    """Refuse what JSON allows but numbers, text and the stack cannot hold."""
    if type(value) is dict or type(value) is list:
        if depth == DEEPEST:
            raise _Damaged("it is nested too deeply")
        if type(value) is dict:
            _check_values("".join(value))
        for item in value.values() if type(value) is dict else value:
            if type(item) is not int or not 0 <= item < 2**30:
                _check_values(item, depth + 1)
    elif type(value) is str:
        if not value.isascii() and _SURROGATE.search(value):
            raise _Damaged("it holds half of a character")
    elif value is not None and not abs(value) < 2**64:
        raise _Damaged("it holds an impossible number")


def _checked(value: object, kind: type[T], where: str = "") -> T:
    """The value itself, with any keys that its type does not name. In a complaint, lists count from 1."""
    try:
        msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        cause, _, path = str(error).partition(" - at `$")
        path = re.sub(r"\[(\d+)]", lambda place: f" [{int(place[1]) + 1}]", path).replace("[...]", "")
        if (key := cause.removeprefix("Object missing required field ")) != cause:
            path, cause = f"{path} {key}", "this key is missing"
        path = (where + path).replace(".", " ").replace("`", "").strip()
        raise _Damaged(f"{path[:200]}: {cause[0].lower()}{cause[1:]}") from None
    return cast(T, value)


def _require(holds: object, complaint: str) -> None:
    if not holds:
        raise _Damaged(complaint)


def _consistent(header: Header) -> Header:
    sides, ships = {side["name"] for side in header["sides"]}, header["ships"]
    _require(int(header["seed"]) < 2**64, "seed: it is too large")
    _require(len(sides) == len(header["sides"]), "sides: two have the same name")
    _require(len({ship["name"] for ship in ships}) == len(ships), "ships: two have the same name")
    _require({ship["side"] for ship in ships} == sides, "ships: every ship needs a side, and every side a ship")
    allies = {ally for side in header["sides"] for ally in side.get("allies", ())}
    _require(allies <= sides, "sides allies: expected some of the sides")
    _checked(header["scenario"].get("map", {}), dict, "scenario map")
    if chart := header["chart"]:
        marks = {ord(mark) - ord("0") for mark in set().union(*chart["rows"])}
        even = marks and len(set(map(len, chart["rows"]))) == 1
        _require(
            even and marks <= set(range(len(chart["legend"]))), "chart rows: they do not match each other or the legend"
        )
    return header


def _type_of(gauges: Gauges) -> Any:
    """The type of every sheet's gauges, given the set-up's first."""
    kinds: dict[type, object] = {str: str, list: Pair}
    return cast(Any, TypedDict)("Gauges", {name: kinds.get(type(value), Number) for name, value in gauges.items()})


def _add_round(rounds: list[Round], record: Round, header: Header, gauges: Any) -> None:
    _require(record["round"] == len(rounds), f"expected round {len(rounds)}, not round {record['round']}")
    _require(rounds or "join" not in record, "join: no round comes before it")
    ships = {None, *(ship["name"] for ship in header["ships"])}
    sides = {side["name"] for side in header["sides"]}
    for event in record["events"]:
        _require(event["ship"] in ships, "events ship: expected one of the ships")
        if event["kind"] == "roll":
            _checked(event, Rolled, "events")
    for place, sheet in enumerate(record["ships"]):
        where = f"ships [{place + 1}]"
        _checked(sheet["gauges"], gauges, f"{where} gauges")
        _require(len(sheet["gauges"]) == len(gauges.__annotations__), f"{where} gauges: expected the set-up's gauges")
        _require(side_of(header["ships"][place], sheet) in sides, f"{where} side: expected one of the sides")
        _require("path" in sheet, f"{where} path: this key is missing")
        _require(sheet["hull"][1] > 0, f"{where} hull: expected a full amount of 1 or more")
        _require(sheet["hands"][1] >= 0, f"{where} hands: expected a full amount of 0 or more")
        _require(
            all(person["hits"][1] > 0 for person in sheet.get("people", ())), f"{where} people hits: expected 1 or more"
        )
        if rounds and sheet == (before := rounds[-1]["ships"][place]):
            record["ships"][place] = before
        elif rounds and sheet["gauges"] == before["gauges"]:
            sheet["gauges"] = before["gauges"]
    rounds.append(record)


def _result(header: Header, line: object, last_round: int) -> Result:
    result, sides = _checked(line, Result, "result"), [side["name"] for side in header["sides"]]
    _require(result["winner"] in (None, *sides), "result winner: expected one of the sides")
    _require(set(winners_of(result)) <= set(sides), "result winners: expected some of the sides")
    _require(result["rounds"] == last_round, f"result rounds: expected {last_round}, the log's last round")
    return result


def _parsed(line: bytes) -> Any:
    try:
        return json.loads(line.decode())
    except (ValueError, RecursionError):
        return None
