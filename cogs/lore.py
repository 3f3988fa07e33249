"""/lore."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.actions.lore import pages, writing
from bot.actions.lore.suggestions import suggest_page
from bot.actions.lore.writing import SavePicture
from bot.client.attachments import uploaded
from bot.client.bot import Interaction
from bot.engine.state import LONGEST_SIDE
from bot.jobs.pictures import HANDOUT
from cogs.common import Name, play, play_with_picture, suggesting

Side = app_commands.Range[str, 1, LONGEST_SIDE]


class Lore(commands.GroupCog, name="lore", description="Pages about places, clues, factions or anything else"):
    @app_commands.command()
    @app_commands.describe(
        name="What the page is called",
        text="What the table may learn (leave out both this and the secret for a form)",
        secret="What only its holders ever read",
        picture="A map or a handout",
    )
    async def add(
        self,
        interaction: Interaction,
        name: app_commands.Range[str, 1, 40],
        text: Side = "",
        secret: Side = "",
        picture: discord.Attachment | None = None,
    ) -> None:
        """Write a page. Only you see it, until you reveal it."""
        await play_with_picture(
            interaction, picture, HANDOUT, lambda table, small: writing.add(table, name, text, secret, small)
        )

    @app_commands.command()
    @app_commands.describe(name="Which page")
    @suggesting(name=suggest_page)
    async def show(self, interaction: Interaction, name: Name) -> None:
        """Read a page, privately. Its holder can edit, reveal, give or delete it."""
        await play(interaction, pages.show, name)

    @app_commands.command(name="list")
    @app_commands.describe(search="Only pages with these words")
    async def list_all(self, interaction: Interaction, search: app_commands.Range[str, 1, 60] = "") -> None:
        """List or search the pages that you can read."""
        await play(interaction, pages.contents, search)


async def save_picture(interaction: Interaction, press: SavePicture) -> None:
    await play_with_picture(
        interaction, uploaded(interaction), HANDOUT, lambda table, small: writing.set_picture(table, press.page, small)
    )


COGS = [Lore]
