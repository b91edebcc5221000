"""For NUMBA_BOUNDSCHECK=1: a rule also fails if it stores a number in a field that is too narrow, and says where."""

from typing import Any

from numba.core import base, cgutils, lowering, types

_cast, _lower = base.BaseContext.cast, lowering.Lower.lower_inst
_places: list[str] = []  # the source lines being compiled


def check_stores() -> None:
    base.BaseContext.cast, lowering.Lower.lower_inst = _checked_cast, _noting_the_place


def _noting_the_place(self: Any, instruction: Any) -> Any:
    _places.append(f"{instruction.loc.filename}:{instruction.loc.line}")
    try:
        return _lower(self, instruction)
    finally:
        _places.pop()


def _checked_cast(self: Any, builder: Any, value: Any, given: Any, wanted: Any) -> Any:
    result = _cast(self, builder, value, given, wanted)
    signed = all(kind in types.signed_domain for kind in (given, wanted))
    if _places and signed and wanted.bitwidth < given.bitwidth:
        with cgutils.if_unlikely(builder, builder.icmp_signed("!=", builder.sext(result, value.type), value)):
            complaint = f"{_places[-1].replace('%', '%%')}: %lld does not fit {wanted}\n"
            cgutils.printf(builder, complaint, _cast(self, builder, value, given, types.int64))
            self.call_conv.return_user_exc(builder, OverflowError)
    return result
