"""Files that players send."""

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
