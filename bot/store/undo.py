"""What undo keeps about each of a campaign's latest journal entries. `bot/engine/undo.py` says how it is used."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from bot.store.database import Db
from bot.store.journal import ENTRY, Entry, entry_of
from bot.store.readers import READABLE

UNDO_DEPTH = 100  # of the journal entries that a player may read, so that others' secrets do not shorten their list
KEPT = 2 * UNDO_DEPTH  # of all entries
MOST_KEPT = 4_000_000  # characters of a campaign's records, since one undo may have to read them all
_LARGE = 10_000  # characters; smaller records cannot add up to much


class Image(NamedTuple):
    """One entity as an action found it and left it. Either is None where it did not exist."""

    kind: str
    id: int
    revision: int  # after the action; 0 if it was deleted
    before: str | None
    after: str | None = None  # format 1 did not keep this


class Traces(NamedTuple):
    """The marks by which one action is found to depend on another: see `bot/engine/dependence.py`."""

    touches: Sequence[str] = ()  # the entities that it wrote
    changes: Sequence[str] = ()  # the facts that it changed
    needs: Sequence[str] = ()  # the facts that its result rests on
    needed: Sequence[str] = ()  # the facts that what it replaced rested on
    hidden: Sequence[str] = ()  # those of the entities that not everyone knows of


class Record(NamedTuple):
    """What undo keeps about one entry. It is stored as a list, of which format 1 has the first three."""

    own: bool  # only the actor may undo it
    dice: bool
    images: Sequence[Image]
    traces: Traces | None = None
    final: str = ""  # why it cannot be undone, in which case it has no images
    undoes: Sequence[int] = ()  # for an undo, the entries that it took back
    asker: int = 0  # and who asked for it


class PastAction(NamedTuple):
    """A journal entry with its record."""

    entry: Entry
    record: Record
    group: int  # shared by the actions that are one thing, such as an attack and its answers; else 0

    @property
    def number(self) -> int:
        return self.entry.number


_STANDING = (
    f"SELECT data, undo_group, {ENTRY} FROM undo CROSS JOIN journal USING (campaign, number)"
    " WHERE campaign = :campaign AND undone_by IS NULL"
)


def keep(db: Db, campaign: int, number: int, record: Record, group: int) -> None:
    """Store a record, and forget those that are now too far back or have no room."""
    data = json.dumps(record)
    db.execute("INSERT INTO undo VALUES (?, ?, ?, ?, NULL)", (campaign, number, data, group))
    forget_through(db, campaign, number - KEPT)
    if len(data) > _LARGE:
        _make_room(db, campaign, number, MOST_KEPT - len(data))


def _make_room(db: Db, campaign: int, before: int, room: int) -> None:
    """Of the records before this one, keep the latest that fit in the room."""
    query = "SELECT number, length(data) FROM undo WHERE campaign = ? AND number < ? ORDER BY number DESC"
    for number, size in db.execute(query, (campaign, before)).fetchall():
        room -= size
        if room < 0:
            forget_through(db, campaign, number)
            return


def latest(db: Db, campaign: int, viewer: int, actor: int | None) -> Iterator[PastAction]:
    """The standing entries that the viewer may read, of one actor or of all. Newest first, and read lazily."""
    too_old = (
        f"SELECT number FROM journal WHERE campaign = :campaign AND {READABLE}"
        f" ORDER BY number DESC LIMIT 1 OFFSET {UNDO_DEPTH}"
    )
    query = (
        f"{_STANDING} AND number > coalesce(({too_old}), 0) AND {READABLE} AND actor = coalesce(:actor, actor)"
        " ORDER BY number DESC"
    )
    return map(_past_action, db.execute(query, {"campaign": campaign, "viewer": viewer, "actor": actor}))


def since(db: Db, campaign: int, number: int) -> list[PastAction]:
    """This entry and all later ones that still stand, oldest first."""
    query = f"{_STANDING} AND number >= :number ORDER BY number"
    return list(map(_past_action, db.execute(query, {"campaign": campaign, "number": number})))


def of_group(db: Db, campaign: int, group: int) -> list[PastAction]:
    """The entries of a group that still stand, oldest first."""
    query = f"{_STANDING} AND undo_group = :group AND undo_group != 0 ORDER BY number"
    return list(map(_past_action, db.execute(query, {"campaign": campaign, "group": group})))


def mark_undone(db: Db, campaign: int, numbers: Iterable[int], by: int | None) -> None:
    """Note which entry took these back or, with None, that they stand again."""
    query = "UPDATE undo SET undone_by = ? WHERE campaign = ? AND number = ?"
    db.executemany(query, [(by, campaign, number) for number in numbers])


def forget_through(db: Db, campaign: int, number: int) -> None:
    """Delete a record and all earlier ones, as nothing would tell any more which of them it depends on."""
    db.execute("DELETE FROM undo WHERE campaign = ? AND number <= ?", (campaign, number))


def _past_action(row: tuple[Any, ...]) -> PastAction:
    record = Record(*json.loads(row[0]))
    images = [Image(*each) for each in record.images]
    traces = Traces(*record.traces) if record.traces else None
    return PastAction(entry_of(*row[2:]), record._replace(images=images, traces=traces), row[1])
