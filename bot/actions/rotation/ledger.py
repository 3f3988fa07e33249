"""Changing a Spotlight bank. It is done only here, so that a player's ledger always sums to their bank."""

from bot.engine.state import LedgerRow, Player
from bot.engine.table import Table
from bot.store.entities import new_id
from rules.exported import MOST_POINTS


def credit(table: Table, user: int, amount: int, reason: str, **also: object) -> None:
    """Change a bank, and write the ledger's row. `also` is any other change to the player."""
    if player := table.entities.get(Player, user):  # an erased player has no bank to refund
        amount = min(amount, MOST_POINTS - player.bank)
        table.save(player.but(bank=player.bank + amount, **also))
        table.save(LedgerRow(id=new_id(), player=user, amount=amount, reason=reason))
