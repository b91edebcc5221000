"""Shoals, tows, reinforcements and objectives."""

from navalsim.logs.types import Values
from navalsim.views.story.telling import Weight, tell, with_rounds

_GROUNDS = {"mud": "slides onto the mud", "sand": "runs onto the sand", "reef": "strikes a reef", "land": "runs ashore"}


def _aground(event: Values) -> str:
    return f"{event['ship']} {_GROUNDS[event['ground']]}" + (f": {event['damage']} hull." if event["damage"] else ".")


def _cannot_tow(event: Values) -> str:
    if event["boats"]:
        return f"{event['ship']} cannot be towed by boats: it takes boats, a light air and a free ship."
    return f"{event['ship']} cannot tow: it takes a free consort, close aboard."


tell("ran_aground", Weight.KEY, _aground)
tell("stranded", Weight.NORMAL, "{ship} takes the ground.")
tell("refloated", Weight.NORMAL, "{ship} is afloat again.")
tell("kedging", Weight.MINOR, "{ship} lays out a kedge to the {towards}.", with_rounds("it takes {rounds}"))
tell("cannot_kedge", Weight.DETAIL, "{ship} cannot kedge: there is no deeper water near.")
tell("tow_passed", Weight.NORMAL, "{by} takes {ship} in tow.")
tell("tow_dropped", Weight.MINOR, "{by} is no longer towing {ship}.")
tell("cannot_tow", Weight.KEY, _cannot_tow)
tell("boats_towing", Weight.NORMAL, "{ship} puts her boats down to tow, {towards}.")
tell("joined", Weight.KEY, "{ship} heaves in sight.")
tell("arrived", Weight.KEY, "{ship} has come safe through.")
tell("broke", Weight.NORMAL, "{ship} sees that the day is lost.")
