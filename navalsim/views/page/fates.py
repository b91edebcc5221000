"""When and why each ship left the action, and the table that closes a battle."""

from collections import Counter, defaultdict
from typing import TypedDict

from navalsim.logs.log import UNMASKED, UNSEEN, UNSIGHTED, Log, fate_of
from navalsim.logs.sides import winners_of
from navalsim.logs.types import Round, Values
from navalsim.telling.words import listed

# The engine's causes in its own order, as a round's saved state numbers them.
CAUSES = ("", "gunfire", "collision", "ram", "boarding", "fire", "weather", "grounding", "magic", "monster")
_CAUSE_OF_CUE = {
    "shot": "gunfire",
    "crash": "collision",
    "ram": "ram",
    "melee": "boarding",
    "fire": "fire",
    "storm": "weather",
    "aground": "grounding",
    "spell": "magic",
    "monster": "monster",
}
_STAGES = {"captured": "taken", "sinking": "began to sink", "sunk": "sank", "arrived": "got through"}


class Fates:
    """Follows a battle, given its rounds in order."""

    def __init__(self, log: Log) -> None:
        self._ships = log.header["ships"]
        self._stages: list[dict[str, str]] = [{} for _ in self._ships]
        self._causes = [""] * len(self._ships)
        self._harm: dict[int, Counter[str]] = defaultdict(Counter)

    def after(self, record: Round, lines: list[Values]) -> list[str]:
        """For each ship, such words as "struck in round 11 (ram) and sank in round 40"; none if she is in action."""
        for line in lines:
            if "ship" in line and (cause := _CAUSE_OF_CUE.get(line.get("cue", ""))):
                self._harm[line.get("target", line["ship"])][cause] += line["harm"]
        for place, (ship, sheet) in enumerate(zip(self._ships, record["ships"], strict=True)):
            fate, stages = fate_of(ship, sheet), self._stages[place]
            if fate in ("afloat", "awaited", UNSEEN, UNSIGHTED, UNMASKED):
                stages.clear()
                self._causes[place] = ""
            elif fate not in stages:
                when = f"in round {record['round']}" if record["round"] else "before the battle"
                cause = "" if fate in ("escaped", "arrived") else self._cause(record, place, fate)
                why = f" ({cause})" if cause not in ("", self._causes[place]) else ""
                stages[fate] = f"{_STAGES.get(fate, fate)} {when}{why}"
                self._causes[place] = cause or self._causes[place]
        return [listed(list(stages.values())) for stages in self._stages]

    def _cause(self, record: Round, place: int, fate: str) -> str:
        """An old log, or one side's view of a log, has no saved state. Then it is what harmed her most."""
        if "state" in record:
            saved = record["state"].get("ship.cause")
            known = isinstance(saved, list) and place < len(saved) and saved[place] in range(len(CAUSES))
            return CAUSES[int(record["state"]["ship.cause"][place])] if known else ""
        if fate == "captured":
            return "boarding"
        return next((cause for cause, harm in self._harm[place].most_common(1) if harm), "")


class Closing(TypedDict):
    winners: list[str]
    notes: list[list[str]]  # for each ship


def closing_of(log: Log) -> Closing | None:
    """What the closing table needs beyond the last sheets: what became of named people, and the accounts."""
    if not log.result:
        return None
    accounts = [each.account for each in log.story.events.values() if each.account]
    notes = [
        [f"{person['name']}: {person['fate']}" for person in ship["people"]]
        + [
            "; ".join(f"{heading}: {words.format_map(values)}" for heading, words in account.columns.items())
            for account in accounts
            if (values := ship[account.key])
        ]
        for ship in log.summary()["ships"]
    ]
    return Closing(winners=winners_of(log.result), notes=notes)
