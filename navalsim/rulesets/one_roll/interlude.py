"""What time between battles puts right."""

from navalsim.campaign.interlude import Interlude

from .book.vessel import LOCATIONS


class OneRollInterlude(Interlude):
    passing = ("holes", *(f"{location}_superficial" for location in LOCATIONS))


INTERLUDE = OneRollInterlude
