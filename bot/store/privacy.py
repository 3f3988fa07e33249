"""Finding and forgetting what is held about a user, or about a server that has removed the bot."""

import json
import math
from collections.abc import Collection

from bot.store import campaigns
from bot.store.database import Database, Db, recall, remember
from bot.store.entities import new_id
from bot.store.journal import Entry, Line
from bot.store.personal import PrivateRoll
from bot.store.readers import column

ENTRIES_AT_ONCE = 200

_UNSCOURED = "erased since the last scouring"


def campaigns_of(db: Db, user: int) -> dict[int, int]:
    """Each campaign that may hold something about the user, and its server."""
    query = "SELECT id, server FROM footprint JOIN campaign ON id = campaign WHERE user = ? AND server != ? ORDER BY id"
    return dict(db.execute(query, (user, campaigns.NOWHERE)))


def private_rolls(db: Db, user: int) -> list[PrivateRoll]:
    query = "SELECT at, revealed, campaign, data FROM private_roll WHERE user = ? ORDER BY id"
    return [PrivateRoll(*row) for row in db.execute(query, (user,))]


def forget_personal(db: Db, user: int) -> None:
    db.execute("DELETE FROM macro WHERE user = ?", (user,))
    db.execute("DELETE FROM private_roll WHERE user = ?", (user,))
    _needs_scouring(db)


def forget_in_campaign(db: Db, campaign: int, user: int, characters: Collection[int]) -> None:
    """The user's bid and ledger, and every undo image that could bring back them or these characters."""
    db.execute("DELETE FROM bid WHERE campaign = ? AND player = ?", (campaign, user))
    db.execute("DELETE FROM entity WHERE campaign = ? AND kind = 'ledger' AND owner = ?", (campaign, user))
    db.execute(
        "DELETE FROM undo WHERE campaign = ? AND EXISTS (SELECT 1 FROM json_each(?) WHERE instr(data, value))",
        (campaign, json.dumps([user, *characters])),
    )
    erased = json.dumps([*erased_characters(db, campaign, user), *characters])
    db.execute("UPDATE footprint SET erased = ? WHERE user = ? AND campaign = ?", (erased, user, campaign))


def erased_characters(db: Db, campaign: int, user: int) -> set[int]:
    row = db.execute("SELECT erased FROM footprint WHERE user = ? AND campaign = ?", (user, campaign)).fetchone()
    return set(json.loads(row[0])) if row else set()


def entities_naming(db: Db, campaign: int, ids: Collection[int]) -> list[tuple[str, int]]:
    """The kind and id of whatever holds one of these ids anywhere."""
    return db.execute(
        "SELECT kind, id FROM entity WHERE campaign = ? AND kind != 'ledger'"
        " AND EXISTS (SELECT 1 FROM json_each(?) WHERE instr(data, value))",
        (campaign, json.dumps(list(ids))),
    ).fetchall()


def entries_after(db: Db, campaign: int, number: int) -> list[Entry]:
    rows = db.execute(
        "SELECT at, actor, session, lines, number, note FROM journal WHERE campaign = ? AND number > ?"
        " ORDER BY number LIMIT ?",
        (campaign, number, ENTRIES_AT_ONCE),
    )
    return [
        Entry(at, actor, session, [Line(*line) for line in json.loads(lines)], number, bool(note))
        for at, actor, session, lines, number, note in rows
    ]


def rewrite(db: Db, campaign: int, entry: Entry, unnamed: Collection[int]) -> None:
    """Replace an entry, which no longer names these characters. One with no lines is kept from every reader."""
    public = any(line.readers is None for line in entry.lines)
    readers = None if public else {reader for line in entry.lines for reader in line.readers or ()}
    db.execute(
        "UPDATE journal SET actor = ?, readers = ?, lines = ? WHERE campaign = ? AND number = ?",
        (entry.actor, column(readers), json.dumps(entry.lines, ensure_ascii=False), campaign, entry.number),
    )
    db.execute("DELETE FROM undo WHERE campaign = ? AND number = ?", (campaign, entry.number))
    db.executemany(
        "DELETE FROM journal_about WHERE campaign = ? AND character = ? AND number = ?",
        [(campaign, character, entry.number) for character in unnamed],
    )


def forget_footprint(db: Db, campaign: int, user: int) -> None:
    db.execute("DELETE FROM footprint WHERE user = ? AND campaign = ?", (user, campaign))


def mark_departed(db: Db, server: int, now: float) -> None:
    db.execute("INSERT OR IGNORE INTO departure SELECT server, ? FROM campaign WHERE server = ?", (now, server))


def mark_present(db: Db, server: int) -> None:
    db.execute("DELETE FROM departure WHERE server = ?", (server,))


def departures(db: Db, present: Collection[int], now: float) -> dict[int, float]:
    """Given every server that has the bot, when each of the others was first missed."""
    db.execute("DELETE FROM departure WHERE server IN (SELECT value FROM json_each(?))", (json.dumps(list(present)),))
    for server in campaigns.servers(db).difference(present):
        mark_departed(db, server, now)
    return dict(db.execute("SELECT server, at FROM departure"))


def forget_server(db: Db, server: int) -> None:
    for campaign in campaigns.of_server(db, server):
        campaigns.delete(db, campaign)
    db.execute("DELETE FROM departure WHERE server = ?", (server,))
    _needs_scouring(db)


async def scour(database: Database, largest: float = math.inf) -> bool:
    """Rid the files of what has been erased. Returns whether that is done.

    Deleted text stays in the write-ahead log until a checkpoint, which a backup or an export can be in the way of.
    Despite `secure_delete`, old copies of rows that once moved between pages stay until the file is rebuilt. Every
    command waits for that, so a database of over `largest` bytes is left for later.
    """
    erased, size = await database.transact(_unscoured)
    if erased is None:
        return True
    await database.execute_fetchall("PRAGMA busy_timeout = 100")
    if size <= largest:
        await database.execute_fetchall("VACUUM")
    ((busy, _, _),) = await database.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
    if busy or size > largest:
        return False
    await database.execute_fetchall("DELETE FROM meta WHERE key = ? AND value = ?", (_UNSCOURED, erased))
    return True


def _unscoured(db: Db) -> tuple[str | None, int]:
    (size,) = db.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()
    return recall(db, _UNSCOURED), size


def _needs_scouring(db: Db) -> None:
    remember(db, _UNSCOURED, str(new_id()))  # a new value, so that a scouring under way does not answer for this one
