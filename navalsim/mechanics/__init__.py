"""The mechanics that rulesets share, a file each."""
