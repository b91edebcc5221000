"""What is changed in numba's lowering for a rule module's own functions."""

from typing import Any

from numba.core import callconv, errors, ir, lowering, types

from navalsim.engine.compiler.lines import status_for
from navalsim.inputs.code import code_behind

_statuses: list[int] = []  # for each line being compiled, one within another; 0 if it is not a module's


def watch_modules() -> None:
    lower, leave = lowering.Lower.lower_inst, callconv.CPUCallConv._return_errcode_raw

    def lower_noting_the_line(self: Any, instruction: Any) -> Any:
        code = code_behind(module := self.func_ir.func_id.modname)
        stores = isinstance(instruction, ir.SetAttr | ir.SetItem | ir.StaticSetItem)
        if code and stores and isinstance(self.typeof(instruction.value.name), types.Float):
            raise errors.TypingError("a field holds whole numbers; divide with //", loc=instruction.loc)
        _statuses.append(status_for(code, module, instruction.loc.line) if code else 0)
        try:
            return lower(self, instruction)
        finally:
            _statuses.pop()

    def leave_saying_where(self: Any, builder: Any, status: Any) -> Any:
        if _statuses and _statuses[-1]:
            raised = builder.icmp_signed("==", status, callconv.RETCODE_USEREXC)
            status = builder.select(raised, status.type(_statuses[-1]), status)
        return leave(self, builder, status)

    lowering.Lower.lower_inst, callconv.CPUCallConv._return_errcode_raw = lower_noting_the_line, leave_saying_where
