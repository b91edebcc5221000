"""What a user's captain is shown, and carrying out what he answers."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from attrs import frozen

from navalsim import grid
from navalsim.captains.bot import Bot
from navalsim.captains.briefing import ChartView, SideObjective, objective_of
from navalsim.captains.errands import Errand
from navalsim.captains.view import View
from navalsim.engine.batch import Batch
from navalsim.engine.core import BattleState, Fate, Orders, Ship
from navalsim.engine.dice import whims
from navalsim.engine.journal import purpose
from navalsim.engine.phase import Phase, phase
from navalsim.engine.records import I16, Each, Ints, OrderRecord, ShipRecord
from navalsim.errors import InputError
from navalsim.inputs import names
from navalsim.mechanics.combat.arcs import Arc
from navalsim.mechanics.motion.neighbours import Neighbour, nearest_foe
from navalsim.mechanics.waters.sea import Sea
from navalsim.rulebook.orders import BY_CAPTAIN, Word
from navalsim.scenario.setup import Setup

BOT = purpose("bot")
DICE = 8
_VOUCHED_FOR = ("steer", "speed", "flee", BY_CAPTAIN.name)  # a captain's mark holds only while these are his


@frozen(eq=False)
class Ships:
    """What anyone can see of some ships. Each field is an array with an entry a ship."""

    index: Ints  # her place in the scenario, as orders name her
    side: Ints
    in_action: Ints
    column: Ints
    row: Ints
    x: Ints  # hexes east of [0, 0], as the crow flies
    y: Ints  # and north
    heading: Ints  # degrees
    speed: Ints  # hexes made last round
    hull: Ints
    hull_full: Ints
    hands: Ints
    broadside: Ints  # the most damage that it can do
    reach: Ints  # hexes
    in_irons: Ints
    grappled: Ints
    has_ram: Ints
    draft: Ints  # feet


@frozen(eq=False)
class Observation:
    """Each array has an entry for each ship that needs orders, from any number of battles."""

    me: Ships
    foe: Ships  # the nearest enemy in action; if there is none yet, herself
    everyone: Ships  # [entry, ship]: every ship of her battle
    range: Ints  # hexes to the foe
    bearing: Ints  # degrees from north to the foe
    off_bow: Ints  # degrees from her heading to the foe, -180 to 180, starboard positive
    round: Ints
    wind_from: Ints  # degrees
    wind_force: Ints
    best_speed: Ints  # [entry, heading // 30]: hexes a round under sail; 0 where she cannot sail
    oar_speed: Ints  # [entry, stroke]
    stamina: Ints  # percent
    most_turn: Ints  # degrees that she can be ordered to turn now
    turning_in: Ints  # rounds until a turn in hand takes effect; 0 if there is none
    reloading: Ints
    dice: Ints  # [entry, 8]: her own random numbers from 0 up to 1, new each round
    chart: ChartView
    tide: Ints  # feet above low water
    objective: SideObjective
    orders: dict[str, Ints]  # what her captain would order, in the form that a bot answers in


class Sighting(ShipRecord):
    foe: I16


@phase
def sight_foes(
    battle: BattleState, ship: Ship, sighting: Sighting, ships: Each[Ship], neighbours: Each[Neighbour]
) -> None:
    sighting.foe = nearest_foe(battle, ship, ships, neighbours)


def bot_phases(setup: Setup, bots: Sequence[Bot], records: list[type[OrderRecord]]) -> list[Phase]:
    sides = [side.name for side in setup.sides]
    for bot in bots:
        if not names.find(bot.side, sides):
            raise InputError(f"the bot {bot.file}: {names.unknown('side', bot.side, sides)}")
    return [_phase_of(setup, bot, sides.index(names.find(bot.side, sides) or ""), records) for bot in bots]


def _phase_of(setup: Setup, bot: Bot, side: int, records: list[type[OrderRecord]]) -> Phase:
    decide, words = bot.load(), {word.name: word for word in setup.book.orders}
    objective, chart = objective_of(setup, side), ChartView(setup.chart)
    held = {name: record for record in records for name in record.dtype.names or () if name in words}

    def ask_bot(batch: Batch) -> None:
        ships = batch[Ship]
        ours = (ships["side"] == side) & (ships["fate"] == Fate.AFLOAT) & (batch[Errand]["duty"] == 0)
        who = np.nonzero(ours & ~batch[BattleState]["over"][:, None])
        if not len(who[0]):
            return
        captains = {name: words[name].to_array(batch[record][name][who]) for name, record in held.items()}
        seen = observe(batch, who[0], who[1], chart, objective, captains)
        try:
            numbers = _numbers(decide(seen), words, setup, len(who[0]))
        except Exception as error:
            raise bot.failure(error) from None
        numbers = {name: word.blank for name, word in words.items()} | numbers
        for name in _VOUCHED_FOR:
            numbers[BY_CAPTAIN.name] = numbers[BY_CAPTAIN.name] & (numbers[name] == batch[Orders][name][who])
        for name, record in held.items():
            batch[record][name][who] = numbers[name]

    return Phase(ask_bot, ())


def observe(
    batch: Batch, battles: Ints, ships: Ints, chart: ChartView, objective: SideObjective, orders: dict[str, Ints]
) -> Observation:
    battle, views = batch[BattleState].take(battles), batch.flat(View).take(battles * batch.ships + ships)
    foes = batch[Sighting]["foe"][battles, ships]
    me, foe = _ships(batch, (battles, ships)), _ships(batch, (battles, np.where(foes < 0, ships, foes)))
    dq, dr = (batch[Ship][axis][battles, foe.index] - batch[Ship][axis][battles, ships] for axis in "qr")
    # Rounded, so that a ship exactly on the edge of an arc is there on every platform.
    bearing = np.degrees(np.arctan2(foe.x - me.x, foe.y - me.y)).round(6) % 360
    off_the_wind = np.abs((np.arange(12) - battle["wind"][:, None].astype(int) + 6) % 12 - 6)
    return Observation(
        me=me,
        foe=foe,
        everyone=_ships(batch, battles),
        range=np.asarray(grid.distance(dq, dr), int),
        bearing=bearing,
        off_bow=(bearing - me.heading + 180) % 360 - 180,
        round=battle["round"].astype(int),
        wind_from=battle["wind"].astype(int) * 30,
        wind_force=battle["force"].astype(int),
        best_speed=views["top"][:, None].astype(int) * np.take_along_axis(views["polar"], off_the_wind, 1) // 100 / 100,
        oar_speed=views["strokes"] / 100,
        stamina=views["stamina"].astype(int),
        most_turn=np.where(views["strokes"][:, 1] > 0, views["oar_swing"], views["swing"]).astype(int) * 30,
        turning_in=views["turning_in"].astype(int),
        reloading=views["reloading"].copy(),
        dice=whims(battle["dice"], batch[Ship]["key"][battles, ships], BOT, DICE),
        chart=chart,
        tide=batch[Sea]["tide"][battles].astype(int),
        objective=objective,
        orders=orders,
    )


def _ships(batch: Batch, chosen: Any) -> Ships:
    def column(kind: type[ShipRecord], name: str) -> Ints:
        return batch[kind][name][chosen].astype(int)  # type: ignore[no-any-return]

    q, r = column(Ship, "q"), column(Ship, "r")
    return Ships(
        **{name: column(Ship, name) for name in ("index", "side", "hull", "hull_full", "hands", "reach")},
        in_action=column(Ship, "fate") == Fate.AFLOAT,
        column=q,
        row=r + (q >> 1),
        x=q * (3**0.5 / 2),
        y=-(r + q / 2),
        heading=column(Ship, "heading") * 30,
        speed=column(Ship, "speed") / 100,
        broadside=column(View, "power")[..., Arc.BROADSIDE],
        in_irons=column(View, "stuck") > 0,
        grappled=column(View, "lashed") > 0,
        has_ram=column(View, "ram_stroke") > 0,
        draft=column(View, "draft"),
    )


def _numbers(answer: Any, words: dict[str, Word], setup: Setup, entries: int) -> dict[str, Any]:
    """Each distinct value goes through the vocabulary once, so a bot is held to the same rules as a file."""
    if not isinstance(answer, Mapping):
        raise TypeError(f"it must return a dict of orders, not {type(answer).__name__}")
    numbers = {}
    for name, given in answer.items():
        if name not in words:
            raise ValueError(names.unknown("order", str(name), words))
        if np.shape(given) not in ((), (entries,)):
            raise ValueError(f"{name}: expected one value or {entries}, not an array of shape {np.shape(given)}")
        values, places = np.unique(given, return_inverse=True)
        try:
            numbers[name] = np.array([words[name].from_array(value, setup.known) for value in values.tolist()])[places]
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None
    return numbers
