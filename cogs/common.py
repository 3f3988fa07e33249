"""What every cog is written with: one call for a command, one for autocomplete, and the options that they share."""

from collections.abc import Callable, Coroutine
from typing import Any, Concatenate, Literal, ParamSpec

import discord
from discord import app_commands

from bot.client.attachments import fetched
from bot.client.bot import Interaction, seat_of
from bot.engine.perform import Done
from bot.engine.suggestions import MOST_SUGGESTIONS, Filled, Suggestions
from bot.engine.table import Seat, Table
from bot.store.database import StorageError
from rules.core import Refusal

P = ParamSpec("P")

Suggester = Callable[[Table, str, Filled], Suggestions]
Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]

Name = app_commands.Range[str, 1, 100]
Bonus = app_commands.Range[int, -99, 99]
Difficulty = app_commands.Range[int, 1, 1000]
Feet = app_commands.Range[int, 0, 1_000_000]

Attribute = Literal["Sinew", "Legerity", "Reason", "Spirit"]

WHO = "Which character (default: yours)"


async def play(
    interaction: Interaction, action: Callable[Concatenate[Table, P], object], /, *args: P.args, **kwargs: P.kwargs
) -> Done | None:
    """Run an action in one transaction, and show what came of it."""
    bot = interaction.client
    return await bot.respond(interaction, lambda seat: bot.perform(seat, lambda table: action(table, *args, **kwargs)))


async def play_with_file(
    interaction: Interaction, file: discord.Attachment, largest: int, action: Callable[[Table, bytes], object]
) -> None:
    async def work(seat: Seat) -> Done:
        content = await fetched(file, largest)
        return await interaction.client.perform(seat, lambda table: action(table, content))

    await interaction.client.respond(interaction, work)


def choices(found: Suggestions) -> list[app_commands.Choice[str]]:
    labelled = found if isinstance(found, dict) else {name: name for name in found}
    fitting = [(label, value) for label, value in labelled.items() if len(value) <= 100][:MOST_SUGGESTIONS]
    return [app_commands.Choice(name=label[:100], value=value) for label, value in fitting]


def completing(suggester: Suggester) -> Completer:
    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        filled = {name: value for name, value in interaction.namespace if isinstance(value, str)}
        try:
            done = await interaction.client.perform(seat_of(interaction), lambda table: suggester(table, typed, filled))
        except (Refusal, StorageError):
            return []
        assert isinstance(done.result, list | dict)
        return choices(done.result)

    return complete


def suggesting(**suggesters: Suggester) -> Callable[[Any], Any]:
    return app_commands.autocomplete(**{option: completing(each) for option, each in suggesters.items()})


def id_of(user: discord.User | None) -> int | None:
    return user.id if user else None
