"""/privacy."""

from contextlib import suppress

from discord import app_commands
from discord.ext import commands
from discord.utils import utcnow

from bot.actions import erasure, exporting, privacy
from bot.actions.perform import Done
from bot.actions.results import Confirmed
from bot.actions.table import Seat
from bot.client import Bot, Interaction
from bot.store import privacy as stored
from bot.store import transfer
from bot.store.database import StorageError
from bot.store.scouring import scour
from bot.wire import Pressed
from cogs.common import play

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
    await bot.cards.publish(done)
    after: int | None = 0
    while after is not None:
        after = await bot.database.transact(erasure.leave_journal, done.campaign, seat.user, after)


COGS = [Privacy]
PRESSES = {"erase me": _erase}
