"""What a served game keeps beside its log, for its owner's eyes only: the links, and all that is not yet played."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct, field

from navalsim.errors import InputError
from navalsim.inputs.files import read_text, replacing
from navalsim.logs.log import Log
from navalsim.logs.types import Edit, Orders
from navalsim.play.web.tickets import Ticket

_OWNER_ONLY = 0o600


class Coming(Struct):
    """All that has been said for the next round."""

    after: str = ""  # the `fingerprint` of the game that it was said of
    orders: dict[str, dict[str, Orders]] = field(default_factory=dict)  # by side and ship, as the side knows them
    edits: list[Edit] = field(default_factory=list)
    playing_on: int | None = None
    faces: list[list[int]] = field(default_factory=list)  # given by hand so far, a list for each roll
    rounds_to_run: int = 0  # at most. While there are any, orders are closed


class Kept(Struct):
    seed: str
    tickets: list[Ticket] = field(default_factory=list)
    port: int = 0
    address: str | None = None  # on the local network
    turn: int = 0  # it grows whenever a round is played or taken back, so a late request cannot pass for a new one
    held: bool = False  # the referee lets no round begin
    coming: Coming = field(default_factory=Coming)


def fingerprint(log: Log) -> str:
    """A battle follows from its inputs."""
    inputs = json.dumps([record["inputs"] for record in log.rounds], sort_keys=True)
    return hashlib.sha256(inputs.encode()).hexdigest()


def beside(log: Path) -> Path:
    return log.with_name(f"{log.name[:200]}.seats")


def read_kept(log: Path, seed: str) -> Kept:
    """Blank if this game has not been served."""
    if not (path := beside(log)).exists():
        return Kept(seed)
    try:
        kept = msgspec.json.decode(read_text(path), type=Kept)
    except msgspec.DecodeError as error:
        raise InputError(f"{path} is damaged ({error}); delete it to go on with new links") from None
    return kept if kept.seed == seed else Kept(seed)


def awaits_round(path: Path, log: Log) -> bool:
    """Whether orders or rulings are kept for the round that this log has come to."""
    with suppress(InputError):
        coming = read_kept(path, log.header["seed"]).coming
        said = coming.edits or any(any(orders.values()) for orders in coming.orders.values())
        return bool(said) and coming.after == fingerprint(log)
    return False


def write_kept(log: Path, kept: Kept) -> None:
    if log.exists() and not log.is_file():  # a device has no folder to call its own
        return
    with replacing(path := beside(log)) as draft:
        with suppress(OSError):  # the new file takes the old one's mode; a memory stick may keep none
            path.chmod(_OWNER_ONLY)
        draft.touch(_OWNER_ONLY)
        draft.write_bytes(msgspec.json.encode(kept))
