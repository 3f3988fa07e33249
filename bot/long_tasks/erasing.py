"""Erasing a user from every campaign in short transactions, and doing it again after a restore."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from pathlib import Path

from discord.utils import utcnow

from bot.actions.data import erasure, erasure_traces
from bot.client.bot import Bot
from bot.engine.perform import Done, perform
from bot.engine.results import Confirmed
from bot.engine.table import NoCampaign, Seat, Table
from bot.present.messages import Message, news
from bot.store import erasures, privacy
from bot.store.database import Database, StorageError
from rules.core import Dice, Refusal

log = logging.getLogger(__name__)

Act = Callable[[Seat, Callable[[Table], object]], Awaitable[Done]]

ERASED = (
    "Everything that I held about you is erased. The last scraps leave the host's disk within a day,"
    " and the host's backups expire in their turn."
)


async def erase(bot: Bot, seat: Seat) -> Done:
    async def act(there: Seat, action: Callable[[Table], object]) -> Done:
        channel = (await bot.perform(there, erasure.where_to_tell)).result
        done = await bot.perform(there._replace(name=seat.name), action)
        await bot.cards.publish(done)
        if isinstance(channel, int):  # a role has fallen empty
            await bot.messenger.post(channel, Message(news(done.news)), done.campaign)
        return done

    record = erasures.new(seat.user)
    try:
        await _erase_everywhere(bot.database, act, seat.user, record)
    except StorageError as error:
        log.error("An erasure was cut short, because the database failed: %s", error)
        raise Refusal(f"My database failed part of the way through: {error}. Run /privacy erase again.") from None
    await asyncio.gather(*(asyncio.to_thread(_add_to_list, path, [record]) for path in bot.database.erasure_lists))
    return Done(Confirmed(), told=(ERASED,))


async def repeat_lost_erasures(database: Database, dice: Dice) -> None:
    """Erase again whoever asked for it after this database was backed up, and mend a list that has been lost."""

    async def act(there: Seat, action: Callable[[Table], object]) -> Done:
        return await database.transact(perform, there, dice, action)

    listed = {path: await asyncio.to_thread(_read_list, path) for path in database.erasure_lists}
    noted = await database.transact(erasures.noted)
    if lost := set().union(*listed.values()) - noted:
        users = await database.transact(erasures.users_of, lost)
        for user in users:
            await _erase_everywhere(database, act, user)
        await database.transact(erasures.note, lost)
        log.info("Erased again %d users who had asked for it since this database was backed up", len(users))
    for path, held in listed.items():
        await asyncio.to_thread(_add_to_list, path, (noted | lost) - held)


async def _erase_everywhere(database: Database, act: Act, user: int, *records: str) -> None:
    for campaign, server in (await database.transact(privacy.campaigns_of, user)).items():
        seat = Seat(user, "", server, 0, utcnow().timestamp(), campaign=campaign)
        with suppress(NoCampaign):  # it has been deleted meanwhile, with all that it held
            while (await act(seat, erasure.leave_game)).result is erasure.Left.PARTLY:
                pass
        progress: erasure_traces.Progress | None = erasure_traces.Progress()
        while progress:
            progress = await database.transact(erasure_traces.clear_some, campaign, user, progress)
    await database.transact(privacy.forget_personal, user, records)


def _read_list(path: Path) -> set[str]:
    try:
        return erasures.read(path)
    except OSError as error:
        log.error("Could not read the list of erasures: %s", error)
        return set()


def _add_to_list(path: Path, records: Collection[str]) -> None:
    try:
        erasures.append(path, records)
    except OSError as error:
        log.error("Could not add to the list of erasures, and will try again at the next start: %s", error)
