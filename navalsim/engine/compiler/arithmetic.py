"""Cheaper code than numba's own for what rules do most: dividing, indexing, and reading a flag."""

from typing import Any

from llvmlite import ir
from numba.core import types
from numba.core.datamodel.models import BooleanModel
from numba.cpython import numbers
from numba.np import arrayobj


def simplify_arithmetic() -> None:
    numbers.int_divmod_signed = _floor_divide
    arrayobj.fix_integer_index = _from_the_start
    BooleanModel.from_data = lambda model, builder, byte: builder.icmp_unsigned("!=", byte, byte.type(0))


def _from_the_start(context: Any, builder: Any, kind: Any, index: Any, length: Any) -> Any:
    """No rule counts from the end of an array, and checked code fails at one that tries."""
    return context.cast(builder, index, kind, types.intp)


def _floor_divide(context: Any, builder: Any, kind: Any, number: Any, divisor: Any) -> tuple[Any, Any]:
    """Python's `divmod`, for a divisor that is not 0."""
    known = divisor.constant if isinstance(divisor, ir.Constant) and isinstance(divisor.constant, int) else 0
    if known > 0 and known.bit_count() == 1:
        quotient = builder.ashr(number, number.type(known.bit_length() - 1))
    else:
        quotient = _by_any(builder, number, divisor)
    return quotient, builder.sub(number, builder.mul(quotient, divisor))


def _by_any(builder: Any, number: Any, divisor: Any) -> Any:
    """For a positive divisor and a negative number, n // d is ~(~n // d). So one unsigned division serves all."""
    negative = builder.icmp_signed("<", divisor, divisor.type(0))
    number, divisor = (builder.select(negative, builder.neg(each), each) for each in (number, divisor))
    sign = builder.ashr(number, number.type(number.type.width - 1))
    return builder.xor(builder.udiv(builder.xor(number, sign), divisor), sign)
