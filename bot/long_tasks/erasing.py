"""Erasing a user from every campaign, one after another."""

from contextlib import suppress

from discord.utils import utcnow

from bot.actions.data import erasure
from bot.client.bot import Bot
from bot.engine.perform import Done
from bot.engine.results import Confirmed
from bot.engine.table import Seat
from bot.store import privacy as stored
from bot.store.database import StorageError
from bot.store.wiping import wipe

REBUILT_AT_ONCE = 4 << 20  # bytes


ERASED = "Everything that I held about you is erased. The host's backups expire in their turn."


ALMOST = "Scraps of it can stay on the host's disk until I next tidy my database, within a day."


async def erase(bot: Bot, seat: Seat) -> Done:
    for campaign, server in (await bot.database.transact(stored.campaigns_of, seat.user)).items():
        await _erase_from(bot, Seat(seat.user, seat.name, server, 0, utcnow().timestamp(), campaign=campaign))
    await bot.database.transact(stored.forget_personal, seat.user)
    with suppress(StorageError):  # tomorrow's sweep tries again
        if await wipe(bot.database, REBUILT_AT_ONCE):
            return Done(Confirmed(), told=(ERASED,))
    return Done(Confirmed(), told=(ERASED, ALMOST))


async def _erase_from(bot: Bot, seat: Seat) -> None:
    done = await bot.perform(seat, erasure.leave_game)
    await bot.cards.publish(done)
    after: int | None = 0
    while after is not None:
        after = await bot.database.transact(erasure.leave_journal, done.campaign, seat.user, after)
