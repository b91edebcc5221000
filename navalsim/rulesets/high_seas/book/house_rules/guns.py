"""Shot in the hull knocks out guns, on the side that it strikes."""

from navalsim.rules import Each, Ints, Referee, Rule, Ship, angle_to, entry, note, roll, row
from navalsim.rulesets.high_seas.parts import Battery, Fired, knock_out, pieces_on

rule = Rule()
KINDS, DEAD_ASTERN = 4, 12
WHICH = rule.die("gun_hit")
KNOCKED_OUT = rule.event(
    "guns_knocked_out",
    "{ship} has {lost:gun/guns} knocked out to {side}, and {left} left there.",
    lost=int,
    side=("port", "starboard"),
    left=int,
    dice=[WHICH],
    seen=True,
)


@rule.table
class Guns:
    lost_percent: int = entry(60, "Of one side's guns, those lost to as much shot there as she has hull.", most=1_000)


@rule.state
class Gundeck:
    halves: Ints = row(2)  # half points of shot in each side this round
    wear: Ints = row(2)  # toward the next gun lost, in hundredths
    guns: Ints = row(2)  # that she began with


def guns_on(battery: Battery, side: int) -> int:
    count = 0
    for kind in range(KINDS):
        count += pieces_on(battery, side, kind)
    return count


@rule.phase("opening", every_ship=True)
def count_guns(deck: Gundeck, battery: Battery) -> None:
    for side in range(2):
        deck.guns[side] = guns_on(battery, side)


@rule.phase("fire")
def strike_sides(ship: Ship, fired: Fired, ships: Each[Ship], decks: Each[Gundeck]) -> None:  # type: ignore[type-var]
    """Shot from dead ahead or astern falls on both sides alike."""
    for volley in range(2):
        if fired.hull[volley]:
            target = fired.target[volley]
            angle = angle_to(ships[target], ship)
            starboard = 1 if angle == 0 or angle == DEAD_ASTERN else 2 if angle > 0 else 0
            decks[target].halves[0] += (2 - starboard) * fired.hull[volley]
            decks[target].halves[1] += starboard * fired.hull[volley]


@rule.phase("fire")
def lose_guns(ref: Referee, ship: Ship, deck: Gundeck, battery: Battery, table: Guns) -> None:
    for side in range(2):
        if deck.halves[side]:
            wear = deck.wear[side] + deck.halves[side] * deck.guns[side] * table.lost_percent // (2 * ship.hull_full)
            left = guns_on(battery, side)
            lost = min(wear // 100, left)
            deck.halves[side], deck.wear[side] = 0, wear % 100
            for gun in range(lost):
                face, kind = roll(ref, ship, WHICH, left - gun, 1_000 * side + gun), 0
                while face > pieces_on(battery, side, kind):
                    face, kind = face - pieces_on(battery, side, kind), kind + 1
                knock_out(battery, side, kind)
            if lost:
                note(ref, KNOCKED_OUT, ship, lost, side, left - lost)
