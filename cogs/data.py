"""/privacy."""

from discord import app_commands
from discord.ext import commands

from bot.actions.data import erasure
from bot.client.bot import Interaction
from bot.long_tasks import transfers
from cogs.common import play


class Privacy(commands.GroupCog, name="privacy", description="See or erase what the bot holds about you"):
    @app_commands.command()
    async def export(self, interaction: Interaction) -> None:
        """Get a file of everything that the bot holds about you."""
        bot = interaction.client
        await bot.respond(interaction, lambda seat: transfers.export_personal(bot, seat))

    @app_commands.command()
    async def erase(self, interaction: Interaction) -> None:
        """Erase everything that the bot holds about you, in every server. It asks first."""
        await play(interaction, erasure.ask)


COGS = [Privacy]
