"""Whether the bot can post in a place unprompted, as deadlines and reminders need, and what would let it."""

from typing import Any

import discord
from discord import ChannelType
from discord.utils import utcnow

from bot.actions.campaign.campaigns import Created, Imported
from bot.client.invite import link
from bot.client.messenger import UNDELIVERED, in_time
from bot.client.recent import Recent
from bot.engine.cards import Card
from bot.engine.perform import Done
from bot.engine.views import RotationView

SHUT_OUT = "Play works here, but I cannot post by myself, so deadlines would pass unannounced and with no reminder."
SECONDS_BETWEEN_CHECKS = 24 * 3600  # of one channel
_VOICE = (ChannelType.voice, ChannelType.stage_voice)


class AccessAdviser:
    def __init__(self) -> None:
        self._checked = Recent[int, float](most=10_000)  # when, by channel

    async def advice_after(self, done: Done, interaction: discord.Interaction[Any]) -> str:
        """How to let the bot in, if it cannot post where a deadline was set, or a new campaign's server lacks it."""
        channel, shut_out = interaction.channel_id or 0, False
        if isinstance(done.result, Created | Imported):
            shut_out = not is_member(interaction)
        elif any(_sets_deadline(card, channel) for card in done.cards) and self._start_check(channel):
            shut_out = await _is_shut_out(interaction)
        return f"{SHUT_OUT} {_advice(interaction)}" if shut_out else ""

    def _start_check(self, channel: int) -> bool:
        """False if this channel has been checked lately."""
        now = utcnow().timestamp()
        if abs(now - self._checked.get(channel, 0)) < SECONDS_BETWEEN_CHECKS:
            return False
        self._checked[channel] = now
        return True


def _sets_deadline(card: Card, channel: int) -> bool:
    return card.moved and card.channel == channel and isinstance(card.view, RotationView) and bool(card.view.live.due)


def is_member(interaction: discord.Interaction[Any]) -> bool:
    """Whether the bot is in the server. The Developer Portal's own link adds only its commands."""
    return interaction.client.get_guild(interaction.guild_id or 0) is not None


async def _is_shut_out(interaction: discord.Interaction[Any]) -> bool:
    """Whether the bot may not post here. Permissions do not tell of a private thread, so Discord is asked too."""
    if _missing_permissions(interaction):
        return True
    try:
        async with in_time():
            await interaction.client.fetch_channel(interaction.channel_id or 0)
    except UNDELIVERED as error:
        return isinstance(error, discord.Forbidden)
    return False


def _advice(interaction: discord.Interaction[Any]) -> str:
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
