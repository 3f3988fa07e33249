"""Taking an action back, by restoring every entity that it touched, while none of them has changed since."""

from itertools import islice
from typing import NamedTuple

from bot.actions.campaign import players
from bot.engine import lookup
from bot.engine.buttons import Press
from bot.engine.permissions import Permission, may
from bot.engine.resolution import Rolled, rolled_for
from bot.engine.state import KINDS, Character, Exchange, LiveRotation, Session
from bot.engine.table import Table, Undo
from bot.engine.visibility import EVERYONE, can_reveal
from bot.store import journal
from bot.store.journal import Entry, Images
from rules.core import Refusal

OFFERED = 10


class Undoing(NamedTuple):
    """What /undo would take back, and the earlier actions that could be chosen instead."""

    number: int
    lines: list[str]
    blocked: bool
    approver: str
    others: list[tuple[int, str]]


class Approval(NamedTuple):
    number: int
    asker: str
    lines: list[str]
    approvers: list[int]
    by_world: bool


class Undone(NamedTuple):
    reopened: Rolled | None  # an attack that waits for its answer again


def preview(table: Table, number: int = 0) -> Undoing:
    latest = journal.undoable(table.db, table.entities.campaign, table.user, None if _oversees(table) else table.user)
    mine = list(islice((each for each in latest if _may_undo(table, *each)), OFFERED))
    if not mine:
        raise Refusal("You have nothing to undo. Bids, reveals, imports, deletions and plain rolls are final.")
    entry, images = next((each for each in mine if each[0].number == number), mine[0])
    approver = ("another player" if _oversees(table) else "the World") if _needs_approval(table, entry, images) else ""
    others = [(each.number, each.read_by(table.user)[0]) for each, _ in mine if each is not entry]
    return Undoing(entry.number, entry.read_by(table.user), _changed(table, images), approver, others)


def undo(table: Table, number: int) -> Undone | Approval:
    entry, images = _find(table, number)
    if not _may_undo(table, entry, images):
        raise Refusal("Only whoever did that, or the World, can undo it.")
    if not _needs_approval(table, entry, images):
        readers = {table.user}.union(*(line.readers or () for line in entry.lines))
        table.record(f"{table.actor} undoes this:", EVERYONE if entry.is_public else readers)
        return _restore(table, entry, images)
    public = [line.text for line in entry.lines if line.readers is None]
    return Approval(number, str(table.actor), public, [] if _oversees(table) else table.worlds, _oversees(table))


def approve(table: Table, number: int, by_world: bool) -> Undone:
    """The World approves a player's dice, and any other player the World's."""
    entry, images = _find(table, number)
    if table.me.id == entry.actor:
        raise Refusal("You cannot approve your own dice.")
    if not _oversees(table) and not (by_world and entry.actor in table.worlds):
        raise Refusal("Only the World can approve that.")
    actor = table.tag(entry.actor)
    if entry.is_public:
        table.announce(f"{actor} undoes this, and {table.me} approves:")
    else:  # the table was asked, and so is answered
        table.announce(f"{actor} takes back a secret roll, and {table.me} approves.")
    return _restore(table, entry, images)


def _find(table: Table, number: int) -> tuple[Entry, Images]:
    found = journal.undo_of(table.db, table.entities.campaign, number)
    if found is None:
        raise Refusal("That has been undone already, or is too far back.")
    if _changed(table, found[1]):
        raise Refusal("Something that it touched has changed since. Undo the later action first.")
    return found


def _oversees(table: Table) -> bool:
    return may(table, Permission.UNDO_FOR_OTHERS)


def _may_undo(table: Table, entry: Entry, images: Images) -> bool:
    readable = bool(entry.read_by(table.user))
    return readable and (entry.actor == table.user or (not images.own and _oversees(table)))


def _needs_approval(table: Table, entry: Entry, images: Images) -> bool:
    return images.dice and entry.actor == table.user


def _changed(table: Table, images: Images) -> bool:
    now = (table.entities.get(KINDS[kind], entity_id) for kind, entity_id, *_ in images.entities)
    return any(
        (entity.revision if entity else 0) != image[2] for entity, image in zip(now, images.entities, strict=True)
    )


def _restore(table: Table, entry: Entry, images: Images) -> Undone:
    reopened = None
    for kind, entity_id, _, data in images.entities:
        now = table.entities.get(KINDS[kind], entity_id)
        before = KINDS[kind].model_validate_json(data) if data else None
        if isinstance(before, Character) and isinstance(now, Character) and can_reveal(before, now.secrecy):
            before = before.but(secrecy=now.secrecy, name=now.name)  # the table cannot forget a name
        if isinstance(before, Character) and not (isinstance(now, Character) and now.name == before.name):
            _require_free_name(table, before)
        if isinstance(before, LiveRotation) and before.due:
            before = before.but(due=table.seat.now + table.settings.deadline_hours * 3600)
        if before:
            table.entities.put(before)
        elif now:
            table.entities.delete(now)
        reopened = before if isinstance(before, Exchange) and before.question else reopened
    if (Session, 0) in table.entities.before:
        players.seat_latecomers(table)
    journal.drop_undo(table.db, table.entities.campaign, entry.number)
    table.undo = Undo.FINAL
    table.lines += [line._replace(text=f"↩ {line.text}") for line in entry.lines]
    return Undone(rolled_for(table, reopened, private=not entry.is_public) if reopened else None)


def _require_free_name(table: Table, character: Character) -> None:
    if lookup.taken(table, character.name, character.id):
        raise Refusal(f"Another character is called {character.name} now. Rename that one first.")


class PreviewUndo(Press, name="preview undo", menu="number"):
    number: int = 0

    def act(self, table: Table) -> object:
        return preview(table, self.number)


class ConfirmUndo(Press, name="undo"):
    number: int

    def act(self, table: Table) -> object:
        return undo(table, self.number)


class ApproveUndo(Press, name="approve"):
    number: int
    by_world: bool

    def act(self, table: Table) -> object:
        return approve(table, self.number, self.by_world)
