"""The `titas` command. Each subcommand imports what it needs, so that the others start quickly."""

import argparse
import gc
import os
import signal
import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from bot.store.failure import Failure

INTERRUPTED = 130


def main() -> int:
    arguments = _parser().parse_args()
    os.umask(0o077)  # the database and its backups hold players' secrets
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # a container's first process would ignore it
    try:
        arguments.command(arguments)
    except Failure as failure:
        print(failure, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 0 if arguments.command in (_run, _demo) else INTERRUPTED
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="titas",
        description="A Discord bot for Travelling In Time And Space.",
        epilog="DISCORD_TOKEN and TITAS_DATABASE come from the environment, or from a .env file in this folder.",
    )
    commands = parser.add_subparsers(metavar="COMMAND", required=True)

    def add(name: str, command: Callable[[Namespace], None], summary: str) -> argparse.ArgumentParser:
        subparser = commands.add_parser(name, help=summary, description=summary)
        subparser.set_defaults(command=command)
        return subparser

    add("run", _run, "connect to Discord")
    demo = add("demo", _demo, "play at a local table in the browser, with no token")
    demo.add_argument("--port", type=int, default=0, help="the port on 127.0.0.1 (default: any free one)")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    invite = add("invite", _invite, "print the link that adds the bot to a server")
    invite.add_argument("application_id", type=int, nargs="?", help="default: the one that the token belongs to")
    add("doctor", _doctor, "check the settings, token, database and backups")
    backup = add("backup", _backup, "copy the database now, without its sealed bids, even during play")
    backup.add_argument("path", type=Path, help="a new file, or a folder to put one in")
    restore = add("restore", _restore, "put a backup in the database's place, with the bot stopped")
    restore.add_argument("path", type=Path, help="the backup")
    add("health", _health, "succeed only while the bot is connected to Discord")
    return parser


def _run(_arguments: Namespace) -> None:
    gc.disable()  # what is imported lives for good, and searching it for garbage takes a sixth of the start
    from bot.host import config, run

    gc.freeze()
    # Python's 700 spends a tenth of a busy bot's time on interactions still under way. The twos free those sooner.
    gc.set_threshold(5000, 2, 2)
    gc.enable()
    run.run(config.load())


def _demo(arguments: Namespace) -> None:
    try:
        from bot.host.demo import demo
    except ModuleNotFoundError:
        raise Failure("The demo is not installed: run `make demo`, or install this package's [demo] extra.") from None
    demo(arguments.port, browser=not arguments.no_browser)


def _invite(arguments: Namespace) -> None:
    from bot.client.invite import link
    from bot.host import config, invite

    print(link(arguments.application_id or invite.application_of(config.load().token())))


def _doctor(_arguments: Namespace) -> None:
    from bot.host import doctor

    if not doctor.examine():
        raise Failure("Mend each line marked FIX, and run `titas doctor` again.")


def _backup(arguments: Namespace) -> None:
    from bot.host import config
    from bot.store import backups

    made = backups.on_request(config.load().titas_database, arguments.path)
    print(f"Backed up to {made}, without any sealed bids.")


def _restore(arguments: Namespace) -> None:
    from bot.host import config
    from bot.store import backups

    database = config.load().titas_database
    aside = backups.restore(arguments.path, database)
    print(f"Restored {database} from {arguments.path}. Start the bot: it first repeats any erasure made since.")
    if aside:
        print(f"What was there is now {aside}: delete it once you are sure.")


def _health(_arguments: Namespace) -> None:
    from bot.host import config, health

    if not health.is_connected(config.load().titas_database):
        raise Failure("The bot is not connected to Discord: see its log.")
    print("The bot is connected to Discord.")
