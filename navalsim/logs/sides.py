"""Who is on whose side, as a log tells it."""

from navalsim.logs.types import Header, Result, Sheet, ShipHeader, Summary


def side_of(ship: ShipHeader, sheet: Sheet) -> str:
    """Whose colours she flies in this sheet's round. The header has those that she began with."""
    return sheet.get("side", ship["side"])


def friends_of(header: Header, side: str) -> list[str]:
    """A side, and then its allies."""
    return [side, *(ally for each in header["sides"] if each["name"] == side for ally in each.get("allies", ()))]


def neutrals_of(header: Header) -> list[str]:
    """The sides that began as neutrals. A `provoked` event tells when one is drawn in."""
    return [side["name"] for side in header["sides"] if side.get("neutral")]


def winners_of(result: Result | Summary) -> list[str]:
    """Every side that has won: allies win together."""
    return result.get("winners") or ([] if result["winner"] is None else [result["winner"]])
