"""What a running bot does for its database: one check of every page, and a backup each day."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from bot.host.config import Config
from bot.store import backups, files
from bot.store.failure import Failure

log = logging.getLogger(__name__)

SETTLE_SECONDS = 3  # the first answers come first
ROUND_SECONDS = 600


async def keep_up(config: Config) -> None:
    """Ends only by finding the database damaged. SQLite lets go of the interpreter, so its thread delays no roll."""
    await asyncio.sleep(SETTLE_SECONDS)
    await asyncio.to_thread(_attempt, _check, config)
    while True:
        if config.titas_backup_days:
            await asyncio.to_thread(_attempt, _back_up, config)
        await asyncio.sleep(ROUND_SECONDS)


def _check(config: Config) -> None:
    files.check(config.titas_database)


def _back_up(config: Config) -> None:
    if made := backups.daily(config.titas_database, config.backup_folder, config.titas_backup_days):
        log.info("Backed up to %s", made)


def _attempt(chore: Callable[[Config], None], config: Config) -> None:
    try:
        chore(config)
    except files.Damaged:
        with suppress(OSError):
            files.mark_damaged(config.titas_database)
        raise
    except (Failure, OSError) as fault:
        log.error("Could not check or back up the database; play goes on. %s", fault)
