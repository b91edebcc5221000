"""The one-roll rulebook: what its scenarios may say."""

from collections.abc import Iterator

from attrs import frozen

from navalsim.inputs.values import Count
from navalsim.rulebook import orders
from navalsim.rulebook.rulebook import Damage, HoleCount, Rulebook
from navalsim.rulebook.vessel import Vessel

from .vessel import LOCATIONS, OneRollVessel

HELM_ACTIONS = ("manoeuvre", "dodge", "flee")


@frozen(kw_only=True)
class OneRollDamage(Damage):
    """A location's own name is its structural damage. Superficial damage is in the boxes that are left."""

    masts: Count = 0
    port_deck: Count = 0
    starboard_deck: Count = 0
    bridge: Count = 0
    masts_superficial: Count = 0
    port_deck_superficial: Count = 0
    starboard_deck_superficial: Count = 0
    hull_superficial: Count = 0
    bridge_superficial: Count = 0
    cargo: Count = 0
    casualties: Count = 0
    holes: HoleCount = 0

    def faults(self, vessel: Vessel) -> Iterator[str]:
        assert isinstance(vessel, OneRollVessel)
        for location, boxes in vessel.structure.items():
            left = max(0, boxes - getattr(self, location))
            if getattr(self, f"{location}_superficial") > left:
                yield f"{location}_superficial can be at most {left}, the boxes without structural damage"


BOOK = Rulebook(
    title="One-Roll",
    credit="ship statistics for the One-Roll Engine",
    vessel=OneRollVessel,
    damage=OneRollDamage,
    orders=(
        *orders.BASIC,
        orders.ChoiceWord("helm", "What the helm's dice are rolled for.", standing=True, choices=HELM_ACTIONS),
        orders.ChoiceWord(
            "aim",
            "The location that her sets and special dice are chosen for.",
            standing=True,
            choices=tuple(location.replace("_", "-") for location in LOCATIONS),
        ),
        orders.ChoiceWord(
            "archers", "What her archers shoot at.", standing=True, choices=("ship", "crew"), deed="direct her archers"
        ),
        orders.Word(
            "stand_down", "Her artillerist leaves the engines.", standing=True, deed="stand her artillerist down"
        ),
        orders.ANCHOR,
        orders.BACK,
        *(word for word in orders.CLOSE_ACTION if word.name != "shear"),
    ),
    graded_crews=True,
    lacks={"no archers": "she has no archers", "no artillerist": "she has no artillerist"},
    common_tables=("battle", "close_action", "rams", "seamanship"),
)
