"""Looking after a consort who cannot move."""

from navalsim.captains.command import Command, Doctrine, Intent, Skill
from navalsim.captains.view import View
from navalsim.engine.core import BattleState, Ship, in_action, range_to
from navalsim.engine.hexes import bearing
from navalsim.engine.kernel import inlined
from navalsim.engine.phase import phase
from navalsim.engine.records import Each
from navalsim.mechanics.motion.towing import Hawser, Tow, Towing
from navalsim.rulebook.orders import NO_HEADING, NOBODY


@phase
def offer_tows(
    battle: BattleState,
    ship: Ship,
    command: Command,
    intent: Intent,
    tow: Tow,
    hawser: Hawser,
    ships: Each[Ship],
    views: Each[View],
    table: Towing,
) -> None:
    """An escort tows her dismasted ward to where they are bound; a becalmed ship that is bound somewhere uses boats."""
    tow.tow, tow.boats = NOBODY, NO_HEADING
    if not command.has_goal or not in_action(ship) or command.skill == Skill.RANDOM:
        return
    if _lame(views[ship.index]):
        if hawser.has_boats and battle.force <= table.boats_force:
            tow.boats = (bearing(command.goal_q - ship.q, command.goal_r - ship.r) + 1) // 2 % 12
        return
    if command.ward == NOBODY or not (in_action(ships[command.ward]) and _lame(views[command.ward])):
        return
    ward = ships[command.ward]
    if intent.foe == NOBODY or range_to(ward, ships[intent.foe]) > 2 * ships[intent.foe].reach:
        intent.tactic, intent.bound, intent.q, intent.r = Doctrine.RUNNER, True, ward.q, ward.r
        if range_to(ship, ward) <= table.hawser:
            tow.tow, intent.q, intent.r = ward.index, command.goal_q, command.goal_r


@inlined
def _lame(view: View) -> bool:
    return view.top < 100 and not view.strokes[1]
