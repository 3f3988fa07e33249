"""`titas doctor`: checks the settings, token, database and backups, and says how to mend each. Safe during play."""

import asyncio
import os
import shutil
from collections.abc import Callable
from pathlib import Path

import discord

from bot.host import health, invite
from bot.host.config import Config, load
from bot.host.run import discord_explained, start_logging
from bot.store import backups, files
from bot.store.failure import Failure

LOGIN_SECONDS = 10
SPARE_BYTES = 16 << 20  # for the write-ahead log


def examine() -> bool:
    """Returns whether all is well."""
    start_logging("ERROR")
    try:
        config = load()
    except Failure as failure:
        _say("FIX", "Settings", failure)
        return False
    _say("ok", "Settings", "every value is usable.")
    checks = {"Token": _token, "Database": _database, "Backups": _backups}
    results = [_passes(subject, check, config) for subject, check in checks.items()]
    return all(results)


def _passes(subject: str, check: Callable[[Config], str], config: Config) -> bool:
    try:
        _say("ok", subject, check(config))
    except Failure as failure:
        _say("FIX", subject, failure)
    except OSError as error:
        _say("FIX", subject, f"Cannot read {error.filename} ({error.strerror}): give this user its folder.")
    else:
        return True
    return False


def _say(verdict: str, subject: str, finding: object) -> None:
    print(f"{verdict:<4}{subject}: {finding}", flush=True)


def _token(config: Config) -> str:
    with discord_explained():
        application = asyncio.run(_application(config.token()))
    if application.interactions_endpoint_url:
        raise Failure("Discord sends commands elsewhere: empty the Interactions Endpoint URL in the Developer Portal.")
    if application.bot_require_code_grant:
        raise Failure("The invite link cannot work: turn off Requires OAuth2 Code Grant in the Developer Portal.")
    return f"Discord accepts it for {application.name}. Invite it with {invite.link(application.id)}"


async def _application(token: str) -> discord.AppInfo:
    async with discord.Client(intents=discord.Intents.none()) as client, asyncio.timeout(LOGIN_SECONDS):
        await client.login(token)
        assert client.application
        return client.application


def _database(config: Config) -> str:
    path = config.titas_database.resolve()
    _require_room(path.parent, SPARE_BYTES, "TITAS_DATABASE")
    if not path.exists():
        return f"{path} will be made at the first start."
    if not path.is_file():
        raise Failure(f"{path} is a folder: set TITAS_DATABASE to a file in it.")
    files.require_writable(path)
    version = files.format_of(path)
    files.check(path)
    older = " It will be backed up and upgraded at the next start." if 0 < version < len(files.MIGRATIONS) else ""
    bot = "A bot is" if health.is_connected(path) else "No bot is"
    return f"{path} is sound.{older} {bot} connected to Discord with it."


def _backups(config: Config) -> str:
    database, folder = config.titas_database, config.backup_folder.resolve()
    if not config.titas_backup_days:
        return "daily backups are off, because TITAS_BACKUP_DAYS is 0."
    nearest = next(each for each in (folder, *folder.parents) if each.exists())
    _require_room(nearest, files.size_of(database), "TITAS_BACKUPS")
    kept = backups.kept(database, folder)
    if not kept:
        return f"none yet. The first goes into {folder} a few seconds after the bot starts."
    latest = list(kept)[-1]
    try:
        files.format_of(latest)
        files.check(latest)
    except Failure:
        raise Failure(f"{latest} cannot be restored: delete it, and take another with `titas backup`.") from None
    if (backups.today() - kept[latest]).days > 1 and health.is_connected(database):
        raise Failure(f"The latest is from {kept[latest]}: look in the log for why, and run `titas backup` now.")
    return f"{len(kept)} kept. The latest, {latest}, is sound."


def _require_room(folder: Path, needed: int, setting: str) -> None:
    if not folder.is_dir() or not os.access(folder, os.W_OK | os.X_OK):
        raise Failure(f"{folder} is not a folder that this user can write: make it one, or change {setting}.")
    if shutil.disk_usage(folder).free <= needed:
        raise Failure(f"The disk that holds {folder} is nearly full: make room, or change {setting}.")
