"""Looking at Spotlight banks, and correcting one in public."""

from typing import NamedTuple

from bot.actions.paging import Paged, paged
from bot.actions.rotation import progress
from bot.actions.rotation.ledger import credit
from bot.engine.buttons import Press
from bot.engine.permissions import Permission, require
from bot.engine.state import LedgerRow, Player
from bot.engine.table import Table
from bot.engine.undo_terms import UndoBy
from rules.core import Refusal
from rules.text.cleaning import tidy

PAGE = 15
LARGEST_BANK = 1_000_000


class Banks(NamedTuple):
    players: list[Player]
    shown: Player | None
    history: Paged[LedgerRow]  # of the player who is shown, newest first
    brought_forward: int  # the sum of the earlier rows


def banks(table: Table, page: int = 0, user: int | None = None) -> Banks:
    """Every bank, and one player's history, counted back in pages from the latest."""
    progress.require_rotation(table)
    shown = table.player(user) if user else None
    rows = table.entities.owned_by(LedgerRow, shown.id)[::-1] if shown else []
    history = paged(page, PAGE, lambda most, skip: rows[skip : skip + most])
    return Banks(table.players, shown, history, sum(row.amount for row in rows[(history.number + 1) * PAGE :]))


def correct(table: Table, user: int, change: int, reason: str) -> None:
    """Add to a player's bank or take from it, in public."""
    progress.require_rotation(table)
    require(table, Permission.CORRECT_BANK)
    table.undo.by = UndoBy.ACTOR
    player, reason = table.player(user), tidy(reason, "reason", 80)
    if not change or not 0 <= player.bank + change <= LARGEST_BANK:
        raise Refusal(f"{player} has {player.bank}. Give a change that leaves it between 0 and {LARGEST_BANK:,}.")
    credit(table, user, change, f"Correction: {reason}")
    table.announce(f"{table.actor} corrects the bank of {player} by {change:+}, to {player.bank + change}: {reason}")
    if table.rotation:  # an emptied bank may have been the last one waited for
        table.final("During a rotation, a bank is put right with another correction.")
        progress.carry_on(table, table.rotation.rotation)


class ShowBanks(Press, name="banks", menu="user"):
    page: int = 0
    user: int | None = None

    def act(self, table: Table) -> object:
        return banks(table, self.page, self.user)
