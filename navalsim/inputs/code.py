"""A user's Python file with the helpers that it imports: read once, so that the same text runs in every process.

They run as members of a package that is named by their hash. So an edited file is another package, and two
files may each have a helper of one name.
"""

import ast
import builtins
import hashlib
import importlib
import importlib.abc
import importlib.util
import site
import sys
import sysconfig
import traceback
from collections.abc import Iterator
from functools import cached_property
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any

from attrs import frozen

from navalsim.errors import InputError
from navalsim.inputs.files import read_text

_PREFIX = "navalsim_rule_"
_INDEX = "__checked_index__"
_by_package: dict[str, "Code"] = {}


@frozen
class File:
    name: str  # as it is imported
    path: str
    text: str
    is_package: bool = False


@frozen(slots=False)
class Code:
    files: tuple[File, ...]  # the first imports the others

    @classmethod
    def read(cls, path: Path) -> "Code":
        found = {path.stem: File(path.stem, str(path), read_text(path))}
        waiting, folders = [found[path.stem]], [path.parent, *_own_folders()]
        while waiting:
            for name in _imported_by(waiting.pop()):
                if name not in found and (helper := _helper(name, folders)):
                    found[name] = helper
                    waiting.append(helper)
        return cls(tuple(found.values()))

    @cached_property
    def hash(self) -> str:
        return hashlib.sha256(repr([(file.name, file.text) for file in self.files]).encode()).hexdigest()[:16]

    def run(self) -> ModuleType:
        """The first file, run if this process has not run it yet."""
        _by_package[_PREFIX + self.hash] = self
        if _FINDER not in sys.meta_path:
            sys.meta_path.insert(0, _FINDER)
        try:
            return importlib.import_module(f"{_PREFIX}{self.hash}.{self.files[0].name}")
        except (Exception, SystemExit) as error:
            raise mistake_behind(error) or InputError(f"{self.files[0].path}: {error}") from None

    def file_of(self, module: str) -> File | None:
        return next((file for file in self.files if file.name == module.partition(".")[2]), None)

    def stored_names(self) -> set[str]:
        """The attributes that it assigns to, or into. "" stands for any that cannot be told from the text."""
        stored = set()
        for node in (node for file in self.files for node in ast.walk(_parsed(file))):
            if isinstance(node, ast.Attribute | ast.Subscript) and isinstance(node.ctx, ast.Store):
                held: ast.expr = node
                while isinstance(held, ast.Subscript):
                    held = held.value
                stored.add(held.attr if isinstance(held, ast.Attribute) else "")
        return stored


def code_behind(module: str | None) -> Code | None:
    """The user's code that a Python module of this name is part of, if any."""
    return _by_package.get((module or "").partition(".")[0])


def mistake_at(file: File, line: int, cause: str) -> InputError:
    quoted = "".join(file.text.split("\n")[line - 1 : line]).strip()
    return InputError(f"{file.path}, line {line}: {cause}" + (f"\n    {quoted}" if quoted else ""))


def mistake_behind(error: BaseException) -> InputError | None:
    """An error, as a mistake at the last line of a user's code that it passed through; None if it passed none."""
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        module = frame.f_globals.get("__name__", "")
        if (code := code_behind(module)) and (file := code.file_of(module)):
            kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
            return mistake_at(file, line, f"{kind}{error}")
    return None


def checked_index(index: int) -> int:
    """Python would count a negative index from the end, and so take "nobody" for the last ship."""
    if index < 0:
        raise IndexError("the index is negative")
    return index


def _parsed(file: File) -> ast.Module:
    try:
        return ast.parse(file.text, file.path)
    except (SyntaxError, ValueError) as error:
        cause = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
        raise mistake_at(file, getattr(error, "lineno", None) or 1, cause) from None


def _imported_by(file: File) -> Iterator[str]:
    """Every name that may be a module which it imports, each after its packages."""
    for node in ast.walk(_parsed(file)):
        wanted = [alias.name.split(".") for alias in node.names] if isinstance(node, ast.Import) else []
        if isinstance(node, ast.ImportFrom):
            above = file.name.split(".") + [""] * file.is_package
            base = (above[: -node.level] if node.level else []) + (node.module.split(".") if node.module else [])
            wanted = [[*base, alias.name] for alias in node.names]
        for parts in wanted:
            if parts[0] not in (*sys.stdlib_module_names, "navalsim"):
                yield from (".".join(parts[:count]) for count in range(1, len(parts) + 1))


def _own_folders() -> list[Path]:
    """Where Python looks for modules, but for those of installed packages."""
    installed = [sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()]
    return [Path(each) for each in sys.path if not any(Path(each).is_relative_to(home) for home in installed)]


def _helper(name: str, folders: list[Path]) -> File | None:
    for place in (folder.joinpath(*name.split(".")) for folder in folders):
        for path in (place / "__init__.py", place.with_suffix(".py")):
            if path.is_file():
                return File(name, str(path), read_text(path), path.parent == place)
    return None


class _CheckingIndexes(ast.NodeTransformer):
    """Puts each index in a function's body through `checked_index`."""

    def visit_Module(self, node: ast.Module) -> ast.Module:
        for function in (each for each in node.body if isinstance(each, ast.FunctionDef)):
            function.body = [self.visit(statement) for statement in function.body]
        return ast.fix_missing_locations(node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.Subscript:
        self.generic_visit(node)
        if isinstance(node.slice, ast.Tuple):
            node.slice.elts = list(map(self._checked, node.slice.elts))
        else:
            node.slice = self._checked(node.slice)
        return node

    @staticmethod
    def _checked(index: ast.expr) -> ast.expr:
        if isinstance(index, ast.Constant | ast.Slice):  # -1 is no constant, but a minus and a 1
            return index
        return ast.copy_location(ast.Call(ast.Name(_INDEX, ast.Load()), [index], []), index)


class _Finder(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if (code := code_behind(name)) is None:
            return None
        inside, file = name.partition(".")[2], code.file_of(name)
        is_package = not inside or any(each.name.startswith(f"{inside}.") for each in code.files)
        if not (file or is_package):
            return None
        return ModuleSpec(name, self, is_package=is_package or bool(file and file.is_package))

    def exec_module(self, module: ModuleType) -> None:
        package = module.__name__.partition(".")[0]
        code = _by_package[package]
        if (file := code.file_of(module.__name__)) is None:
            return
        helpers = {each.name.partition(".")[0] for each in code.files}

        def importing(name: str, scope: Any = None, local: Any = None, fromlist: Any = (), level: int = 0) -> Any:
            if level or (first := name.partition(".")[0]) not in helpers:
                return __import__(name, scope, local, fromlist, level)
            found = __import__(f"{package}.{name}", fromlist=fromlist)
            return found if fromlist else sys.modules[f"{package}.{first}"]

        # While the file itself runs, its functions are ordinary Python, and may look up words in a dict.
        scope = {"__file__": file.path, "__builtins__": vars(builtins) | {"__import__": importing}}
        vars(module).update(scope | {_INDEX: lambda index: index})
        try:
            compiled = compile(_CheckingIndexes().visit(_parsed(file)), file.path, "exec")
        except SyntaxError as error:
            raise mistake_at(file, error.lineno or 1, f"SyntaxError: {error.msg}") from None
        exec(compiled, vars(module))
        vars(module)[_INDEX] = checked_index


_FINDER = _Finder()
