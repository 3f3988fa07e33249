"""What each live card shows: the rotation, a combat, a scene or a call for a roll."""

from typing import NamedTuple

from bot.engine import playing, whereabouts
from bot.engine.permissions import Permission, controllers, may, may_let_die, players_of
from bot.engine.personas import persona
from bot.engine.recap import Recap, recap
from bot.engine.state import (
    Call,
    ChannelScene,
    Character,
    Combat,
    LiveRotation,
    LorePage,
    Player,
)
from bot.engine.table import Table
from bot.engine.visibility import (
    EVERYONE,
    Viewer,
    is_known,
    knows_page,
    seen_effects,
    seen_steps,
    sees_answer,
    sees_numbers,
)
from bot.engine.waiting import Owed, owed_among
from bot.store import bids
from rules.game import Remedy
from rules.play import Step
from rules.rotation.auction import Entrant
from rules.rotation.stages import Rotation, Stage


class RotationView(NamedTuple):
    """The rotation, as its card shows it. Who has bid is public; no amount that has not won is ever put here."""

    live: LiveRotation
    players: dict[int, Player]
    waiting: list[int]
    session: int
    previously: Recap | None  # for the new World: as they take the role, and while they prepare
    persona: Character | None


class TrackerRow(NamedTuple):
    """A combatant, as the tracker lists them."""

    id: int
    name: str
    status: str
    out: bool  # dead


class CombatView(NamedTuple):
    """A combat, as its tracker shows it to the whole table."""

    combat: Combat
    rows: list[TrackerRow]
    up: tuple[int, ...]  # the players to ping
    place: str
    remedies: list[tuple[Character, Remedy]]
    waiting: list[Owed]


class CallView(NamedTuple):
    """A call as the table sees it or, behind its Read button, as one player does."""

    call: Call
    shown: bool  # what is asked for
    steps: list[Step]
    veiled: bool  # someone else may see more
    waiting: list[Character]
    asked: list[int]  # the players to ping
    other_ways: list[str]
    challenger: str
    is_asked: bool  # the viewer has yet to roll
    remedies: list[tuple[Character, Remedy]]


class SceneView(NamedTuple):
    """A scene, and who is in it."""

    scene: ChannelScene
    clock: int  # minutes since the last game session ended
    party: list[Character]
    npcs: list[Character]
    description: str


View = RotationView | CombatView | CallView | SceneView


def entrants(table: Table, rotation: Rotation) -> dict[int, Entrant]:
    """What the rotation's rules need to know of each player who is here, their sealed bid included."""
    sealed = bids.of_campaign(table.db, table.entities.campaign)
    players = table.entities.among(Player, rotation.players)
    return {each.id: Entrant(each.bank, each.last_pay, each.prefers, sealed.get(each.id)) for each in players}


def rotation_view(table: Table, live: LiveRotation) -> RotationView:
    waiting = live.rotation.waiting_for(entrants(table, live.rotation))
    last = table.session.number
    previously = recap(table, last) if last and live.rotation.stage in (Stage.ADVERTISING, Stage.DONE) else None
    return RotationView(
        live,
        {each.id: each for each in table.players},
        waiting,
        last + 1,
        previously,
        persona(table, live.rotation.cast),
    )


def combatants(table: Table, combat: Combat) -> list[Character]:
    """The characters of a combat, in turn order."""
    return table.entities.in_order(Character, combat.ids)


def combat_view(table: Table, combat: Combat) -> CombatView:
    characters = combatants(table, combat)
    rows = [tracker_row(table, each) for each in characters if is_known(each)]
    up = next((each for each in characters if each.id == combat.turn), None)
    pinged = table.reachable(up.borrowers if up.is_npc else controllers(table, up)) if up else []
    owed = owed_among(table, {each.id for each in characters}, EVERYONE)
    return CombatView(
        combat, rows, tuple(pinged), table.place_in(combat.id).name, first_remedies(table, characters), owed
    )


def tracker_row(table: Table, character: Character) -> TrackerRow:
    return TrackerRow(character.id, character.name, condition(table, character, EVERYONE), character.sheet.dead)


def condition(table: Table, character: Character, viewer: Viewer) -> str:
    """A character's wounds or hitpoints, and effects, in a line, as far as the viewer may see them."""
    status = table.game.status(character.sheet, sees_numbers(table, character, viewer))
    return ", ".join(filter(None, [status, *(each.name for each in seen_effects(table, character, viewer))]))


def scene_view(table: Table, scene: ChannelScene) -> SceneView:
    page = table.entities.get(LorePage, scene.page) if scene.page else None
    description = page.text if page and knows_page(page, EVERYONE) else ""
    party, npcs = whereabouts.party_in(table, scene.id), whereabouts.npcs_in(table, scene)
    return SceneView(scene, max(0, table.scene.clock - table.session.clock_then), party, npcs, description)


def waiting_for(table: Table, call: Call) -> list[Character]:
    """The characters who have yet to answer a call, and still can."""
    unanswered = table.entities.among(Player, set(call.players) - {player for player, _ in call.answers})
    theirs = (playing.player_character(table, player) for player in unanswered)
    characters = [*table.entities.among(Character, call.waiting), *filter(None, theirs)]
    return [each for each in characters if each.is_active]


def call_view(table: Table, call: Call, viewer: Viewer = EVERYONE) -> CallView:
    waiting = waiting_for(table, call)
    asked = sorted({player for each in waiting for player in players_of(table, each)})
    answers = [(player, steps) for player, steps in call.answers if sees_answer(table, call, player, viewer)]
    steps = seen_steps(table, (step for _, steps in answers for step in steps), viewer)
    veiled = call.ask.secret or steps != [step for _, steps in call.answers for step in steps]
    shown = viewer in asked or bool(answers) or sees_answer(table, call, 0, viewer)
    open_sheets = [each.sheet for each in waiting if shown and sees_numbers(table, each, viewer)]
    ways = {way for sheet in open_sheets for way in table.game.other_ways(sheet, call.ask, table.situation)}
    challenger = table.entities.get(Character, call.challenge[0]) if call.challenge else None
    pinged = table.reachable(asked) if asked else []
    remedies = first_remedies(table, table.entities.among(Character, call.rolled)) if is_dangerous(call) else []
    against = challenger.name if challenger else ""
    return CallView(call, shown, steps, veiled, waiting, pinged, sorted(ways), against, viewer in asked, remedies)


def is_dangerous(call: Call) -> bool:
    """Whether failing a call can hurt in the open, so that its card may have remedies to offer."""
    return not call.ask.secret and bool(call.ask.given("wound", "damage", "effect"))


def first_remedies(table: Table, characters: list[Character]) -> list[tuple[Character, Remedy]]:
    """The first thing to try for each player character who is dying."""
    dying = [each for each in characters if not each.is_npc and each.sheet.dying]
    return [(each, remedy) for each in dying for remedy in table.game.remedies(each.sheet, table.situation)[:1]]


def own_remedies(table: Table, character: Character) -> list[Remedy]:
    """What the actor can do about a character who is dying, for a private reply."""
    remedies = table.game.remedies(character.sheet, table.situation)
    if not remedies:
        return []
    helper = playing.default_of(table, table.actor)
    can_help = bool(helper and helper.is_active and table.game.gear.can_handle(helper.sheet))
    is_open = {
        Remedy.TREAT: can_help,
        Remedy.AID: can_help or may(table, Permission.WOUND),
        Remedy.CARE: may(table, Permission.CARE),
        Remedy.DIE: may_let_die(table, character),
    }
    return [each for each in remedies if is_open[each]]
