"""The report of `tune`."""

from navalsim.studies.readings import Reading
from navalsim.studies.tune import Tuning
from navalsim.views.studies.figures import figure, with_interval
from navalsim.views.studies.headline import who_is_who
from navalsim.views.studies.report import Report, Section, facts_of, label, rules_of, sentence


def report_of(result: Tuning) -> Report:
    measure, check = result.measure, result.check
    values = [trial.cell.labels[result.path] for trial in result.trials]
    rows = [
        [
            label(trial.cell.labels[result.path]),
            with_interval(trial.mean(), measure.whole),
            "nearest" * (trial is result.best),
        ]
        for trial in result.trials
    ]
    text = ["A win counts 1 and a draw half, so a score of 50% is a fair fight."] * measure.name.endswith("_score")
    if check:
        text.append(f"On fresh dice, {_setting(result, check)} gives {with_interval(check.mean(), measure.whole)}.")
    lines = {measure.name: [trial.mean() for trial in result.trials]}
    mark = check and (check.cell.labels[result.path], check.mean(), result.target)
    titles = result.path, sentence(measure.title)
    shown = check or result.best
    replay = f"A typical battle with {_setting(result, shown)}:", result.run.command(shown.cell, shown.typical)
    return Report(
        title=f"{result.cell.setup.name}, tuning {result.path}",
        facts=facts_of(result.run, rules_of(result.cell.setup.book), result.cell),
        verdict=_verdict(result) + who_is_who(trial.cell for trial in result.trials),
        sections=[
            Section(
                title="Values tried",
                text=text,
                headings=[result.path, measure.name, ""],
                rows=rows,
                charts=[lambda draw: draw.curves(values, lines, titles, bool(measure.whole), mark=mark)],
            ),
            Section(title="A battle to watch", commands=[replay]),
        ],
    )


def _setting(result: Tuning, reading: Reading) -> str:
    return f"{result.path}={label(reading.cell.labels[result.path])}"


def _verdict(result: Tuning) -> str:
    def gives(reading: Reading) -> str:
        return f"{_setting(result, reading)} gives {figure(reading.mean().value, result.measure.whole)}"

    title, target = result.measure.title, figure(result.target, result.measure.whole)
    if result.outcome == "stopped" or result.check is None:
        return f"Stopped before {title} was brought to {target}: so far {gives(result.best)}."
    if result.outcome == "found":
        reached = figure(result.check.mean().value, result.measure.whole)
        return f"{_setting(result, result.check)} brings {title} to {reached} on fresh dice; the target is {target}."
    if result.outcome == "unconfirmed":
        return f"Not confirmed: on fresh dice {gives(result.check)}, against a target of {target}. Play more battles."
    if result.crossing:
        return f"No value brings {title} to {target}: {' and '.join(map(gives, result.crossing))}."
    return f"No value tried brings {title} to {target}: at the nearest, {gives(result.check)}."
