"""Who may undo what, and when somebody else must approve."""

from bot.engine import undo as undoing
from bot.engine.permissions import Permission, may
from bot.engine.table import Table
from bot.engine.undo import UndoPlan
from bot.store.undo import PastAction


def oversees(table: Table) -> bool:
    """Whether the actor is the World, or stands in for it."""
    return may(table, Permission.UNDO_FOR_OTHERS)


def may_undo(table: Table, past: PastAction) -> bool:
    return is_open_to(past, table.user, oversees(table))


def is_open_to(past: PastAction, user: int, oversees: bool) -> bool:
    """Whether a user may undo it: their own, or as the World any that they can read and is not its actor's alone."""
    return bool(past.entry.read_by(user)) and (past.entry.actor == user or (oversees and not past.record.own))


def needs_approval(table: Table, plan: UndoPlan) -> bool:
    """Whether someone else must agree: to take back the actor's own dice or, for a player, what others did."""
    of_others = any(past.entry.actor != table.user for past in plan.open)
    return has_dice_of(plan, table.user) or (of_others and not oversees(table))


def has_dice_of(plan: UndoPlan, user: int) -> bool:
    """Whether the plan would take back dice that this user rolled."""
    return any(past.record.dice and past.entry.actor == user for past in plan.open)


def obstacle(table: Table, plan: UndoPlan, asker: int) -> tuple[str, list[PastAction]] | None:
    """Why the plan cannot be carried out even with approval, and the entry that is to blame."""
    for past in plan.in_the_way:
        if past.record.final:
            return past.record.final, [past]
        if past.record.own and past.entry.actor != asker:
            return f"Only {table.tag(past.entry.actor)} can undo that.", [past]
    if undoing.restored(table, plan) is None:
        return "Something that it touched was changed by an action that is final.", []
    return None
