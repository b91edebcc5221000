"""Small pieces of English."""

from collections.abc import Callable

from navalsim.logs.types import Values

Teller = Callable[[Values], str]


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def with_rounds(words: str) -> Teller:
    """A format string in which `{rounds}` reads "1 round" or "3 rounds"."""
    return lambda event: words.format_map({**event, "rounds": counted(event["rounds"], "round")})


def listed(parts: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))
