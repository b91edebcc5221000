"""Records and compiled phases by their addresses, so that one compiled driver can run any list of phases.

These check nothing. Only the lines that `routines.py` writes and `drive.py` use them, on arrays that are kept alive.
"""

from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic
from numba.np.arrayobj import make_array, populate_array

# What every phase's loop is compiled to take: the address of its slots, the ships a battle, and a range of battles.
LOOP = (types.int64,) * 4


def _element(builder: Any, address: Any, index: Any, size: int) -> Any:
    start = builder.inttoptr(address, ir.IntType(8).as_pointer())
    return builder.gep(start, [builder.mul(index, index.type(size))])


@intrinsic  # type: ignore[untyped-decorator]
def integer_at(typing: Any, address: Any, offset: Any, kind: Any) -> Any:
    """The integer of this numpy type that lies so many bytes past an address."""

    def load(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        stored = context.get_data_type(kind.dtype)
        value = builder.load(builder.bitcast(_element(builder, arguments[0], arguments[1], 1), stored.as_pointer()))
        return context.cast(builder, value, kind.dtype, types.int64)

    return types.int64(types.int64, types.int64, kind), load


@intrinsic  # type: ignore[untyped-decorator]
def record_at(typing: Any, address: Any, index: Any, dtype: Any) -> Any:
    def point(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.bitcast(
            _element(builder, arguments[0], arguments[1], dtype.dtype.size), context.get_value_type(dtype.dtype)
        )

    return dtype.dtype(types.int64, types.int64, dtype), point


@intrinsic  # type: ignore[untyped-decorator]
def records_at(typing: Any, address: Any, first: Any, count: Any, dtype: Any) -> Any:
    kind, size = types.Array(dtype.dtype, 1, "C"), dtype.dtype.size

    def view(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array, stride = make_array(kind)(context, builder), context.get_constant(types.intp, size)
        data = builder.bitcast(_element(builder, arguments[0], arguments[1], size), array.data.type)
        populate_array(array, data=data, shape=[arguments[2]], strides=[stride], itemsize=stride, meminfo=None)
        return array._getvalue()

    return kind(types.int64, types.int64, types.int64, dtype), view


@intrinsic  # type: ignore[untyped-decorator]
def array_at(typing: Any, address: Any, shape: Any, dtype: Any) -> Any:
    """A contiguous array of any type and shape."""
    kind = types.Array(dtype.dtype, len(shape), "C")

    def view(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array, lengths = make_array(kind)(context, builder), cgutils.unpack_tuple(builder, arguments[1])
        strides = [context.get_constant(types.intp, context.get_abi_sizeof(context.get_data_type(dtype.dtype)))]
        for length in reversed(lengths[1:]):
            strides.insert(0, builder.mul(strides[0], length))
        data = builder.inttoptr(arguments[0], array.data.type)
        populate_array(array, data=data, shape=lengths, strides=strides, itemsize=strides[-1], meminfo=None)
        return array._getvalue()

    return kind(types.int64, shape, dtype), view


@intrinsic  # type: ignore[untyped-decorator]
def call_loop(typing: Any, address: Any, slots: Any, ships: Any, first: Any, last: Any) -> Any:
    """Call a phase's compiled loop. It gives 0, or the status of an exception: checks of bounds can raise one."""

    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        function = builder.inttoptr(arguments[0], context.call_conv.get_function_type(types.none, LOOP).as_pointer())
        status, _ = context.call_conv.call_function(builder, function, types.none, LOOP, arguments[1:])
        code = builder.sext(status.code, ir.IntType(64))
        return builder.select(status.is_error, code, code.type(0))

    return types.int64(types.int64, *LOOP), call
