"""What spells do that must wait until all of the round's have been cast; and the fall of casters."""

from navalsim.engine.core import Ship, in_action
from navalsim.engine.dice import roll
from navalsim.engine.journal import Referee, event, note, purpose
from navalsim.engine.phase import phase
from navalsim.mechanics.damage.crew import Crew, fell
from navalsim.mechanics.damage.people import People, stands
from navalsim.mechanics.motion.way import Way

from ..book.magic import MOST_CASTERS, MOST_PREPARED
from .irons import Irons, Mishap, risk_irons
from .sailing import Sails
from .spells import Casters, Charms, Spells

CASTER = purpose("caster_falls")
FAIR_WIND = event("fair_wind", percent=int, rounds=int)
CASTER_FELL = event("caster_fell", level=int)


@phase
def feel_spells(
    ref: Referee, ship: Ship, charms: Charms, way: Way, sails: Sails, crew: Crew, table: Spells, irons: Irons
) -> None:
    """After the round's timers have run, so that what begins now lasts its full time."""
    blowing = charms.fair_rounds > 0
    charms.fair_rounds = table.gust_rounds if charms.fair_wind else max(0, charms.fair_rounds - 1)
    sails.bonus_percent += table.gust_speed_percent * ((charms.fair_rounds > 0) - blowing)
    if charms.fair_wind:
        note(ref, FAIR_WIND, ship, table.gust_speed_percent, table.gust_rounds)
    if charms.taken_aback and in_action(ship):
        risk_irons(ref, ship, way, irons, Mishap.SPELL, 100)
    charms.fair_wind = charms.taken_aback = False


@phase
def strike_helmsmen(ship: Ship, charms: Charms, crew: Crew) -> None:
    """Before the damage is marked."""
    if charms.helm_struck and ship.hands > 1:
        fell(ship, crew, 2)
        crew.fallen += 1
    charms.helm_struck = False


@phase
def lose_casters(ref: Referee, ship: Ship, casters: Casters) -> None:
    """After the damage is marked. A caster is as likely to be among the fallen as anyone aboard."""
    before = casters.hands
    for caster in range(MOST_CASTERS if before > ship.hands and in_action(ship) else 0):
        nameless = casters.levels[caster] and not casters.person[caster]
        if nameless and roll(ref, ship, CASTER, before, caster) <= before - ship.hands:
            note(ref, CASTER_FELL, ship, casters.levels[caster])
            casters.levels[caster] = 0
            for place in range(MOST_PREPARED):
                if casters.caster[place] == caster:
                    casters.left, casters.uses[place] = max(0, casters.left - casters.uses[place]), 0


@phase
def follow_named_casters(casters: Casters, people: People) -> None:
    """A named caster casts only while she stands. Her uses are set aside, since a referee may put her on her feet."""
    for place in range(MOST_PREPARED if casters.aboard else 0):
        person = casters.person[casters.caster[place]]
        if person and stands(people, person - 1):
            casters.left += casters.withheld[place]
            casters.uses[place] += casters.withheld[place]
            casters.withheld[place] = 0
        elif person:
            casters.left = max(0, casters.left - casters.uses[place])
            casters.withheld[place] += casters.uses[place]
            casters.uses[place] = 0
