"""The client as a service: it reports whether it is connected, and finishes what it has begun before it stops."""

import asyncio
import gc
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

from bot.actions.data import restoring
from bot.client.bot import Bot, Interaction
from bot.engine.perform import Done
from bot.engine.table import Seat, Table
from bot.host import health
from bot.long_tasks import erasing
from bot.store.database import Database
from rules.core import Dice, Refusal

log = logging.getLogger(__name__)

FINISHING_SECONDS = 25  # the manual's Compose file and systemd unit allow 30

_frozen_shards: set[int] = set()


class Service(Bot):
    def __init__(self, database: Database, dice: Dice, rate: int) -> None:
        super().__init__(database, dice, rate)
        self._under_way: set[asyncio.Task[object]] = set()
        self._stopping = self.has_connected = False
        self.has_picked_up = asyncio.Event()
        self._shards_up: set[int] = set()
        self._shards_changed = asyncio.Event()
        self.deadlines.uptime.has_pulse = True

    async def pick_up(self) -> None:
        """Pick up from a kill or a restore. It waits for the login, or its news could go unposted."""
        await erasing.pick_up(self)
        for done in await self.database.transact(restoring.resume, self.dice, time.time()):
            await self.cards.publish(done)
        self.has_picked_up.set()

    async def respond(self, interaction: Interaction, work: Callable[[Seat], Awaitable[Done]]) -> Done | None:
        self._track()
        return await super().respond(interaction, _turn_away if self._stopping else work)

    async def perform(self, seat: Seat, action: Callable[[Table], object]) -> Done:
        self._track()  # a deadline has no interaction, and its news must get out too
        return await super().perform(seat, action)

    def _track(self) -> None:
        """Have `finish` wait for this task. Each interaction or deadline has one, which ends once all is posted."""
        task = asyncio.current_task()
        if task and task not in self._under_way:
            self._under_way.add(task)
            task.add_done_callback(self._under_way.discard)

    async def finish(self) -> None:
        self._stopping = True
        if self._under_way:
            log.info("Stopping once %d actions under way have been answered", len(self._under_way))
            _, late = await asyncio.wait(self._under_way, timeout=FINISHING_SECONDS)
            if late:
                log.warning("Stopping with %d actions unanswered after %d seconds", len(late), FINISHING_SECONDS)

    async def on_shard_connect(self, shard: int) -> None:
        log.info("Connected to Discord as %s (shard %d)", self.user, shard)
        self.has_connected = True
        self._shards_up.add(shard)
        self._shards_changed.set()

    on_shard_resumed = on_shard_connect

    async def on_shard_ready(self, shard: int) -> None:
        """Keep discord.py's cache of servers out of garbage collection: searching 10,000 of them stalls a reply."""
        if shard in _frozen_shards:  # a new login has replaced its cache, and only a full search frees the old one
            gc.unfreeze()
        _frozen_shards.add(shard)
        gc.collect()
        gc.freeze()

    async def on_shard_disconnect(self, shard: int) -> None:
        if shard in self._shards_up:
            log.warning("Lost the connection to Discord (shard %d)", shard)
        self._shards_up.discard(shard)
        self._shards_changed.set()

    async def report_health(self, database: Path) -> None:
        """Keep telling the health file, and the deadlines, whether the bot is connected."""
        while True:
            self._shards_changed.clear()
            connected = len(self._shards_up) == self.shard_count
            await asyncio.to_thread(health.report, database, connected)
            if connected:
                await self.deadlines.pulse()
            with suppress(TimeoutError):
                async with asyncio.timeout(health.BEAT_SECONDS):
                    await self._shards_changed.wait()


async def _turn_away(_seat: Seat) -> Done:
    raise Refusal("The bot is stopping, so nothing was changed. Try again once it is back.")
