"""`titas run`: connect to Discord, and stop cleanly when asked to."""

import asyncio
import logging
import signal
from contextlib import suppress

from discord.backoff import ExponentialBackoff

from bot.engine.randomness import SystemDice
from bot.host import health
from bot.host.config import Config
from bot.host.connection_faults import PASSING, discord_explained
from bot.host.logs import start_logging
from bot.host.service import Service
from bot.host.upkeep import keep_up, rescue_if_deleted, until_deleted
from bot.store import files
from bot.store.database import Database, open_database

log = logging.getLogger(__name__)

LOGIN_SECONDS = 120  # long enough for a command sync that is rate limited


def run(config: Config) -> None:
    token = config.token()
    start_logging(config.titas_log_level)
    config.claim_backup_folder()
    asyncio.run(_serve(config, token))


def stop_signal() -> asyncio.Event:
    """An event that is set when the process is asked to stop."""
    stopping = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows, where Ctrl-C still interrupts
            asyncio.get_running_loop().add_signal_handler(number, stopping.set)
    return stopping


async def _serve(config: Config, token: str) -> None:
    stopping = stop_signal()
    async with open_database(config.titas_database, config.backup_folder) as database:
        with files.explained(config.titas_database), discord_explained():
            try:
                await _stay_connected(database, config, token, stopping)
            finally:
                await rescue_if_deleted(database, config)
    log.info("Stopped")


async def _stay_connected(database: Database, config: Config, token: str, stopping: asyncio.Event) -> None:
    """Run the client, and start a new one whenever discord.py gives up on a lost connection."""
    backoff, has_connected = ExponentialBackoff(), False
    while not stopping.is_set():
        bot = Service(database, SystemDice(), config.titas_rate_limit)
        try:
            async with bot:
                await _run_client(bot, config, token, stopping)
            return
        except PASSING as error:
            has_connected = has_connected or bot.has_connected
            if not has_connected:  # the host is likely to be watching, and can mend it
                raise
            seconds = backoff.delay()
            log.warning("Could not reconnect (%s), so logging in again in %.0f seconds", type(error).__name__, seconds)
        with suppress(TimeoutError):
            await asyncio.wait_for(stopping.wait(), seconds)


async def _run_client(bot: Service, config: Config, token: str, stopping: asyncio.Event) -> None:
    """Play until the bot is asked to stop, or one of its tasks fails."""
    jobs = (stopping.wait(), _play(bot, token), bot.report_health(config.titas_database), _keep_up(bot, config))
    tasks = [asyncio.create_task(job) for job in (*jobs, until_deleted(config))]
    try:
        ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        await bot.finish()
    finally:
        for task in tasks:
            task.cancel()
        health.report(config.titas_database, connected=False)
    for task in ended:
        task.result()


async def _play(bot: Service, token: str) -> None:
    async with asyncio.timeout(LOGIN_SECONDS):
        await bot.login(token)
    await bot.connect()


async def _keep_up(bot: Service, config: Config) -> None:
    """Look after the database once the bot has picked up. A backup before then could hold users who were erased."""
    await bot.has_picked_up.wait()
    await keep_up(bot.database, config)
