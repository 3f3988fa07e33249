"""Fires the rotations' deadlines. They are rows, so one that passed while the bot was down fires when it is back."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from discord.utils import utcnow

from bot.actions.rotation import progress
from bot.client.live_cards import LiveCards
from bot.engine.perform import Done
from bot.engine.table import Seat, Table
from bot.store import entities
from bot.store.database import Database

log = logging.getLogger(__name__)

RETRY_SECONDS = 30

Perform = Callable[[Seat, Callable[[Table], object]], Awaitable[Done]]


class Deadlines:
    def __init__(self, database: Database, cards: LiveCards, perform: Perform) -> None:
        self._database, self._cards, self._perform = database, cards, perform
        self._timer: asyncio.TimerHandle | None = None
        self._next: float | None = None
        self._tasks: set[asyncio.Task[None]] = set()

    def expect(self, due: float) -> None:
        """One timer waits for the earliest deadline. Waking for one that has since moved does no harm."""
        if self._next is None or due < self._next:
            self.stop()
            delay = max(0, due - utcnow().timestamp())
            self._next, self._timer = due, asyncio.get_running_loop().call_later(delay, self._wake)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._next = None

    def _wake(self) -> None:
        self.stop()
        task = asyncio.create_task(self.fire())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def fire(self) -> None:
        now = utcnow().timestamp()
        try:
            passed, following = await self._database.transact(entities.deadlines, now)
        except Exception:
            log.exception("Could not read the deadlines")
            passed, following = [], now + RETRY_SECONDS
        if following is not None:
            self.expect(following)
        for server, campaign in passed:
            try:
                seat = Seat(0, "", server, 0, utcnow().timestamp(), campaign=campaign)
                await self._cards.publish(await self._perform(seat, progress.expire))
            except Exception:
                log.exception("A deadline of campaign %d failed", campaign)
                self.expect(utcnow().timestamp() + RETRY_SECONDS)
