"""The errors that are a user's to mend."""

import math
from collections.abc import Iterable

from attrs import field, frozen

MOST_SHOWN = 200


class InputError(Exception):
    """Bad input. The message names the place and the cause, and is shown without a traceback."""


@frozen
class Mistake:
    """One thing wrong in a file, and where."""

    place: str
    cause: str
    key: str = ""  # the key at this place that the cause speaks of
    line: int = field(default=0, eq=False)  # 0 if it is not known

    def __str__(self) -> str:
        return ": ".join(filter(None, (f"line {self.line}" if self.line else "", self.place, self.cause)))


class Mistakes(InputError):
    """Everything wrong with one source, told at once."""

    def __init__(self, source: str, mistakes: Iterable[Mistake]) -> None:
        self.source = source
        self.mistakes = sorted(dict.fromkeys(mistakes), key=lambda mistake: mistake.line or math.inf)
        super().__init__(source, self.mistakes)

    def __str__(self) -> str:
        if len(self.mistakes) == 1:
            return f"{self.source}: {self.mistakes[0]}"
        lines = "".join(f"\n  {mistake}" for mistake in self.mistakes[:MOST_SHOWN])
        more = f"\n  and {len(self.mistakes) - MOST_SHOWN:,} more" if len(self.mistakes) > MOST_SHOWN else ""
        return f"{self.source} has {len(self.mistakes):,} mistakes:{lines}{more}"
