"""What time between battles puts right."""

from navalsim.campaign.interlude import Interlude
from navalsim.campaign.survivors import Survivor


class OarAndSailInterlude(Interlude):
    passing = ("fatigue", "water", "holes")

    def take_stock(self, survivor: Survivor) -> None:
        super().take_stock(survivor)
        survivor.stats |= {"hull": survivor.last["hull"][1], "roll_hull": False}


INTERLUDE = OarAndSailInterlude
