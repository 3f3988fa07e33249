"""`titas run`: connect to Discord, and stop cleanly when asked to."""

import asyncio
import logging
import signal
from contextlib import suppress

import aiohttp
import discord
from pydantic import ValidationError

from bot.client import Bot
from bot.config import Config
from bot.failure import Failure
from bot.randomness import SystemDice
from bot.store.database import open_database


def run() -> None:
    try:
        config = Config()
    except ValidationError as error:
        fault = error.errors()[0]
        raise Failure(f"{str(fault['loc'][0]).upper()} is not usable: {fault['msg'].lower()}.") from None
    if not config.discord_token.get_secret_value().strip():
        raise Failure("There is no token: set DISCORD_TOKEN in the environment or in a .env file.")
    start_logging(config.titas_log_level)
    asyncio.run(_serve(config))


def start_logging(level: str) -> None:
    logging.basicConfig(level=level, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    # Below this they log whole events and SQL parameters, and so bids.
    for library in ("discord", "aiosqlite"):
        logging.getLogger(library).setLevel(max(logging.WARNING, logging.root.level))
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def stop_signal() -> asyncio.Event:
    stopping = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows, where Ctrl-C still interrupts
            asyncio.get_running_loop().add_signal_handler(number, stopping.set)
    return stopping


async def _serve(config: Config) -> None:
    stopping = asyncio.create_task(stop_signal().wait())
    async with (
        open_database(config.titas_database) as database,
        Bot(database, SystemDice(), config.titas_rate_limit) as bot,
    ):
        playing = asyncio.create_task(bot.start(config.discord_token.get_secret_value().strip()))
        await asyncio.wait([playing, stopping], return_when=asyncio.FIRST_COMPLETED)
        playing.cancel()
        try:
            await playing
        except asyncio.CancelledError:
            pass
        except discord.LoginFailure:
            raise Failure(
                "Discord rejected the token: copy a new one from the Developer Portal into DISCORD_TOKEN."
            ) from None
        except (aiohttp.ClientError, OSError, discord.HTTPException, discord.GatewayNotFound) as error:
            raise Failure(
                f"Could not connect to Discord ({type(error).__name__}): check the network, and try again."
            ) from None
