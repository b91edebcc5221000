"""Working out the state of a battle that another version played.

A log of 0.1.0 has each ship's sheet, but not the timers and remainders behind it. So each round is played under today's
rules, which keep those running, and is then corrected to what the log records.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from attrs import frozen

from navalsim import grid
from navalsim.battle import saved_state
from navalsim.battle.recorder import Recorder
from navalsim.battle.recording import word_for
from navalsim.engine.batch import State
from navalsim.engine.core import NO_SIDE, BattleState, Cause, Fate, Reason, Ship, in_action
from navalsim.engine.gauge import Gauge
from navalsim.engine.loop import run_phases
from navalsim.engine.records import Ints, ShipRecord
from navalsim.errors import InputError
from navalsim.inputs.values import Choice, Whole
from navalsim.logs.compare import Comparer, Mismatch
from navalsim.logs.types import Event, Round, Sheet, Values
from navalsim.mechanics.combat.grappling import Gear, Grapples, mark_lashed
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.damage.harm import Wounds, worst_cause
from navalsim.mechanics.damage.people import Lot, People, count_prowess
from navalsim.mechanics.damage.sinking import Leaks
from navalsim.mechanics.motion.neighbours import index_neighbours
from navalsim.mechanics.motion.way import Held, Way
from navalsim.mechanics.waters.grounding import Keel
from navalsim.rulesets.high_seas.rules.batteries import KINDS, Battery
from navalsim.rulesets.high_seas.rules.creatures import Creature
from navalsim.rulesets.high_seas.rules.sailing import Sails
from navalsim.rulesets.high_seas.rules.spell_lists import leave_uses
from navalsim.rulesets.high_seas.rules.spells import Casters
from navalsim.rulesets.powder.rules.cannon import Guns, Loading


def follow_record(recorder: Recorder, record: Round, comparer: Comparer) -> bool:
    """Bring a match to the end of this round as recorded. Gives whether today's rules play it the same.

    Raises ValueError if the record holds what no battle could.
    """
    before, number = recorder.snapshot(), record["round"]
    try:
        played = recorder.play(record["inputs"]) if number else recorder.rounds[0]
        comparer.rounds(record, played)
        same = recorder.over == _is_last(comparer, number)
    except (InputError, Mismatch):
        same = False
    recorder.rounds[number:] = [record]
    if not same:
        _correct(recorder, before, record, _is_last(comparer, number))
    return same


def _is_last(comparer: Comparer, round: int) -> bool:
    return comparer.log.result is not None and round == comparer.log.last_round


def _correct(recorder: Recorder, before: State, record: Round, last: bool) -> None:
    batch, number = recorder.batch, record["round"]
    for index, (ours, sheet) in enumerate(zip(recorder.sheets(), record["ships"], strict=True)):
        if ours["fate"] == "escaped" != sheet["fate"]:
            batch.each(Ship)[index].fate, batch.each(Ship)[index].left = Fate.AFLOAT, 0
        elif ours["fate"] != sheet["fate"]:
            for kind in batch.arrays:
                if issubclass(kind, ShipRecord):
                    batch[kind][0, index] = before[kind][0, index]
    if "state" in record:
        saved_state.apply(batch, record["state"], strict=False)
    consequences = []
    for index, (ours, sheet) in enumerate(zip(recorder.sheets(), record["ships"], strict=True)):
        _write_sheet(recorder, index, ours, sheet)
        consequences += [step for gauge in _write_gauges(recorder, index, ours, sheet) for step in gauge.then]
        name = recorder.setup.ships[index].name
        evidence = Evidence(recorder, before, index, [event for event in record["events"] if event["ship"] == name])
        for follow in _FOLLOWERS:
            follow(evidence)
    run_phases(batch, dict.fromkeys(consequences))
    for index, (ours, sheet) in enumerate(zip(recorder.sheets(), record["ships"], strict=True)):
        _write_gauges(recorder, index, ours, sheet)
    battle = batch.one(BattleState)
    battle.wind = grid.COMPASS.index(record["wind"]["from"])
    battle.force = Whole(0, recorder.setup.book.forces[1]).parse(record["wind"]["force"])
    battle.decided = battle.over = last
    battle.round, battle.winner, battle.reason, battle.cause = number + (not last), NO_SIDE, Reason.NONE, Cause.NONE
    recorder.ready_dice()
    mark_lashed(batch.each(Way), batch.each(Grapples))
    run_phases(batch, [index_neighbours])


def _write_sheet(recorder: Recorder, index: int, ours: Sheet, sheet: Sheet) -> None:
    batch = recorder.batch
    ship, crew = batch.each(Ship)[index], batch.each(Crew)[index]
    ship.q, ship.r = grid.axial(*map(Whole(-(10**8), 10**8).parse, sheet["at"]))
    ship.heading, ship.speed = sheet["heading"] // 30, Whole(-32_000, 32_000).parse(round(100 * sheet["speed"]))
    ship.hull = Whole(0, int(ship.hull_full)).parse(sheet["hull"][0])
    ship.hands, ship.hands_full = map(Whole(0, 100_000).parse, sheet["hands"])
    crew.fallen = ship.hands_full - ship.hands
    if ours["fate"] != sheet["fate"]:
        fate = _member(Fate, sheet["fate"])
        if in_action(ship):
            wounds = batch.each(Wounds)[index]
            ship.left = recorder.round
            ship.cause = Cause.BOARDING if fate == Fate.CAPTURED else worst_cause(wounds) * (fate > Fate.ESCAPED)
        ship.fate = fate
    for place, person in enumerate(sheet.get("people", [])[: len(recorder.setup.ships[index].people)]):
        people = batch.each(People)[index]
        people.fate[place], people.hits[place] = _member(Lot, person["fate"]), Whole(0, 127).parse(person["hits"][0])
        people.counted = crew.fallen
        count_prowess(crew, people)


def _write_gauges(recorder: Recorder, index: int, ours: Sheet, sheet: Sheet) -> list[Gauge]:
    """Gives those that had to be changed."""
    changed = [g for g in recorder.simulator.plan.gauges if ours["gauges"].get(g.name) != sheet["gauges"].get(g.name)]
    for gauge in changed:
        _write_gauge(recorder.batch, index, gauge, sheet["gauges"][gauge.name])
    return changed


def _write_gauge(state: State, index: int, gauge: Gauge, value: object) -> None:
    record, field = state[gauge.record][0, index], gauge.record.dtype[gauge.field]
    if gauge.words:
        record[gauge.field] = gauge.words.index(Choice(gauge.name, gauge.words).parse(value))
    else:
        most = int(record[gauge.full]) if gauge.full else np.iinfo(field).max if field.kind == "i" else 1
        record[gauge.field] = Whole(0, most).parse(value[0] if isinstance(value, list) else value)


def _member(kind: type[Fate] | type[Lot] | type[Gear], word: object) -> int:
    words = tuple(map(word_for, kind))
    return list(kind)[words.index(Choice(kind.__name__.lower(), words).parse(word))]


@frozen
class Evidence:
    """What a round's record tells of one ship."""

    recorder: Recorder
    before: State  # the battle as the round began
    index: int
    events: list[Event]

    def of(self, *kinds: str) -> Iterator[Values]:
        return (event for event in self.events if event["kind"] in kinds)

    def record(self, kind: type[ShipRecord]) -> Any:
        return self.recorder.batch[kind][0, self.index]

    def ship_named(self, name: object) -> int:
        ships = tuple(self.recorder.setup.known["ships"])
        return ships.index(Choice("ship", ships).parse(name))


def _holds(seen: Evidence) -> None:
    for event in seen.of("grappled"):
        grapples = seen.record(Grapples)
        grapples["target"], grapples["gear"] = seen.ship_named(event.get("target")), _member(Gear, event.get("gear"))
    for event in seen.of("monster_gripped", "monster_let_go") if Creature in seen.recorder.batch else ():
        creature = seen.record(Creature)
        creature["prey"] = seen.ship_named(event.get("target"))
        creature["holding"] = Whole(0, int(creature["arms"])).parse(event.get("arms", 0))


def _timers(seen: Evidence) -> None:
    rounds = Whole(0, 10_000).parse
    for event in seen.of("sinking") if Leaks in seen.recorder.batch else ():
        seen.record(Leaks)["sinking_rounds"] = rounds(event.get("rounds"))
    if Sails in seen.recorder.batch:
        sails, way = seen.record(Sails), seen.record(Way)
        for event in seen.of("maneuver_begun"):
            sails["tacks"] = bool(event.get("tacks"))
        for event in seen.of("heaving_to", "getting_under_way", "weighing_anchor"):
            sails["task_length"] = max(1, rounds(event.get("rounds")))
            sails["task_rounds"] = sails["task_length"] - 1
        for _ in seen.of("anchored"):
            way["held"] |= Held.ANCHORED
    for event in seen.of("ran_aground", "refloated") if Keel in seen.recorder.batch else ():
        keel, way, aground = seen.record(Keel), seen.record(Way), event["kind"] == "ran_aground"
        keel["aground"], keel["ashore"] = aground, event.get("ground") == "land"
        way["held"] = way["held"] & ~Held.AGROUND.value | Held.AGROUND * aground


def _spells(seen: Evidence) -> None:
    for event in seen.of("spell_cast") if Casters in seen.recorder.batch else ():
        spells = tuple(seen.recorder.setup.known["cast"])
        spell = spells.index(Choice("spell", spells).parse(event.get("spell")))
        leave_uses(seen.recorder.batch.each(Casters)[seen.index], spell, Whole(0, 30_000).parse(event.get("left")))


def _engines(seen: Evidence) -> None:
    if Battery not in seen.recorder.batch:
        return
    battery, was = seen.record(Battery), seen.before[Battery][0, seen.index]
    crews, rounds = (seen.recorder.setup.table("engines", key) for key in ("full_crew", "reload_rounds"))
    if np.count_nonzero(battery["owed"]) == battery["reloading"] and not any(seen.of("volley")):
        return
    fired: dict[int, int] = {}
    for event in seen.of("volley"):
        side, used = int(event.get("side") == "starboard"), event.get("engines")
        for kind, name in enumerate(("ballista", "light", "medium", "heavy")):
            count = sum(n for key, n in used.items() if key.startswith(name)) if isinstance(used, dict) else 0
            across = Whole(0, 10_000).parse(count) // 2 * (event.get("arc") in ("ahead", "astern"))
            for whose, engines in ((side, count - across), (1 - side, across)):
                if engines:
                    gang = 2 * whose + (kind > 0)
                    fired[gang] = fired.get(gang, 0) + 100 * engines * crews[kind] * rounds
                    battery["spent"][KINDS * whose + kind] = max(battery["spent"][KINDS * whose + kind], engines)
    _recount(battery["owed"], was["owed"], fired, int(battery["reloading"]))
    for place in range(2 * KINDS):
        at_work = battery["owed"][place // KINDS * 2 + (place % KINDS > 0)] > 0
        battery["spent"][place] = max(battery["spent"][place], was["spent"][place]) if at_work else 0


def _cannon(seen: Evidence) -> None:
    if Loading not in seen.recorder.batch:
        return
    guns, owed, was = seen.record(Guns), seen.record(Loading)["owed"], seen.before[Loading][0, seen.index]["owed"]
    fired: dict[int, int] = {}
    for event in seen.of("cannonade"):
        on_side = [gun for gun in range(guns["cannon"]) if gun & 1 == (event.get("side") == "starboard")]
        on_side.sort(key=lambda gun: (owed[gun] <= was[gun], was[gun]))
        fired |= dict.fromkeys(on_side[: Whole(0, 10_000).parse(event.get("cannon"))], 30_000)
    if np.count_nonzero(owed) != guns["unloaded"]:
        _recount(owed, was, fired, int(guns["unloaded"]))
        owed[np.flatnonzero(owed == 0)[: guns["unloaded"] - np.count_nonzero(owed)]] = 1


def _recount(owed: Ints, was: Ints, fired: dict[int, int], unloaded: int) -> None:
    """Make the work owed on some weapons agree with which of them fired, and with how many are unloaded."""
    for place in range(len(owed)):
        if (owed[place] > was[place]) != (place in fired):
            owed[place] = fired.get(place, was[place])
    while np.count_nonzero(owed) > unloaded:
        owed[min(np.flatnonzero(owed), key=lambda place: owed[place])] = 0
    for place in np.flatnonzero((owed == 0) & (was > 0))[: unloaded - np.count_nonzero(owed)]:
        owed[place] = 1


_FOLLOWERS = (_holds, _timers, _spells, _engines, _cannon)
