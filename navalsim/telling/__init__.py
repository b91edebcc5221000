"""How events are told and gauges are shown. Each mechanic and each ruleset describes its own, without the engine."""
