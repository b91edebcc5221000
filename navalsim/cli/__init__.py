"""The command line: one thin module a command. Each imports what is heavy only when it runs."""
