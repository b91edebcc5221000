"""What every ruleset's book is made of, and the registry that finds rulesets. Nothing here needs the engine."""
