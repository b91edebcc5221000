"""The options of `replay` that carry a battle's survivors into the next."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from navalsim.errors import InputError
from navalsim.inputs.files import replacing
from navalsim.views import terminal

if TYPE_CHECKING:
    from navalsim.logs.log import Log


def _option(name: str, metavar: str, help: str, **limits: Any) -> Any:
    return typer.Option(name, metavar=metavar, help=help, rich_help_panel="The next battle", **limits)


Next = Annotated[Path | None, _option("--next", "FILE", "Write the survivors as a scenario.")]
AtSea = Annotated[int, _option("--at-sea", "DAYS", "Let time pass at sea first.", min=0, max=36_500)]
InDock = Annotated[int, _option("--in-dock", "DAYS", "And then in dock.", min=0, max=36_500)]
Against = Annotated[str | None, _option("--against", "FLEET", 'Fresh ships for the beaten side, such as "2 brig".')]


def write_next(
    log: "Log", round: int | None, path: Path | None, at_sea: int, in_dock: int, against: str | None
) -> dict[str, Any] | None:
    """Write the scenario, and give a report of it; None if none was asked for."""
    if path is None:
        if at_sea or in_dock or against:
            raise InputError("--at-sea, --in-dock and --against go with --next FILE")
        return None
    import tomli_w

    from navalsim.campaign.sequel import sequel_of

    sequel = sequel_of(log, log.last_round if round is None else round, at_sea, in_dock, against)
    with replacing(path) as draft:
        draft.write_text(tomli_w.dumps(sequel.document), encoding="utf-8")
    ships = [
        {"name": each.given.name, "side": each.side, "prize": each.prize, "cost": each.cost, "news": each.news}
        for each in sequel.survivors
    ]
    return {"file": str(path), "at_sea": at_sea, "in_dock": in_dock, "ships": ships, "news": sequel.news}


def print_next(report: dict[str, Any]) -> None:
    spells = [
        f"{days:,} day{'s' * (days > 1)} {key.replace('_', ' ')}"
        for key in ("at_sea", "in_dock")
        if (days := report[key])
    ]
    terminal.say(f"\nCarried over to {report['file']}" + (f", after {' and '.join(spells)}" if spells else ""), "bold")
    priced = any(ship["cost"] for ship in report["ships"])
    rows = [
        [ship["name"], ship["side"], *[f"{ship['cost']:,}"] * priced, "; ".join(ship["news"]) or "as she lies"]
        for ship in report["ships"]
    ]
    terminal.say(terminal.table(["Ship", "Side", *["Cost, gp"] * priced, ""], rows))
    for line in report["news"]:
        terminal.say(line)
