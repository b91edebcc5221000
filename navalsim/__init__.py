"""A turn-based naval battle simulator on a hex grid.

Names are imported when first used, so that the command line starts without the engine.
"""

import importlib
from typing import TYPE_CHECKING, Any

from navalsim.version import VERSION as __version__

if TYPE_CHECKING:
    from navalsim.api import Battle, as_known_to, build, load, read_log, run, story, verify_log, write_log
    from navalsim.captains.bot import Bot
    from navalsim.captains.observation import Observation
    from navalsim.errors import InputError
    from navalsim.logs.compare import Mismatch, OtherRules
    from navalsim.logs.log import Log
    from navalsim.scenario.setup import Setup
    from navalsim.studies.balance import balance
    from navalsim.studies.best_fleet import best_fleet
    from navalsim.studies.compare import compare
    from navalsim.studies.matrix import matrix
    from navalsim.studies.price import price
    from navalsim.studies.sweep import sweep
    from navalsim.studies.tune import tune
    from navalsim.views.listings import ships, tables
    from navalsim.views.studies.page import write_report

_HOMES = {
    **dict.fromkeys(("Battle", "build", "load", "read_log", "run", "story", "verify_log", "write_log"), "api"),
    **{study: f"studies.{study}" for study in ("balance", "best_fleet", "compare", "matrix", "price", "sweep", "tune")},
    "as_known_to": "api",
    "Bot": "captains.bot",
    "InputError": "errors",
    "Log": "logs.log",
    "Mismatch": "logs.compare",
    "OtherRules": "logs.compare",
    "Observation": "captains.observation",
    "Setup": "scenario.setup",
    "ships": "views.listings",
    "tables": "views.listings",
    "write_report": "views.studies.page",
}
__all__ = [
    "Battle",
    "Bot",
    "InputError",
    "Log",
    "Mismatch",
    "Observation",
    "OtherRules",
    "Setup",
    "__version__",
    "as_known_to",
    "balance",
    "best_fleet",
    "build",
    "compare",
    "load",
    "matrix",
    "price",
    "read_log",
    "run",
    "ships",
    "story",
    "sweep",
    "tables",
    "tune",
    "verify_log",
    "write_log",
    "write_report",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'navalsim' has no attribute '{name}'")
    return getattr(importlib.import_module(f"navalsim.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    """For a notebook's completion."""
    return __all__
