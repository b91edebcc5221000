"""How a battle ended, in words. They are worked out from the ships' fates, so that they fit a log of any version."""

from navalsim.inputs.names import find, possessive
from navalsim.logs.sides import winners_of
from navalsim.logs.types import Objective, ShipSummary, Side, Summary
from navalsim.scenario.ship_lists import names_in, needed_of
from navalsim.telling.words import counted, listed

_ENDINGS = {
    "sunk": "the last enemy is sunk",
    "slain": "the last enemy is slain",
    "struck": "the last enemy has struck",
    "captured": "the last enemy is taken",
    "crippled": "the last enemy is crippled",
    "escaped": "the last enemy has fled",
    "changed sides": "the last enemy has changed sides",
    "both out": "no side has a ship left in action",
    "stalemate": "neither side can hurt the other",
    "lost contact": "the sides have lost contact",
}
_BY_OBJECTIVES = ("objective", "objective failed", "both met", "both beaten", "both out")
_IN_ACTION, _GIVEN_UP = ("afloat", "awaited", "unseen"), ("crippled", "struck", "captured")
# A side's view does not hold other sides' objectives.
_UNKNOWN_AIMS = {
    "objective": "its objective is met",
    "objective failed": "the enemy can no longer meet its objective",
    "both met": "both sides have met their objectives",
    "both beaten": "no side can meet its objective",
}
_LISTS = ("protect", "take")
_MOST_NAMED = 4
_HER_FATE = {
    "struck": "has struck",
    "captured": "is taken",
    "escaped": "has got away",
    "arrived": "has got through",
}


def verdict(summary: Summary) -> str:
    rounds = counted(summary["rounds"], "round")
    if summary["reason"] == "partial":
        return f"Partial log: it stops after round {summary['rounds']}, before the battle does."
    if summary["reason"] == "in progress":
        return f"After round {summary['rounds']}:" if summary["rounds"] else "At the start:"
    if summary["reason"] == "round limit":
        return f"Unfinished at the limit of {rounds}."
    result = f"Victory to {listed(winners)}" if (winners := winners_of(summary)) else "A draw"
    return f"{result} after {rounds}: {_ending(summary)}."


def aim_of(objective: Objective) -> str:
    """What a side is to do, such as "reach [60, 0] with 2 ships". Empty if it has no objective."""
    needed, convoy = objective.get("ships", 1), objective.get("convoy")
    who = f" with {_some_of(convoy, needed)}" if convoy else f" with {needed} ships" * (needed != 1)
    who *= "protect" not in objective
    aims = {
        "escape": f"escape{who}",
        "reach": f"reach {objective.get('reach')}{who}",
        "survive": f"hold out until round {objective.get('survive')}",
        **{key: f"{key} {_some_of(names_in(objective.get(key)), needed_of(objective.get(key)))}" for key in _LISTS},
    }
    return listed([words for key, words in aims.items() if objective.get(key)])


def _some_of(ships: list[str], needed: int) -> str:
    if len(ships) > _MOST_NAMED:
        return f"{'all' if needed == len(ships) else needed} of {ships[0]} and {len(ships) - 1} others"
    return f"{needed} of " * (needed < len(ships)) + listed(ships)


def _ending(summary: Summary) -> str:
    reason, fates = summary["reason"], {ship["fate"] for ship in summary["ships"]}
    if "known_to" in summary and reason in _UNKNOWN_AIMS:
        won = summary["known_to"] in winners_of(summary)
        if (reason, won) not in (("objective", True), ("objective failed", False)):
            return _UNKNOWN_AIMS[reason]
    if reason in _BY_OBJECTIVES and not summary.get("played_on") and (told := _by_objectives(summary)):
        return told
    if reason == "both out" and fates == {"escaped"}:
        return "every ship has fled"
    if reason == "both out" and fates & set(_IN_ACTION):
        return "only neutrals are left in action"
    if reason == "escaped" and summary.get("played_on") and "arrived" in fates:
        return "the last enemy has left the action"
    if reason == "sunk" and "slain" in fates and "sunk" not in fates:
        reason = "slain"
    return str(_ENDINGS.get(reason, reason))


def _by_objectives(summary: Summary) -> str:
    """The objectives that were met; or else those that failed, and in a draw the sides that have no ship."""
    sides, winners = [_Side(name, summary) for name in summary["objectives"]], winners_of(summary)
    if summary["reason"] == "both out":
        sides = [side for side in sides if not side.neutral]
    if summary["reason"] not in ("objective failed", "both beaten") and (
        met := [told for side in sides if (side.name in winners or not winners) and (told := side.success())]
    ):
        return "; ".join(met)
    failed = [told for side in sides if side.fighting and side.name not in winners and (told := side.failure())]
    out = [f"{side.name} has no ship left in action" for side in sides if side.fleet and not side.fighting]
    return "; ".join(failed + out * (not winners)) if failed else ""


class _Side:
    """It counts as `mechanics.outcome.objectives` does. `fighting` includes the ships of its allies."""

    def __init__(self, name: str, summary: Summary) -> None:
        self.name, self.rounds, ships = name, summary["rounds"], summary["ships"]
        self.objective = objective = summary["objectives"][name]
        about = {side["name"]: side for side in summary.get("sides", ())}
        ours = about.get(name, Side(name=name, objective=objective))
        self.friends = [name, *ours.get("allies", ())]
        self.neutral, self.sails_off = ours.get("neutral"), ours.get("prizes")
        self.retakes = any(side.get("prizes") for side in about.values())
        self.fleet = [ship for ship in ships if ship.get("first_side", ship["side"]) == name]
        self.fighting = sum(ship["fate"] in _IN_ACTION and ship["side"] in self.friends for ship in ships)
        self.own = sum(ship["fate"] in _IN_ACTION and ship["side"] == name for ship in ships)
        self.wards, self.prey = (_named(names_in(objective.get(key)), ships) for key in _LISTS)
        self.convoy = self.wards or _named(objective.get("convoy", []), ships) or self.fleet
        self.needed = needed_of(objective.get("protect")) or objective.get("ships", 1)
        self.wanted = needed_of(objective.get("take"))
        self.must_go = bool(objective.get("escape") or objective.get("reach"))
        anywhere = objective.get("escape") or objective.get("survive") or (self.wards and not objective.get("reach"))
        safe = ("arrived", "escaped") if anywhere else ("arrived",)
        self.lost = [ship for ship in self.convoy if self._is_lost(ship, about)]
        self.away = [ship for ship in self.convoy if ship["fate"] in safe and ship not in self.lost]
        self.wards_lost = bool(self.wards) and len(self.wards) - len(self.lost) < self.needed

    def _is_lost(self, ship: ShipSummary, about: dict[str, Side]) -> bool:
        home = ship.get("first_side", ship["side"])
        if self.retakes and home in self.friends and ship["fate"] in ("afloat", "struck", "captured"):
            return False
        keepers = (home, *(about[home].get("allies", ()) if about else ()), *self.friends)
        return ship["side"] not in keepers or ship["fate"] not in (*_IN_ACTION, "arrived", "escaped")

    def _is_taken(self, ship: ShipSummary) -> bool:
        ours = ship["side"] in self.friends and ship["fate"] not in ("sunk", "slain")
        return ours or ship["fate"] in _GIVEN_UP

    def success(self) -> str:
        taken = [ship for ship in self.prey if self._is_taken(ship)]
        if self.sails_off and len(off := [s for s in taken if s["fate"] in ("escaped", "crippled")]) >= self.wanted:
            taken = off
        elif not self.fighting or (self.sails_off and self._has_got_through()):
            taken = []
        if self.wards_lost:
            return ""
        if self.prey and len(taken) >= self.wanted:
            deed = _fates_of(taken)
        elif self._has_got_through():
            how = "through" if all(ship["fate"] == "arrived" for ship in self.away) else "away"
            deed = _fates_of(self.away) if len(self.away) == 1 else f"{len(self.away)} ships have got {how}"
        elif self.own and 0 < self.objective.get("survive", 0) <= self.rounds:
            deed = f"it has held out until round {self.objective['survive']}"
        else:
            return ""
        return f"{possessive(self.name)} objective is met, as {deed}"

    def _has_got_through(self) -> bool:
        return len(self.away) >= self.needed and bool(
            self.must_go or self.wards or ("survive" in self.objective and not self.own)
        )

    def failure(self) -> str:
        if self.wards_lost:
            return f"{self.name} has failed to protect {_which(self.wards, self.needed, self.lost)}"
        coming = [ship for ship in self.convoy if ship not in self.lost and ship["fate"] not in ("arrived", "escaped")]
        if self.must_go and len(coming) + len(self.away) < self.needed:
            way = "through" if self.objective.get("reach") else "away"
            whose = " of its convoy" * (self.convoy is not self.fleet)
            return f"{self.name} can no longer get {counted(self.needed, 'ship')}{whose} {way}"
        gone = [ship for ship in self.prey if ship["fate"] not in _IN_ACTION and not self._is_taken(ship)]
        if len(self.prey) - len(gone) < self.wanted:
            return f"{self.name} can no longer take {_which(self.prey, self.wanted, gone)}"
        if self.objective.get("survive") and not self.own:
            return f"{self.name} has failed to hold out until round {self.objective['survive']}"
        return ""


def _named(wanted: list[str], ships: list[ShipSummary]) -> list[ShipSummary]:
    """A scenario may have a name in another case."""
    by_name = {ship["name"]: ship for ship in ships}
    return [by_name[name] for each in wanted if (name := find(each, by_name))]


def _her_fate(ship: ShipSummary) -> str:
    if "first_side" in ship and ship["fate"] in ("afloat", "escaped"):
        return f"is in the hands of {ship['side']}" if ship["fate"] == "afloat" else f"is carried off by {ship['side']}"
    return _HER_FATE.get(ship["fate"], f"is {ship['fate']}")


def _fates_of(ships: list[ShipSummary]) -> str:
    more = [f"{len(ships) - _MOST_NAMED} more besides"] * (len(ships) > _MOST_NAMED)
    return listed([f"{ship['name']} {_her_fate(ship)}" for ship in ships[:_MOST_NAMED]] + more)


def _which(ships: list[ShipSummary], needed: int, gone: list[ShipSummary]) -> str:
    """The ships of an objective that has failed, and what became of those that made it fail."""
    if len(gone) == 1 and needed == len(ships):
        return f"{gone[0]['name']}, who {_her_fate(gone[0])}"
    return f"{_some_of([ship['name'] for ship in ships], needed)}, as {_fates_of(gone)}"
