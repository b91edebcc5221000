"""What time between battles puts right."""

from navalsim.campaign.interlude import Interlude


class PowderInterlude(Interlude):
    passing = ("holes",)
    replenished = ("casualties", "powder")


INTERLUDE = PowderInterlude
