"""When `go` stops: at a change that a player would want to answer, and not while things go on as before."""

from attrs import frozen

from navalsim import grid
from navalsim.captains.view import View
from navalsim.engine.loop import run_phases
from navalsim.logs.log import Log
from navalsim.logs.types import Orders, Sheet, ShipHeader
from navalsim.play.session import Session, hexes_between, refusals_in
from navalsim.play.situation import angle_to, enemies_of, sides_of
from navalsim.rulebook.errands import errand_in
from navalsim.scenario.errands import waypoints_in
from navalsim.telling.descriptions import Weight
from navalsim.telling.words import counted
from navalsim.views.story import story_of

LONGEST_GO = 20  # rounds, while a player has a ship in action
_HEAVY_LOSS = 5  # one part in so many of her hull or her people
_BOWSHOT = 3  # hexes: the reach that is allowed to a ship with no engines
_LEAST_PARTING = 4  # hexes. A range that opens by less may be only the grain of the grid
_ABEAM = 6  # in units of 15 degrees off the bow
_AWAIT_THEIR_CHANCE = {"fire", "grapple", "board", "ram", "shear"}


@frozen
class _Situation:
    sheet: Sheet
    helpless: bool
    may_steer: bool
    turning: bool  # an order to steer is still in hand
    timed_turn: bool  # she has just rolled for how long one takes
    running: bool
    lashed: bool
    enemy: str  # the nearest; empty if there is none
    range: int
    astern: bool  # that enemy is abaft her beam
    closing: bool  # an enemy could be in range after this round
    touching: bool  # one could be alongside
    bears: bool  # a broadside has one in its arc
    danger: bool  # shoal water, land or the edge of the map lies within two rounds' run
    refused: frozenset[str]
    errand_done: str  # what to say when her errand is over; empty if she has none


class Watch:
    """Make one before the first round of a `go`, and ask it after each."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._first = self._last = _situations(session)
        self._closest = {name: each.range for name, each in self._first.items()}
        self._afloat = self._in_action()

    def reason_to_stop(self) -> str | None:
        """Words for the player; empty if the story has said it already. None if there is no cause."""
        before, self._last = self._last, _situations(self._session)
        were, self._afloat = self._afloat, self._in_action()
        if not (before or self._last):
            return None
        if before.keys() != self._last.keys():
            return "" if self._last else None
        for name, now in self._last.items():
            self._closest[name] = min(self._closest[name], now.range)
            if (cause := self._hers(name, before[name], now)) is not None:
                return cause
        gone, able = were - self._afloat, [name for name, now in self._last.items() if not now.helpless]
        if self._afloat - were or any(each.enemy in gone for each in before.values()):
            return ""
        return "" if _has_news(self._session.log(), able) else None

    def _in_action(self) -> set[str]:
        return {name for name, sheet in self._session.sheets().items() if sheet["fate"] == "afloat"}

    def _hers(self, name: str, was: _Situation, now: _Situation) -> str | None:
        if was.errand_done and not now.errand_done:
            return was.errand_done
        if now.lashed != was.lashed or (now.refused - was.refused and not now.errand_done):
            return ""
        first, closest = self._first[name].sheet, self._closest[name]
        tracks = {"hull": (first["hull"][0], *now.sheet["hull"]), "people": (first["hands"][0], *now.sheet["hands"])}
        for what, (had, left, full) in tracks.items():
            if had > left and _HEAVY_LOSS * (had - left) >= full:
                return f"{name} has lost {had - left} of her {what} since her last orders."
        if now.helpless or now.lashed:
            return None
        if was.helpless and not now.errand_done:
            return ""
        if now.danger and not now.errand_done:
            return f"{name} is standing into danger."
        if now.closing and not was.closing:
            return f"The enemy is closing with {name}."
        if now.errand_done:  # the helm is her navigator's affair
            return None
        if now.touching and not was.touching:
            return f"{name} could be alongside an enemy next round."
        if now.turning:
            return None
        # A turn that is made as soon as it is ordered, and with no die, is no news.
        if was.turning and (was is not self._first[name] or now.timed_turn):
            return ""
        if now.may_steer and not was.may_steer and (now.closing or now.astern):
            return f"{name} can turn again."
        if now.running or not now.enemy:
            return None
        if now.range >= closest + max(_LEAST_PARTING, closest // 2) or (now.astern and was.closing > now.closing):
            parting = (
                f"{name} is leaving {now.enemy} astern" if now.astern else f"{now.enemy} is drawing away from {name}"
            )
            return f"{parting}: {counted(now.range, 'hex', 'hexes')}."
        return f"{name}'s broadside no longer bears." if was.bears and not now.bears and now.may_steer else None


def _has_news(log: Log, ships: list[str]) -> bool:
    """Whether the last round had a turning point for one of these ships, or for all: a new wind, or a scene."""
    same_wind = log.rounds[-1]["wind"] == log.rounds[-2]["wind"]
    for line in story_of(log, log.last_round):
        if line.weight == Weight.KEY and not line.telling.aside and line.cue != "referee":
            for_all = line.event["ship"] is None and not (line.cue == "wind" and same_wind)
            if (for_all and ships) or any(ship in ships for ship in line.parties):
                return True
    return False


def _situations(session: Session) -> dict[str, _Situation]:
    if not (commanded := session.commanded()):
        return {}
    sheets, log = session.sheets(), session.log()
    with session.as_ruled() as recorder:
        run_phases(recorder.batch, recorder.simulator.plan.lookout)
        views = recorder.batch[View][0].copy()  # only those of the players' own ships are read
    ships, sides = dict(zip(sheets, log.header["ships"], strict=True)), sides_of(log.header, sheets)
    aims = {side["name"]: side["objective"] for side in log.header["sides"]}
    situations, events = {}, log.rounds[-1]["events"]
    for name in commanded:
        index, sheet, orders = session.names.index(name), sheets[name], session.orders_of(name)
        enemies = enemies_of(log.header, sheets, name)
        # The least that each range could be after the next round.
        least = {
            enemy: hexes_between(sheet, sheets[enemy]) - abs(sheet["speed"]) - abs(sheets[enemy]["speed"])
            for enemy in enemies
        }
        situations[name] = _Situation(
            sheet=sheet,
            helpless=bool(views[index]["stuck"]),
            may_steer=bool(views[index]["swing"] or views[index]["oar_swing"]),
            turning="steer" in orders,
            timed_turn=any((each["kind"], each["ship"]) == (session.story.turning.begun, name) for each in events),
            running=bool(orders.get("flee") or aims[sides[name]].get("escape") or aims[sides[name]].get("reach")),
            lashed=bool(views[index]["lashed"]),
            enemy=enemies[0] if enemies else "",
            range=hexes_between(sheet, sheets[enemies[0]]) if enemies else 0,
            astern=bool(enemies) and abs(angle_to(sheet, sheets[enemies[0]])) > _ABEAM,
            closing=any(hexes <= max(_reach(ships[name]), _reach(ships[enemy])) for enemy, hexes in least.items()),
            touching=any(hexes <= 1 and _converge(sheet, sheets[enemy]) for enemy, hexes in least.items()),
            bears=any(_bears(ships[name], sheet, sheets[enemy]) for enemy in enemies),
            danger=_stands_into_danger(session, index, sheet),
            refused=frozenset(refusals_in(events, name).keys() - _AWAIT_THEIR_CHANCE),
            errand_done=_when_done(name, orders),
        )
    return situations


def _when_done(name: str, orders: Orders) -> str:
    if places := waypoints_in(orders):
        return f"{name} has reached {places[-1]}, and holds her course."
    word = errand_in(orders)
    return f"{name} has nobody left to {word}, and holds her course." if word else ""


def _reach(ship: ShipHeader) -> float:
    return max((arc["range"] for arc in ship["arcs"]), default=_BOWSHOT)


def _converge(one: Sheet, other: Sheet) -> bool:
    """Either has the other on her bow."""
    return min(abs(angle_to(one, other)), abs(angle_to(other, one))) < 4


def _bears(ship: ShipHeader, ours: Sheet, theirs: Sheet) -> bool:
    degrees, hexes = 15 * abs(angle_to(ours, theirs)), hexes_between(ours, theirs)
    beam = (arc for arc in ship["arcs"] if (arc["from"], arc["to"]) == (60, 120))
    return any(arc["from"] <= degrees <= arc["to"] and hexes <= arc["range"] for arc in beam)


def _stands_into_danger(session: Session, index: int, sheet: Sheet) -> bool:
    chart, (q, r) = session.setup.chart, grid.axial(*sheet["at"])
    for hexes in range(1, round(2 * sheet["speed"]) + 1 if chart.ground.size else 0):
        for zig in (0, 1):
            dq, dr = grid.advance(sheet["heading"] // 30, zig, hexes)
            bottom = chart.bottom(*(at := grid.offset(q + dq, r + dr)))
            shoal = bottom.ground == "land" or bottom.depth < session.setup.ships[index].vessel.draft_ft
            if shoal or (chart.edged and not chart.covers(*at)):
                return True
    return False
