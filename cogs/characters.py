"""/sheet and /character."""

from collections.abc import Callable
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.actions.characters import creation, lifecycle, roster, sheets, sides
from bot.actions.characters.lifecycle import Handing
from bot.actions.characters.suggestions import (
    suggest_any_character,
    suggest_character,
    suggest_character_to_use,
    suggest_model,
    suggest_own_character,
    suggest_own_or_overseen,
    suggest_pregen,
)
from bot.actions.titas import characters
from bot.actions.titas.suggestions import suggest_topic
from bot.client.bot import Interaction
from bot.engine.state import LONGEST_SIDE, Secrecy
from bot.engine.table import Table
from bot.jobs.pictures import PORTRAIT
from cogs.common import WHO, Name, id_of, play, play_with_file, play_with_picture, suggesting
from rules.core import Refusal
from rules.sheet import Kind
from rules.text.details import decode

BUILD = "Build text, such as: Sinew 2, Grace, Craft (Medicine) 7, Evasive"
FILE = f"Build text in a UTF-8 file of up to {creation.LARGEST_FILE:,} bytes, as /character export writes"


async def _with_text(
    interaction: Interaction, build: str, file: discord.Attachment | None, action: Callable[[Table, str], object]
) -> None:
    def from_file(table: Table, content: bytes) -> object:
        if build:
            raise Refusal("Give the build as text or as a file, not both.")
        return action(table, decode(content))

    if file:
        await play_with_file(interaction, file, creation.LARGEST_FILE, from_file)
    else:
        await play(interaction, action, build)


class Sheets(commands.Cog):
    @app_commands.command()
    @app_commands.describe(character=WHO, player="Or whose")
    @suggesting(character=suggest_any_character)
    async def sheet(self, interaction: Interaction, character: Name = "", player: discord.User | None = None) -> None:
        """Show a character's sheet, to you alone."""
        await play(interaction, sheets.sheet, character, id_of(player))


class Character(commands.GroupCog, name="character", description="Make characters, and look after them"):
    @app_commands.command()
    @app_commands.describe(
        name="The character's name",
        kind="An NPC starts unseen (default: Companion, or as the one it is like)",
        build=BUILD,
        file=FILE,
        like="Start from a ready-made character, or one that you can read. The build then lists changes",
    )
    @suggesting(like=suggest_model)
    async def create(
        self,
        interaction: Interaction,
        name: Name,
        kind: Literal["Companion", "Traveller", "NPC"] | None = None,
        build: str = "",
        file: discord.Attachment | None = None,
        like: Name = "",
    ) -> None:
        """Make a character. A complete, legal build is saved at once; otherwise the builder opens."""
        chosen = Kind(kind) if kind else None
        await _with_text(interaction, build, file, lambda table, text: creation.create(table, name, chosen, text, like))

    @app_commands.command()
    @app_commands.describe(name="Which one (default: show them all)")
    @suggesting(name=suggest_pregen)
    async def pregen(self, interaction: Interaction, name: Name = "") -> None:
        """Take a ready-made character."""
        await play(interaction, creation.pregen, name)

    @app_commands.command()
    @app_commands.describe(
        character=WHO,
        name="A new name",
        description="A line about them, or for an NPC up to 4,000 characters; or: none",
        portrait="The https address of an image, or: none",
        secret="What only those who hold them ever read, or: none",
        picture="A portrait from your phone or computer",
        build="What changes, such as Persuasion 5 or Level 3; or the whole new build",
        file=FILE,
    )
    @suggesting(character=suggest_own_character)
    async def edit(
        self,
        interaction: Interaction,
        character: Name = "",
        name: Name = "",
        description: str = "",
        portrait: str = "",
        secret: app_commands.Range[str, 1, LONGEST_SIDE] = "",
        picture: discord.Attachment | None = None,
        build: str = "",
        file: discord.Attachment | None = None,
    ) -> None:
        """Rename or describe a character or, with no options, open the builder."""
        edit = sides.Edit(character, name, description, portrait, secret)
        if picture and not file:
            await play_with_picture(
                interaction, picture, PORTRAIT, lambda table, small: sides.edit(table, edit, build, small)
            )
        elif picture:
            await play(interaction, sides.refuse_two_files)
        else:
            await _with_text(interaction, build, file, lambda table, text: sides.edit(table, edit, text))

    @app_commands.command()
    @app_commands.describe(character="Which character")
    @suggesting(character=suggest_character_to_use)
    async def use(self, interaction: Interaction, character: Name) -> None:
        """Choose the character that your commands mean."""
        await play(interaction, lifecycle.use, character)

    @app_commands.command(name="list")
    async def list_all(self, interaction: Interaction) -> None:
        """List the characters that you know of, and your drafts."""
        await play(interaction, roster.roster)

    @app_commands.command()
    @app_commands.describe(character=WHO)
    @suggesting(character=suggest_any_character)
    async def export(self, interaction: Interaction, character: Name = "") -> None:
        """Download a character as build text."""
        await play(interaction, sheets.export, character)

    @app_commands.command()
    @app_commands.describe(character="Which character", player="To whom", how="Lending shares them (default: lend)")
    @suggesting(character=suggest_own_character)
    async def give(
        self, interaction: Interaction, character: Name, player: discord.User, how: Handing = "lend"
    ) -> None:
        """Lend, share or hand over a Companion or an NPC."""
        await play(interaction, lifecycle.give, character, player.id, how)

    @app_commands.command()
    @app_commands.describe(character="Which NPC", level="named keeps its numbers secret; open shows them")
    @suggesting(character=suggest_own_character)
    async def reveal(
        self, interaction: Interaction, character: Name, level: Literal["named", "open"] = "named"
    ) -> None:
        """Bring an NPC into view. This is final."""
        await play(interaction, lifecycle.reveal, character, Secrecy(level))

    @app_commands.command()
    @app_commands.describe(character="Which character", points="Character Points; a negative number takes some back")
    @suggesting(character=suggest_character)
    async def award(
        self, interaction: Interaction, character: Name, points: app_commands.Range[int, -1000, 1000]
    ) -> None:
        """World, in TITAS: award Character Points."""
        await play(interaction, characters.award, character, points)

    @app_commands.command()
    @app_commands.describe(character="Which character")
    @suggesting(character=suggest_character)
    async def reopen(self, interaction: Interaction, character: Name) -> None:
        """World, in TITAS: let a character who has played be rebuilt."""
        await play(interaction, characters.reopen, character)

    @app_commands.command()
    @app_commands.describe(
        character="Which character",
        topic="What is strange to them, as checks will name it",
        penalty="Off the Skill bonus; 0 once they have studied it",
        place_or_period="Whether a Seasoned Traveller ignores it (default: yes)",
    )
    @suggesting(character=suggest_character, topic=suggest_topic)
    async def unfamiliar(
        self,
        interaction: Interaction,
        character: Name,
        topic: Name,
        penalty: app_commands.Range[int, 0, 7],
        place_or_period: bool = True,
    ) -> None:
        """World, in TITAS: record an unfamiliarity that wears off with each failed check."""
        await play(interaction, characters.unfamiliar, character, topic, penalty, place_or_period)

    @app_commands.command()
    @app_commands.describe(character=WHO)
    @suggesting(character=suggest_own_or_overseen)
    async def retire(self, interaction: Interaction, character: Name = "") -> None:
        """Retire a character, or put an NPC away, out of lists and suggestions. The sheet is kept."""
        await play(interaction, lifecycle.retire, character)

    @app_commands.command()
    @app_commands.describe(character="Which character")
    @suggesting(character=suggest_own_or_overseen)
    async def delete(self, interaction: Interaction, character: Name) -> None:
        """Delete a character for good. It asks first."""
        await play(interaction, lifecycle.delete, character)


COGS = [Sheets, Character]
