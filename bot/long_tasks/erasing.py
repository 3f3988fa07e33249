"""Erasing a user from every campaign in short transactions, and finishing or repeating that after a fault."""

import asyncio
import logging
from collections.abc import Collection, Iterable
from contextlib import AsyncExitStack
from pathlib import Path

from discord.ext import commands
from discord.utils import utcnow

from bot.actions.data import erasure
from bot.client.bot import Bot, Interaction
from bot.engine.perform import Done
from bot.engine.results import Confirmed
from bot.engine.table import Seat
from bot.present.messages import Message, news
from bot.store import erasures, privacy
from bot.store.database import StorageError
from rules.core import Refusal

log = logging.getLogger(__name__)

ERASED = (
    "Everything that I held about you is erased. The last scraps leave the host's disk within a day,"
    " and the host's backups expire in their turn."
)
CUT_SHORT = "My database failed: {error}. Run /privacy erase again. If I had begun, I finish it as soon as I can."
RETRY_SECONDS = 60


async def erase(interaction: Interaction, _press: erasure.EraseMe) -> None:
    """Erase whoever pressed, and answer once all of it is on disk."""
    bot = interaction.client

    async def work(seat: Seat) -> Done:
        await bot.deadlines.catch_up()
        bot.forms.forget(seat.user)
        records = [erasures.new(seat.user)]
        try:
            await _erase(bot, seat.user, records, afterwards)
        except StorageError as error:
            log.error("An erasure was cut short, because the database failed: %s", error)
            bot.dispatch("erasure_failed")
            raise Refusal(CUT_SHORT.format(error=error)) from None
        await asyncio.to_thread(_add_to_lists, bot.database.erasure_lists, records)
        return Done(Confirmed(), told=(ERASED,))

    async with AsyncExitStack() as afterwards:
        await bot.respond(interaction, work)
    bot.dispatch("data_erased")


async def pick_up(bot: Bot) -> None:
    """Finish erasures that were cut short, repeat those made since this database was backed up, and mend the lists."""
    database = bot.database
    await _finish(bot)
    listed = {path: await asyncio.to_thread(_read_list, path) for path in database.erasure_lists}
    noted = await database.transact(erasures.noted)
    if lost := set().union(*listed.values()) - noted:
        users = await database.transact(erasures.users_of, lost)
        for user in users:
            async with AsyncExitStack() as afterwards:
                await _erase(bot, user, (), afterwards)
        await database.transact(erasures.note, lost)
        log.info("Erased again %d users who had asked for it since this database was backed up", len(users))
    for path, held in listed.items():
        await asyncio.to_thread(_add_to_lists, [path], (noted | lost) - held)


class Retrying(commands.Cog):
    """Goes back to erasures that a full disk or a lock has cut short, as their campaigns cannot be exported."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._timer: asyncio.TimerHandle | None = None

    async def cog_unload(self) -> None:
        if self._timer:
            self._timer.cancel()

    @commands.Cog.listener()
    async def on_erasure_failed(self) -> None:
        if self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(RETRY_SECONDS, self._bot.dispatch, "erasure_due")

    @commands.Cog.listener()
    async def on_erasure_due(self) -> None:
        self._timer = None
        await _finish(self._bot)
        self._bot.dispatch("data_erased")


async def _finish(bot: Bot) -> None:
    """Finish the erasures that have begun. If the database fails, play goes on, and they are tried again later."""
    try:
        for user, records in (await bot.database.transact(privacy.under_way)).items():
            async with AsyncExitStack() as afterwards:
                await _erase(bot, user, records, afterwards)
            await asyncio.to_thread(_add_to_lists, bot.database.erasure_lists, records)
    except StorageError as error:
        log.warning("Could not finish an erasure, and will try again: %s", error)
        bot.dispatch("erasure_failed")


async def _erase(bot: Bot, user: int, records: Collection[str], afterwards: AsyncExitStack) -> None:
    """Run an erasure to its end, and tell its tables. The last transaction's news waits for `afterwards` to close."""
    progress, now = None, utcnow().timestamp()
    while True:
        left, progress = await bot.database.transact(erasure.erase_some, user, now, bot.dice, records, progress)
        for done in left:
            afterwards.enter_context(bot.cards.claimed(done))
        if progress is None:
            afterwards.push_async_callback(_tell_tables, bot, left)
            return
        await _tell_tables(bot, left)


async def _tell_tables(bot: Bot, left: list[Done]) -> None:
    for done in left:
        if done.due:
            bot.deadlines.expect(done.due)
        await bot.cards.show_unprompted(done)
        if isinstance(channel := done.result, int):  # a role has fallen empty
            await bot.messenger.post(channel, Message(news(done.news)), done.campaign)


def _read_list(path: Path) -> set[str]:
    try:
        return erasures.read(path)
    except OSError as error:
        log.error("Could not read the list of erasures: %s", error)
        return set()


def _add_to_lists(paths: Iterable[Path], records: Collection[str]) -> None:
    for path in paths:
        try:
            erasures.append(path, records)
        except OSError as error:
            log.error("Could not add to the list of erasures, and will try again at the next start: %s", error)
