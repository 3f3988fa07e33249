"""Which servers the bot is a member of, and how long those that removed it have been gone.

Only a server that was seen to have this bot can be missed. One that has its commands and no bot user never is.
"""

import json
from collections.abc import Collection

from bot.store import campaigns
from bot.store.database import Database, Db


def mark_present(db: Db, application: int, servers: Collection[int]) -> None:
    values = {"application": application, "servers": json.dumps(list(servers))}
    db.execute("DELETE FROM departure WHERE server IN (SELECT value FROM json_each(:servers))", values)
    db.execute(
        "INSERT INTO membership SELECT value, :application FROM json_each(:servers) WHERE TRUE"
        " ON CONFLICT (server) DO UPDATE SET application = :application WHERE application != :application",
        values,
    )


def mark_departed(db: Db, server: int, now: float) -> None:
    db.execute("DELETE FROM membership WHERE server = ?", (server,))
    db.execute(
        "INSERT OR IGNORE INTO departure (server, at) SELECT server, ? FROM campaign WHERE server = ?", (now, server)
    )


def mark_playing(db: Db, server: int) -> None:
    """Forget that a server has departed: it still uses the commands, though the bot is no member of it."""
    db.execute("DELETE FROM departure WHERE server = ?", (server,))


def departed(db: Db) -> dict[int, float]:
    """Each server that has removed the bot, and the seconds counted since."""
    return dict(db.execute("SELECT server, waited FROM departure"))


def count(db: Db, application: int, present: Collection[int], now: float, most_seconds: float) -> dict[int, float]:
    """Given every server that has the bot, note those that have left, and count the time since the last count.

    At most `most_seconds` are counted at once, so a clock that jumps cannot use up a server's time.
    """
    mark_present(db, application, present)
    members = db.execute("SELECT server FROM membership WHERE application = ?", (application,))
    for server in {server for (server,) in members}.difference(present):
        mark_departed(db, server, now)
    db.execute("UPDATE departure SET waited = waited + max(0, min(?1 - at, ?2)), at = ?1", (now, most_seconds))
    return departed(db)


async def erase(database: Database, server: int) -> None:
    for campaign in await database.transact(_withdraw_all, server):
        await campaigns.discard(database, campaign)


def _withdraw_all(db: Db, server: int) -> list[int]:
    if not db.execute("DELETE FROM departure WHERE server = ?", (server,)).rowcount:  # it has just come back
        return []
    withdrawn = campaigns.of_server(db, server)
    for campaign in withdrawn:
        campaigns.withdraw(db, campaign)
    return withdrawn
