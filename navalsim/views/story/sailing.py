"""Wind, helm and dice."""

from navalsim.logs.types import Values
from navalsim.scenario.means import DEEDS, LACKS
from navalsim.views.story.telling import Weight, counted, tell, wind_strength, with_rounds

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
_MISHAPS = {
    "maneuver": "is taken aback as she comes round, and is in irons",
    "gust": "is taken aback by the gust, and is in irons",
    "mast": "lies in irons under the wreckage",
    "captain": "falls into confusion, and is in irons",
    "helmsman": "has nobody at the helm, and is in irons",
    "oars": "fouls her oars in the turn, and is in irons",
    "spell": "is taken aback by the spell, and is in irons",
}


def _roll(event: Values) -> str:
    faces, who = " ".join(map(str, event["faces"])), event["ship"] or "The referee"
    by_hand = " (by hand)" if event["given"] else ""
    return f"{who} rolls {event['die']} for {event['roll'].replace('_', ' ')}: {faces}{by_hand}"


def _refusal(event: Values) -> str:
    if event["reason"] == "held by a corvus" and event.get("from_castle"):
        return f"{event['ship']} cannot cut free: the gangplank is hooked to her deck."
    if (event["order"], event["reason"]) == ("cast", "none left"):
        return f"{event['ship']} cannot cast: nobody aboard has that spell ready."
    if (event["order"], event["reason"]) == ("mast", "not possible here"):
        return f"{event['ship']} cannot shift her mast: it is stepped for good."
    return f"{event['ship']} cannot {_DEEDS.get(event['order'], event['order'])}: {_REFUSALS[event['reason']]}."


def _refusal_weight(event: Values) -> Weight:
    """That she must reload between volleys, or cannot ram once she has fouled her oars, is hardly news."""
    plain = event["reason"] == "not loaded" or (event["order"], event["reason"]) == ("ram", "in irons")
    return Weight.MINOR if plain else Weight.KEY


def _came_about(event: Values) -> str:
    return f"{event['ship']} comes round to {event['heading']}{', on the other tack' * bool(event['tacks'])}."


tell("roll", lambda event: Weight.KEY if event["given"] else Weight.DETAIL, _roll)
tell("refused", _refusal_weight, _refusal)
tell("gust", Weight.MINOR, "A gust of force {force} is coming.")
tell(
    "wind_changed",
    Weight.KEY,
    lambda event: f"The wind is now {event['source']}, {wind_strength(event.get('rules', ''), event['force'])}.",
)
tell(
    "maneuver_begun",
    Weight.DETAIL,
    with_rounds("{ship} stands by to come to {heading} in {rounds}."),
    lambda event: (
        f"rolled {event['roll']}, {event['modifier']:+} for crew and upkeep"
        + ", across the wind" * bool(event["tacks"])
    ),
)
tell("came_about", Weight.MINOR, _came_about)
tell("heaving_to", Weight.MINOR, "{ship} backs her sails to heave to.", with_rounds("it takes {rounds}"))
tell("hove_to", Weight.MINOR, "{ship} lies hove to.")
tell("getting_under_way", Weight.MINOR, with_rounds("{ship} makes sail, and will have full way in {rounds}."))
tell("anchored", Weight.NORMAL, "{ship} lets go her anchor.")
tell("weighing_anchor", Weight.NORMAL, with_rounds("{ship} mans the capstan; the anchor will be up in {rounds}."))
tell(
    "in_irons",
    Weight.NORMAL,
    lambda event: f"{event['ship']} {_MISHAPS[event['cause']]} for {counted(event['rounds'], 'round')}.",
    "the chance was {chance}%",
)
tell("out_of_irons", Weight.MINOR, "{ship} is out of irons.")
tell("blocked", Weight.MINOR, "{ship} is brought up short by {other}.")
tell(
    "collided",
    Weight.KEY,
    lambda event: (
        f"{event['ship']} runs foul of {event['other']}, taking {event['damage']} to her hull"
        + (f" and doing {event['dealt']}." if event["dealt"] else ".")
    ),
)
tell("escaped", Weight.KEY, "{ship} has got clean away.")
