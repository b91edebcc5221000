"""The colour and the mark by which charts tell the sides apart."""

import itertools
import re
from collections.abc import Sequence

from attrs import frozen

# After Okabe and Ito's palette for colour-blind readers: each hue on a dark sea, and on paper.
_HUES = {
    "blue": ("#5cbcf7", "#0072b2"),
    "red": ("#ff7b42", "#d55e00"),
    "yellow": ("#f0e442", "#a38a00"),
    "purple": ("#e9a0d2", "#b5568c"),
    "green": ("#2fd3a2", "#009e73"),
    "white": ("#eceff1", "#4d4d4d"),
}
_ALSO = {"orange": "red", "gold": "yellow", "pink": "purple", "grey": "white", "gray": "white", "black": "white"}
_MARKS = "●▲■◆▼"


@frozen
class SideColour:
    on_sea: str
    on_paper: str
    mark: str


def side_colours(sides: Sequence[str]) -> list[SideColour]:
    """A side that is named for a colour wears it, wherever it stands in the file."""
    chosen: dict[int, str] = {}
    for place, name in enumerate(sides):
        hues = (_ALSO.get(word, word) for word in re.findall(r"\w+", name.lower()))
        if hue := next((hue for hue in hues if hue in _HUES and hue not in chosen.values()), None):
            chosen[place] = hue
    spare = itertools.chain([hue for hue in _HUES if hue not in chosen.values()], itertools.cycle(_HUES))
    return [
        SideColour(*_HUES[chosen.get(place) or next(spare)], _MARKS[place % len(_MARKS)]) for place in range(len(sides))
    ]
