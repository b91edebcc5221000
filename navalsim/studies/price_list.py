"""Points written as costs, in house rules."""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomli_w

from navalsim.errors import InputError
from navalsim.inputs.files import check_outputs, named_from, read_text, replacing
from navalsim.rulebook.house import bundled_house_rules
from navalsim.rulebook.rulebook import Rulebook

_FAITHFUL = 0.03  # how far a ship's bill may be from her points, unremarked


def write_price_list(
    path: Path, book: Rulebook, amendments: Mapping[str, Any], points: Mapping[str, float], about: str, force: bool
) -> list[str]:
    """`amendments` are the `tables` and `types` that settings gave. Gives the types that no cost could match.

    The points are the armed ship's, so an outfit that is billed apart comes off them.
    """
    check_outputs([path], book.files, force or is_unedited_price_list(path))
    extends = book.name
    if book.files and book.files[-1] in bundled_house_rules().values():
        extends = book.files[-1].stem
    elif book.files:
        extends = named_from(path.resolve().parent, book.files[-1])
    types = {book.type_named(name) or name: stats for name, stats in amendments.get("types", {}).items()}
    missed = []
    for name, value in points.items():
        outfit = book.vessel_of(name).outfit_cost(book.tables)
        cost = max(1, round(float(f"{value:.3g}")) - outfit)
        types[name] = types.get(name, {}) | {"cost": cost}
        missed += [name] * (abs(cost + outfit - value) > _FAITHFUL * value)
    rules = {"description": about, "extends": extends, **amendments, "types": types}
    with replacing(path) as draft:
        draft.write_text(_signed(tomli_w.dumps(rules)), encoding="utf-8")
    return missed


def _signed(text: str) -> str:
    digest = hashlib.sha256(text.encode()).hexdigest()[:12]
    return f"# `navalsim price --write` may replace this file until you edit it ({digest}).\n{text}"


def is_unedited_price_list(path: Path) -> bool:
    with suppress(InputError, OSError):
        return path.is_file() and (text := read_text(path)) == _signed(text.partition("\n")[2])
    return False
