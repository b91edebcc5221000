"""Compiling rules with numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import types
from numba.core.registry import CPUDispatcher

from navalsim.engine.cache import KernelCache
from navalsim.engine.linking import PART, WHOLE
from navalsim.engine.wrapping import check_stores

Function = TypeVar("Function", bound=Callable[..., Any])
# Rules allocate nothing, so they need no reference counting; and they guard their own divisions.
_OPTIONS = {"nopython": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_KEPT: list[Any] = []

if numba.config.BOUNDSCHECK:
    check_stores()


class _Kernel(CPUDispatcher):  # type: ignore[misc]
    def get_call_template(self, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        """Every integer and flag is passed as int64. numba would compile again for each width and each constant."""
        widened = {name: _widened(kind) for name, kind in keywords.items()}
        return super().get_call_template(tuple(map(_widened, arguments)), widened)

    def __call__(self, *arguments: Any) -> Any:
        return self.py_func(*arguments)


def _widened(kind: Any) -> Any:
    whole = isinstance(kind, types.IntEnumMember | types.Integer | types.Boolean) and kind != types.uint64
    return types.int64 if whole else kind


def kernel(function: Function) -> Function:
    """A small scalar rule, compiled into each phase that uses it. Called from Python, it runs as Python."""
    return cast(
        Function, _Kernel(function, targetoptions={**_OPTIONS, "no_cpython_wrapper": True}, pipeline_class=PART)
    )


def inlined(function: Function) -> Function:
    """A kernel that is always compiled into its caller: for the few lines that every round runs many times."""
    options = {**_OPTIONS, "no_cpython_wrapper": True, "forceinline": True}
    return cast(Function, _Kernel(function, targetoptions=options, pipeline_class=PART))


def entry_point(function: Function) -> Function:
    """A compiled function that Python calls. It releases the interpreter lock, and is kept between runs."""
    options = {name: value for name, value in _OPTIONS.items() if name != "nopython"}
    compiled = numba.njit(nogil=True, pipeline_class=WHOLE, **options)(function)
    compiled._cache = KernelCache(function)
    return cast(Function, compiled)


def address_of(function: Callable[..., None], arguments: tuple[Any, ...]) -> int:
    """Compile a function, or load it, for compiled code to call. It is kept for as long as the process lives."""
    compiled: Any = entry_point(function)
    compiled.compile(arguments)
    _KEPT.append(compiled)
    result = compiled.overloads[arguments]
    return int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))
