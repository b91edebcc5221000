"""The scenario that a log holds."""

from navalsim import names
from navalsim.errors import InputError
from navalsim.logs.log import Data
from navalsim.rulebooks.rulebook import rulebook_names
from navalsim.scenario.resolve import resolve
from navalsim.scenario.setup import Setup


def setup_of(document: Data, source: str = "the log's scenario") -> Setup:
    """A log stands alone, so its scenario may not send us to another file for its rules."""
    if (rules := document.get("rules")) not in rulebook_names():
        raise InputError(f"{source}: {names.unknown('ruleset', str(rules), rulebook_names())}")
    return resolve(document, source)
