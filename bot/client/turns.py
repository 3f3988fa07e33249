"""Keeps one server's large rolls from crowding out other servers."""

import asyncio
import time
from collections.abc import Callable
from weakref import WeakValueDictionary

from bot.engine.table import Seat
from rules.core import T

_SMALL = 0.0005  # seconds; an everyday roll takes a tenth of this
_PAUSE_FACTOR = 10
_LONGEST_PAUSE = 0.1

_queues = WeakValueDictionary[int, asyncio.Lock]()


async def in_turn(seat: Seat, work: Callable[[], T]) -> T:
    """Do some work on the event loop. If it was not small, its server's next waits ten times as long as it took."""
    async with _queues.setdefault(seat.server or seat.user, asyncio.Lock()):
        started = time.thread_time()
        try:
            return work()
        finally:
            if (taken := time.thread_time() - started) > _SMALL:
                await asyncio.sleep(min(taken * _PAUSE_FACTOR, _LONGEST_PAUSE))
