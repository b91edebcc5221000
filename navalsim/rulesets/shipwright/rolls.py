"""Its dice, in words."""

from navalsim.mechanics.rolls import BREEZE, COMMON, CORVUS, HOLES, MELEE
from navalsim.telling.rolls import Rolls, RollTelling

_OWN: Rolls = {
    "attack": RollTelling(
        "to hit with her weapons",
        lambda facts: f"each hits on {facts['event']['thac0'] - facts['event']['armour']} or more",
        ("weapons_shot",),
        usual=True,
    ),
    "weapon_damage": RollTelling(
        "for her hits' damage", "{shooting[hit_points]} hit points make a hull point", usual=True
    ),
    "stone_attack": RollTelling(
        "to hit people with stone shot",
        lambda facts: f"each hits on {facts['event']['thac0'] - facts['shooting']['people_armour']} or more",
        ("weapons_shot",),
    ),
    "wound": RollTelling("to wound the people that she has hit", "{shooting[people_hit_points]} in all fells one"),
    "crew_save": RollTelling(
        "to save her people from stones or flame",
        "each needs {shooting[saving_throw]} or more, at +{netting[save_bonus]} under netting",
        ("weapons_shot",),
        made_by="target",
    ),
    "critical": RollTelling("to see what a critical hit does to her", usual=True),
    "critical_extent": RollTelling("to see how bad a critical hit is", "lower is better"),
    "critical_save": RollTelling("to save her people from splinters", "higher is safer"),
    "douse": RollTelling("to put out her fires", "each goes out on {criticals[douse_in_6]} or less", usual=True),
    "ram_locks": RollTelling("to see if her ram sticks fast", "it does on {ram_size[lock_in_6]} or less"),
    "castle_shelter": RollTelling("to see who is safe in her castles", "lower is safer"),
    "net_save": RollTelling(
        "to see whom her netting saves", lambda facts: f"each needs {21 - facts['netting']['save_bonus']} or more"
    ),
    "net_attack": RollTelling(
        "to hack at the enemy's netting",
        lambda facts: f"each needs {facts['netting']['boarders_thac0'] - facts['netting']['armour_class']} or more",
    ),
    "net_damage": RollTelling("for the damage to the netting", "{netting[hit_points]} in all cuts through"),
}
ROLLS = _OWN | COMMON | MELEE | CORVUS | HOLES | BREEZE
