"""Runs one action and finishes it: the journal entry, what undo needs, and the live cards to show again."""

from collections.abc import Callable
from typing import NamedTuple

from bot.engine.cards import Card, changed
from bot.engine.noticing import notice
from bot.engine.state import LiveRotation, Player
from bot.engine.table import Seat, Table, Undo
from bot.engine.tags import characters_in
from bot.engine.visibility import sealed
from bot.store import journal
from bot.store.database import Db
from bot.store.entities import new_id
from bot.store.journal import Entry, Images, Line
from bot.store.readers import may_read
from rules.core import Dice


class Done(NamedTuple):
    result: object
    user: int = 0
    campaign: int = 0
    news: tuple[str, ...] = ()  # the journal's new lines that everyone may read
    told: tuple[str, ...] = ()  # and those that the actor may
    cards: tuple[Card, ...] = ()
    due: float | None = None  # a deadline that was set
    entry: int = 0  # the journal's number for this action, if it can be undone
    undone: tuple[int, ...] = ()  # the entries that it took back
    put_back: tuple[int, ...] = ()  # and those that it did again
    ended: frozenset[int] = frozenset()  # the moments that are over: see `Press.moment`


def perform(db: Db, seat: Seat, dice: Dice, action: Callable[[Table], object]) -> Done:
    """An action that returns a card wants it posted afresh, as its answer."""
    table, began = Table(db, seat, dice), new_id()
    result = action(table)
    journalled = table.opened and table.lines
    lines = [sealed(table, line) for line in table.lines] if journalled else table.lines
    news = tuple(text for text, readers in lines if readers is None)
    told = tuple(text for text, readers in lines if may_read(readers, seat.user))
    shown, due = {}, None
    if journalled:
        notice(table, began)
        _keep_name(table)
        _journal(table, lines)
        # A secret action leaves the cards alone, because Discord marks a message as edited.
        shown = {card.key: card for card in changed(table)} if news else {}
        due = table.rotation.due if (LiveRotation, 0) in table.entities.before and table.rotation else None
    if isinstance(result, Card):
        shown[result.key] = result
        result = None
    campaign = table.entities.campaign if table.opened else 0
    return Done(result, seat.user, campaign, news, told, tuple(shown.values()), due)


def _keep_name(table: Table) -> None:
    """A new nickname is no change to the game, so it keeps the revision."""
    me = table.entities.get(Player, table.user)
    if me and me.name != table.seat.name:
        table.entities.put(me.but(name=table.seat.name))


def _journal(table: Table, lines: list[Line]) -> None:
    entities, seat = table.entities, table.seat
    entry = Entry(seat.now, seat.user, table.session.number, lines, is_note=table.noted)
    about = set().union(*(characters_in(line.text) for line in lines))
    number = journal.write(table.db, entities.campaign, seat.interaction, entry, about)
    images = []
    for (kind, entity_id), before in entities.before.items():
        after = entities.get(kind, entity_id)
        revision = after.revision if after else 0
        if revision != (before.revision if before else 0):
            images.append((kind.KIND, entity_id, revision, before.model_dump_json() if before else None))
    if table.undo is not Undo.FINAL and (images or table.rolled):
        journal.keep_undo(table.db, entities.campaign, number, Images(table.undo is Undo.OWN, table.rolled, images))
