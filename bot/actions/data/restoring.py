"""Picking up from a backup, which holds no bids and whose deadlines may be long past."""

from bot.engine.perform import Done, perform
from bot.engine.table import Seat, Table
from bot.store import backups, timers
from bot.store.database import Db
from bot.store.entities import new_id
from rules.core import Dice
from rules.rotation.stages import Stage


def resume(db: Db, dice: Dice, now: float) -> list[Done]:
    """After a restore, start each rotation's step afresh.

    Run it before any deadline, or an open round would be settled as though nobody had bid.
    """
    if not backups.just_restored(db):
        return []
    seats = (Seat(0, "", due.server, due.channel, now, campaign=due.campaign) for due in timers.deadlines(db))
    return [perform(db, seat, dice, _ask_again) for seat in seats]


def _ask_again(table: Table) -> None:
    live = table.rotation
    table.final("The host has restored a backup.")
    assert live
    table.save(live.but(step=new_id(), due=table.deadline))
    table.announce("The bot was restored from a backup, so this step starts afresh.")
    if live.rotation.stage is Stage.AUCTION:
        table.announce("Backups hold no sealed bids: please bid again.")
