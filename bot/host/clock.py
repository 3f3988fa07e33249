"""Checking this machine's clock against Discord's, before anything is deleted for its age."""

from email.utils import parsedate_to_datetime

import aiohttp
import discord
from discord.utils import utcnow

ASKING_SECONDS = 10
MOST_ERROR = 3600  # seconds


async def error() -> float | None:
    """How many seconds this machine is ahead of Discord, or None if Discord does not say."""
    try:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(ASKING_SECONDS)) as session,
            session.get(discord.http.Route("GET", "/gateway").url) as response,
        ):
            return (utcnow() - parsedate_to_datetime(response.headers["Date"])).total_seconds()
    except (aiohttp.ClientError, OSError, KeyError, ValueError):
        return None


def complaint(seconds: float) -> str | None:
    """What to tell the host, if the error matters."""
    if abs(seconds) <= MOST_ERROR:
        return None
    way = "ahead of" if seconds > 0 else "behind"
    return f"This machine's clock is {abs(seconds) / 3600:,.0f} hours {way} Discord's: set it right."
