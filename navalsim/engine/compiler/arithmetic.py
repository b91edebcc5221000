"""Cheaper code than numba's own for what rules do most: dividing, indexing, and reading a flag."""

from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.datamodel.models import BooleanModel
from numba.cpython import numbers
from numba.np import arrayobj


def simplify_arithmetic() -> None:
    numbers.int_divmod_signed = _floor_divide
    BooleanModel.from_data = lambda model, builder, byte: builder.icmp_unsigned("!=", byte, byte.type(0))
    arrayobj.fix_integer_index = _from_the_start


def _from_the_start(context: Any, builder: Any, kind: Any, index: Any, length: Any) -> Any:
    """No rule counts from the end of an array, and checked code fails at one that tries."""
    return context.cast(builder, index, kind, types.intp)


def _floor_divide(context: Any, builder: Any, kind: Any, number: Any, divisor: Any) -> tuple[Any, Any]:
    """Python's `divmod`, for a divisor that is not 0. Below zero, n // d is ~(~n // d)."""
    if (
        isinstance(divisor, ir.Constant)
        and isinstance(divisor.constant, int)
        and divisor.constant > 0
        and divisor.constant.bit_count() == 1
    ):
        shift = divisor.type(divisor.constant.bit_length() - 1)
        return builder.ashr(number, shift), builder.and_(number, divisor.type(divisor.constant - 1))
    over, under = cgutils.alloca_once_value(builder, number), cgutils.alloca_once_value(builder, divisor)
    with cgutils.if_unlikely(builder, builder.icmp_signed("<", divisor, divisor.type(0))):
        builder.store(builder.neg(number), over)
        builder.store(builder.neg(divisor), under)
    sign = builder.ashr(builder.load(over), number.type(number.type.width - 1))
    quotient = builder.xor(builder.udiv(builder.xor(builder.load(over), sign), builder.load(under)), sign)
    return quotient, builder.sub(number, builder.mul(quotient, divisor))
