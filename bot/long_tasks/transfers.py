"""Exporting and importing, with the heavy part in a worker process.

The export's format is imported where it is used, as most runs of the bot never need it.
"""

from collections.abc import Callable

import discord

from bot.client.attachments import fetched
from bot.client.bot import Bot
from bot.engine.perform import Done
from bot.engine.results import Download
from bot.engine.table import Seat, Table
from bot.store import campaigns as stored
from bot.store import transfer


async def export(bot: Bot, seat: Seat, action: Callable[[Table], Download]) -> Done:
    """Run an export on a snapshot of the database, while play goes on."""
    from bot.actions.data import exporting

    path = await bot.database.transact(transfer.path_of)
    return Done(await bot.transfers.run(seat.user, exporting.on_snapshot, path, seat, action))


async def export_campaign(bot: Bot, seat: Seat) -> Done:
    from bot.actions.data import exporting

    await bot.perform(seat, exporting.allow)
    return await export(bot, seat, exporting.export)


async def export_personal(bot: Bot, seat: Seat) -> Done:
    from bot.actions.data import privacy

    return await export(bot, seat, privacy.export)


async def import_campaign(bot: Bot, seat: Seat, file: discord.Attachment, name: str) -> Done:
    """Make a campaign from a file. Its rows go in a few at a time, and nobody sees them until the last step."""
    from bot.actions.data import archive, importing

    await bot.perform(seat, lambda table: importing.allow(table, name))
    campaign, pieces = await bot.transfers.run(seat.user, importing.read, await fetched(file, archive.LARGEST_FILE))
    number = await bot.database.transact(stored.create, stored.NOWHERE)
    try:
        for piece in pieces:
            await bot.database.transact(transfer.add, number, piece)
        return await bot.perform(seat, lambda table: importing.finish(table, number, campaign, name))
    except Exception:
        await stored.discard(bot.database, number)
        raise
