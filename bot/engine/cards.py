"""What the live cards show: the rotation, and each scene, combat and call for a roll."""

from typing import NamedTuple

from bot.engine import lookup, whereabouts
from bot.engine.permissions import controllers, players_of
from bot.engine.personas import persona
from bot.engine.recap import Recap, recap
from bot.engine.state import (
    Call,
    ChannelScene,
    Character,
    Combat,
    Exchange,
    Happening,
    LiveRotation,
    LorePage,
    Player,
    SharedScene,
    Whereabouts,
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
from bot.store import bids, campaigns
from bot.store.campaigns import Posted
from bot.store.entities import Entity
from rules.game import Remedy
from rules.play import Step
from rules.rotation.auction import Entrant
from rules.rotation.stages import Rotation, Stage

MOST_CLOCKS = 10  # the latest scenes, whose cards are edited when time passes


class RotationView(NamedTuple):
    """The rotation, as its card shows it. Who has bid is public; no amount that has not won is ever put here."""

    live: LiveRotation
    players: dict[int, Player]
    waiting: list[int]
    session: int
    previously: Recap | None  # for the new World: as they take the role, and while they prepare
    persona: Character | None


class Row(NamedTuple):
    """A combatant, as the tracker lists them."""

    id: int
    name: str
    status: str
    out: bool  # dead


class CombatView(NamedTuple):
    """A combat, as its tracker shows it to the whole table."""

    combat: Combat
    rows: list[Row]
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
    remedies: list[tuple[Character, Remedy]]


class SceneView(NamedTuple):
    """A scene, and who is in it."""

    scene: ChannelScene
    clock: int
    party: list[Character]
    npcs: list[Character]
    description: str


Subject = LiveRotation | Combat | Call | ChannelScene
View = RotationView | CombatView | CallView | SceneView


class Card(NamedTuple):
    """A message that is kept up to date: what it should show, and where it is now."""

    key: str
    channel: int
    view: View | None  # None once it is over
    moved: bool  # on to another step, so it is posted afresh and pings
    posted: Posted | None


def changed(table: Table) -> list[Card]:
    """The cards that this action has made out of date."""
    direct: list[Card] = []
    affected: list[Subject] = []
    for (kind, entity_id), before in table.entities.before.items():
        after = table.entities.get(kind, entity_id)
        if isinstance(after, Subject):
            direct.append(card(table, after, moved=not isinstance(before, Subject) or _step(before) != _step(after)))
        elif isinstance(before, Subject):
            direct.append(_placed(table, before, None, moved=False))
        elif kind in (Player, Happening) and table.rotation:
            affected.append(table.rotation)
        elif isinstance(after, SharedScene):
            affected += _showing_the_scene(table, before if isinstance(before, SharedScene) else SharedScene(), after)
        elif kind is LorePage:
            affected += [each for each in whereabouts.scenes(table) if each.page == entity_id]
        elif kind is Whereabouts:
            affected += _scenes_of(table, before, after)
        elif isinstance(before, Character):
            affected += _showing_the_character(table, before)
        elif asked := next((it for it in (before, after) if isinstance(it, Exchange) and it.question), None):
            affected += _combats_of(table, asked.attacker, asked.target)
    others = {_key(each): each for each in affected if all(_key(each) != shown.key for shown in direct)}
    return direct + [card(table, each, moved=False) for each in others.values()]


def _combats_of(table: Table, *characters: int) -> list[Combat]:
    return [combat for combat in table.entities.all(Combat) if not set(characters).isdisjoint(combat.ids)]


def _calls_offering_remedies(table: Table, character: Character) -> list[Call]:
    """The calls whose cards have buttons for a character, as they were before this action."""
    calls = table.entities.all(Call) if character.sheet.dying and not character.is_npc else []
    return [each for each in calls if _is_dangerous(each) and character.id in each.rolled]


def _is_dangerous(call: Call) -> bool:
    return not call.ask.secret and bool(call.ask.given("wound", "damage", "effect"))


def _showing_the_scene(table: Table, before: SharedScene, after: SharedScene) -> list[Subject]:
    """The cards that a change of place or time shows on: trackers name the place, and scenes tell the time."""
    is_set = any(kind is ChannelScene for kind, _ in table.entities.before)
    trackers = table.entities.all(Combat) if is_set else []
    scenes = whereabouts.scenes(table)[:MOST_CLOCKS] if before.clock != after.clock else []
    return [*trackers, *scenes]


def _scenes_of(table: Table, *places: Entity | None) -> list[ChannelScene]:
    """The scenes at these whereabouts. A character who has none in this game session is where the party began."""
    channels = (
        each.channel if isinstance(each, Whereabouts) and each.episode == table.episode else whereabouts.start(table)
        for each in places
    )
    return [scene for channel in channels if channel and (scene := table.scene_in(channel))]


def _showing_the_character(table: Table, before: Character) -> list[Subject]:
    """Trackers show how a character is, and a scene's card only whether they are in play, and by what name."""
    after = table.entities.get(Character, before.id)
    showing: list[Subject] = [*_combats_of(table, before.id)] if _looks_different(table, before) else []
    showing += _calls_offering_remedies(table, before)
    if not after or (before.name, before.retired, before.sheet.dead) != (after.name, after.retired, after.sheet.dead):
        showing += _scenes_of(table, table.entities.get(Whereabouts, before.id)) if is_known(before) else []
    return showing


def card(table: Table, subject: Subject, moved: bool = True) -> Card:
    """The card of a subject, as it stands now."""
    if isinstance(subject, LiveRotation):
        return _placed(table, subject, rotation_view(table, subject), moved)
    if isinstance(subject, Combat):
        return _placed(table, subject, combat_view(table, subject), moved)
    if isinstance(subject, ChannelScene):
        return _placed(table, subject, scene_view(table, subject), moved)
    return _placed(table, subject, call_view(table, subject), moved)


def posted(table: Table, subject: Subject) -> Posted | None:
    """Where a subject's card is now."""
    return campaigns.card(table.db, table.entities.campaign, _key(subject))


def _placed(table: Table, subject: Subject, view: View | None, moved: bool) -> Card:
    """A view as a card, with its channel and the message that shows it now."""
    channel = subject.id if isinstance(subject, Combat | ChannelScene) else subject.channel
    return Card(_key(subject), channel, view, moved, posted(table, subject))


def _step(subject: Subject) -> int:
    return 0 if isinstance(subject, Call) else subject.step


def _key(subject: Subject) -> str:
    return f"{subject.KIND}:{subject.id}"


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
    rows = [_row(table, each) for each in characters if is_known(each)]
    up = next((each for each in characters if each.id == combat.turn), None)
    pinged = table.reachable(up.borrowers if up.is_npc else controllers(table, up)) if up else []
    owed = owed_among(table, {each.id for each in characters}, EVERYONE)
    return CombatView(combat, rows, tuple(pinged), table.place_in(combat.id).name, _remedies(table, characters), owed)


def scene_view(table: Table, scene: ChannelScene) -> SceneView:
    page = table.entities.get(LorePage, scene.page) if scene.page else None
    description = page.text if page and knows_page(page, EVERYONE) else ""
    party, npcs = whereabouts.party_in(table, scene.id), whereabouts.npcs_in(table, scene)
    return SceneView(scene, table.scene.clock, party, npcs, description)


def waiting_for(table: Table, call: Call) -> list[Character]:
    """The characters who have yet to answer a call, and still can."""
    unanswered = table.entities.among(Player, set(call.players) - {player for player, _ in call.answers})
    theirs = (lookup.player_character(table, player) for player in unanswered)
    characters = [*table.entities.among(Character, call.waiting), *filter(None, theirs)]
    return [each for each in characters if not each.sheet.dead and not each.retired]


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
    remedies = _remedies(table, table.entities.among(Character, call.rolled)) if _is_dangerous(call) else []
    against = challenger.name if challenger else ""
    return CallView(call, shown, steps, veiled, waiting, pinged, sorted(ways), against, remedies)


def _remedies(table: Table, characters: list[Character]) -> list[tuple[Character, Remedy]]:
    """The first thing to try for each player character who is dying."""
    dying = [each for each in characters if not each.is_npc and each.sheet.dying]
    return [(each, remedy) for each in dying for remedy in table.game.remedies(each.sheet, table.situation)[:1]]


def _row(table: Table, character: Character) -> Row:
    status = table.game.status(character.sheet, sees_numbers(table, character, EVERYONE))
    effects = [each.name for each in seen_effects(table, character, EVERYONE)]
    return Row(character.id, character.name, ", ".join(filter(None, [status, *effects])), character.sheet.dead)


def _looks_different(table: Table, before: Character) -> bool:
    """Whether this action has changed how a tracker shows a character."""
    after = table.entities.get(Character, before.id)
    if not is_known(before):
        return after is not None and is_known(after)
    return after is None or _row(table, before) != _row(table, after)
