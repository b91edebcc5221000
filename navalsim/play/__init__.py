"""At the table: playing a battle round by round, and asking what might have been."""
