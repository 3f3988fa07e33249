"""The public messages of the actions that can be undone. Only their ids are kept."""

from collections.abc import Iterable

from bot.store.campaigns import Posted
from bot.store.database import Db

Shown = tuple[int, int, Posted]  # a campaign, a journal entry's number, and one of its messages


def add(db: Db, shown: Iterable[Shown]) -> None:
    """Store where these entries' messages are, but for entries that can no longer be undone."""
    db.executemany(
        "INSERT OR IGNORE INTO message SELECT campaign, number, ?3, ?4 FROM undo WHERE campaign = ?1 AND number = ?2",
        [(campaign, number, posted.message, posted.channel) for campaign, number, posted in shown],
    )


def of_entries(db: Db, campaign: int, numbers: Iterable[int]) -> list[Posted]:
    """The messages of these entries, less any that is a live card now."""
    query = (
        "SELECT channel, id FROM message WHERE campaign = ?1 AND number = ?2"
        " AND id NOT IN (SELECT message FROM card WHERE campaign = ?1)"
    )
    return sorted({Posted(*row) for number in numbers for row in db.execute(query, (campaign, number))})
