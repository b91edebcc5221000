"""`navalsim play`: the prompt and the screen."""
