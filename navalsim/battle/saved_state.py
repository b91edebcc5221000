"""One battle's records as plain data, so that a log holds enough to go on from any round.

A column is one field of one record, named as in "way.carry": a value for each ship, or one for the battle. A round
saves only the columns that it changed.
"""

import functools
import json
import zlib
from collections.abc import Mapping
from typing import Any

import numpy as np

from navalsim.engine.batch import State
from navalsim.inputs.names import snake_case

Columns = dict[str, Any]
CHECKSUM = "crc"
DAMAGED = "the log is damaged: its saved state is not one that the rules can play; `replay --verify` says where"


@functools.cache
def _columns_of(name: str, dtype: np.dtype[Any]) -> dict[str, str]:
    """Each column's field. The dice are left out: they follow from the seed, and JSON readers would round them."""
    record = snake_case(name)
    return {f"{record}.{field}": field for field in dtype.names or () if dtype[field] != np.uint64}


def changes(state: State, *earlier: State) -> Columns:
    """The columns in which a battle differs from any of these earlier states of it, with their checksum."""
    columns: Columns = {}
    for kind, now in state.arrays.items():
        if others := [each[kind] for each in earlier if each[kind].tobytes() != now.tobytes()]:
            for name, field in _columns_of(kind.__name__, kind.dtype).items():
                if any(other[field].tobytes() != now[field].tobytes() for other in others):
                    columns[name] = now[field][0].astype(np.int64).tolist()
    columns = dict(sorted(columns.items()))
    return columns | {CHECKSUM: _checksum(columns)}


def apply(state: State, saved: Mapping[str, Any], strict: bool = True) -> None:
    """Write saved columns into a battle. Raises ValueError if they are damaged.

    A column that these rules do not have, or have in another shape, is passed over unless `strict`.
    """
    columns = {name: values for name, values in saved.items() if name != CHECKSUM}
    if saved.get(CHECKSUM) != _checksum(columns):
        raise ValueError("its saved state does not match its checksum")
    state.doubt = DAMAGED  # anyone can work out a checksum
    places = {
        name: (kind, field) for kind in state.arrays for name, field in _columns_of(kind.__name__, kind.dtype).items()
    }
    for name, values in columns.items():
        try:
            kind, field = places[name]
            column = state[kind][field]
            column[0] = np.array(values, column.dtype).reshape(column.shape[1:])
        except (KeyError, TypeError, ValueError, OverflowError):
            if strict:
                raise ValueError(f"its saved state has a {name} that these rules cannot hold") from None


def _checksum(columns: Columns) -> int:
    return zlib.crc32(json.dumps(columns, sort_keys=True).encode())
