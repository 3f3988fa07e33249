"""Runs one action and finishes it: the journal entry, what undo needs, and the live cards to show again."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from bot.engine import reminders, ties, undo
from bot.engine.buttons import while_dying
from bot.engine.cards import Card, changed
from bot.engine.dependence import Change
from bot.engine.noticing import notice
from bot.engine.state import Character, Player
from bot.engine.table import Seat, Table
from bot.engine.tags import characters_in
from bot.engine.visibility import is_known, named_in, sealed
from bot.store import journal
from bot.store.database import Db
from bot.store.entities import Entity, Key, new_id
from bot.store.journal import Entry, Line
from bot.store.readers import may_read
from rules.core import Dice


class Done(NamedTuple):
    """An action's result, and all else that the client needs to show it."""

    result: object
    user: int = 0
    campaign: int = 0
    news: tuple[str, ...] = ()  # the journal's new lines that everyone may read
    told: tuple[str, ...] = ()  # and those that the actor may
    cards: tuple[Card, ...] = ()
    due: float | None = None  # the earliest deadline or reminder that it set
    entry: int = 0  # the journal's number for this action, if it can be undone
    undone: tuple[int, ...] = ()  # the entries that it took back
    put_back: tuple[int, ...] = ()  # and those that it did again
    ended: frozenset[int] = frozenset()  # the moments that are over: see `Press.moment`
    asides: tuple[object, ...] = ()  # see `Table.asides`
    marked_away: tuple[int, ...] = ()  # by someone else, or by a deadline
    told_apart: tuple[str, ...] = ()  # lines that follow the reply privately, and are not among those `told`
    clarified: bool = False  # it was run by the answer to a question of its own


def perform(db: Db, seat: Seat, dice: Dice, action: Callable[[Table], object]) -> Done:
    """Run an action and finish it. One that returns a card wants that posted afresh, as its answer."""
    table, began = Table(db, seat, dice), new_id()
    result = action(table)
    is_journalled = table.opened and bool(table.lines)
    if is_journalled:
        ties.keep_in_step(table)
    if is_journalled and not table.undo.taken_back.undone:  # what an undo restores brings its own story
        notice(table, began)
    lines = [sealed(table, line) for line in table.lines] if is_journalled else table.lines
    done = Done(
        result,
        seat.user,
        campaign=table.entities.campaign if table.opened else 0,
        news=tuple(text for text, readers in lines if readers is None),
        told=tuple(text for text, readers in lines if may_read(readers, seat.user)),
        clarified=bool(seat.answers),
    )
    if result is None and done.news and not table.chose_unseen:
        done = _with_the_unseen_apart(table, done)
    if is_journalled:
        done = _finish(table, done, lines)
    if isinstance(result, Card):
        others = (card for card in done.cards if card.key != result.key)
        return done._replace(result=None, cards=(*others, result))
    return done


def _with_the_unseen_apart(table: Table, done: Done) -> Done:
    """Keep what befell unseen NPCs out of a public action's reply. If that turned private, the table could tell."""
    apart = tuple(text for text in done.told if text not in done.news and not all(map(is_known, named_in(table, text))))
    return done._replace(told=tuple(text for text in done.told if text not in apart), told_apart=apart)


def _finish(table: Table, done: Done, lines: list[Line]) -> Done:
    """Journal an action, and add what the client must now show or watch for."""
    _keep_name(table)
    return done._replace(
        entry=_journal(table, lines),
        # A secret action leaves the cards alone, because Discord marks a message as edited.
        cards=tuple(changed(table)) if done.news else (),
        due=reminders.keep_in_step(table),
        marked_away=_marked_away(table),
        undone=table.undo.taken_back.undone,
        put_back=table.undo.taken_back.put_back,
        ended=_ended(table),
        asides=tuple(table.asides),
    )


def _keep_name(table: Table) -> None:
    """Store the actor's nickname. That is no change to the game, so the player keeps their revision."""
    me = table.entities.get(Player, table.user)
    if me and me.name != table.seat.name:
        table.entities.put(me.but(name=table.seat.name))


def _journal(table: Table, lines: list[Line]) -> int:
    """Write the action's entry and its undo record. Returns the entry's number if it can be undone, else 0."""
    found = table.entities.before
    if settled := table.undo.settled:
        number = _write(table, lines[: settled.lines], interaction=None)
        undo.keep_final(table, number, _changes(found, settled.entities), settled.why)
        found, lines = found | settled.entities, lines[settled.lines :]
    if not lines:
        return 0
    number = _write(table, lines, table.seat.interaction)
    left = {key: table.entities.get(*key) for key in found}
    return number if undo.keep(table, number, _changes(found, left)) else 0


def _write(table: Table, lines: list[Line], interaction: int | None) -> int:
    entry = Entry(table.seat.now, table.user, table.session.number, lines, is_note=table.is_note)
    about = set().union(*(characters_in(line.text) for line in lines))
    return journal.write(table.db, table.entities.campaign, interaction, entry, about)


def _changes(found: Mapping[Key, Entity | None], left: Mapping[Key, Entity | None]) -> list[Change]:
    """What was saved or deleted. A write that keeps the revision is no change to the game."""
    return [Change.of(found[key], after) for key, after in left.items() if _revision(after) != _revision(found[key])]


def _revision(entity: Entity | None) -> int:
    return entity.revision if entity else 0


def _marked_away(table: Table) -> tuple[int, ...]:
    """The players, other than the actor, who were here before this action and are away now."""
    were_here = [each.id for each in table.entities.before.values() if isinstance(each, Player) and each.present]
    return tuple(each.id for each in table.entities.among(Player, were_here) if each.away and each.id != table.user)


def _ended(table: Table) -> frozenset[int]:
    """The ids, revisions and steps that were current before this action, and are not now."""
    ended = set[int]()
    for key, before in table.entities.before.items():
        ended |= _moments(before) - _moments(table.entities.get(*key))
    return frozenset(ended - {0})


def _moments(entity: Entity | None) -> set[int]:
    dying = while_dying(entity.id) if isinstance(entity, Character) and entity.sheet.dying else 0
    return {entity.id, entity.revision, getattr(entity, "step", 0), dying} if entity else set()
