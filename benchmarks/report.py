"""What the benchmarks share: making a game, and printing rows of a Markdown table."""

from navalsim.battle.simulator import Simulator
from navalsim.scenario.loading import Source


def simulator_of(*words: str, rules: str | None = None, bots: tuple = (), **settings: object) -> Simulator:
    """In a setting's name, two underscores stand for a dot."""
    return Simulator(
        Source(words, rules, {path.replace("__", "."): value for path, value in settings.items()}).load(), bots
    )


def heading(*columns: str) -> None:
    print("\n| " + " | ".join(columns) + " |\n|" + "---|" * len(columns))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def against(bar: str, met: bool) -> str:
    return f"{bar}: {'met' if met else 'MISSED'}"
