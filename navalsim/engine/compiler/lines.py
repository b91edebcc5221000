"""Tracing a failure of compiled code to its line in a rule module.

Compiled code returns 1 for any exception. A module's functions return a larger number, which says where.
"""

import re
from pathlib import PurePath

from navalsim.errors import InputError
from navalsim.inputs.code import Code, mistake_at

_A_FILE = 1_000_000  # lines
_PLACE = re.compile(r'File "([^"]+)", line (\d+)')
_NOISE = re.compile(r"\x1b\[[0-9;]*m|Failed in nopython mode pipeline.*|Record\(.*\)")


def status_for(code: Code, module: str, line: int) -> int:
    file = code.file_of(module)
    assert file
    return (code.files.index(file) + 1) * _A_FILE + line


def failure_of(code: Code, status: int) -> InputError | None:
    if status < _A_FILE:
        return None
    cause = "an index is negative or too large, a divisor is 0, or a check has failed"
    return mistake_at(code.files[status // _A_FILE - 1], status % _A_FILE, cause)


def refusal_of(code: Code, module: str, first_line: int, error: Exception) -> InputError:
    """numba names the innermost place first. If it names none of the module's, the phase's own line will do."""
    text, files = _NOISE.sub("", str(error)), {PurePath(file.path).name: file for file in code.files}
    places = [(files[name], int(at)) for path, at in _PLACE.findall(text) if (name := PurePath(path).name) in files]
    if isinstance(error, KeyError):  # all that it says of a store to a field that there is not
        text, field = f"there is no field {error}", re.compile(rf"\.{re.escape(str(error.args[0]))}\b")
        lines = ((file, at, each) for file in code.files for at, each in enumerate(file.text.split("\n"), 1))
        places = [(file, at) for file, at, each in lines if field.search(each)]
    file, line = places[0] if places else (code.file_of(module) or code.files[0], first_line)
    said = next((each.strip() for each in text.splitlines() if each.strip()), type(error).__name__)
    return mistake_at(file, line, f"this cannot be compiled: {said.removesuffix(' of type')[:200]}")
