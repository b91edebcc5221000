"""Compiling rules with numba."""

import functools
from collections.abc import Callable
from types import FunctionType
from typing import Any

import numba
from numba.core import types
from numba.core.registry import CPUDispatcher
from numba.extending import typeof_impl

from navalsim.engine.compiler.linking import PART, WHOLE
from navalsim.engine.compiler.storage import Storage
from navalsim.engine.compiler.wrapping import check_stores
from navalsim.engine.kernel import INLINE

# Rules allocate nothing, so they need no reference counting; and they guard their own divisions.
_OPTIONS = {"nopython": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_usual_type_of = typeof_impl.dispatch(FunctionType)

if numba.config.BOUNDSCHECK:
    check_stores()


class _Kernel(CPUDispatcher):  # type: ignore[misc]
    def get_call_template(self, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        """Every integer and flag is passed as int64. numba would compile again for each width and each constant."""
        widened = {name: _widened(kind) for name, kind in keywords.items()}
        return super().get_call_template(tuple(map(_widened, arguments)), widened)


def _widened(kind: Any) -> Any:
    whole = isinstance(kind, types.IntEnumMember | types.Integer | types.Boolean) and kind != types.uint64
    return types.int64 if whole else kind


@typeof_impl.register(FunctionType)  # type: ignore[untyped-decorator]
def _type_of_function(function: FunctionType, context: Any) -> Any:
    """Compiled code that calls a marked function gets its compiled form."""
    return types.Dispatcher(_kernel(function)) if function in INLINE else _usual_type_of(function, context)


@functools.cache
def _kernel(function: FunctionType) -> _Kernel:
    options = {**_OPTIONS, "no_cpython_wrapper": True, "forceinline": INLINE[function]}
    return _Kernel(function, targetoptions=options, pipeline_class=PART)


@functools.cache
def compiled(function: Callable[..., Any]) -> Any:
    """A function for Python to call. It releases the interpreter lock, and is kept between runs."""
    dispatcher = CPUDispatcher(function, targetoptions={**_OPTIONS, "nogil": True}, pipeline_class=WHOLE)
    dispatcher._cache = Storage(function)
    return dispatcher


def address_of(function: Callable[..., None], arguments: tuple[Any, ...]) -> int:
    """Compile a function, or load it, for compiled code to call. It is kept for as long as the process lives."""
    compiled(function).compile(arguments)
    result = compiled(function).overloads[arguments]
    return int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))
