"""Whether the bot is connected, as a file beside the database that it keeps fresh. No port is opened for this."""

import time
from contextlib import suppress
from pathlib import Path

from bot.store.files import beside

BEAT_SECONDS = 15


def report(database: Path, connected: bool) -> None:
    """Touch the file, or remove it."""
    with suppress(OSError):  # the file then goes stale, which is the right answer
        if connected:
            beside(database, ".connected").touch()
        else:
            beside(database, ".connected").unlink(missing_ok=True)


def is_connected(database: Path) -> bool:
    try:
        return time.time() - beside(database, ".connected").stat().st_mtime < 3 * BEAT_SECONDS
    except OSError:
        return False
