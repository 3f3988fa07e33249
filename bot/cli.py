"""The `titas` command. Each subcommand imports what it needs, so that the others start quickly."""

import argparse
import sys

from bot.failure import Failure


def main() -> int:
    parser = argparse.ArgumentParser(prog="titas", description="A Discord bot for Travelling In Time And Space.")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("run", help="connect to Discord, with DISCORD_TOKEN and TITAS_DATABASE")
    demo = commands.add_parser("demo", help="play at a local table in the browser, with no token")
    demo.add_argument("--port", type=int, default=0, help="the port on 127.0.0.1 (default: any free one)")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    arguments = parser.parse_args()
    try:
        _dispatch(arguments)
    except Failure as failure:
        print(failure, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        pass
    return 0


def _dispatch(arguments: argparse.Namespace) -> None:
    if arguments.command == "run":
        from bot.run import run

        run()
    else:
        try:
            from bot.demo import demo
        except ModuleNotFoundError:
            raise Failure(
                "The demo is not installed: run `make demo`, or install this package's [demo] extra."
            ) from None
        demo(arguments.port, browser=not arguments.no_browser)
