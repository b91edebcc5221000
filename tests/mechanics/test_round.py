"""A round is named stages, and a phase that is added to one runs at that point of it, in any ruleset."""

import pytest
from attrs import evolve, fields_dict

from navalsim.battle import simulator
from navalsim.engine.core import BattleState, Ship
from navalsim.engine.phase import array_phase
from navalsim.mechanics.plan import Stages, plan_for
from navalsim.rulebook.registry import ruleset_names
from tests.support.harness import at_sea, ship

SHIPS = {
    "high-seas": "frigate",
    "oar-and-sail": "large-galley",
    "one-roll": "warship",
    "powder": "caravel",
    "shipwright": "caravel",
}


@pytest.mark.parametrize("rules", ruleset_names())
def test_stages_run_in_order_with_movement_before_contact_and_the_verdict_before_the_end(rules, monkeypatch):
    seen = {}

    def watcher(stage):
        def look(batch):
            seen[stage] = batch.each(Ship)[0].q > 0, bool(batch.one(BattleState).decided)

        return array_phase()(look)

    def watched_plan(setup):
        plan = plan_for(setup)
        added = {stage: (*getattr(plan.stages, stage), watcher(stage)) for stage in fields_dict(Stages)}
        return evolve(plan, stages=Stages(**added))

    monkeypatch.setattr(simulator, "plan_for", watched_plan)
    at_sea(ship(SHIPS[rules], heading="SE"), rules=rules, wind="NW", max_rounds=1).play()
    assert list(seen) == ["helm", "move", "contact", "board", "fire", "damage", "weather", "end"]
    assert [stage for stage, (moved, _) in seen.items() if not moved] == ["helm", "move"]
    assert [stage for stage, (_, decided) in seen.items() if decided] == ["end"]
