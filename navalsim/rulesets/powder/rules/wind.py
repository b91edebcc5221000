"""The wind, rolled each round for all ships, and what each rig makes of it."""

from navalsim.engine.core import BattleState
from navalsim.engine.dice import roll_for_all
from navalsim.engine.hexes import turn
from navalsim.engine.journal import HEADING, Referee, event, note_all, purpose
from navalsim.engine.phase import phase
from navalsim.engine.records import I32, Dice, Table
from navalsim.mechanics.weather.wind import Sky, Weather, roll_gust, roll_shift

ROLLED = -1  # `Sky.usual_force`, unless the scenario fixes the wind
WIND_SPEED = purpose("wind_speed")
WIND_ROLLED, WIND_SWUNG = event("wind_speed", hexes=int), event("wind_swung", source=HEADING)


class Sailing(Table):
    wind: Dice
    square_points: I32


@phase
def roll_wind(ref: Referee, battle: BattleState, sky: Sky, table: Sailing, weather: Weather) -> None:
    """Roll the next round's wind, so that captains know it when they give their orders."""
    if sky.shifting and battle.round and battle.round % weather.shift_rounds == 0:
        shift = roll_shift(ref, weather)
        if shift:
            battle.wind = turn(battle.wind, shift)
            note_all(ref, WIND_SWUNG, battle.wind)
    hexes = int(sky.usual_force)
    if hexes == ROLLED:
        hexes = table.wind[2]
        for die in range(table.wind[0]):
            hexes += roll_for_all(ref, WIND_SPEED, table.wind[1], die)
        hexes = max(0, hexes * table.wind[3])
    battle.force = hexes + roll_gust(ref, sky, weather)
    if battle.gust or sky.usual_force == ROLLED:
        note_all(ref, WIND_ROLLED, battle.force)
