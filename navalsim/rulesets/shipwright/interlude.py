"""What time between battles puts right."""

from navalsim.campaign.interlude import Interlude


class ShipwrightInterlude(Interlude):
    passing = ("fires", "emergency", "holes")


INTERLUDE = ShipwrightInterlude
