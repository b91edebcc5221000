"""The compiled loop that takes a phase's rule through some battles."""

import inspect
from typing import Any

import numpy as np

from navalsim.engine.compiler import pointers
from navalsim.engine.compiler.kernels import address_of
from navalsim.engine.core import in_action
from navalsim.engine.journal import Entry, Referee
from navalsim.engine.kernel import inlined
from navalsim.engine.phase import ScalarPhase, kind_of
from navalsim.engine.records import BattleRecord, ShipRecord, Table

_addresses: dict[object, int] = {}  # by rule


def loaded_address(phase: ScalarPhase) -> int:
    """0 if the phase's loop is not in memory yet."""
    return _addresses.get(phase.rule, 0)


def address(phase: ScalarPhase) -> int:
    """Of the phase's loop, which is loaded or compiled now if it has not been."""
    if phase.rule not in _addresses:
        scope: dict[str, Any] = {f"kind{place}": kind.dtype for place, kind in enumerate(phase.used)}
        scope |= {**vars(pointers), "__name__": phase.rule.__module__, "int64": np.int64}
        scope |= {"rule": inlined(phase.rule), "Referee": Referee, "in_action": in_action}
        exec(compile(_source(phase), inspect.getfile(phase.rule), "exec"), scope)
        _addresses[phase.rule] = address_of(scope[f"{phase.name}_loop"], pointers.LOOP)
    return _addresses[phase.rule]


def _source(phase: ScalarPhase) -> str:
    """`slots` holds the address and the length of each of the phase's kinds."""
    lines = [f"def {phase.name}_loop(slots, ships, first, last):"]
    for place, kind in enumerate(phase.used):
        lines.append(f"    at{place} = integer_at(slots, {16 * place}, int64)")
        if not issubclass(kind, ShipRecord | BattleRecord | Table):
            length = f"integer_at(slots, {16 * place + 8}, int64)"
            lines.append(f"    all{place} = records_at(at{place}, 0, {length}, kind{place})")
    call = f"rule({', '.join(_argument(phase, wanted) for wanted in phase.wanted)})"
    if phase.rostered:
        loop = f"""
    for place in range(first, last):
        b, s = record_at(at2, place, kind2).battle, record_at(at2, place, kind2).ship
        battle = record_at(at0, b, kind0)
        if in_action(record_at(at1, s, kind1)) and not battle.over:
            {call}
"""
    else:
        loop = f"""
    for b in range(first, last):
        battle = record_at(at0, b, kind0)
        if {f"battle.{phase.only_if} and " if phase.only_if else ""}not battle.over:
            {"for s in range(b * ships, b * ships + ships):" if phase.each_ship else "if True:"}
                {call}
"""
    return "\n".join(lines) + loop


def _argument(phase: ScalarPhase, wanted: Any) -> str:
    if wanted is Referee:
        return f"Referee(battle, all{phase.used.index(Entry)})"
    kind = kind_of(wanted)
    place = phase.used.index(kind)
    if issubclass(kind, ShipRecord):
        return (
            f"record_at(at{place}, s, kind{place})"
            if kind is wanted
            else f"records_at(at{place}, b * ships, ships, kind{place})"
        )
    if issubclass(kind, BattleRecord | Table):
        return f"record_at(at{place}, {'b' if issubclass(kind, BattleRecord) else 0}, kind{place})"
    return f"all{place}"
