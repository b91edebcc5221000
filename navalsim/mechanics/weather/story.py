"""How wind and its changes are told."""

from navalsim.telling.descriptions import Story, Weight

STORY = Story()
tell = STORY.tell
_BREEZES = {
    "calm": "It is a flat calm.",
    "light": "There is a light breeze from {source}.",
    "strong": "There is a strong breeze from {source}.",
    "storm": "A storm is blowing from {source}: no sail will stand.",
}


tell("gust", Weight.MINOR, "A gust of force {force} is coming.", cue="wind", seen=True, dice=("gust",))
tell(
    "wind_changed",
    Weight.KEY,
    "The wind is now {source}, force {force}.",
    cue="wind",
    seen=True,
    dice=("wind_change", "wind_shift"),
)
tell(
    "breeze",
    Weight.KEY,
    lambda event: _BREEZES[event["strength"]].format_map(event),
    cue="wind",
    seen=True,
    dice=("breeze_direction", "breeze"),
)
