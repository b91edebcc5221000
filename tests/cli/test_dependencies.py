"""pyproject.toml declares what is imported, and not only what brings it along."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
EXTRAS = PROJECT["optional-dependencies"]


def named(requirements):
    return {re.sub(r"[-_.]+", "-", re.match(r"[\w.-]+", each)[0]).lower() for each in requirements}


def imported_under(folder):
    """The distributions that a folder's files import, at the top or inside a function."""
    files, modules = list((ROOT / folder).rglob("*.py")), set()
    for node in (node for file in files for node in ast.walk(ast.parse(file.read_bytes()))):
        if isinstance(node, ast.Import):
            modules |= {alias.name.partition(".")[0] for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and not node.level:
            modules.add(node.module.partition(".")[0])
    installed = packages_distributions()
    modules -= {*sys.stdlib_module_names, "navalsim", "tests", "benchmarks"}
    modules -= {name for file in files for name in (file.stem, file.parent.name)} - installed.keys()
    return named(installed.get(module, [module])[0] for module in modules)


def test_the_package_imports_exactly_what_it_declares():
    assert imported_under("navalsim") == named(PROJECT["dependencies"] + EXTRAS["cluster"])


def test_the_tests_and_benchmarks_import_only_what_is_declared():
    declared = named(PROJECT["dependencies"] + EXTRAS["cluster"] + EXTRAS["dev"])
    assert (imported_under("tests") | imported_under("benchmarks")) - declared == set()


def test_each_dependency_has_a_tested_version():
    tested = named(re.findall(r"(?m)^\w.*", (ROOT / "constraints.txt").read_text(encoding="utf-8")))
    assert named(PROJECT["dependencies"] + EXTRAS["cluster"] + EXTRAS["dev"]) - tested == {"navalsim"}
