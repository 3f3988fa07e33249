"""Files that players send."""

from typing import Any, cast

import discord

from bot.client.messenger import UNDELIVERED
from rules.core import Refusal


async def fetched(file: discord.Attachment, largest: int) -> bytes:
    """Download an upload of at most `largest` bytes."""
    if file.size > largest:
        raise Refusal(f"That file is {file.size:,} bytes, and the limit is {largest:,}.")
    try:
        return await file.read()
    except UNDELIVERED:
        raise Refusal("I could not fetch that file from Discord. Send it again.") from None


def uploaded(interaction: discord.Interaction[Any]) -> discord.Attachment | None:
    """The file that was sent with a form, if any."""
    files = cast("dict[str, Any]", interaction.data).get("resolved", {}).get("attachments", {})
    return next((discord.Attachment(data=each, state=interaction._state) for each in files.values()), None)
