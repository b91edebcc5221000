"""The heading and the run that end the round in the place of most worth, over his guesses at her move.

Both searches give the heading, the run, and the range at which it most likely ends.
"""

from navalsim.captains.answers import Answer, Question, Search, answer_to, given, is_open, question_for
from navalsim.captains.navigator.motion import NEVER, favoured_hand, most_hexes, pace_on
from navalsim.captains.navigator.waters import Waters, room
from navalsim.captains.veteran.guesses import Guess
from navalsim.captains.veteran.worth import VOLLEY, Aims, about_the_fight, load, look_a_round_ahead, worth
from navalsim.captains.view import View
from navalsim.engine.core import BattleState, Ship
from navalsim.engine.hexes import advance, bearing, distance, off_the_bow, turn
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.records import I8, I16, I32, Each, Shared
from navalsim.grid import HEADINGS

CLOSE = 4  # hexes: within this, a wrong guess at her move is costly
MANY = 4  # hexes: at long range, of more runs than this he tries every other one
UPSET = VOLLEY  # the most that a move is likely to gain by her doing something else, for each percent that hits
FIDGET = 20  # against each point of a turn, and a percent of risk in it counts for `VOLLEY`
NO_WAY_ON = 3 * VOLLEY  # against a heading that she cannot go on along


class Course(Shared):
    """Working space: the headings that he could take this round."""

    cost: I32  # of the turn
    longest: I16  # run
    goes_on: I16  # after a shorter run than this, she has a wind and water ahead
    first: I8  # hexes that she must make before she turns
    dq: I8  # and where they bring her
    dr: I8
    heading: I8
    zig: I8

    @classmethod
    def length(cls, battles: int, ships: int) -> int:
        return HEADINGS


@inlined
def best_run(
    battle: BattleState,
    waters: Waters,
    ship: Ship,
    view: View,
    hers: View,
    aims: Aims,
    guesses: Each[Guess],
    count: int,
) -> tuple[int, int, int]:
    """For a ship that waits for her turns, and so has only her speed to choose."""
    load(aims, view, hers, True)
    likely, heading, zig, weights = guesses[0], int(ship.heading), waters.motion.zig, _weight_of(guesses, count)
    most = most_hexes(battle, view, waters.motion, heading)
    best, ends_at, greatest = 0, 0, -NEVER
    for hexes in range(max(1, min(most, room(waters, ship.q, ship.r, heading, zig, most + 1))), 0, -1):
        run_q, run_r = advance(heading, zig, hexes)
        dq, dr, slow = likely.dq - run_q, likely.dr - run_r, hexes <= view.slow
        value, apart = worth(aims, view, hers, dq, dr, heading, likely.heading, slow, False), distance(dq, dr)
        if apart <= CLOSE:
            value *= likely.weight
            value += _otherwise(aims, view, hers, guesses, count, run_q, run_r, heading, slow, False)
        else:
            value *= weights
        if value > greatest:
            best, ends_at, greatest = hexes, apart, value
    return heading, best, ends_at


@inlined
def best_move(
    battle: BattleState,
    waters: Waters,
    ship: Ship,
    view: View,
    hers: View,
    aims: Aims,
    guesses: Each[Guess],
    count: int,
    reach: int,
    courses: Each[Course],
    answers: Each[Answer],
) -> tuple[int, int, int]:
    """For a ship that turns at once."""
    choices = _list_courses(battle, waters, ship, view, courses)
    question = given(question_for(Search.MOVE), reach, ship.heading, waters.motion.arc)
    question = _about_the_moves(about_the_fight(question, aims, view, hers), courses, choices, guesses, count)
    answer = answer_to(answers, question)
    if is_open(battle, answer, question):
        load(aims, view, hers, True)
        look_a_round_ahead(aims, view, hers)
        found = _search(view, hers, aims, guesses, count, reach, courses, choices, waters.motion.arc)
        answer.heading, answer.hexes, answer.range = found
    return int(answer.heading), int(answer.hexes), int(answer.range)


@inlined
def _about_the_moves(
    question: Question, courses: Each[Course], choices: int, guesses: Each[Guess], count: int
) -> Question:
    question = given(question, choices, count)
    for number in range(choices):
        course = courses[number]
        leg = course.first << 8 | course.zig << 4 | course.heading
        question = given(question, leg, course.longest, course.goes_on, course.cost)
    for number in range(count):
        guess = guesses[number]
        question = given(question, guess.dq, guess.dr, guess.heading, guess.weight)
    return question


@inlined
def _list_courses(battle: BattleState, waters: Waters, ship: Ship, view: View, courses: Each[Course]) -> int:
    """Gives how many there are."""
    motion, hand, count = waters.motion, favoured_hand(battle, ship), 0
    for points in range(-min(motion.swing, 5), motion.swing + 1):
        heading = turn(ship.heading, hand * points)
        first = int(motion.hex_first and points != 0)
        most = most_hexes(battle, view, motion, heading)
        if first and not (most and most_hexes(battle, view, motion, ship.heading)):
            continue
        dq, dr = advance(ship.heading, motion.zig, 1) if first else (0, 0)
        clear = first + room(waters, ship.q + dq, ship.r + dr, heading, motion.zig ^ first, most + 1 - first)
        course, count = courses[count], count + 1
        course.dq, course.dr, course.heading, course.zig, course.first = dq, dr, heading, motion.zig ^ first, first
        course.longest, course.goes_on = max(first, min(most, clear)), clear if pace_on(motion, heading) else 0
        course.cost = FIDGET * abs(points) + VOLLEY * view.oar_risk * motion.holds * (points != 0)
    return count


@kernel
def _search(
    view: View,
    hers: View,
    aims: Aims,
    guesses: Each[Guess],
    count: int,
    reach: int,
    courses: Each[Course],
    choices: int,
    arc: int,
) -> tuple[int, int, int]:
    """Whatever this reads must be part of `best_move`'s question."""
    likely, weights = guesses[0], _weight_of(guesses, count)
    far_off, upset = distance(likely.dq, likely.dr) > CLOSE + 2, (weights - likely.weight) * UPSET * view.usual_hit
    best, best_hexes, ends_at, greatest = 0, 0, 0, -NEVER
    for number in range(choices):
        course = courses[number]
        heading, first, cost = int(course.heading), int(course.first), course.cost * weights
        stride = 2 if course.longest > MANY and far_off else 1
        hexes = course.longest + stride
        while hexes > first:
            hexes = max(first, hexes - stride)
            run_q, run_r = advance(heading, course.zig, hexes - first)
            run_q, run_r = run_q + course.dq, run_r + course.dr
            dq, dr, slow = likely.dq - run_q, likely.dr - run_r, hexes <= view.slow
            value, apart = worth(aims, view, hers, dq, dr, heading, likely.heading, slow, True), distance(dq, dr)
            if (apart <= reach + 2) & ((weights * value + upset > greatest + cost) | (apart <= 1)):
                value *= likely.weight
                value += _otherwise(aims, view, hers, guesses, count, run_q, run_r, heading, slow, True)
            else:
                value *= weights
            if value + weights * FIDGET - cost > greatest:  # or no placing could make it the best
                earns_a_turn = (arc > 0) & ((not hexes) | (100 * hexes >= arc))
                placed = FIDGET * earns_a_turn - NO_WAY_ON * (hexes >= course.goes_on)
                value += weights * (placed - _heading_astray(aims, dq, dr, heading)) - cost
                if value > greatest:
                    best, best_hexes, ends_at, greatest = heading, hexes, apart, value
    return best, best_hexes, ends_at


@inlined
def _weight_of(guesses: Each[Guess], count: int) -> int:
    weights = 0
    for number in range(count):
        weights += guesses[number].weight
    return weights


@inlined
def _otherwise(
    aims: Aims,
    view: View,
    hers: View,
    guesses: Each[Guess],
    count: int,
    run_q: int,
    run_r: int,
    heading: int,
    slow: bool,
    ahead: bool,
) -> int:
    """The worth of a run under all but the likeliest guess, each by its weight."""
    value = 0
    for number in range(1, count):
        guess = guesses[number]
        dq, dr = guess.dq - run_q, guess.dr - run_r
        value += guess.weight * worth(aims, view, hers, dq, dr, heading, guess.heading, slow, ahead)
    return value


@inlined
def _heading_astray(aims: Aims, dq: int, dr: int, heading: int) -> int:
    """Against not heading the way that he wants the range to go."""
    apart, off = distance(dq, dr), abs(off_the_bow(bearing(dq, dr), heading))
    eager = (aims.pull > VOLLEY) & (aims.contact != 0) & (aims.range <= CLOSE)
    closes, opens = (apart > aims.range + 1) | (eager & (apart > 0)), (apart > 0) & (apart < aims.range - 1)
    return int(aims.pull * (off if closes else (12 - off) * opens) // 4)
