"""What every cog is written with: one call for a command, one for autocomplete, and the options that they share."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord
from discord import app_commands

from bot.actions.checks.suggestions import suggest_difficulty
from bot.client.attachments import fetched
from bot.client.bot import Interaction
from bot.engine.perform import Done
from bot.engine.suggestions import Suggester, Suggestions, may_be_label, offered, without_labels
from bot.engine.table import Seat, Table
from bot.jobs.pictures import Size
from bot.long_tasks.uploads import shrunk
from bot.store.database import StorageError
from rules.core import Refusal

P = ParamSpec("P")
T = TypeVar("T")

Command = Callable[..., Coroutine[Any, Any, None]]
Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]

Name = app_commands.Range[str, 1, 100]
Several = app_commands.Range[str, 1, 500]  # names, with commas between
Bonus = app_commands.Range[int, -99, 99]
Difficulty = app_commands.Range[int, 1, 1000]
Feet = app_commands.Range[int, 0, 1_000_000]


LABEL_SECONDS = 1  # allowed for looking labels up, which is less than the responder's patience
VISIBILITY = "public; private, with Reveal; world, for you and the World; or blind, for the World alone"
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
    """`play`, for an action that needs the bytes of an upload."""

    async def work(seat: Seat) -> Done:
        content = await fetched(file, largest)
        return await interaction.client.perform(seat, lambda table: action(table, content))

    await interaction.client.respond(interaction, work)


async def play_with_picture(
    interaction: Interaction,
    upload: discord.Attachment | None,
    size: Size,
    action: Callable[[Table, bytes | None], object],
) -> None:
    """`play`, for an action that takes a small copy of a picture, if one was sent."""

    async def work(seat: Seat) -> Done:
        picture = await shrunk(interaction.client, seat, upload, size)
        return await interaction.client.perform(seat, lambda table: action(table, picture))

    await interaction.client.respond(interaction, work)


def choices(found: Suggestions) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=label, value=value) for label, value in offered(found).items()]


def suggesting(**suggesters: Suggester) -> Callable[[Any], Any]:
    """Give these options their autocomplete. The command gets a value even if the client sent its label."""
    completers = {option: _completer(option, suggesters) for option in suggesters}
    return lambda command: app_commands.autocomplete(**completers)(_taking_labels(command, suggesters))


def _completer(option: str, suggesters: dict[str, Suggester]) -> Completer:
    """The autocomplete of one option. It suggests nothing where the action would refuse."""

    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        others = {name: value for name, value in interaction.namespace if name != option and isinstance(value, str)}

        def suggest(table: Table) -> Suggestions:
            return suggesters[option](table, typed, without_labels(table, suggesters, others))

        try:
            return choices(await interaction.client.read(interaction, suggest))
        except (Refusal, StorageError):
            return []

    return complete


def _taking_labels(command: Command, suggesters: dict[str, Suggester]) -> Command:
    """Wrap a command, so that any option that is a suggestion's label is first replaced by its value."""

    @wraps(command)
    async def with_values(cog: object, interaction: Interaction, **options: object) -> None:
        texts = {name: value for name, value in options.items() if isinstance(value, str)}
        if any(may_be_label(texts.get(option, "")) for option in suggesters):
            bot = interaction.client
            bot.responder(interaction)  # its patience runs from now
            with suppress(StorageError, TimeoutError):  # a public roll goes on without the database
                async with asyncio.timeout(LABEL_SECONDS):
                    options |= await bot.read(interaction, lambda table: without_labels(table, suggesters, texts))
        await command(cog, interaction, **options)

    return with_values


async def complete_difficulty(interaction: Interaction, typed: str) -> list[app_commands.Choice[int]]:
    """Autocomplete for a Difficulty. It is a number, which `suggesting` does not serve."""
    try:
        found = await interaction.client.read(interaction, lambda table: suggest_difficulty(table, str(typed)))
    except (Refusal, StorageError):
        return []
    return [app_commands.Choice(name=label, value=sides) for label, sides in found.items()]


def anywhere(command: T) -> T:
    """Also for someone who has installed the app for themselves, in any server or private conversation."""
    app_commands.allowed_installs(guilds=True, users=True)(command)
    return app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)(command)


def id_of(user: discord.User | None) -> int | None:
    return user.id if user else None
