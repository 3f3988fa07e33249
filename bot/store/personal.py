"""What belongs to a user wherever they are: macros, and private rolls that wait to be revealed."""

from typing import NamedTuple

from bot.store.database import Db
from bot.store.journal import Repeated
from rules.text.names import fold

PRIVATE_ROLLS_KEPT = 200


class PrivateRoll(NamedTuple):
    at: float
    revealed: float | None
    campaign: int | None
    data: str


def macros(db: Db, user: int) -> dict[str, str]:
    return dict(db.execute("SELECT name, dice FROM macro WHERE user = ? ORDER BY key", (user,)))


def save_macro(db: Db, user: int, name: str, dice: str) -> None:
    db.execute("REPLACE INTO macro VALUES (?, ?, ?, ?)", (user, fold(name), name, dice))


def delete_macro(db: Db, user: int, name: str) -> None:
    db.execute("DELETE FROM macro WHERE user = ? AND key = ?", (user, fold(name)))


def keep_roll(db: Db, user: int, roll: int, at: float, campaign: int | None, data: str) -> None:
    insert = "INSERT INTO private_roll VALUES (?, ?, ?, NULL, ?, ?) ON CONFLICT DO NOTHING"
    if not db.execute(insert, (user, roll, at, campaign, data)).rowcount:
        raise Repeated
    oldest_kept = "SELECT id FROM private_roll WHERE user = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?2"
    db.execute(f"DELETE FROM private_roll WHERE user = ?1 AND id < ({oldest_kept})", (user, PRIVATE_ROLLS_KEPT - 1))


def private_roll(db: Db, user: int, roll: int) -> PrivateRoll | None:
    query = "SELECT at, revealed, campaign, data FROM private_roll WHERE user = ? AND id = ?"
    row = db.execute(query, (user, roll)).fetchone()
    return PrivateRoll(*row) if row else None


def reveal_roll(db: Db, user: int, roll: int, now: float) -> int:
    """Mark a roll as revealed. Returns how many other private rolls the user has made since their last reveal."""
    (others,) = db.execute(
        "SELECT count(*) FROM private_roll WHERE user = ?1 AND id != ?2 AND revealed IS NULL"
        " AND at >= (SELECT coalesce(max(revealed), 0) FROM private_roll WHERE user = ?1)",
        (user, roll),
    ).fetchone()
    db.execute("UPDATE private_roll SET revealed = ? WHERE user = ? AND id = ?", (now, user, roll))
    return int(others)
