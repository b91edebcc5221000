"""Matching names as people type them."""

import difflib
import functools
import re
import unicodedata
from collections.abc import Iterable

MOST_LISTED, SOME = 20, 8
# These turn round the text that follows them, to the end of the line.
_REORDERING = re.compile(r"[\u202a-\u202e\u2066-\u2069]")


def in_order(text: str) -> str:
    """Text without the invisible marks that would show its neighbours backwards."""
    return _REORDERING.sub("", text)


@functools.lru_cache(maxsize=8_192)
def plain(name: str) -> str:
    """A name with case, spaces, hyphens and underscores taken out: "First Rate" and "first-rate" are the same."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    # So are the marks that nobody can see or type.
    return "".join(each for each in re.sub(r"[\s_\-\u2010-\u2015,]+", "", folded) if unicodedata.category(each) != "Cf")


def find(name: str, known: Iterable[str]) -> str | None:
    """The known name that `name` spells, if there is exactly one. An exact match comes first."""
    if not name:
        return None
    names = list(known)
    if name in names:
        return name
    matches = {candidate for candidate in names if plain(candidate) == plain(name)}
    return matches.pop() if len(matches) == 1 else None


def unknown(what: str, name: str, known: Iterable[str], listed_by: str = "") -> str:
    """Say that a name is not known, and offer the nearest that is. `listed_by` says where to find a long list."""
    spellings = {plain(candidate): candidate for candidate in known}
    complaint = f'unknown {what} "{name[:80]}"'
    choices, many = list(spellings.values()), len(spellings) > MOST_LISTED
    # Among many names, one is half like it by chance.
    if nearest := difflib.get_close_matches(plain(name)[:80], spellings, n=1, cutoff=0.6 if many else 0.5):
        return f'{complaint}; did you mean "{spellings[nearest[0]]}"?'
    if not spellings:
        return f"{complaint}; there are none here"
    if not many:
        return f"{complaint}; choose from {', '.join(choices)}"
    some = f"{complaint}; choose from {', '.join(choices[:SOME])} and {len(choices) - SOME:,} more"
    return f"{some} (see {listed_by})" if listed_by else some


def possessive(name: str) -> str:
    """A side's name may be plural: "Blue's", but "Pirates'"."""
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def snake_case(class_name: str) -> str:
    """The name that files and logs use for a record or a table: "to_hit" for `ToHit`."""
    return re.sub(r"(?<!^)(?=[A-Z])", "_", class_name).lower()
