"""A random encounter for an era: what Blue meets, and in what plight. The tables are in encounters.toml."""

import functools
import hashlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from attrs import evolve

from navalsim import grid
from navalsim.errors import InputError
from navalsim.inputs import names
from navalsim.inputs.loading import keys_of
from navalsim.rulebook.registry import book_folder
from navalsim.rulebook.rulebook import Rulebook, read_bundled
from navalsim.scenario.draft import Draft, DraftSide, Table, face_off, fair_force, groups_of, hexes_of, set_down

Face = TypeVar("Face")
ERAS = ("ancient", "viking", "medieval", "age-of-sail")
_ERA_SPELLINGS = {era: era for era in ERAS} | {"sail": "age-of-sail", "vikings": "viking", "mediaeval": "medieval"}
_LEAST_RANGE = 3  # hexes
_WRECKS = {"beached": "s", "shoaled": "s", "on-a-reef": "*"}
_PLIGHTS = {
    "short-of-water": ("A ship in distress", "has run out of water, and many of her people are past working"),
    "short-of-spars": ("A ship in distress", "is damaged, and has nothing left to make repairs with"),
    "lost": ("A ship in distress", "has lost her way, and lies hove to"),
    "under-attack": ("A ship under attack", "is under attack"),
    "beached": ("A wreck on the beach", "has been driven on the beach"),
    "shoaled": ("A wreck on the shoals", "is fast on a shoal"),
    "on-a-reef": ("A wreck on the reef", "has struck a reef"),
    "survivors": ("Survivors in a boat", "holds the survivors of a ship that has sunk"),
    "abandoned": ("An abandoned ship", "lies abandoned, without a mark on her"),
}


class _Dice:
    """Each roll is a hash of the seed and its purpose, so a seed gives the same encounter everywhere."""

    def __init__(self, seed: int) -> None:
        self.seed = seed

    def pick(self, purpose: str, faces: Sequence[Face]) -> Face:
        digest = hashlib.blake2b(f"{self.seed} {purpose}".encode(), digest_size=8).digest()
        return faces[int.from_bytes(digest) % len(faces)]

    def weighted(self, table: str) -> str:
        shares: dict[str, int] = _ruling(table)
        return self.pick(table, [name for name, chances in shares.items() for _ in range(chances)])


def era_named(name: str) -> str:
    if (known := names.find(name, _ERA_SPELLINGS)) is None:
        raise InputError(names.unknown("era", name, ERAS))
    return _ERA_SPELLINGS[known]


def drawn_wind(seed: int) -> int:
    return _Dice(seed).pick("wind", range(grid.HEADINGS))


def encounter(book: Rulebook, era: str | None, seed: int, fleet: str | None = None, apart: int | None = None) -> Draft:
    """Blue is `fleet`, or a warship of the era. With no era, that is drawn too."""
    if not (own := _own_tables(book)):
        raise InputError(f"there are no encounter tables for {book.name}; give two fleets")
    dice = _Dice(seed)
    era = era or dice.pick("era", ERAS)
    ships, unused = own[era], list(_tables()["names"][era])

    def ship(role: str, kind: str) -> Table:
        unused.remove(name := dice.pick(f"{role} name", unused))
        type_name = dice.pick(f"{role} type", ships["pirates" if kind == "privateers" else kind])
        # A warship's hull would otherwise bring a warship's company with it.
        trader = own.get("trader", {"if": {}, "then": {}})
        trades = kind == "merchants" and trader["if"].items() <= book.types[type_name].items()
        return {"name": name, "type": type_name} | (trader["then"] if trades else {})

    spice = dice.weighted("spice")
    kind = dice.weighted("class") if spice == "none" else "pirates"
    strangers = [ship(f"stranger {n}", kind) for n in range(dice.pick("number", _ruling("number")[kind]))]
    ours = DraftSide("Blue", groups_of("Blue", fleet, book) if fleet is not None else [ship("ours", "warships")])
    theirs = DraftSide("Red", strangers, _manner(book, kind))
    if kind == "merchants":
        _grant_letters(book, dice, theirs, lambda number: ship(f"privateer {number}", "privateers"))
    title = (
        kind.capitalize() if len(strangers) > 1 else f"A {kind.removesuffix('s')}".replace("merchant", "merchantman")
    )
    draft = Draft(
        book=book,
        name=f"{title} in sight",
        description=f"Blue falls in with {title.lower()}.",
        remarks=[
            f"A random {era.replace('-', ' ')} encounter, from seed {seed}.",
            "The encounter tables of High Seas are lost, so the tables behind this file are our own rulings.",
            *[f"{book.name} has no ships of that era, so the nearest stand in."] * ships.get("stand_ins", False),
        ],
        wind=drawn_wind(seed),
        force=dice.pick("force", own.get("force", [fair_force(book)])),
        sides=[ours, theirs],
    )
    # Within 30 degrees of the beam, so that each side can work towards the other.
    bearing = grid.turn(draft.wind, dice.pick("bearing", (2, 3, 4, 8, 9, 10)))
    apart = _roll_light(draft, dice, apart)
    face_off(draft, bearing, apart)
    if spice != "none":
        _add_casualty(draft, ship("casualty", "merchants"), spice, dice, bearing, apart)
    return draft


def _roll_light(draft: Draft, dice: _Dice, apart: int | None) -> int:
    """Set the visibility, and give the range at which the strangers are met. They are in sight at a given one too."""
    light, usual = dice.weighted("light"), draft.book.usual_range
    percent = _ruling("visibility").get(light)
    farthest = max(_LEAST_RANGE, usual * (percent or _ruling("daylight_range")) // 100)
    apart = apart or max(_LEAST_RANGE, farthest * dice.pick("distance", _ruling("distance")) // 100)
    draft.light, draft.visibility = light.replace("-", " "), percent and max(farthest, apart)
    return apart


def _grant_letters(book: Rulebook, dice: _Dice, side: DraftSide, privateer: Callable[[int], Table]) -> None:
    """A merchant with letters of marque is bait and trap: a privateer, who looks like what she was."""
    for number, trader in enumerate(side.ships):
        if dice.pick(f"letters {number}", range(6)) < _ruling("letters_of_marque"):
            guise = {"type": trader["type"], "name": trader["name"], "flag": side.name}
            side.ships[number] = privateer(number) | _manner(book, "privateers")
            side.ships[number] |= {"doctrine": "boarder", "appears_as": guise}
            side.keys.pop("objective", None)


def _manner(book: Rulebook, kind: str) -> Table:
    keys: Table = {"objective": "escape", "doctrine": "runner"} if kind == "merchants" else {}
    own: Table = _own_tables(book).get("sides", {}).get(kind, {})
    return keys | own


def _add_casualty(draft: Draft, ship: Table, plight: str, dice: _Dice, bearing: int, apart: int) -> None:
    """She is Blue's to save and the pirates' to take, and lies between them: near Blue, unless they have caught her."""
    ours, theirs = draft.sides
    manned = plight != "abandoned" and (
        plight not in _WRECKS or dice.pick("manned", range(6)) < _ruling("manned_wreck")
    )
    if plight == "survivors":
        ship = {"name": ship["name"], "type": _own_tables(draft.book)["boat"]}
    along = apart - max(1, apart // 6) if plight == "under-attack" else apart // 4
    set_down(draft, [ship], _clear_water(draft, bearing, along), grid.turn(bearing, 6))
    if damage := _damage(draft.book, ship, plight, manned):
        ship["damage"] = damage
    if plight not in ("under-attack", "survivors"):
        ship["start"] = "hove-to"
    if not manned:
        ship["orders"] = [{"round": 1, "speed": 0, "fire": "hold"}, {"round": draft.max_rounds}]
        draft.remarks.append(f"The rules need someone aboard every ship, so {ship['name']} keeps one idle hand.")
    if plight in _WRECKS:
        _ground(draft, ship, plight)
    ours.ships.append(ship)
    ours.keys["objective"], theirs.keys["objective"] = {"protect": ship["name"]}, {"take": ship["name"]}
    draft.name, state = _PLIGHTS[plight]
    deserted = ", and nobody answers a hail" * (not manned and plight in _WRECKS)
    draft.description = f"{ship['name']} {state}{deserted}. Blue must keep her from the pirates."


def _clear_water(draft: Draft, bearing: int, along: int) -> tuple[int, int]:
    """A hex so far along the line between the sides, but out of their way and clear of every ship."""
    taken = [grid.axial(*place) for side in draft.sides for place in hexes_of(side.ships)]
    (q, r), (dq, dr) = grid.advance(bearing, 0, along), grid.advance(grid.turn(bearing, -3), 0, 6)
    q, r = q + dq, r + dr
    while any(grid.distance(q - other_q, r - other_r) <= 4 for other_q, other_r in taken):
        q, r = q + dq, r + dr
    return q, r


def _damage(book: Rulebook, ship: Table, plight: str, manned: bool) -> Table:
    vessel = evolve(book.vessel_of(ship["type"]), **{key: ship[key] for key in keys_of(book.vessel) if key in ship})
    limits = vessel.damage_limits(book.tables)
    damage = {
        "hull": vessel.hull * _ruling("hull_lost").get(plight, 0) // 100,
        "casualties": limits["casualties"] * (_ruling("people_lost").get(plight, 0) if manned else 100) // 100,
    }
    if plight == "short-of-spars":
        damage |= vessel.short_of_spars(book.tables)
    return {part: lost for part, lost in damage.items() if lost}


def _ground(draft: Draft, ship: Table, plight: str) -> None:
    """A bank three hexes square with the wreck in its middle. A beach has an islet on its lee side."""
    column, row = ship["at"]
    rows = [[_WRECKS[plight]] * 3 for _ in range(3)]
    if plight == "beached":
        q, r = grid.axial(column, row)
        for side in (4, 6, 8):
            dq, dr = grid.advance(grid.turn(draft.wind // 2 * 2, side), 0, 1)
            land_column, land_row = grid.offset(q + dq, r + dr)
            rows[land_row - row + 1][land_column - column + 1] = "#"
    draft.patches.append({"at": [column - 1, row - 1], "rows": ["".join(marks) for marks in rows]})


def _ruling(table: str) -> Any:
    return _tables()[table]["ruling"]


@functools.cache
def _tables() -> dict[str, Any]:
    return read_bundled(Path(__file__).with_suffix(".toml"))


def _own_tables(book: Rulebook) -> dict[str, Any]:
    return read_bundled(book_folder(book.name) / "encounters.toml")
