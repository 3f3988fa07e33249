"""Keeps one server's large rolls from crowding out other servers."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from bot.engine.table import Seat

_LARGE = 0.002  # seconds of the event loop's own time
_PAUSE = 0.01

_queues = WeakValueDictionary[int, asyncio.Lock]()


@asynccontextmanager
async def in_turn(seat: Seat) -> AsyncIterator[None]:
    """Run one at a time for each server, with a pause after any that kept the event loop busy."""
    async with _queues.setdefault(seat.server or seat.user, asyncio.Lock()):
        started = time.thread_time()
        try:
            yield
        finally:
            if time.thread_time() - started > _LARGE:
                await asyncio.sleep(_PAUSE)
