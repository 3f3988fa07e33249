"""Erasing the servers that have removed the bot, once they have been gone and silent for 30 days."""

import asyncio
import logging
from collections.abc import Collection

import discord
from discord.ext import commands
from discord.utils import utcnow

from bot.client.bot import Bot, Interaction, seat_of
from bot.client.messenger import UNDELIVERED
from bot.store import departures as stored
from bot.store.database import StorageError

log = logging.getLogger(__name__)

DAYS_OF_GRACE = 30
DAY = 24 * 3600


class Departures(commands.Cog):
    """Notes the servers that remove the bot, and erases them in time.

    A removal gives no event if the bot was down or cut off, so the servers are also listed at start-up and daily.
    """

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._timer: asyncio.TimerHandle | None = None
        self._departed: set[int] = set()

    async def cog_unload(self) -> None:
        if self._timer:
            self._timer.cancel()

    @commands.Cog.listener()
    async def on_connect(self) -> None:
        self._departed.update(await self._bot.database.transact(stored.departed))

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if self._timer is None:  # after a reconnection, discord.py still lists the servers that left meanwhile
            await self._sweep([guild.id for guild in self._bot.guilds])

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._departed.add(guild.id)
        await self._bot.database.transact(stored.mark_departed, guild.id, utcnow().timestamp())

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")
    async def on_present(self, guild: discord.Guild) -> None:
        if self._bot.is_ready():  # the first sweep notes those from before, all at once
            await self._bot.database.transact(stored.mark_present, self._application, [guild.id])

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        # A roll through a user's own install of the app has no server in its seat.
        if interaction.guild_id in self._departed and (server := seat_of(interaction).server):
            await self._bot.database.transact(stored.mark_playing, server)
            self._departed.discard(server)

    @commands.Cog.listener()
    async def on_sweep_due(self) -> None:
        self._wake_in(DAY)
        try:
            await self._sweep([guild.id async for guild in self._bot.fetch_guilds(limit=None, with_counts=False)])
        except UNDELIVERED as error:
            log.warning("Could not list the servers, so none is erased today: %s", error)

    async def _sweep(self, present: Collection[int]) -> None:
        database = self._bot.database
        self._wake_in(DAY)
        try:
            waited = await database.transact(stored.count, self._application, present, utcnow().timestamp(), DAY)
            self._departed.update(waited)
            left = {server: DAYS_OF_GRACE * DAY - seconds for server, seconds in waited.items()}
            self._wake_in(min([DAY, *(seconds for seconds in left.values() if seconds > 0)]))
            for server in (server for server, seconds in left.items() if seconds <= 0):
                await stored.erase(database, server)
                log.info("Erased a server that removed the bot %d days ago", DAYS_OF_GRACE)
            self._bot.dispatch("data_erased")
        except StorageError as error:
            log.warning("Could not check for servers to erase, and will try again tomorrow: %s", error)

    @property
    def _application(self) -> int:
        assert self._bot.application_id
        return self._bot.application_id

    def _wake_in(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, self._bot.dispatch, "sweep_due")
