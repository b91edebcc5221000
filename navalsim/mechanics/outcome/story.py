"""How striking, escaping and arriving are told."""

from navalsim.telling.descriptions import Story, Weight

STORY = Story()
tell = STORY.tell


tell("captured", Weight.KEY, "{ship} is taken.", cue="flag", seen=True)
tell("struck", Weight.KEY, "{ship} strikes her colours.", cue="flag", seen=True)
tell("escaped", Weight.KEY, "{ship} has got clean away.", cue="away", seen=True)
tell("joined", Weight.KEY, "{ship} heaves in sight.", cue="join", seen=True)
tell("arrived", Weight.KEY, "{ship} has come safe through.", cue="away", seen=True)
tell("broke", Weight.NORMAL, "{ship} sees that the day is lost.")
