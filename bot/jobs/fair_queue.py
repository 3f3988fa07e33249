"""Taking turns for the worker processes."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from rules.core import Refusal

AT_ONCE = 2
MOST_FOR_A_USER = 3  # running and waiting
MOST_USERS = 12


class FairQueue:
    """First come, first served, but each user has one turn at a time: their next goes to the back when it is over."""

    def __init__(self, doing: str) -> None:
        self._doing = doing
        self._places = asyncio.Semaphore(AT_ONCE)
        self._asked = Counter[int]()
        self._own_turns: dict[int, asyncio.Lock] = {}

    @asynccontextmanager
    async def turn(self, user: int) -> AsyncIterator[None]:
        if self._asked[user] >= MOST_FOR_A_USER:
            raise Refusal(f"I am {self._doing} for you {MOST_FOR_A_USER} times already. Wait for those, and try again.")
        if user not in self._asked and len(self._asked) >= MOST_USERS:
            raise Refusal(f"I am {self._doing} for {MOST_USERS} others just now. Try again in a moment.")
        self._asked[user] += 1
        try:
            async with self._own_turns.setdefault(user, asyncio.Lock()), self._places:
                yield
        finally:
            self._asked[user] -= 1
            if not self._asked[user]:
                del self._asked[user], self._own_turns[user]
