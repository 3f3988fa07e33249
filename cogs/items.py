"""/item."""

from discord import app_commands
from discord.ext import commands

from bot.actions.characters.suggestions import suggest_own_character, suggest_own_or_overseen
from bot.actions.items import clues, inventions, items
from bot.actions.items.suggestions import (
    suggest_item_carried,
    suggest_item_to_equip,
    suggest_item_to_give,
    suggest_item_to_use,
    suggest_keeper,
    suggest_recipient,
)
from bot.client.bot import Interaction
from cogs.common import WHO, Name, play, suggesting


class Item(commands.GroupCog, name="item", description="Weapons, armour and tools"):
    @app_commands.command()
    @app_commands.describe(
        item="Which item",
        character="Who gets it",
        giver="Who gives it (default: yours; for the World, it is found)",
        called="World: another name for it",
    )
    @suggesting(item=suggest_item_to_give, character=suggest_recipient, giver=suggest_keeper)
    async def give(
        self, interaction: Interaction, item: Name, character: Name, giver: Name = "", called: Name = ""
    ) -> None:
        """Pass an item to another character or, as the World, hand out a new one."""
        await play(interaction, items.give, item, character, giver, called)

    @app_commands.command()
    @app_commands.describe(item="Which item", character=WHO)
    @suggesting(item=suggest_item_carried, character=suggest_keeper)
    async def take(self, interaction: Interaction, item: Name, character: Name = "") -> None:
        """Get rid of an item or, as the World, take one away."""
        await play(interaction, items.take, item, character)

    @app_commands.command()
    @app_commands.describe(item="Which item", character=WHO)
    @suggesting(item=suggest_item_to_equip, character=suggest_own_or_overseen)
    async def equip(self, interaction: Interaction, item: Name, character: Name = "") -> None:
        """Wield or pick up a weapon, or put armour on or take it off."""
        await play(interaction, items.equip, item, character)

    @app_commands.command(name="use")
    @app_commands.describe(item="Which item", character=WHO)
    @suggesting(item=suggest_item_to_use, character=suggest_own_character)
    async def use_item(self, interaction: Interaction, item: Name, character: Name = "") -> None:
        """Target 20: spend one use of an item that runs out. An attack spends its weapon's by itself."""
        await play(interaction, items.use, item, character)

    @app_commands.command()
    @app_commands.describe(
        name="What it is called",
        stats="TITAS: Longsword, Burning; or Physical 4; or Insight 2. Target 20: Zone 2d6, Uses 3",
        description="What the table learns when it is handed out, so that a clue can be an item",
    )
    async def create(
        self,
        interaction: Interaction,
        name: Name,
        stats: str = "",
        description: app_commands.Range[str, 1, clues.LONGEST_ITEM_DESCRIPTION] = "",
    ) -> None:
        """World: invent a weapon, armour, tool or clue."""
        await play(interaction, inventions.create, name, stats, description)


COGS = [Item]
