"""Uploaded pictures, which are fetched and shrunk before the transaction that keeps them."""

import discord

from bot.client.attachments import fetched
from bot.client.bot import Bot
from bot.engine.table import Seat
from bot.jobs.pictures import LARGEST_UPLOAD, Size, shrink


async def shrunk(bot: Bot, seat: Seat, upload: discord.Attachment | None, size: Size) -> bytes | None:
    """A small copy of the upload, if there is one."""
    if upload is None:
        return None
    await bot.perform(seat, lambda table: table.me)  # only a player may put a worker to work
    return await bot.shrinkers.run(seat.user, shrink, await fetched(upload, LARGEST_UPLOAD), size)
