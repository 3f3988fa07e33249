"""`titas run`: connect to Discord, and stop cleanly when asked to."""

import asyncio
import logging
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import aiohttp
import discord

from bot.engine.randomness import SystemDice
from bot.host import health
from bot.host.config import Config
from bot.host.logs import Discreet
from bot.host.service import Service
from bot.host.upkeep import keep_up
from bot.store import files
from bot.store.database import open_database
from bot.store.failure import Failure

log = logging.getLogger(__name__)

LOGIN_SECONDS = 120  # long enough for a command sync that is rate limited
TOKEN_REVOKED = 4004  # the gateway's close code
REJECTED = "Discord rejected the token: copy a new one from the Developer Portal into DISCORD_TOKEN."


def run(config: Config) -> None:
    token = config.token()
    start_logging(config.titas_log_level)
    asyncio.run(_serve(config, token))


def start_logging(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    # Below WARNING, libraries log whole events and SQL parameters, and so bids.
    logging.basicConfig(level="ERROR" if level == "ERROR" else "WARNING", handlers=[handler])
    for ours in ("bot", "cogs"):
        logging.getLogger(ours).setLevel(level)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def stop_signal() -> asyncio.Event:
    stopping = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows, where Ctrl-C still interrupts
            asyncio.get_running_loop().add_signal_handler(number, stopping.set)
    return stopping


@contextmanager
def discord_explained() -> Iterator[None]:
    """Turns a failure to reach Discord into a sentence for the host."""
    try:
        yield
    except discord.LoginFailure:
        raise Failure(REJECTED) from None
    except discord.ConnectionClosed as error:
        closed = f"Discord closed the connection with code {error.code}: start the bot again."
        raise Failure(REJECTED if error.code == TOKEN_REVOKED else closed) from None
    except discord.HTTPException as error:
        raise Failure(f"Discord answered with error {error.status} (code {error.code}): try again later.") from None
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound) as error:
        raise Failure(f"Could not reach Discord ({type(error).__name__}): check the network, and try again.") from None


async def _serve(config: Config, token: str) -> None:
    stopping, path = stop_signal(), config.titas_database
    async with (
        open_database(path, config.backup_folder) as database,
        Service(database, SystemDice(), config.titas_rate_limit) as bot,
    ):
        jobs = (stopping.wait(), _play(bot, config, token), bot.report_health(path), keep_up(config))
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            await bot.finish()
        finally:
            for task in tasks:
                task.cancel()
            health.report(path, connected=False)
        for task in ended:
            task.result()
    log.info("Stopped")


async def _play(bot: Service, config: Config, token: str) -> None:
    with files.explained(config.titas_database), discord_explained():
        async with asyncio.timeout(LOGIN_SECONDS):
            await bot.login(token)
        await bot.connect()
