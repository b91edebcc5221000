"""Matching names as people type them."""

import difflib
import functools
import re
import unicodedata
from collections.abc import Iterable


@functools.lru_cache(maxsize=8_192)
def plain(name: str) -> str:
    """A name with case, spaces, hyphens and underscores taken out: "First Rate" and "first-rate" are the same."""
    return re.sub(r"[\s_\-\u2010-\u2015,]+", "", unicodedata.normalize("NFKC", name).casefold())


def find(name: str, known: Iterable[str]) -> str | None:
    """The known name that `name` spells, if there is exactly one. An exact match comes first."""
    if not name:
        return None
    names = list(known)
    if name in names:
        return name
    matches = {candidate for candidate in names if plain(candidate) == plain(name)}
    return matches.pop() if len(matches) == 1 else None


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """Say that a name is not known, and offer the nearest that is."""
    spellings = {plain(candidate): candidate for candidate in known}
    complaint = f'unknown {what} "{name[:80]}"'
    if nearest := difflib.get_close_matches(plain(name)[:80], spellings, n=1, cutoff=0.5):
        return f'{complaint}; did you mean "{spellings[nearest[0]]}"?'
    if not spellings:
        return f"{complaint}; there are none here"
    return f"{complaint}; choose from {', '.join(list(spellings.values())[:40])}"


def possessive(name: str) -> str:
    """A side's name may be plural: "Blue's", but "Pirates'"."""
    return f"{name}'" if name.endswith("s") else f"{name}'s"
