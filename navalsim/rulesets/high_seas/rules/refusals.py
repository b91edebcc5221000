"""The orders, and the reasons for refusing one, that only High Seas has."""

from enum import IntEnum

from navalsim.engine.journal import word

CAST, CAREEN, BEACH = map(word, ("cast", "careen", "beach"))


class Hindrance(IntEnum):
    """Where one of these and a `Refusal` meet in an expression, compiled code needs the `value` of each."""

    ALREADY_TURNING = word("already turning")
    WIND_TOO_LIGHT = word("wind too light")
    WIND_TOO_STRONG = word("wind too strong")
    NO_RIGGING = word("no rigging")
    TOO_SOON_TO_TURN = word("too soon to turn")
    TURN_TOO_SHARP = word("turn too sharp")
    NO_MAST = word("no mast")
    SUBMERGED = word("submerged")
    UNDER_WAY = word("under way")
    NO_STEERAGE_WAY = word("no steerage way")
    HEAVING_TO = word("heaving to")
    NO_ENGINES = word("no engines")
    NO_OARS_TO_SHEAR = word("no oars to shear")
    NOT_UNDER_SAIL = word("not under sail")
    BENCHES_IN_DISORDER = word("benches in disorder")
