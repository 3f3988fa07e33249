"""Cleans all that a player sends, once, before anything reads it: options, form fields, menu values and ids."""

from typing import Any

import discord
from discord import app_commands

from rules.text.cleaning import cleaned


class CleaningTree(app_commands.CommandTree[Any]):
    """Cleans the options of every command and autocomplete. `Bot.on_interaction` cleans presses."""

    async def interaction_check(self, interaction: discord.Interaction[Any], /) -> bool:
        clean(interaction.data)
        return True


def clean(data: object) -> None:
    """Strip invisible characters from every string in an interaction's data, in place. Line breaks stay."""
    if isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            if isinstance(value, str):
                data[key] = cleaned(value)
            else:
                clean(value)
