"""`titas doctor`: checks the settings, Discord, the database and backups, and says how to mend each. Safe in play."""

import asyncio
import os
import shutil
from collections.abc import Callable
from pathlib import Path

import discord

from bot.client import invite
from bot.host import clock, health
from bot.host.config import Config, load
from bot.host.connection_faults import discord_explained
from bot.host.logs import start_logging
from bot.store import backup_folder, files
from bot.store.failure import Failure

LOGIN_SECONDS = 10
SPARE_BYTES = 16 << 20  # for the write-ahead log


def examine() -> bool:
    """Run every check and print what it finds. Returns whether all is well."""
    start_logging("ERROR")
    try:
        config = load()
    except Failure as failure:
        _say("FIX", "Settings", failure)
        return False
    _say("ok", "Settings", "every value is usable.")
    checks = {"Token": _discord, "Database": _database, "Backups": _backups}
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


def _discord(config: Config) -> str:
    """The token, the application's settings in the Developer Portal, and this machine's clock."""
    with discord_explained():
        application = asyncio.run(_application(config.token()))
    if application.interactions_endpoint_url:
        raise Failure("Discord sends commands elsewhere: empty the Interactions Endpoint URL in the Developer Portal.")
    if application.bot_require_code_grant:
        raise Failure("The invite link cannot work: turn off Requires OAuth2 Code Grant in the Developer Portal.")
    _require_installable(application)
    if (error := asyncio.run(clock.error())) and (complaint := clock.complaint(error)):
        raise Failure(f"Discord accepts it. {complaint}")
    dice = "" if application.user_integration_config else " User Install is off, so dice work only where it is invited."
    return f"Discord accepts it for {application.name}.{dice} Invite it with {invite.link(application.id)}"


def _require_installable(application: discord.AppInfo) -> None:
    """Refuse a Portal whose own install link adds no bot user. As it comes, that adds only the commands."""
    in_servers = application.guild_integration_config
    if application.user_integration_config and not in_servers:
        raise Failure("No server can add it: tick Guild Install, under Installation in the Developer Portal.")
    offered = (in_servers and in_servers.oauth2_install_params) or application.install_params
    if offered and not ("bot" in offered.scopes and offered.permissions >= invite.PERMISSIONS):
        raise Failure(
            "The Portal's install link would not let the bot post deadlines: under Installation, give Guild Install the"
            " scope `bot` with View Channels, Send Messages, Send Messages in Threads, Embed Links and Attach Files."
            f" A server that has used that link already needs this one: {invite.link(application.id)}"
        )


async def _application(token: str) -> discord.AppInfo:
    async with discord.Client(intents=discord.Intents.none()) as client, asyncio.timeout(LOGIN_SECONDS):
        await client.login(token)
        assert client.application
        return client.application


def _database(config: Config) -> str:
    path = config.titas_database.resolve()
    _require_room(path.parent, SPARE_BYTES, "TITAS_DATABASE")
    files.require_usable_sqlite()
    if path.is_dir():
        raise Failure(f"{path} is a folder: set TITAS_DATABASE to a file in it.")
    files.require_writable(path)
    version = files.format_of(path) if files.size_of(path) else 0
    if not version:
        backup_folder.require_no_backups(config.titas_database, config.backup_folder)
        return f"{path} will be made at the first start."
    files.check(path)
    older = " It will be backed up and upgraded at the next start." if version < len(files.MIGRATIONS) else ""
    bot = "A bot is" if health.is_connected(path) else "No bot is"
    return f"{path} is sound.{older} {bot} connected to Discord with it."


def _backups(config: Config) -> str:
    database, folder = config.titas_database, config.backup_folder.resolve()
    if not config.titas_backup_days:
        return "daily backups are off, because TITAS_BACKUP_DAYS is 0."
    nearest = next(each for each in (folder, *folder.parents) if each.exists())
    _require_room(nearest, files.size_of(database), "TITAS_BACKUPS")
    kept = backup_folder.automatic(database, folder)
    if not kept:
        return f"none yet. The first goes into {folder} a few seconds after the bot starts."
    latest = list(kept)[-1]
    if not files.is_sound(latest):
        raise Failure(f"{latest} cannot be restored: delete it, and take another with `titas backup`.")
    if (backup_folder.today() - kept[latest]).days > 1 and health.is_connected(database):
        raise Failure(f"The latest is from {kept[latest]}: look in the log for why, and run `titas backup` now.")
    strays = len(kept.keys() - backup_folder.of_this_database(database, folder)) if files.is_sound(database) else 0
    advice = f" {strays} are not copies of this database, so they never expire: delete them once you are sure."
    return f"{len(kept)} kept. The latest, {latest}, is sound.{advice if strays else ''}"


def _require_room(folder: Path, needed: int, setting: str) -> None:
    if not folder.is_dir() or not os.access(folder, os.W_OK | os.X_OK):
        raise Failure(f"{folder} is not a folder that this user can write: make it one, or change {setting}.")
    if shutil.disk_usage(folder).free <= needed:
        raise Failure(f"The disk that holds {folder} is nearly full: make room, or change {setting}.")
