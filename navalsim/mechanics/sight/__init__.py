"""Who sees what: light, lookouts, searching and disguises."""
