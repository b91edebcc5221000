"""At the table: playing a battle round by round, and carrying it into the next."""
