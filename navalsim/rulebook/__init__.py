"""Each ruleset's tables and ships, as data. Nothing here needs the engine."""
