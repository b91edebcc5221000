"""A scenario's `[[events]]`: words to read aloud, and changes in the wind and the light."""

from navalsim.engine.core import BattleState
from navalsim.engine.journal import Referee, event, note_all
from navalsim.engine.kernel import inlined
from navalsim.engine.phase import phase
from navalsim.engine.records import I8, I32, BattleRecord, Each, Flag, Shared
from navalsim.mechanics.sight.light import Light
from navalsim.mechanics.weather.wind import WIND_CHANGED, Sky

SCENE, LIGHT_CHANGED = event("scene", text="texts"), event("visibility", hexes=int)
SAME = -1


class Cue(Shared):
    """An event. They are in the order of their rounds."""

    round: I32
    visibility: I32  # or SAME, as are the next two
    wind: I8
    force: I8
    told: Flag  # it has a text


class Calendar(BattleRecord):
    past: I32  # how many events have happened
    hidden: Flag  # a captain is imagining this battle, and cannot know what is to come


@inlined
def _last_due(battle: BattleState, calendar: Calendar, cues: Each[Cue]) -> int:
    """An event happens at the end of the round before its own, so that orders are given in its light."""
    last = calendar.past
    while last < len(cues) and cues[last].round <= battle.round + 1 and not (battle.decided or calendar.hidden):
        last += 1
    return last


@phase
def change_the_light(battle: BattleState, calendar: Calendar, light: Light, cues: Each[Cue]) -> None:
    """It must come before `follow_events`, which ticks them off."""
    for number in range(calendar.past, _last_due(battle, calendar, cues)):
        if cues[number].visibility != SAME:
            light.visibility = cues[number].visibility


@phase
def follow_events(ref: Referee, battle: BattleState, calendar: Calendar, sky: Sky, cues: Each[Cue]) -> None:
    for number in range(calendar.past, _last_due(battle, calendar, cues)):
        cue, calendar.past = cues[number], number + 1
        if cue.told:
            note_all(ref, SCENE, number)
        if cue.wind != SAME:
            battle.wind = cue.wind
        if cue.force != SAME:
            battle.force = sky.usual_force = sky.steady_force = cue.force
            battle.gust = False
        if cue.wind != SAME or cue.force != SAME:
            note_all(ref, WIND_CHANGED, battle.wind, battle.force)
        if cue.visibility != SAME:
            note_all(ref, LIGHT_CHANGED, cue.visibility)


@phase
def hide_the_future(calendar: Calendar) -> None:
    calendar.hidden = True
