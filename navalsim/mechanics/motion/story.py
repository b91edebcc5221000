"""How turns, strokes, anchors, tows and refused orders are told."""

from navalsim.logs.types import Values
from navalsim.scenario.means import DEEDS, LACKS
from navalsim.telling.descriptions import Readout, Story, Weight
from navalsim.telling.words import with_rounds

STORY = Story()
tell = STORY.tell
_STROKES = {"rest": "rests on her oars", "normal": "rows easy", "battle": "pulls at battle speed", "sprint": "sprints"}
_REFUSALS = LACKS | {
    "in irons": "she is in irons",
    "already turning": "she is already coming about",
    "too close to the wind": "that course is too close to the wind",
    "wind too light": "the wind is too light for that course",
    "wind too strong": "the wind is too strong for that course",
    "no rigging": "she has no rigging left",
    "held fast": "she is held fast",
    "too soon to turn": "it is too soon after her last turn",
    "turn too sharp": "the turn is too sharp",
    "rowers spent": "her rowers are spent",
    "no oars": "she has no oars to pull",
    "no ram": "she has no ram",
    "too slow": "she is not at ramming speed",
    "out of range": "the target is out of range",
    "does not bear": "nothing bears",
    "line blocked": "the line of fire is blocked",
    "not loaded": "her engines are not loaded",
    "no hands": "she has no hands to spare",
    "not an enemy in action": "that is no enemy in action",
    "not alongside": "she is not alongside",
    "not grappled": "the ships are not grappled",
    "in a melee": "there are boarders in the way",
    "no mast": "she has no mast",
    "mast is up": "her mast is up",
    "no rudder": "she has no rudder",
    "none left": "there is none left",
    "submerged": "the target is under water",
    "under way": "she still has way on",
    "not possible here": "it cannot be done here",
    "too fast": "it is more than she can do",
    "no steerage way": "she would lose steerage way",
    "heaving to": "she is heaving to",
    "no engines": "she has no engines",
    "no oars to shear": "that ship has no oars",
    "held by a corvus": "the corvus is spiked to her deck",
    "cable cut": "her cable is cut",
    "no boat": "she has no boat to carry out the anchor",
    "not under sail": "that ship is not under sail",
    "must move first": "she must go ahead a hex before she turns",
    "unable to turn": "she will not answer her helm",
    "benches in disorder": "her benches are still in disorder from the shearing",
}
_DEEDS = DEEDS | {"steer": "alter course", "speed": "make that speed", "mast": "shift her mast", "cut": "cut free"}


def _refusal(event: Values) -> str:
    if (event["order"], event["reason"]) == ("mast", "not possible here"):
        return f"{event['ship']} cannot shift her mast: it is stepped for good."
    return f"{event['ship']} cannot {_DEEDS.get(event['order'], event['order'])}: {_REFUSALS[event['reason']]}."


def _refusal_weight(event: Values) -> Weight:
    """That she must reload between volleys, or cannot ram once she has fouled her oars, is hardly news."""
    plain = event["reason"] == "not loaded" or (event["order"], event["reason"]) == ("ram", "in irons")
    return Weight.MINOR if plain else Weight.KEY


def _cannot_tow(event: Values) -> str:
    if event["boats"]:
        return f"{event['ship']} cannot be towed by boats: it takes boats, a light air and a free ship."
    return f"{event['ship']} cannot tow: it takes a free consort, close aboard."


def _swung(event: Values) -> str:
    further = f", coming round to {event['wanted']}" * (event["wanted"] != event["heading"])
    return f"{event['ship']} turns to {event['heading']}{further}."


STORY.gauges = {
    "allowance": Readout("May turn by", unit="degree"),
    "stroke": Readout("Rowers' stroke"),
    "fatigue": Readout("Rowers' fatigue", unit="point"),
}
tell(
    "stroke",
    Weight.DETAIL,
    lambda event: f"{event['ship']} {'backs water' if event['backing'] else _STROKES[event['stroke']]}.",
    seen=True,
)
tell("rowers_spent", Weight.NORMAL, with_rounds("{ship}'s rowers are spent, and must rest for {rounds}."))
tell("rowers_rested", Weight.MINOR, "{ship}'s rowers are rested.")
tell(
    "mast_shifted",
    Weight.MINOR,
    lambda event: f"{event['ship']} {'steps her mast and makes sail' if event['raised'] else 'lowers her mast'}.",
    seen=True,
)
tell("refused", _refusal_weight, _refusal, aside=True, private=True)
tell(
    "getting_under_way",
    Weight.MINOR,
    with_rounds("{ship} makes sail, and will have full way in {rounds}."),
    seen="{ship} makes sail.",
    dice=("under_way",),
    last_try=True,
)
tell("anchored", Weight.NORMAL, "{ship} lets go her anchor.", seen=True)
tell(
    "weighing_anchor",
    Weight.NORMAL,
    with_rounds("{ship} mans the capstan; the anchor will be up in {rounds}."),
    seen="{ship} mans the capstan.",
    dice=("weigh_anchor", "capstan"),
    last_try=True,
)
tell("tow_passed", Weight.NORMAL, "{by} takes {ship} in tow.", by="by", ties="tow", seen=True)
tell("tow_dropped", Weight.MINOR, "{by} is no longer towing {ship}.", by="by", unties=True, seen=True)
tell("cannot_tow", Weight.KEY, _cannot_tow)
tell("boats_towing", Weight.NORMAL, "{ship} puts her boats down to tow, {towards}.", seen=True)
tell("swung", Weight.MINOR, _swung, "{degrees} degrees of her allowance", turns=True, seen=True)
tell(
    "rode",
    Weight.NORMAL,
    lambda event: f"{event['ship']} {'lets go' if event['anchored'] else 'weighs'} her anchor.",
    seen=True,
)
tell("helm_over", Weight.MINOR, "{ship} comes round to {heading}.", "the order was {ordered}", turns=True, seen=True)
