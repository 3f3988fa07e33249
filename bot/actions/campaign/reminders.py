"""For play by post: one reminder before a deadline, and one nudge when a turn, call or choice has waited a day."""

from typing import NamedTuple

from bot.engine import cards, views, waiting
from bot.engine.cards import Card
from bot.engine.resolution import Rolled, rolled_for
from bot.engine.state import KINDS, Call, Combat, Exchange, LiveRotation
from bot.engine.table import Table
from bot.engine.views import CombatView
from bot.engine.visibility import EVERYONE
from bot.store import timers
from bot.store.timers import Reminder


class Nudge(NamedTuple):
    """What is waiting, to be shown again with its buttons and its pings. It is not journalled."""

    text: str
    about: Card | Rolled


def remind(table: Table, reminder: Reminder) -> Nudge | None:
    """Use up a reminder that is due. Nothing is shown if reminders are off, or there is nobody to remind."""
    if not timers.take_reminder(table.db, table.entities.campaign, reminder, table.seat.now):
        return None
    if not table.settings.reminders:
        return None
    match table.entities.get(KINDS[reminder.kind], reminder.subject):
        case LiveRotation() as live:
            return Nudge("The deadline is near.", cards.card(table, live))
        case Combat() as combat:
            return _turn(table, combat)
        case Call() as call if views.call_view(table, call).asked:
            return Nudge("This call has waited a day.", cards.card(table, call))
        case Exchange() as exchange:
            return _choice(table, exchange)
    return None


def _turn(table: Table, combat: Combat) -> Nudge | None:
    """A nudge for whoever is up, unless their attack waits for someone else's choice."""
    card = cards.card(table, combat)
    assert isinstance(card.view, CombatView)
    up = set(card.view.up)
    if not up or any(up.isdisjoint(each.players) for each in waiting.owed_among(table, [combat.turn], EVERYONE)):
        return None
    return Nudge("This turn has waited a day.", card)


def _choice(table: Table, exchange: Exchange) -> Nudge | None:
    """A nudge for a choice, if the whole table knows of it and so it can be shown in the channel."""
    known = waiting.owed_among(table, [exchange.target], EVERYONE)
    if not exchange.channel or all(each.exchange != exchange.id for each in known):
        return None
    return Nudge("This choice has waited a day.", rolled_for(table, exchange, private=False))
