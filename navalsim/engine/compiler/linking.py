"""Making the first run's compile short.

Left alone, numba optimises every function three times and makes machine code of it, with all its callees again at
each level. Our small rules are only ever linked into a phase, so all that can wait until the phase is whole.
This reaches into numba, which is why pyproject.toml holds it to one minor version.
"""

from typing import Any

import llvmlite.binding as llvm
from numba.core import codegen, compiler

# Rules loop over a few ships at a time, where loops unrolled for any length only cost.
llvm.set_option("navalsim", "--unroll-runtime=false")


class _Whole(codegen.JITCodeLibrary):  # type: ignore[misc]
    """A function that is called from outside, with everything that it uses."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        passes, builder = self._codegen._module_pass_manager(opt=3, loop_vectorize=False)
        passes.run(self._final_module, builder)


class _Part(_Whole):
    """A function that is only linked into others."""

    _final_module: Any

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True
        self._get_module_for_linking()
        # numba still wants somewhere to keep the address of the function's environment.
        names = [variable.name for variable in self._final_module.global_variables if "NumbaEnv" in variable.name]
        self._final_module = llvm.parse_assembly("\n".join(f'@"{name}" = common global ptr null' for name in names))
        self._finalized = False
        super()._finalize_final_module()


def _pipeline(library: type) -> type:
    class Pipeline(compiler.Compiler):  # type: ignore[misc]
        def compile_extra(self, function: Any) -> Any:
            self.state.library = library(self.state.targetctx.codegen(), function.__qualname__)
            self.state.library.enable_object_caching()
            return super().compile_extra(function)

    return Pipeline


WHOLE, PART = _pipeline(_Whole), _pipeline(_Part)
