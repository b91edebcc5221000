"""Turning a routine into machine code, with numba.

This reaches into numba's dispatcher, which is why pyproject.toml holds it to one minor version.
"""

import functools
from types import FunctionType
from typing import Any

import numpy as np
from numba.core import config, types
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher
from numba.extending import typeof_impl

from navalsim.engine.compiler import machine, pointers
from navalsim.engine.compiler.arithmetic import simplify_arithmetic
from navalsim.engine.compiler.lines import refusal_of
from navalsim.engine.compiler.lowering import watch_modules
from navalsim.engine.compiler.routines import Routine
from navalsim.engine.compiler.wrapping import check_stores
from navalsim.engine.core import in_action
from navalsim.engine.interpreter import CHECKED
from navalsim.engine.journal import Referee
from navalsim.engine.kernel import INLINE, inlined, is_kernel
from navalsim.inputs.code import code_behind

# Rules allocate nothing, so they need no reference counting; they guard their own divisions; and Python calls none.
_OPTIONS = {
    "nopython": True,
    "_nrt": False,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "no_cpython_wrapper": True,
}
_usual_type_of = typeof_impl.dispatch(FunctionType)

if CHECKED:
    check_stores()
watch_modules()
simplify_arithmetic()


def build(routine: Routine, key: str) -> bytes:
    """An object file for `machine.load`. Raises InputError for a rule module's phase that cannot be compiled."""
    with global_compiler_lock:
        config.reload_config()  # or numba would do so later, and undo this
        usual, config.BOUNDSCHECK = config.BOUNDSCHECK, int(CHECKED or routine.checked)
        try:
            return _build(routine, key)
        except Exception as error:
            if routine.code is None:
                raise
            (rule,) = routine.functions()
            raise refusal_of(routine.code, rule.__module__, rule.__code__.co_firstlineno, error) from None
        finally:
            config.BOUNDSCHECK = usual


def _build(routine: Routine, key: str) -> bytes:
    scope: dict[str, Any] = {f"kind{place}": dtype for place, dtype in enumerate(routine.dtypes)}
    scope |= {**vars(pointers), "__name__": __name__, "int64": np.int64}
    scope |= {f"rule{place}": inlined(rule) for place, rule in enumerate(routine.functions())}
    scope |= {"Referee": Referee, "in_action": in_action}
    exec(routine.source, scope)
    whole = CPUDispatcher(scope["routine"], targetoptions=_OPTIONS)
    whole.compile(pointers.LOOP)
    name = whole.overloads[pointers.LOOP].fndesc.llvm_func_name
    return machine.machine_code(whole.inspect_llvm(pointers.LOOP), name, key)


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
    if is_kernel(function):
        return types.Dispatcher(_kernel(function, bool(config.BOUNDSCHECK)))
    return _usual_type_of(function, context)


@functools.cache
def _kernel(function: FunctionType, checked: bool) -> _Kernel:
    """In a rule module, dividing by zero is an error, as it is when interpreted."""
    own = {"forceinline": INLINE.get(function, False), "boundscheck": checked}
    strict = {"error_model": "python"} if code_behind(function.__module__) else {}
    return _Kernel(function, targetoptions={**_OPTIONS, **own, **strict})
