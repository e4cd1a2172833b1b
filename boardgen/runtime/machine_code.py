"""Compiling with Numba. Every private name of Numba's that boardgen needs is here."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

import llvmlite.binding as llvm
import numba
from numba.core import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher, cpu_target
from numba.extending import intrinsic

from boardgen.runtime.native import ObjectCode, Signature, element_and_dimensions, target_machine

# Kernels allocate nothing and raise nothing, so they need neither reference counts nor division checks.
_BARE = {"nopython": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True, "no_cpython_wrapper": True}


class Program(JITCodeLibrary):  # type: ignore[misc, unused-ignore]
    """Kernels that are optimised together, once. Numba alone would do each again inside every one of its callers."""

    def __init__(self, exact: bool = True) -> None:
        super().__init__(cpu_target.target_context.codegen(), "kernels")
        self._options = _BARE | {"fastmath": not exact}
        self._builtins: dict[Any, None] = {}

    def kernel(self, function: Callable[..., Any], inline: bool) -> Any:
        """What other kernels of this program can call."""
        program = self

        class IntoProgram(Compiler):  # type: ignore[misc, unused-ignore]
            def __init__(self, typing: Any, target: Any, _: Any, args: Any, result: Any, flags: Any, *more: Any):
                # No call passes one record or array twice, so LLVM need not read the rest again after each write.
                flags.noalias = flags.no_compile = True
                super().__init__(typing, target, program, args, result, flags, *more)

            def compile_extra(self, function: Any) -> Any:
                result, handle = super().compile_extra(function), object().__sizeof__  # any built-in that is unique
                result.target_context.insert_user_function(handle, result.fndesc)
                return result._replace(entry_point=handle)

        return _Kernel(function, targetoptions=self._options | {"forceinline": inline}, pipeline_class=IntoProgram)

    def object_code(self, entries: Mapping[Any, Signature], report: Callable[[int], None]) -> ObjectCode:
        """Compile these kernels, and all that they call. It reports how many are done."""
        symbols = []
        for done, (entry, signature) in enumerate(entries.items()):
            report(done)
            arguments = tuple(map(_numba_type, signature))
            entry.compile(arguments)
            symbols.append(entry.overloads[arguments].fndesc.llvm_func_name)
        with global_compiler_lock:
            module, machine = self._final_module, target_machine()
            for library in self._builtins:
                module.link_in(library._get_module_for_linking(), preserve=True)
            for value in (*module.functions, *module.global_variables):
                if not value.is_declaration and value.name not in symbols:
                    value.linkage = "internal"
            passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(3))
            passes.getModulePassManager().run(module, passes)
            return ObjectCode(machine.emit_object(module), tuple(symbols))

    def add_llvm_module(self, module: Any) -> None:
        self._final_module.link_in(module)

    def add_linking_library(self, library: Any) -> None:
        if library is not self:
            self._builtins[library] = None


class _Kernel(CPUDispatcher):  # type: ignore[misc, unused-ignore]
    """Compiled once, where Numba would compile again for each constant and each width of integer passed to it."""

    def get_call_template(self, args: Any, kws: Any) -> Any:
        widened = tuple(types.int64 if isinstance(arg, types.Integer) else types.unliteral(arg) for arg in args)
        return super().get_call_template(widened, kws)


def instruction(emit: Callable[..., Any]) -> Any:
    """For kernels to call: `emit` gets LLVM's builder and the arguments, and gives a whole number."""

    def typed(_: Any, *arguments: Any) -> Any:
        widened = [types.int64 if isinstance(each, types.Integer) else each for each in arguments]
        return types.int64(*widened), lambda context, builder, signature, values: emit(builder, *values)

    typed.__signature__ = inspect.signature(emit)  # type: ignore[attr-defined]
    return intrinsic(typed)


def _numba_type(declared: Any) -> Any:
    element, dimensions = element_and_dimensions(declared)
    return types.Array(numba.from_dtype(element), dimensions, "C") if dimensions else numba.from_dtype(element)
