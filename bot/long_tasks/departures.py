"""Erasing the servers that have removed the bot."""

import asyncio
import logging
from collections.abc import Collection

import discord
from discord.ext import commands
from discord.utils import utcnow

from bot.client.bot import Bot
from bot.client.live_cards import UNDELIVERED
from bot.store import privacy as stored
from bot.store.database import StorageError
from bot.store.wiping import wipe

log = logging.getLogger(__name__)

DAYS_OF_GRACE = 30
DAY = 24 * 3600


class Departures(commands.Cog):
    """A removal gives no event if the bot was down or cut off, so the servers are also listed at start-up and daily."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._timer: asyncio.TimerHandle | None = None

    async def cog_unload(self) -> None:
        if self._timer:
            self._timer.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if self._timer is None:  # after a reconnection, discord.py still lists the servers that left meanwhile
            await self._sweep([guild.id for guild in self._bot.guilds])

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._bot.database.transact(stored.mark_departed, guild.id, utcnow().timestamp())

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._bot.database.transact(stored.mark_present, guild.id)

    @commands.Cog.listener()
    async def on_sweep_due(self) -> None:
        self._wake_in(DAY)
        try:
            await self._sweep([guild.id async for guild in self._bot.fetch_guilds(limit=None, with_counts=False)])
        except UNDELIVERED as error:
            log.warning("Could not list the servers, so none is erased today: %s", error)

    async def _sweep(self, present: Collection[int]) -> None:
        database, now = self._bot.database, utcnow().timestamp()
        self._wake_in(DAY)
        try:
            departed = await database.transact(stored.departures, present, now)
            left = {server: at + DAYS_OF_GRACE * DAY - now for server, at in departed.items()}
            self._wake_in(min([DAY, *(seconds for seconds in left.values() if seconds > 0)]))
            for server in (server for server, seconds in left.items() if seconds <= 0):
                await stored.forget_server(database, server)
                log.info("Erased a server that removed the bot %d days ago", DAYS_OF_GRACE)
            await wipe(database)
        except StorageError as error:
            log.warning("Could not check for servers to erase, and will try again tomorrow: %s", error)

    def _wake_in(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, self._bot.dispatch, "sweep_due")
