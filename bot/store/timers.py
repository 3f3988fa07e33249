"""What falls due by the real clock: rotations' deadlines, which are a column of their entity, and reminders."""

import math
from typing import NamedTuple

from bot.store.campaigns import NOWHERE
from bot.store.database import Db, recall, remember

_TABLES = ("entity", "reminder")
_AWAKE = "awake at"
_AFRESH = 24 * 3600  # seconds given to a deadline that passed at a time of which nothing is known
_SLACK = 600  # a deadline can be this overdue at the last note that the bot was awake


class Reminder(NamedTuple):
    """One wait for an answer: the entity that waits, and the step or revision at which it does."""

    kind: str
    subject: int
    moment: int


class Due(NamedTuple):
    """A deadline or a reminder whose time has come."""

    server: int
    campaign: int
    channel: int
    reminder: Reminder | None = None  # None for the rotation's deadline


def set_reminder(db: Db, campaign: int, reminder: Reminder, channel: int, due: float) -> None:
    """Store a reminder. A wait that has had one gets no second, even if an undo brings it back."""
    db.execute("INSERT OR IGNORE INTO reminder VALUES (?, ?, ?, ?, ?, ?)", (campaign, *reminder, channel, due))


def cancel_reminders(db: Db, campaign: int, kind: str, subject: int) -> None:
    """Drop an entity's reminders that have not been sent."""
    query = "DELETE FROM reminder WHERE campaign = ? AND kind = ? AND subject = ? AND due IS NOT NULL"
    db.execute(query, (campaign, kind, subject))


def take_reminder(db: Db, campaign: int, reminder: Reminder, now: float) -> bool:
    """Mark a reminder as sent. False if it is not due, or has been sent already."""
    query = "UPDATE reminder SET due = NULL WHERE campaign = ? AND kind = ? AND subject = ? AND moment = ? AND due <= ?"
    return bool(db.execute(query, (campaign, *reminder, now)).rowcount)


def deadlines(db: Db, by: float = math.inf) -> list[Due]:
    """The rotations whose deadlines come by this time."""
    query = (
        "SELECT server, campaign, json_extract(data, '$.channel') FROM entity JOIN campaign ON campaign.id = campaign"
        " WHERE due <= ? ORDER BY due"
    )
    return [Due(*row) for row in db.execute(query, (by,))]


def passed(db: Db, now: float) -> list[Due]:
    """All that is due. Deadlines come first, as one can make a reminder needless."""
    query = (
        "SELECT server, campaign, channel, kind, subject, moment FROM reminder JOIN campaign ON campaign.id = campaign"
        " WHERE due <= ? AND server != ? ORDER BY due"
    )
    rows = db.execute(query, (now, NOWHERE)).fetchall()
    reminders = [Due(server, campaign, channel, Reminder(*which)) for server, campaign, channel, *which in rows]
    return deadlines(db, now) + reminders


def next_after(db: Db, now: float) -> float:
    """When the next thing is due, which is never if nothing is."""
    soonest = (db.execute(f"SELECT min(due) FROM {it} WHERE due > ?", (now,)).fetchone()[0] for it in _TABLES)
    return min(filter(None, soonest), default=math.inf)


def note_awake(db: Db, now: float) -> None:
    remember(db, _AWAKE, repr(now))


def postpone(db: Db, seconds: float, now: float) -> None:
    """Move every timer on by time that does not count. That is below zero if the clock has been put back."""
    db.execute(
        "UPDATE entity SET due = due + ?1, data = json_set(data, '$.due', due + ?1) WHERE due IS NOT NULL", (seconds,)
    )
    db.execute("UPDATE reminder SET due = due + ? WHERE due IS NOT NULL", (seconds,))
    note_awake(db, now)


def resume(db: Db, now: float) -> float:
    """At start-up, postpone every timer by the time since the bot was last awake. Returns the most that one moved."""
    lost = now - float(recall(db, _AWAKE) or now)
    postpone(db, lost, now)
    # Release 0.1 kept no note of being awake, so an upgrade can find a deadline that is long past.
    overdue = db.execute(
        "UPDATE entity SET due = ?1, data = json_set(data, '$.due', ?1) WHERE due < ?2", (now + _AFRESH, now - _SLACK)
    )
    return max(abs(lost), _AFRESH if overdue.rowcount else 0)
