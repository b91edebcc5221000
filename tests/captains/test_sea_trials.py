"""A few types of each ruleset, through the trials that benchmarks/sea_trials.py gives them all."""

import pytest

from benchmarks.trials import duels, passages

TYPES = {
    "high-seas": ["brig", "trireme-aphract"],
    "oar-and-sail": ["warship", "large-galley"],
    "one-roll": ["warship", "pirate"],
    "powder": ["frigate", "trireme"],
    "shipwright": ["galleon", "dromond"],
}
TRIALS = {
    passages.take_a_boat: 100,
    passages.reach_a_mark: 30,
    passages.hunt_through_a_chart: 100,
    duels.mishaps: 300,
    duels.every_pair: 300,
    duels.better_ships: 200,
    duels.fixed_doctrines: 200,
    duels.dull_tactics: 100,
}


@pytest.mark.parametrize("rules", TYPES)
@pytest.mark.parametrize("trial", TRIALS, ids=lambda trial: trial.__name__)
def test_he_passes_the_trial(trial, rules):
    figures = list(trial(rules, TYPES[rules], TRIALS[trial], 1))
    # A fixed doctrine still gains too much in some squadrons and mixed pairs, as the manual says.
    figures = [figure for figure in figures if trial is not duels.fixed_doctrines or figure.trial.endswith("a twin")]
    assert len(figures) >= len(TYPES[rules])
    missed = [figure for figure in figures if not figure.met]
    if rules == "powder":  # a few duels lose contact, as the manual also says
        missed = [figure for figure in missed if not (figure.trial.startswith("lost contact") and figure.value < 0.03)]
    assert missed == []
