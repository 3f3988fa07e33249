"""What a running bot does for its database: one check of every page, a backup each day, and a rescue if it goes."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from bot.host import clock
from bot.host.config import Config
from bot.store import backup_folder, backups, files
from bot.store.database import Database, Db, StorageError
from bot.store.failure import Failure

log = logging.getLogger(__name__)

SETTLE_SECONDS = 3  # before starting, which leaves the disk to the first players
ROUND_SECONDS = 600
WATCH_SECONDS = 5


async def keep_up(database: Database, config: Config) -> None:
    """Check the database once and back it up daily, until it is found damaged. The work is done on a thread."""
    await _note_place(database, config)
    await asyncio.sleep(SETTLE_SECONDS)
    with _logging_faults(config):
        await asyncio.to_thread(files.check, config.titas_database)
    expired_on = None
    while True:
        with _logging_faults(config):
            if config.titas_backup_days and expired_on != (day := backup_folder.today()):
                await _note_place(database, config)
                expired_on = day if await _back_up(config) else None
        await asyncio.sleep(ROUND_SECONDS)


async def until_deleted(config: Config) -> None:
    """Return once the database's file is gone. Play would go on in it unnoticed, and be lost at the next stop."""
    while await asyncio.to_thread(config.titas_database.exists):  # noqa: ASYNC110
        await asyncio.sleep(WATCH_SECONDS)


async def rescue_if_deleted(database: Database, config: Config) -> None:
    """Save what a deleted database holds, and tell the host how to go on. Call it once play has stopped."""
    path = config.titas_database

    def rescue(db: Db) -> bool:
        saved = backups.rescue(db, path, config.backup_folder)
        raise Failure(
            f"The database {path} was deleted or moved while the bot ran. All but its sealed bids are saved:"
            f" run `titas restore {files.quoted(saved)}`, and start the bot again."
        )

    if not await asyncio.to_thread(path.exists):
        await database.maintain(rescue, give_way=False)


async def _note_place(database: Database, config: Config) -> None:
    with _logging_faults(config):
        await database.transact(backup_folder.note_place, config.titas_database, config.backup_folder)


async def _back_up(config: Config) -> bool:
    """Make today's backup and delete old ones. Returns False if Discord could not be asked the time."""
    database, folder = config.titas_database, config.backup_folder
    if made := await asyncio.to_thread(backups.daily, database, folder):
        log.info("Backed up to %s", made)
    error = await clock.error()
    if complaint := error is not None and clock.complaint(error):
        log.warning("%s Until then, the latest backups are kept whatever their dates.", complaint)
    clock_is_right = error is not None and not complaint
    await asyncio.to_thread(backup_folder.expire, database, folder, config.titas_backup_days, clock_is_right)
    return error is not None


@contextmanager
def _logging_faults(config: Config) -> Iterator[None]:
    """Log a failed check or backup, and go on. Only damage to the database stops the bot."""
    try:
        yield
    except files.Damaged:
        with suppress(OSError):
            files.mark_damaged(config.titas_database)
        raise
    except (Failure, OSError, StorageError) as fault:
        log.error("Could not check or back up the database; play goes on. %s", fault)
