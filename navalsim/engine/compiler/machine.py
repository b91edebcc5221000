"""This processor: making machine code for it, and loading that."""

import functools
import threading
from typing import Any

import llvmlite.binding as llvm

ENTRY = "navalsim_{key}"  # the one name that a routine's machine code shows
_loading = threading.Lock()


@functools.cache
def processor() -> tuple[str, str, str]:
    """Its kind, model and features. Code made for one may crash on any other."""
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot list them on every system, and then goes by the model
        features = ""
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), features


def _target() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    triple, model, features = processor()
    target = llvm.Target.from_triple(triple)
    relocation = "static" if target.name.startswith("x86") else "default"
    return target.create_target_machine(model, features, opt=3, reloc=relocation, codemodel="jitdefault", jit=True)


def machine_code(assembly: str, function: str, key: str) -> bytes:
    """Optimise one function of some LLVM assembly, with all that it calls, as an object file that `load` takes."""
    # Rules loop over a few ships at a time, where loops that are vectorised or unrolled for any length only cost.
    llvm.set_option("navalsim", "--unroll-runtime=false")
    tuning = llvm.create_pipeline_tuning_options(3)
    tuning.loop_vectorization, tuning.slp_vectorization = False, True
    module, target = llvm.parse_assembly(assembly), _target()
    for symbol in (*module.functions, *module.global_variables):
        if symbol.name == function:
            symbol.name, symbol.linkage = ENTRY.format(key=key), "external"
        elif not symbol.is_declaration:
            symbol.linkage = "internal"
    passes = llvm.create_pass_builder(target, tuning)
    passes.getModulePassManager().run(module, passes)
    _refuse_outside_needs(module)
    return bytes(target.emit_object(module))


def _refuse_outside_needs(module: Any) -> None:
    """Numba's helpers will not be there when the code is loaded, nor will any address in this process."""
    for symbol in (*module.functions, *module.global_variables):
        if symbol.name.startswith(("numba", "NRT_", "Py", "_Py")):
            raise TypeError(
                f"a rule may not allocate, print or read a table of over a megabyte; it needs {symbol.name}"
            )


@functools.cache
def _engine() -> Any:
    return llvm.create_mcjit_compiler(llvm.parse_assembly(""), _target())


def load(code: bytes, key: str) -> int:
    """The address of a routine's machine code, which stays for as long as the process lives."""
    with _loading:
        _engine().add_object_file(llvm.ObjectFileRef.from_data(code))
        _engine().finalize_object()
        return int(_engine().get_function_address(ENTRY.format(key=key)))
