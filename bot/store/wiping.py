"""Ridding the database's files of what has been deleted from it."""

import math

from bot.store.database import Database, Db, recall, remember
from bot.store.entities import new_id

_UNWIPED = "erased since the last scouring"


async def wipe(database: Database, largest: float = math.inf) -> bool:
    """Rid the files of what has been erased. Returns whether that is done.

    Deleted text stays in the write-ahead log until a checkpoint, which a backup or an export can be in the way of.
    Despite `secure_delete`, old copies of rows that once moved between pages stay until the file is rebuilt. Every
    command waits for that, so a database of over `largest` bytes is left for later.
    """
    erased, size = await database.transact(_unwiped)
    if erased is None:
        return True
    await database.execute_fetchall("PRAGMA busy_timeout = 100")
    if size <= largest:
        await database.execute_fetchall("VACUUM")
    ((busy, _, _),) = await database.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
    if busy or size > largest:
        return False
    await database.execute_fetchall("DELETE FROM meta WHERE key = ? AND value = ?", (_UNWIPED, erased))
    return True


def _unwiped(db: Db) -> tuple[str | None, int]:
    (size,) = db.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()
    return recall(db, _UNWIPED), size


def needs_wiping(db: Db) -> None:
    remember(db, _UNWIPED, str(new_id()))  # a new value, so that a wipe under way does not answer for this one
