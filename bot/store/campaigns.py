"""Which campaigns a server has, which one a channel plays, and where their live cards are."""

from typing import NamedTuple

from bot.store.database import Db

NOWHERE = 0  # the server of a campaign that is still being imported


class Posted(NamedTuple):
    channel: int
    message: int


def create(db: Db, server: int) -> int:
    return int(db.execute("INSERT INTO campaign (server) VALUES (?) RETURNING id", (server,)).fetchone()[0])


def move(db: Db, campaign: int, server: int) -> None:
    db.execute("UPDATE campaign SET server = ? WHERE id = ?", (server, campaign))


def delete(db: Db, campaign: int) -> None:
    db.execute("DELETE FROM campaign WHERE id = ?", (campaign,))


def of_server(db: Db, server: int) -> list[int]:
    return [row[0] for row in db.execute("SELECT id FROM campaign WHERE server = ? ORDER BY id", (server,))]


def of_channel(db: Db, channel: int) -> int | None:
    row = db.execute("SELECT campaign FROM channel WHERE id = ?", (channel,)).fetchone()
    return row[0] if row else None


def servers(db: Db) -> set[int]:
    return {row[0] for row in db.execute("SELECT DISTINCT server FROM campaign WHERE server != ?", (NOWHERE,))}


def bind(db: Db, channel: int, campaign: int) -> None:
    db.execute("REPLACE INTO channel VALUES (?, ?)", (channel, campaign))


def card(db: Db, campaign: int, key: str) -> Posted | None:
    row = db.execute("SELECT channel, message FROM card WHERE campaign = ? AND key = ?", (campaign, key)).fetchone()
    return Posted(*row) if row else None


def move_card(db: Db, campaign: int, key: str, posted: Posted | None) -> None:
    db.execute("DELETE FROM card WHERE campaign = ? AND key = ?", (campaign, key))
    if posted:  # the campaign may have been deleted while the message was on its way
        db.execute("INSERT INTO card SELECT id, ?, ?, ? FROM campaign WHERE id = ?", (key, *posted, campaign))
