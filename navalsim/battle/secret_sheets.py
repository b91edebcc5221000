"""What a log's sheets add in a scenario with secrets, so that a side's view can be made without the engine."""

from typing import cast

import numpy as np

from navalsim.battle.make_believe import seeming
from navalsim.battle.recording import sheets_of, word_for
from navalsim.battle.simulator import Simulator
from navalsim.engine.batch import State
from navalsim.engine.core import Fate, Ship
from navalsim.logs.types import Event, Sheet
from navalsim.mechanics.sight.disguise import Guise, seeming_fate
from navalsim.mechanics.sight.lookout import Contact, Track
from navalsim.scenario.disguises import decoys_of
from navalsim.scenario.setup import Setup


def add_secrets(simulator: Simulator, state: State, sheets: list[Sheet]) -> None:
    """Who has each ship in sight, and what those in disguise seem to be."""
    ships, tracks = state[Ship][0], state[Contact]["track"][0].tolist()
    for sheet, party, track in zip(sheets, ships["party"].tolist(), tracks, strict=True):
        seeing = (side for side in simulator.setup.sides if side.party != party and track[side.party] == Track.IN_SIGHT)
        sheet["seen_by"] = sorted(side.name for side in seeing)
    masked = state[Guise]["masked"][0].nonzero()[0].tolist()
    if not masked:
        return
    belief = simulator.blind_orders(simulator.setup.sides[0].party).belief
    stand_ins = sheets_of(belief.stand_ins, belief.simulator.plan.gauges)
    for index in masked:
        decoy, sheet = stand_ins[belief.decoys[index]], sheets[index]
        hull, hands = (
            [int(seeming(np.array(full), np.array(whole - left))), full]
            for (_, full), (left, whole) in ((decoy["hull"], sheet["hull"]), (decoy["hands"], sheet["hands"]))
        )
        fate = word_for(Fate(seeming_fate(state.each(Ship)[index], state.each(Guise)[index])))
        sheet["seems"] = {"fate": fate, "hull": hull, "hands": hands, "gauges": decoy["gauges"]}


def name_aliases(setup: Setup, events: list[Event]) -> None:
    """Say what each ship that has dropped her disguise was going by."""
    for event in (event for event in events if event["kind"] == "disguise_dropped"):
        cast(dict[str, object], event)["alias"] = decoys_of(setup)[setup.ship_index(event["ship"] or "")].name
