"""The end of a round: what her damage has done to her Speed, her Difficulty and her pools."""

from typing import Annotated

import numpy as np

from navalsim.engine.core import Fate, Ship, in_action
from navalsim.engine.dice import roll
from navalsim.engine.journal import Referee, event, note, purpose
from navalsim.engine.kernel import inlined, kernel
from navalsim.engine.phase import phase
from navalsim.engine.records import I8, I16, I32, Flag, Ints, ShipRecord, Table
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.damage.grades import ByGrade, Quality
from navalsim.mechanics.damage.harm import Harm, Wounds, put_out, worst_cause
from navalsim.mechanics.damage.marking import lose_if_unmanned, mark_people
from navalsim.mechanics.damage.sinking import go_under

from .structure import BATTERED, SOUND, WRECKED, Location, Structure, hurt_the_hull, state_of

MOST_DICE = 10
CARGO = purpose("cargo")
FILLED = event("location_filled", location=Location, damage=("none", "superficial", "structural"))
CARGO_SPOILED = event("cargo_spoiled", tons=int, left=int)
CRIPPLED = event("crippled", disarmed=bool)


class Effects(Table):
    bridge_dice: I32
    bridge_difficulty_times: I32
    deck_dice: I32
    deck_weapons_percent: I32
    masts_speed_percent: I32
    masts_difficulty: I32
    masts_difficulty_times: I32
    cargo_in_10: I32
    cargo_percent: I32


class Helm(Table):
    dice: I32
    crew_dice: ByGrade
    leaderless_dice: I32
    free_points: I32
    points_a_die: I32
    flee_hexes: I32
    least_hexes: I32


class Trim(ShipRecord):
    """How she handles and fights, as her damage has left her."""

    speed: I16  # hundredths of a hex
    difficulty: I16
    state: Annotated[Ints, np.int8, 5]  # by location: SOUND, BATTERED or WRECKED
    weapons_percent: Annotated[Ints, np.int8, 2]  # port, starboard
    helm_dice: I8
    seamanship_dice: I8
    crew_penalty: I8
    built_speed: I8
    built_difficulty: I8
    armed: Flag
    officered: Flag  # her type carries officers, and so can miss them
    changed: Flag  # her reach must be measured again


@phase
def mark_damage(
    ref: Referee,
    ship: Ship,
    structure: Structure,
    trim: Trim,
    harm: Harm,
    wounds: Wounds,
    crew: Crew,
    quality: Quality,
    table: Effects,
    helm: Helm,
) -> None:
    """Rams, collisions and shoals do structural damage to the hull."""
    if not harm.pending:
        return
    hurt_the_hull(ship, structure, 0, harm.hull)
    # An officer falls to what hits the bridge.
    felled_by = mark_people(ref, ship, harm, wounds, crew) or worst_cause(wounds)
    for location in range(len(trim.state)):
        state = state_of(ship, structure, location)
        if state > trim.state[location] and ref.battle.round:
            note(ref, FILLED, ship, location, state)
        trim.state[location] = state
    if structure.hull_hurt and structure.cargo and trim.state[Location.HULL.value] != SOUND:
        _spoil_cargo(ref, ship, structure, table)
    structure.hull_hurt, trim.changed = False, True
    _set_trim(trim, helm.dice + helm.crew_dice[quality.grade], trim.officered and not crew.officers, table, helm)
    disarmed = (
        trim.armed and min(trim.state[Location.PORT_DECK.value], trim.state[Location.STARBOARD_DECK.value]) == WRECKED
    )
    if in_action(ship) and (disarmed or not ship.hull):
        put_out(ref, ship, Fate.CRIPPLED, worst_cause(wounds))
        note(ref, CRIPPLED, ship, ship.hull > 0)
    lose_if_unmanned(ref, ship, crew, felled_by)


@inlined
def _spoil_cargo(ref: Referee, ship: Ship, structure: Structure, table: Effects) -> None:
    if table.cargo_percent and roll(ref, ship, CARGO, 10) <= table.cargo_in_10:
        tons = min(structure.cargo, (structure.cargo_full * table.cargo_percent + 99) // 100)
        structure.cargo -= tons
        note(ref, CARGO_SPOILED, ship, tons, structure.cargo)


@kernel
def _set_trim(trim: Trim, dice: int, leaderless: bool, table: Effects, helm: Helm) -> None:
    """A wrecked location is never better for her than a battered one."""
    masts, bridge = trim.state[Location.MASTS.value], trim.state[Location.BRIDGE.value]
    trim.speed = sound_speed(trim, helm) * _left(masts, table.masts_speed_percent) // 100
    difficulty = trim.built_difficulty + table.masts_difficulty * (masts != SOUND)
    if masts == WRECKED:
        difficulty = max(difficulty, trim.built_difficulty * table.masts_difficulty_times)
    trim.difficulty = difficulty * (table.bridge_difficulty_times if bridge == WRECKED else 1)
    trim.crew_penalty = 0
    for side in range(2):
        deck = trim.state[Location.PORT_DECK.value + side]
        trim.weapons_percent[side] = _left(deck, table.deck_weapons_percent)
        trim.crew_penalty += table.deck_dice * (deck != SOUND)
    dice -= helm.leaderless_dice * leaderless
    trim.helm_dice = min(max(dice - table.bridge_dice * (bridge != SOUND), 0), MOST_DICE)
    trim.seamanship_dice = min(max(dice - trim.crew_penalty, 0), MOST_DICE)


@inlined
def sound_speed(trim: Trim, helm: Helm) -> int:
    """What she makes with her masts whole, in hundredths of a hex."""
    return 100 * max(trim.built_speed, helm.least_hexes)


@inlined
def _left(state: int, battered_percent: int) -> int:
    return 100 if state == SOUND else battered_percent if state == BATTERED else 0


@phase
def go_down(ref: Referee, ship: Ship) -> None:
    """Before `patch_or_fill`: a ship that filled last round is gone."""
    go_under(ref, ship)
