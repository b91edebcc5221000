"""How High Seas' own events are told, and its gauges shown."""

from navalsim.telling.descriptions import Story, Turning

from . import fantasy, gunnery, hazards, sailing

STORY = Story().include(sailing.STORY, gunnery.STORY, hazards.STORY, fantasy.STORY)
STORY.reworded["refused"] = lambda event: (
    f"{event['ship']} cannot cast: nobody aboard has that spell ready."
    * ((event["order"], event["reason"]) == ("cast", "none left"))
)
STORY.turning = Turning(
    begun="maneuver_begun",
    mishap="in_irons",
    causes=("maneuver", "oars"),
    safe={"irons": 100},
    slowest={"maneuver": 10**6, "irons": 100},
    quickest={"maneuver": 1, "irons": 1},
)
