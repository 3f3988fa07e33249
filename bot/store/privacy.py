"""Finding and forgetting what is held about a user, or about a server that has removed the bot."""

import json
from collections.abc import Collection

from bot.store import campaigns, journal
from bot.store.database import Database, Db
from bot.store.journal import Entry
from bot.store.personal import PrivateRoll
from bot.store.wiping import needs_wiping

ENTRIES_AT_ONCE = 200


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
    needs_wiping(db)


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


def entries_naming(
    db: Db, campaign: int, user: int, characters: Collection[int], after: int
) -> tuple[list[Entry], int | None]:
    """The next few entries that the user made, or that name them or these characters, and the number to go on after."""
    end = after + 10 * ENTRIES_AT_ONCE
    rows = db.execute(
        f"SELECT {journal.ENTRY} FROM journal WHERE campaign = ?1 AND number > ?2 AND number <= ?3"
        " AND (actor = ?4 OR instr(lines, ?4) OR number IN (SELECT number FROM journal_about WHERE campaign = ?1"
        " AND character IN (SELECT value FROM json_each(?5)) AND number > ?2 AND number <= ?3))"
        " ORDER BY number LIMIT ?6",
        (campaign, after, end, user, json.dumps(list(characters)), ENTRIES_AT_ONCE),
    )
    entries = [journal.entry_of(*row) for row in rows]
    if len(entries) == ENTRIES_AT_ONCE:
        return entries, entries[-1].number
    return entries, end if end < journal.last(db, campaign) else None


def rewrite(db: Db, campaign: int, entry: Entry, unnamed: Collection[int]) -> None:
    """Replace an entry, which no longer names these characters. One with no lines is kept from every reader."""
    db.execute(
        "UPDATE journal SET actor = ?, readers = ?, lines = ? WHERE campaign = ? AND number = ?",
        (entry.actor, *entry.columns(), campaign, entry.number),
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


async def forget_server(database: Database, server: int) -> None:
    for campaign in await database.transact(_withdraw_all, server):
        await campaigns.discard(database, campaign)


def _withdraw_all(db: Db, server: int) -> list[int]:
    withdrawn = campaigns.of_server(db, server)
    for campaign in withdrawn:
        campaigns.withdraw(db, campaign)
    db.execute("DELETE FROM departure WHERE server = ?", (server,))
    return withdrawn
