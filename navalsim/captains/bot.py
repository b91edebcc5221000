"""A user's captain: one numpy function from what his ships observe to their orders.

A bot's text is read once, from a file named on the command line or in Python, and travels with the work. Nothing in a
scenario or a log can name one.
"""

import functools
import os
import sys
import traceback
import types
from collections.abc import Callable
from pathlib import Path
from typing import Any

from attrs import frozen

from navalsim.errors import InputError
from navalsim.inputs import names

Decide = Callable[[Any], Any]


def _file_and_function(place: str) -> tuple[str, str]:
    file, colon, function = place.rpartition(":")
    return (file, function) if colon and function.isidentifier() else (place, "decide")


@frozen
class Bot:
    side: str
    file: str
    function: str
    text: str

    @classmethod
    def from_file(cls, side: str, file: str | Path, function: str = "decide") -> "Bot":
        try:
            bot = cls(side, str(file), function, Path(file).read_text(encoding="utf-8-sig"))
        except (OSError, ValueError) as error:
            raise InputError(f"{file}: {getattr(error, 'strerror', None) or 'not UTF-8 text'}") from None
        bot.load()
        return bot

    @classmethod
    def parse(cls, given: str) -> "Bot":
        """Read `SIDE=FILE.py:FUNCTION`. The function is `decide` unless one is named."""
        readings = [(given[:at], *_file_and_function(given[at + 1 :])) for at, mark in enumerate(given) if mark == "="]
        if not (readings and all(readings[0])):
            raise InputError(f'expected SIDE=FILE.py:FUNCTION, such as Blue=my_bot.py:decide, not "{given}"')
        # Either name may hold an `=` of its own.
        return cls.from_file(*next((each for each in readings if os.path.isfile(each[1])), readings[0]))  # noqa: PTH113

    def __str__(self) -> str:
        return f"{self.side}={self.file}:{self.function}"

    def load(self) -> Decide:
        try:
            functions = {name: value for name, value in vars(_module(self.file, self.text)).items() if callable(value)}
        except Exception as error:
            raise self.failure(error) from None
        if self.function not in functions:
            raise InputError(f"{self.file}: {names.unknown('function', self.function, functions)}")
        decide: Decide = functions[self.function]
        return decide

    def failure(self, error: Exception) -> InputError:
        """The bot's own part of a traceback."""
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == self.file]
        where = f", line {frames[-1].lineno}" if frames else ""
        return InputError(f"the bot {self.file}{where}: {type(error).__name__}: {error}")


@functools.cache
def _module(file: str, text: str) -> types.ModuleType:
    module = sys.modules[f"navalsim_bot_{hash(text)}"] = types.ModuleType(f"navalsim_bot_{hash(text)}")
    module.__file__ = file
    exec(compile(text, file, "exec"), vars(module))
    return module
