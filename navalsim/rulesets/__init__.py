"""Each ruleset's list of phases, and those of its own. A ruleset is a package here that defines `plan`."""
