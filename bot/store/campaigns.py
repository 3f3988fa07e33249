"""Which campaigns a server has, which one a channel plays, and where their live cards are."""

from typing import NamedTuple

from bot.store.database import Database, Db
from bot.store.wiping import needs_wiping

NOWHERE = 0  # the server of a campaign that is still being imported or deleted
# The tables that can hold much of a campaign, with their keys and how many of their rows are deleted at once.
_LONG_TABLES = (
    ("journal", "number", 500),
    ("journal_about", "character, number", 500),
    ("entity", "kind, id", 50),  # some are pictures
    ("undo", "number", 10),
)


class Posted(NamedTuple):
    """Where a message is."""

    channel: int
    message: int


def create(db: Db, server: int) -> int:
    return int(db.execute("INSERT INTO campaign (server) VALUES (?) RETURNING id", (server,)).fetchone()[0])


def move(db: Db, campaign: int, server: int) -> None:
    """Give a campaign to a server."""
    db.execute("UPDATE campaign SET server = ? WHERE id = ?", (server, campaign))


def withdraw(db: Db, campaign: int) -> None:
    """Put a campaign out of everyone's reach, until `discard` has deleted it."""
    move(db, campaign, NOWHERE)
    db.execute("UPDATE entity SET due = NULL WHERE campaign = ? AND kind = 'rotation'", (campaign,))
    db.execute("DELETE FROM channel WHERE campaign = ?", (campaign,))
    db.execute("DELETE FROM bid WHERE campaign = ?", (campaign,))
    db.execute("DELETE FROM private_roll WHERE campaign = ?", (campaign,))


async def discard(database: Database, campaign: int) -> None:
    """Delete a withdrawn campaign, a little at a time: a long journal would hold up everyone else's play."""
    while await database.transact(_discard_some, campaign):
        pass


def _discard_some(db: Db, campaign: int) -> bool:
    """Delete some of a campaign's rows. Returns whether there are more."""
    for table, key, most in _LONG_TABLES:
        some = f"SELECT {key} FROM {table} WHERE campaign = ?1 LIMIT {most}"
        deleted = db.execute(f"DELETE FROM {table} WHERE campaign = ?1 AND ({key}) IN ({some})", (campaign,))
        if deleted.rowcount == most:
            return True
    db.execute("DELETE FROM campaign WHERE id = ?", (campaign,))
    needs_wiping(db)
    return False


def of_server(db: Db, server: int) -> list[int]:
    return [row[0] for row in db.execute("SELECT id FROM campaign WHERE server = ? ORDER BY id", (server,))]


def of_channel(db: Db, channel: int) -> int | None:
    row = db.execute("SELECT campaign FROM channel WHERE id = ?", (channel,)).fetchone()
    return row[0] if row else None


def servers(db: Db) -> set[int]:
    return {row[0] for row in db.execute("SELECT DISTINCT server FROM campaign WHERE server != ?", (NOWHERE,))}


def bind(db: Db, channel: int, campaign: int) -> None:
    """Make a channel play a campaign."""
    db.execute("REPLACE INTO channel VALUES (?, ?)", (channel, campaign))


def card(db: Db, campaign: int, key: str) -> Posted | None:
    """The message that shows a live card, if any does."""
    row = db.execute("SELECT channel, message FROM card WHERE campaign = ? AND key = ?", (campaign, key)).fetchone()
    return Posted(*row) if row else None


def move_card(db: Db, campaign: int, key: str, posted: Posted | None) -> None:
    db.execute("DELETE FROM card WHERE campaign = ? AND key = ?", (campaign, key))
    if posted:  # the campaign may have been deleted while the message was on its way
        db.execute("INSERT INTO card SELECT id, ?, ?, ? FROM campaign WHERE id = ?", (key, *posted, campaign))
