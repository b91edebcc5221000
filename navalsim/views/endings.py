"""How a battle ended, in words. They are worked out from the ships' fates, so that they fit a log of any version."""

from navalsim.inputs.names import find, possessive
from navalsim.logs.types import Objective, ShipSummary, Summary
from navalsim.telling.words import counted, listed

_ENDINGS = {
    "sunk": "the last enemy is sunk",
    "slain": "the last enemy is slain",
    "struck": "the last enemy has struck",
    "captured": "the last enemy is taken",
    "crippled": "the last enemy is crippled",
    "escaped": "the last enemy has fled",
    "both out": "no side has a ship left in action",
    "stalemate": "neither side can hurt the other",
    "lost contact": "the sides have lost contact",
}
_BY_OBJECTIVES = ("objective", "objective failed", "both met", "both beaten", "both out")
_IN_ACTION, _GIVEN_UP = ("afloat", "awaited"), ("crippled", "struck", "captured")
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
    result = "A draw" if summary["winner"] is None else f"Victory to {summary['winner']}"
    return f"{result} after {rounds}: {_ending(summary)}."


def aim_of(objective: Objective) -> str:
    """What a side is to do, such as "reach [60, 0] with 2 ships". Empty if it has no objective."""
    who = f" with {objective['ships']} ships" if objective.get("ships", 1) != 1 and "protect" not in objective else ""
    aims = {
        "escape": f"escape{who}",
        "reach": f"reach {objective.get('reach')}{who}",
        "survive": f"hold out until round {objective.get('survive')}",
        "protect": f"protect {objective.get('protect')}",
        "take": f"take {objective.get('take')}",
    }
    return listed([words for key, words in aims.items() if objective.get(key)])


def _ending(summary: Summary) -> str:
    reason, fates = summary["reason"], {ship["fate"] for ship in summary["ships"]}
    if reason in _BY_OBJECTIVES and (told := _by_objectives(summary)):
        return told
    if reason == "both out" and fates == {"escaped"}:
        return "every ship has fled"
    if reason == "sunk" and "slain" in fates and "sunk" not in fates:
        reason = "slain"
    return str(_ENDINGS.get(reason, reason))


def _by_objectives(summary: Summary) -> str:
    """The objectives that were met; or else those that failed, and in a draw the sides that have no ship."""
    sides = [_Side(name, objective, summary) for name, objective in summary["objectives"].items()]
    if met := [told for side in sides if (told := side.success())]:
        return "; ".join(met)
    failed = [told for side in sides if side.fighting and (told := side.failure())]
    out = [f"{side.name} has no ship left in action" for side in sides if not side.fighting]
    return "; ".join(failed + out * (summary["winner"] is None)) if failed else ""


class _Side:
    def __init__(self, name: str, objective: Objective, summary: Summary) -> None:
        self.name, self.objective, self.rounds = name, objective, summary["rounds"]
        fleet = [ship for ship in summary["ships"] if ship["side"] == name]
        self.ward, self.prey = (_named(objective.get(key), summary["ships"]) for key in ("protect", "take"))
        self.fighting = sum(ship["fate"] in _IN_ACTION for ship in fleet)
        self.needed = 1 if self.ward else objective.get("ships", 1)
        self.must_go = bool(objective.get("escape") or objective.get("reach"))
        anywhere = objective.get("escape") or objective.get("survive") or (self.ward and not objective.get("reach"))
        safe = ("arrived", "escaped") if anywhere else ("arrived",)
        self.away = [ship for ship in fleet if ship["fate"] in safe and self.ward in (None, ship)]
        self.ward_lost = bool(self.ward and self.ward["fate"] not in (*_IN_ACTION, "arrived", "escaped"))

    def success(self) -> str:
        if self.ward_lost:
            return ""
        if self.prey and self.prey["fate"] in _GIVEN_UP and self.fighting:
            deed = _fate_of(self.prey)
        elif len(self.away) >= self.needed and (self.must_go or self.ward or not self.fighting):
            how = "through" if all(ship["fate"] == "arrived" for ship in self.away) else "away"
            deed = _fate_of(self.away[0]) if len(self.away) == 1 else f"{len(self.away)} ships have got {how}"
        elif self.fighting and 0 < self.objective.get("survive", 0) <= self.rounds:
            deed = f"it has held out until round {self.objective['survive']}"
        else:
            return ""
        return f"{possessive(self.name)} objective is met, as {deed}"

    def failure(self) -> str:
        if self.ward and self.ward_lost:
            return f"{self.name} has failed to protect {self.ward['name']}, who {_her_fate(self.ward)}"
        if self.must_go and self.fighting + len(self.away) < self.needed:
            way = "through" if self.objective.get("reach") else "away"
            return f"{self.name} can no longer get {counted(self.needed, 'ship')} {way}"
        if self.prey and self.prey["fate"] not in _IN_ACTION:
            return f"{self.name} can no longer take {self.prey['name']}, who {_her_fate(self.prey)}"
        return ""


def _named(name: object, ships: list[ShipSummary]) -> ShipSummary | None:
    """A scenario may have her name in another case."""
    by_name = {ship["name"]: ship for ship in ships}
    return by_name.get(find(name, by_name) or "") if isinstance(name, str) else None


def _her_fate(ship: ShipSummary) -> str:
    return _HER_FATE.get(ship["fate"], f"is {ship['fate']}")


def _fate_of(ship: ShipSummary) -> str:
    return f"{ship['name']} {_her_fate(ship)}"
