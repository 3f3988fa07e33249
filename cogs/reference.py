"""/rules, which works anywhere and needs no campaign."""

from discord import app_commands
from discord.ext import commands

from bot.actions.reference import rulebook
from bot.client.bot import Interaction
from cogs.common import Name, anywhere, play, suggesting


class Rules(commands.Cog):
    @app_commands.command()
    @anywhere
    @app_commands.describe(topic="Any heading or entry of the rulebook, or your own words, such as first aid")
    @suggesting(topic=rulebook.suggest_topic)
    async def rules(self, interaction: Interaction, topic: Name) -> None:
        """Look up a rule, in this campaign's game first."""
        await play(interaction, rulebook.look_up, topic)


COGS = [Rules]
