"""The dice of the shared mechanics, in words. A ruleset adds the groups that it plays to its own."""

from navalsim.telling.rolls import Facts, Rolls, RollTelling


def blows(marines: int, marine_needs: int, sailor_needs: int) -> str:
    """Marines' dice come first."""
    first = f"the first {marines} fell a foe on {marine_needs} or less, the rest" if marines else "each fells a foe"
    return f"{first} on {sailor_needs} or less"


def _melee(facts: Facts) -> str:
    event, table = facts["event"], facts["boarding"]
    marine, sailor = (10 * table[who] + 3 * event["modifier"] for who in ("marine_in_6", "sailor_in_6"))
    return blows(event["marines"], marine, sailor)


COMMON: Rolls = {
    "ram": RollTelling("for the damage that her ram does", "higher takes more of the enemy's hull", usual=True),
    "lost_ram": RollTelling("to keep her ram", "on {ramming[lost_ram_percent]} or less it is wrenched off"),
    "grapple": RollTelling("to throw her grapples", "each holds on {grappling[grapple_percent]} or less", usual=True),
    "cut": RollTelling(
        "to cut the enemy's lines",
        "one parts on {grappling[cut_percent]} or less; a harpax's on {grappling[harpax_cut_percent]}",
        usual=True,
    ),
    "ship_oars_in_time": RollTelling("to save her oars from a shearer", "she needs {shearing[ship_oars_in_4]} or less"),
    "collision": RollTelling("for the damage that she takes in a collision", "lower is better"),
    "collision_dealt": RollTelling("for the damage that she does in a collision", "higher is better"),
    "grounding": RollTelling("for the damage of running aground", "lower is better"),
    "kedge": RollTelling("for the rounds that it takes to kedge a hex"),
    "casualty": RollTelling("to see which of her people falls"),
    "named_casualty": RollTelling("to see if a named person is hit", "higher is safer"),
    "named_drowning": RollTelling("to see if a named person drowns", "higher is safer"),
    "sinking_rounds": RollTelling("for the rounds until she goes down"),
}
MELEE: Rolls = {"melee": RollTelling("for her people's blows in a melee", _melee, ("melee",))}
CORVUS: Rolls = {
    "corvus": RollTelling("to drop her boarding bridge", "it holds on {grappling[corvus_percent]} or less", usual=True)
}
CAPSTAN: Rolls = {"capstan": RollTelling("for the rounds that it takes to weigh anchor")}
HOLES: Rolls = {
    "ram_hole": RollTelling(
        "to hole the ship that she has rammed", "she needs {holes[hole_percent]} or less", usual=True
    ),
    "hole_rounds": RollTelling("for the rounds until a hole sinks her"),
    "patch_fails": RollTelling("to patch a hole", "the patch fails on {holes[fail_percent]} or less", usual=True),
}
WEATHER: Rolls = {
    "gust": RollTelling("for a gust", "one comes on {weather[gust_percent]} or less"),
    "wind_shift": RollTelling("to see if the wind shifts"),
    "wind_change": RollTelling("to see if the wind rises or falls"),
}
BREEZE: Rolls = {
    "breeze": RollTelling("for the strength of the wind", "higher is stronger"),
    "breeze_direction": RollTelling("for the direction of the wind"),
}
