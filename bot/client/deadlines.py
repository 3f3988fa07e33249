"""One timer for every deadline and reminder. Only time that the bot is awake and connected counts towards them."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable
from functools import partial

from discord.utils import utcnow

from bot.actions.campaign import reminders
from bot.actions.rotation import progress
from bot.client.delivery import Delivery
from bot.client.uptime import Uptime
from bot.engine.perform import Done
from bot.engine.table import Seat, Table
from bot.store import timers
from bot.store.database import Database, StorageError
from bot.store.timers import Due

log = logging.getLogger(__name__)

RETRY_SECONDS = 30
NOTE_SECONDS = 5 * 60  # between notes that the bot is awake; a kill can add this much to a deadline
WORTH_SHOWING = 60  # cards are edited when their deadlines move by this many seconds
_ROUNDING = 0.002  # seconds by which the timer's clock and the wall clock can disagree

Action = Callable[[Table], object]
Perform = Callable[[Seat, Action], Awaitable[Done]]


def _now() -> float:
    return utcnow().timestamp()


class Deadlines:
    def __init__(self, database: Database, delivery: Delivery, perform: Perform) -> None:
        self._database, self._delivery, self._perform = database, delivery, perform
        self.uptime = Uptime()
        self._timer: asyncio.TimerHandle | None = None
        self._next = math.inf  # when the timer goes off
        self._tasks: set[asyncio.Task[None]] = set()
        self._is_running = self._cards_are_stale = False
        self._lost = 0.0  # seconds that the stored times have yet to be moved by
        self._noted = 0.0  # when the database was last told that the bot is awake

    async def resume(self) -> None:
        """Postpone everything by the time that the bot was down. Call it before any action runs."""
        self.uptime.lost()
        self._noted = _now()
        self._cards_are_stale = await self._database.transact(timers.resume, self._noted) >= WORTH_SHOWING
        self._is_running = True

    async def catch_up(self) -> None:
        """Postpone everything by any time lost since the last call. Every action waits for this first."""
        lost, self._lost = self._lost + self.uptime.lost(), 0
        if not lost or not self._is_running:
            return
        try:
            await self._database.transact(timers.postpone, lost, _now())
        except StorageError as error:
            log.warning("Could not postpone the deadlines, and will try again: %s", error)
            self._lost += lost
            return
        log.info("Moved every deadline by %.0f seconds, as the bot was asleep or cut off, or its clock changed", lost)
        self._cards_are_stale |= abs(lost) >= WORTH_SHOWING
        self.expect(0)

    async def pulse(self, closing: bool = False) -> None:
        """Call this every few seconds while connected. It is stored now and then, so that a kill loses little."""
        await self.catch_up()
        if self._is_running and not self._lost and (closing or abs(_now() - self._noted) >= NOTE_SECONDS):
            self._noted = _now()
            try:
                await self._database.transact(timers.note_awake, self._noted)
            except StorageError as error:
                log.warning("Could not note that the bot is awake: %s", error)

    async def close(self) -> None:
        await self.pulse(closing=True)
        self._is_running = False
        self._cancel_timer()

    def expect(self, due: float) -> None:
        """Wake by this time. Waking for something that has since moved or gone does no harm."""
        if self._is_running and due < self._next:
            self._cancel_timer()
            delay = max(0, due - _now() - _ROUNDING / 2)
            self._next, self._timer = due, asyncio.get_running_loop().call_later(delay, self._wake)

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._next = None, math.inf

    def _wake(self) -> None:
        self._cancel_timer()
        task = asyncio.create_task(self._fire())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _fire(self) -> None:
        """Act on all that is due, and set the timer for what is next."""
        await self.catch_up()
        now = _now() + _ROUNDING
        if self._lost:
            self.expect(now + RETRY_SECONDS)
            return
        try:
            self.expect(await self._database.transact(timers.next_after, now))
            for due in await self._database.transact(timers.passed, now):
                action = partial(reminders.remind, reminder=due.reminder) if due.reminder else progress.expire
                await self._act(due, action)
            if self._cards_are_stale:
                self._cards_are_stale = False
                for due in await self._database.transact(timers.deadlines):
                    await self._act(due, progress.show_deadline)
        except Exception:
            log.exception("Could not read the deadlines")
            self.expect(_now() + RETRY_SECONDS)

    async def _act(self, due: Due, action: Action) -> None:
        try:
            seat = Seat(0, "", due.server, due.channel, _now() + _ROUNDING, campaign=due.campaign)
            await self._delivery.publish(await self._perform(seat, action), due.channel)
        except Exception:
            log.exception("A deadline or reminder of campaign %d failed", due.campaign)
            self.expect(_now() + RETRY_SECONDS)
