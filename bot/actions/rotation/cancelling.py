"""Cancelling a rotation, which after a settled round takes two players (ruling R12)."""

from bot.actions.rotation.progress import call_off, current
from bot.engine import cards
from bot.engine.buttons import Press
from bot.engine.permissions import Permission, require
from bot.engine.results import Confirm, Confirmed
from bot.engine.table import Table
from rules.core import Refusal


def cancel(table: Table, sure: bool = False, step: int = 0) -> Confirm | Confirmed | cards.Card:
    """Cancel the rotation, after asking. Once a round is settled, another player must agree too."""
    require(table, Permission.CANCEL_ROTATION)
    live = current(table, step)
    if not sure:
        second = " A round is settled, so another player must agree." if live.rotation.order else ""
        question = f"Cancel the rotation, and refund every price?{second}"
        return Confirm(question, "Cancel it", CancelRotation(sure=True, step=live.step))
    table.final("A request to cancel lapses by itself, if nobody agrees.")
    if live.rotation.order:
        table.announce(f"{table.actor} asks to cancel the rotation and refund every price. Another player must agree.")
        return cards.card(table, table.save(live.but(canceller=table.user)))
    table.announce(f"{table.actor} cancels the rotation.")
    call_off(table, live)
    return Confirmed()


def agree_to_cancel(table: Table, step: int) -> None:
    live, me = current(table, step), table.me
    if live.canceller is None:
        raise Refusal("Nobody has asked to cancel this rotation.")
    if live.canceller == me.id:
        raise Refusal("You asked for this, so another player must agree.")
    table.announce(f"{me} agrees with {table.tag(live.canceller)}: the rotation is cancelled and every price refunded.")
    call_off(table, live)


class CancelRotation(Press, name="cancel rotation"):
    sure: bool = False
    step: int = 0

    def act(self, table: Table) -> object:
        return cancel(table, self.sure, self.step)


class AgreeToCancel(Press, name="agree to cancel"):
    step: int

    def act(self, table: Table) -> None:
        agree_to_cancel(table, self.step)
