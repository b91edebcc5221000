"""He does not know his enemy's orders, so he makes a few guesses at where she will end the round."""

from navalsim.captains.navigator.geometry import run, to_abeam, to_starboard
from navalsim.captains.view import View, sail_speed, speed_with, usual_turn
from navalsim.engine.core import BattleState, Ship
from navalsim.engine.hexes import turn
from navalsim.engine.kernel import inlined
from navalsim.engine.records import I32, Each, Shared
from navalsim.mechanics.motion.strokes import BATTLE

GUESSES = 4


class Guess(Shared):
    """Working space: where his enemy may end the round, as seen from where he is now."""

    dq: I32
    dr: I32
    heading: I32
    weight: I32

    @classmethod
    def length(cls, battles: int, ships: int) -> int:
        return GUESSES


@inlined
def her_speeds(battle: BattleState, ship: Ship, foe: Ship, hers: View) -> tuple[int, int]:
    """The least and the most hexes a round to expect of her. An enemy who fights will slow to keep him abeam."""
    if hers.stuck or hers.lashed or hers.moored:
        return 0, 0
    best = speed_with(hers, sail_speed(battle, hers, foe.heading), hers.strokes[BATTLE]) // 100
    made = best if battle.round == 1 else min((foe.speed + 50) // 100, best)
    if hers.merchant or not made or to_abeam(ship.q - foe.q, ship.r - foe.r, foe.heading) < -2 * best:
        return made, made
    return 1, (made + best + 1) >> 1


@inlined
def guess_her_move(
    battle: BattleState, ship: Ship, foe: Ship, hers: View, least: int, most: int, guesses: Each[Guess]
) -> int:
    """The likeliest comes first. Gives how many there are."""
    dq, dr = foe.q - ship.q, foe.r - ship.r
    abeam = min(max(to_abeam(-dq, -dr, foe.heading), least), most)
    if hers.stuck or hers.lashed or hers.moored or (hers.delay and not hers.strokes[BATTLE]):
        _write(guesses[0], dq, dr, foe.heading, abeam, 2)
        _write(guesses[1], dq, dr, foe.heading, least + most - abeam, 1)
        return 1 + (least < most)
    made = most if battle.round == 1 else min((foe.speed + 50) // 100, most)
    points = min(usual_turn(foe, hers), 2) * (1 if to_starboard(-dq, -dr, foe.heading) > 0 else -1)
    _write(guesses[0], dq, dr, foe.heading, made, 3)
    _write(guesses[1], dq, dr, turn(foe.heading, points), made, 2)
    _write(guesses[2], dq, dr, turn(foe.heading, -points), made, 1)
    _write(guesses[3], dq, dr, foe.heading, abeam if abeam != made else least + most - made, 1)
    return GUESSES


@inlined
def _write(guess: Guess, dq: int, dr: int, heading: int, hexes: int, weight: int) -> None:
    run_q, run_r = run(heading, hexes)
    guess.dq, guess.dr, guess.heading, guess.weight = dq + run_q, dr + run_r, heading, weight
