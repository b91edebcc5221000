"""The part of `balance`'s report that `--every-doctrine` adds."""

from navalsim.inputs.names import possessive
from navalsim.studies.doctrines import HOLDS, REVERSED, Doctrines
from navalsim.telling.words import listed
from navalsim.views.studies.figures import percent, to_within, with_interval
from navalsim.views.studies.report import Data, Section, estimate, grid_section


def verdict_on(doctrines: Doctrines) -> str:
    """A sentence to add to the headline."""
    if doctrines.verdict == HOLDS:
        return " The verdict holds however the ships are fought."
    if doctrines.verdict == REVERSED:
        return " The verdict is reversed by some doctrines."
    return " Whether doctrine changes that is not settled."


def section_of(found: Data, doctrines: Doctrines, sides: list[str]) -> Section:
    lines = {tuple(line["doctrines"]): line for line in found["pairings"]}
    ours, theirs = (list(dict.fromkeys(pairing[side] for pairing in lines)) for side in range(2))
    scores = {pairing: line["score"]["value"] for pairing, line in lines.items()}
    within = to_within(estimate(line["score"]) for line in lines.values())
    text = [
        *_evidence(found, doctrines, sides),
        *([_best_play(found["best_play"], sides)] if found["best_play"] else []),
        *(
            f"The safest doctrine for {side['name']} is {side['doctrine']}: {percent(side['worst_score'])} at worst."
            for side in found["safest"]
        ),
        f"{possessive(sides[0])} score (a draw counts half), {within}:",
    ]
    titles = sides[0], sides[1], f"{possessive(sides[0])} score, %"
    return grid_section("Every doctrine", text, scores, ours, theirs, titles)


def _evidence(found: Data, doctrines: Doctrines, sides: list[str]) -> list[str]:
    lines, favourite = found["pairings"], doctrines.favourite
    if favourite is None and doctrines.within is None:
        leads = [f"{sum(line['favourite'] == side for line in lines)} surely favour {side}" for side in sides]
        return [f"It is not settled, since there is no verdict to test. Of {len(lines)} pairings, {listed(leads)}."]
    aside = "a runner's defeats" if favourite is None else f"those in which {sides[favourite]} runs"
    if found["verdict"] == HOLDS:
        return [f"The verdict holds: all {len(lines)} pairings surely agree with it, leaving aside {aside}."]
    if found["verdict"] == REVERSED:
        told = f"The verdict is reversed in {found['reversed']} of {len(lines)} pairings, leaving aside {aside}."
    else:
        told = f"The verdict is not settled: no pairing surely goes against it, but {found['in_doubt']} may."

    def against(line: Data) -> float:
        score: float = line["score"]["value"]
        return abs(score - 0.5) if favourite is None else score if favourite else 1 - score

    if not (telling := [line for line in lines if line["verdict"] == found["verdict"]]):
        return [told]
    worst = max(telling, key=against)
    fought = " and ".join(f"{side} as {name}" for side, name in zip(sides, worst["doctrines"], strict=True))
    return [told, f"With {fought}, {possessive(sides[0])} score is {with_interval(estimate(worst['score']))}."]


def _best_play(found: Data, sides: list[str]) -> str:
    def chosen(mix: dict[str, float]) -> str:
        shares = [f"{name} {percent(share, 0)}" for name, share in sorted(mix.items(), key=lambda item: -item[1])]
        return f"{listed(shares)} of the time" if len(mix) > 1 else next(iter(mix))

    choices = "; ".join(f"{side['name']} chooses {chosen(side['doctrines'])}" for side in found["sides"])
    return f"At best play, {possessive(sides[0])} score is {with_interval(estimate(found['score']))}: {choices}."
