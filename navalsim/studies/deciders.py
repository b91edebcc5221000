"""How many battles were decided by something other than fighting."""

from collections import Counter

from navalsim.engine.core import Cause, Reason
from navalsim.studies.rows import Rows

_BY_REASON = {
    "flight": Reason.ESCAPED,
    "lost contact": Reason.LOST_CONTACT,
    "stalemate": Reason.STALEMATE,
    "round limit": Reason.ROUND_LIMIT,
}
DECIDERS = (*_BY_REASON, "weather")


def deciders_in(rows: Rows) -> Counter[str]:
    """No battle counts twice."""
    found = {name: rows["reason"] == reason.value for name, reason in _BY_REASON.items()}
    found["weather"] = (rows["cause"] == Cause.WEATHER.value) & (sum(found.values()) == 0)
    return Counter({name: int(battles.sum()) for name, battles in found.items()})


def shares_of(deciders: Counter[str], battles: int) -> dict[str, float]:
    return {name: deciders[name] / max(1, battles) for name in DECIDERS}
