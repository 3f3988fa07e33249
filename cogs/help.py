"""/help."""

from discord import app_commands
from discord.ext import commands

from bot.actions.help import overview
from bot.client.bot import Interaction
from cogs.common import play


class Help(commands.Cog):
    @app_commands.command(name="help")
    async def open_help(self, interaction: Interaction) -> None:
        """Your seat at the table: who you are, what waits for you, and all that you can do."""
        await play(interaction, overview.overview)


COGS = [Help]
