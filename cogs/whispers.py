"""/whisper."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.actions.whispers import notes
from bot.client.bot import Interaction
from cogs.common import play


class Whispers(commands.Cog):
    @app_commands.command()
    @app_commands.describe(player="Who alone can read it", text="What you say (default: open a form)")
    async def whisper(
        self,
        interaction: Interaction,
        player: discord.User,
        text: app_commands.Range[str, 1, notes.LONGEST_MESSAGE] = "",
    ) -> None:
        """Leave a player a private note, which they can answer."""
        await play(interaction, notes.whisper, player.id, text)


COGS = [Whispers]
