"""Live cards, the messages that are kept up to date, and which of them an action has changed. See also `views.py`."""

from typing import NamedTuple

from bot.engine import whereabouts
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
from bot.engine.views import View, call_view, combat_view, is_dangerous, rotation_view, scene_view, tracker_row
from bot.engine.visibility import (
    is_known,
)
from bot.store import campaigns
from bot.store.campaigns import Posted
from bot.store.entities import Entity

MOST_CLOCKS = 10  # the latest scenes, whose cards are edited when time passes


Subject = LiveRotation | Combat | Call | ChannelScene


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
    return [each for each in calls if is_dangerous(each) and character.id in each.rolled]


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
    """The cards that a change to a character shows on: trackers, and a scene's only for who is in play."""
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


def _looks_different(table: Table, before: Character) -> bool:
    """Whether this action has changed how a tracker shows a character."""
    after = table.entities.get(Character, before.id)
    if not is_known(before):
        return after is not None and is_known(after)
    return after is None or tracker_row(table, before) != tracker_row(table, after)
