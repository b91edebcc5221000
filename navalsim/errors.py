"""The errors that are a user's to mend."""

from collections.abc import Iterable

from attrs import frozen


class InputError(Exception):
    """Bad input. The message names the place and the cause, and is shown without a traceback."""


@frozen
class Mistake:
    """One thing wrong in a file, and where."""

    place: str
    cause: str

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}" if self.place else self.cause


class Mistakes(InputError):
    """Everything wrong with one source, told at once."""

    def __init__(self, source: str, mistakes: Iterable[Mistake]) -> None:
        self.source = source
        self.mistakes = list(dict.fromkeys(mistakes))
        super().__init__(source, self.mistakes)

    def __str__(self) -> str:
        if len(self.mistakes) == 1:
            return f"{self.source}: {self.mistakes[0]}"
        lines = "".join(f"\n  {mistake}" for mistake in self.mistakes)
        return f"{self.source} has {len(self.mistakes)} mistakes:{lines}"
