"""Erasing a user from every campaign in short transactions, and doing it again after a restore."""

import asyncio
import logging
from collections.abc import AsyncIterator, Collection, Iterable
from contextlib import ExitStack
from pathlib import Path

from discord.utils import utcnow

from bot.actions.data import erasure
from bot.client.bot import Interaction
from bot.engine.perform import Done
from bot.engine.results import Confirmed
from bot.engine.table import Seat
from bot.present.messages import Message, news
from bot.store import erasures
from bot.store.database import Database, StorageError
from rules.core import Dice, Refusal

log = logging.getLogger(__name__)

ERASED = (
    "Everything that I held about you is erased. The last scraps leave the host's disk within a day,"
    " and the host's backups expire in their turn."
)


async def erase(interaction: Interaction, _press: erasure.EraseMe) -> None:
    """Erase whoever pressed, and answer once all of it is on disk. Then show their tables that they have gone."""
    bot, for_tables, claims = interaction.client, list[Done](), ExitStack()

    async def work(seat: Seat) -> Done:
        await bot.deadlines.catch_up()
        records = [erasures.new(seat.user)]
        try:
            async for done in _erasing(bot.database, bot.dice, seat.user, records):
                claims.enter_context(bot.cards.claimed(done))
                for_tables.append(done)
        except StorageError as error:
            log.error("An erasure was cut short, because the database failed: %s", error)
            raise Refusal(f"My database failed part of the way through: {error}. Run /privacy erase again.") from None
        await asyncio.to_thread(_add_to_lists, bot.database.erasure_lists, records)
        return Done(Confirmed(), told=(ERASED,))

    with claims:
        await bot.respond(interaction, work)
        for done in for_tables:
            if done.due:
                bot.deadlines.expect(done.due)
            await bot.cards.show_unprompted(done)
            if isinstance(channel := done.result, int):
                await bot.messenger.post(channel, Message(news(done.news)), done.campaign)
    bot.dispatch("data_erased")


async def repeat_lost_erasures(database: Database, dice: Dice) -> None:
    """Erase again whoever asked for it after this database was backed up, and mend a list that has been lost."""
    listed = {path: await asyncio.to_thread(_read_list, path) for path in database.erasure_lists}
    noted = await database.transact(erasures.noted)
    if lost := set().union(*listed.values()) - noted:
        users = await database.transact(erasures.users_of, lost)
        for user in users:
            async for _ in _erasing(database, dice, user, records=()):  # the tables were shown it the first time
                pass
        await database.transact(erasures.note, lost)
        log.info("Erased again %d users who had asked for it since this database was backed up", len(users))
    for path, held in listed.items():
        await asyncio.to_thread(_add_to_lists, [path], (noted | lost) - held)


async def _erasing(database: Database, dice: Dice, user: int, records: Collection[str]) -> AsyncIterator[Done]:
    """Run an erasure to its end. Yields what its tables must be shown."""
    progress, now = None, utcnow().timestamp()
    while True:
        left, progress = await database.transact(erasure.erase_some, user, now, dice, records, progress)
        for done in left:
            yield done
        if progress is None:
            return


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
