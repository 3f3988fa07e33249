"""/privacy, and erasing the servers that have removed the bot."""

import asyncio
import logging
from collections.abc import Collection
from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands
from discord.utils import utcnow

from bot.actions import erasure, exporting, privacy
from bot.actions.perform import Done
from bot.actions.results import Confirmed
from bot.actions.table import Seat
from bot.client import Bot, Interaction
from bot.live import UNDELIVERED
from bot.present.messages import Message, news
from bot.store import privacy as stored
from bot.store import transfer
from bot.store.database import StorageError
from bot.store.scouring import scour
from bot.wire import Pressed
from cogs.common import play

log = logging.getLogger(__name__)

DAYS_OF_GRACE = 30
DAY = 24 * 3600
REBUILT_AT_ONCE = 4 << 20  # bytes
ERASED = "Everything that I held about you is erased. The host's backups expire in their turn."
ALMOST = "Scraps of it can stay on the host's disk until I next tidy my database, within a day."


class Privacy(commands.GroupCog, name="privacy", description="See or erase what the bot holds about you"):
    @app_commands.command()
    async def export(self, interaction: Interaction) -> None:
        """Get a file of everything that the bot holds about you."""

        async def work(seat: Seat) -> Done:
            path = await interaction.client.database.transact(transfer.path_of)
            return Done(await interaction.client.transfers.run(exporting.on_snapshot, path, seat, privacy.export))

        await interaction.client.respond(interaction, work)

    @app_commands.command()
    async def erase(self, interaction: Interaction) -> None:
        """Erase everything that the bot holds about you, in every server. It asks first."""
        await play(interaction, erasure.ask)


async def _erase(interaction: Interaction, _pressed: Pressed) -> None:
    bot = interaction.client

    async def work(seat: Seat) -> Done:
        for campaign, server in (await bot.database.transact(stored.campaigns_of, seat.user)).items():
            await _erase_from(bot, Seat(seat.user, seat.name, server, 0, utcnow().timestamp(), campaign=campaign))
        await bot.database.transact(stored.forget_personal, seat.user)
        with suppress(StorageError):  # tomorrow's sweep tries again
            if await scour(bot.database, REBUILT_AT_ONCE):
                return Done(Confirmed(), told=(ERASED,))
        return Done(Confirmed(), told=(ERASED, ALMOST))

    await bot.respond(interaction, work)


async def _erase_from(bot: Bot, seat: Seat) -> None:
    done = await bot.perform(seat, erasure.leave_game)
    with bot.cards.claimed(done):
        for card in done.cards:
            await bot.cards.show(done, card)
            if card.view is None:
                await bot.cards.post(card.channel, Message(news(done.news)), done.campaign)
    after: int | None = 0
    while after is not None:
        after = await bot.database.transact(erasure.leave_journal, done.campaign, seat.user, after)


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
            await scour(database)
        except StorageError as error:
            log.warning("Could not check for servers to erase, and will try again tomorrow: %s", error)

    def _wake_in(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, self._bot.dispatch, "sweep_due")


COGS = [Privacy]
PRESSES = {"erase me": _erase}
