"""Whether the bot can post in a place unprompted, as deadlines and reminders need, and what would let it."""

from typing import Any

import discord
from discord import ChannelType

from bot.client.invite import link
from bot.client.messenger import in_time

_VOICE = (ChannelType.voice, ChannelType.stage_voice)


def is_member(interaction: discord.Interaction[Any]) -> bool:
    """Whether the bot is in the server. The Developer Portal's own link adds only its commands."""
    return interaction.client.get_guild(interaction.guild_id or 0) is not None


async def is_shut_out(interaction: discord.Interaction[Any]) -> bool:
    """Whether the bot may not post here. Permissions do not tell of a private thread, so Discord is asked too."""
    if _missing_permissions(interaction):
        return True
    try:
        async with in_time():
            await interaction.client.fetch_channel(interaction.channel_id or 0)
    except discord.Forbidden:
        return True
    return False


def advice(interaction: discord.Interaction[Any]) -> str:
    """What would let the bot in, for this kind of place. It is markdown."""
    channel = interaction.channel
    if not is_member(interaction):
        invite = f"[this invite](<{link(interaction.application_id)}>)"
        return (
            f"This server has my commands, but I am not a member. Someone with Manage Server can add me with {invite}."
        )
    missing = _missing_permissions(interaction)
    steps = []
    if missing or not _is_private_thread(channel):
        where = f"in <#{channel.parent_id}>" if isinstance(channel, discord.Thread) else "in this channel"
        names = ", ".join(missing or _needed_permissions(interaction).values())
        steps.append(f"Someone who manages channels can give me these permissions {where}: {names}.")
    if _is_private_thread(channel):
        steps.append(f"Mention me ({interaction.client.user.mention}) in this thread, which adds me to it.")
    return " ".join(steps)


def _is_private_thread(channel: object) -> bool:
    return isinstance(channel, discord.Thread) and channel.is_private()


def _needed_permissions(interaction: discord.Interaction[Any]) -> dict[str, str]:
    """By discord.py's name for each, the name that Discord's settings show."""
    channel, needed = interaction.channel, {"view_channel": "View Channel"}
    if isinstance(channel, discord.Thread):
        in_forum = isinstance(channel.parent, discord.ForumChannel)
        needed["send_messages_in_threads"] = "Send Messages in Posts" if in_forum else "Send Messages in Threads"
    else:
        needed["send_messages"] = "Send Messages"
    if channel and channel.type in _VOICE:
        needed["connect"] = "Connect"
    return needed | {"embed_links": "Embed Links"}


def _missing_permissions(interaction: discord.Interaction[Any]) -> list[str]:
    held = interaction.app_permissions
    return [name for flag, name in _needed_permissions(interaction).items() if not getattr(held, flag)]
