"""Working out the state of a battle that another version played.

A log of 0.1.0 has each ship's sheet, but not the timers and remainders behind it. So each round is played under today's
rules, which keep those running, and is then corrected to what the log records.
"""

import sys

from navalsim import grid
from navalsim.battle import saved_state
from navalsim.battle.recorder import Recorder
from navalsim.battle.recording import word_for
from navalsim.engine.batch import State
from navalsim.engine.core import NO_SIDE, BattleState, Cause, Fate, Reason, Ship, in_action
from navalsim.engine.gauge import Gauge
from navalsim.engine.loop import run_phases
from navalsim.engine.records import ShipRecord
from navalsim.errors import InputError
from navalsim.inputs.values import Choice, Whole
from navalsim.logs.compare import Comparer, Mismatch
from navalsim.logs.types import Round, Sheet
from navalsim.mechanics.combat.grappling import Gear, Grapples, mark_lashed
from navalsim.mechanics.damage.crew import Crew
from navalsim.mechanics.damage.harm import Wounds, worst_cause
from navalsim.mechanics.damage.people import Lot, People, count_prowess
from navalsim.mechanics.damage.sinking import Leaks
from navalsim.mechanics.evidence import Evidence
from navalsim.mechanics.motion.neighbours import index_neighbours
from navalsim.mechanics.motion.way import Held, Way
from navalsim.mechanics.waters.grounding import Keel


def follow_record(recorder: Recorder, record: Round, comparer: Comparer) -> bool:
    """Bring a battle to the end of this round as recorded. Gives whether today's rules play it the same.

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
        evidence = Evidence(
            recorder.setup, batch, before, index, [event for event in record["events"] if event["ship"] == name]
        )
        for follow in (_follow_holds, _follow_timers, *recorder.simulator.plan.followers):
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
        value = sheet["gauges"][gauge.name]
        gauge.write(recorder.batch, index, value[0] if isinstance(value, list) else value, sys.maxsize)
    return changed


def _member(kind: type[Fate] | type[Lot] | type[Gear], word: object) -> int:
    words = tuple(map(word_for, kind))
    return list(kind)[words.index(Choice(kind.__name__.lower(), words).parse(word))]


def _follow_holds(seen: Evidence) -> None:
    for event in seen.of("grappled"):
        grapples = seen.record(Grapples)
        grapples["target"], grapples["gear"] = seen.ship_named(event.get("target")), _member(Gear, event.get("gear"))
    for event in seen.of("ran_aground", "refloated") if Keel in seen.state else ():
        keel, way, aground = seen.record(Keel), seen.record(Way), event["kind"] == "ran_aground"
        keel["aground"], keel["ashore"] = aground, event.get("ground") == "land"
        way["held"] = way["held"] & ~Held.AGROUND.value | Held.AGROUND * aground


def _follow_timers(seen: Evidence) -> None:
    for event in seen.of("sinking") if Leaks in seen.state else ():
        seen.record(Leaks)["sinking_rounds"] = Whole(0, 10_000).parse(event.get("rounds"))
