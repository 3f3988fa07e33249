"""Ridding the database's files of what has been deleted from it.

Deleted text stays in the write-ahead log until a checkpoint, and deleted words in the search index until it is merged.
Despite `secure_delete`, old copies of rows that once moved between pages stay until the file is rebuilt.
"""

from typing import NamedTuple

from bot.store.database import Database, Db, recall, remember
from bot.store.entities import new_id

_UNWIPED = "erased since the last scouring"  # stored under this name


class Unwiped(NamedTuple):
    mark: str  # new with every deletion, so that a wipe under way does not answer for a later one
    size: int  # of the database, in bytes


def needs_wiping(db: Db) -> None:
    """Note that something has been deleted for good."""
    remember(db, _UNWIPED, str(new_id()))


def unwiped(db: Db) -> Unwiped | None:
    """What has been deleted since the last wipe, if anything has."""
    (size,) = db.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()
    mark = recall(db, _UNWIPED)
    return Unwiped(mark, size) if mark else None


async def wipe(database: Database, due: Unwiped, *, give_way: bool) -> bool:
    """Rebuild the file and empty the log. Returns False if it gave way to a player, or a reader held the log."""
    if not await database.maintain(_rebuild, give_way=give_way):
        return False
    await database.transact(_mark_wiped, due.mark)
    return True


def _rebuild(db: Db) -> bool:
    db.execute("INSERT INTO search (search) VALUES ('optimize')")
    db.execute("VACUUM")
    busy, _, _ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not busy


def _mark_wiped(db: Db, mark: str) -> None:
    db.execute("DELETE FROM meta WHERE key = ? AND value = ?", (_UNWIPED, mark))
