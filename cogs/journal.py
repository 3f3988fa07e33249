"""/journal and /undo."""

from discord import app_commands
from discord.ext import commands

from bot.actions import journals, suggest, undo
from bot.client import Interaction
from cogs.common import Name, play, pressing, suggesting


class Journal(commands.Cog):
    @app_commands.command()
    @app_commands.describe(
        session="Only this game session",
        character="Only what names this character",
        note="Write this in the journal instead",
        private="Keep the note to yourself",
    )
    @suggesting(character=suggest.character)
    async def journal(
        self,
        interaction: Interaction,
        session: app_commands.Range[int, 0, 1_000_000] | None = None,
        character: Name = "",
        note: str = "",
        private: bool = False,
    ) -> None:
        """Read what has happened, or add a note."""
        if note:
            await play(interaction, journals.note, note, private)
        else:
            await play(interaction, journals.read, 0, -1 if session is None else session, character)

    @app_commands.command()
    async def undo(self, interaction: Interaction) -> None:
        """Take back an action. It shows which before it does."""
        await play(interaction, undo.preview)


COGS = [Journal]
PRESSES = {
    "journal": pressing(journals.read),
    "download journal": pressing(journals.download),
    "preview undo": pressing(undo.preview),
    "undo": pressing(undo.undo),
    "approve": pressing(undo.approve),
}
