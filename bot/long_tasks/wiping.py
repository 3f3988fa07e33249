"""Choosing when to rebuild the database after a deletion, so that no player waits for it."""

import asyncio
import logging
from weakref import WeakSet

from discord.ext import commands

from bot.client.bot import Bot
from bot.store import wiping
from bot.store.database import StorageError

log = logging.getLogger(__name__)

REBUILT_AT_ONCE = 4 << 20  # bytes
QUIET_SECONDS = 60
MOST_TRIES = 20 * 60  # 20 hours of them, as the privacy policy allows a day


class Wiping(commands.Cog):
    """A small database is rebuilt at once, and a large one after a quiet minute. A rebuild gives way to any action.

    Whatever deletes for good dispatches `data_erased`.
    """

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._timer: asyncio.TimerHandle | None = None
        self._tries = WeakSet[asyncio.Task[object]]()

    async def cog_unload(self) -> None:
        if self._timer:
            self._timer.cancel()
        for task in self._tries:  # the database is about to close, and the next start tries again
            task.cancel()

    @commands.Cog.listener("on_ready")
    @commands.Cog.listener("on_data_erased")
    async def start_trying(self) -> None:
        if self._timer is None:
            await self.on_wipe_due(0, None)

    @commands.Cog.listener()
    async def on_wipe_due(self, tries: int, transactions: int | None) -> None:
        """Rebuild the database if it is time. `transactions` is the database's count at the end of the last try."""
        database, self._timer = self._bot.database, None
        if task := asyncio.current_task():
            self._tries.add(task)
        quiet, overdue = transactions == database.transactions, tries >= MOST_TRIES
        try:
            due = await database.transact(wiping.unwiped)
            if due is None:
                return
            is_time = quiet or overdue or due.size <= REBUILT_AT_ONCE
            if is_time and await wiping.wipe(database, due, give_way=not overdue):
                return
        except StorageError as error:
            log.warning("Could not rebuild the database after an erasure, and will try again: %s", error)
        if self._timer is None:
            again = ("wipe_due", tries + 1, database.transactions)
            self._timer = asyncio.get_running_loop().call_later(QUIET_SECONDS, self._bot.dispatch, *again)
