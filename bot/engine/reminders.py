"""Sets a reminder whenever the table starts to wait for someone, and cancels it when the wait ends.

Reminders are no part of the game's state, so undo and exports leave them alone.
"""

from bot.engine.state import WAITING, Call, Combat, Exchange, LiveRotation
from bot.engine.table import Table
from bot.store import timers
from bot.store.entities import Entity
from bot.store.timers import Reminder

DAY = 24 * 3600
SHARE_LEFT = 1 / 4  # of a step's time, when its reminder comes; never more than a day

Waiting = LiveRotation | Combat | Call | Exchange


def keep_in_step(table: Table) -> float | None:
    """Set and cancel reminders for what this action has changed. Returns the earliest time that it made due."""
    campaign, times = table.entities.campaign, []
    for (kind, entity_id), before in table.entities.before.items():
        if not issubclass(kind, Waiting):
            continue
        after = table.entities.get(kind, entity_id)
        old, new = _moment(before), _moment(after)
        if old == new:
            continue
        if old:
            timers.cancel_reminders(table.db, campaign, kind.KIND, entity_id)
        if new and isinstance(after, Waiting):
            times.append(_set(table, after, Reminder(kind.KIND, entity_id, new)))
    return min(times, default=None)


def _moment(entity: Entity | None) -> int:
    """A number that stays the same for as long as one wait lasts, or 0 if nobody is waited for."""
    match entity:
        case LiveRotation():
            return round(entity.due or 0)
        case Combat():
            return entity.step
        case Call() if entity.index().state == WAITING:
            return entity.id
        case Exchange() if entity.question:
            return entity.revision
    return 0


def _set(table: Table, waiting: Waiting, reminder: Reminder) -> float:
    """Set the reminder, unless a deadline is too near for one. Returns when the timer is next needed."""
    due = table.seat.now + DAY
    if isinstance(waiting, LiveRotation) and waiting.due:
        due = waiting.due - min(DAY, table.settings.deadline_hours * 3600 * SHARE_LEFT)
        if due <= table.seat.now:
            return waiting.due
    channel = waiting.id if isinstance(waiting, Combat) else waiting.channel
    timers.set_reminder(table.db, table.entities.campaign, reminder, channel, due)
    return due
