"""The log, which the host reads. The host is a player, so at no level may it hold a token, a bid or a private roll."""

import logging
import re
import traceback

import discord

from bot.store.database import StorageError

# These describe the disk or the network. Any other error's text may quote a value, as KeyError's does.
_QUOTABLE = (OSError, StorageError, discord.HTTPException)
_REPLY_TOKEN = re.compile(r"(/(?:interactions|webhooks)/\d+/)[^/\s'\"]+")


def start_logging(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    # Below WARNING, libraries log whole events and SQL parameters, and so bids.
    logging.basicConfig(level="ERROR" if level == "ERROR" else "WARNING", handlers=[handler])
    for ours in ("bot", "cogs"):
        logging.getLogger(ours).setLevel(level)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class Discreet(logging.Formatter):
    """Formats a record without the tokens and values that libraries put in theirs."""

    def format(self, record: logging.LogRecord) -> str:
        if record.name == "discord.shard" and record.exc_info:  # it is trying again, which is no bug to trace
            cause = self.formatException(record.exc_info).rpartition("\n")[2]
            record.msg, record.args, record.exc_info = f"{record.getMessage()} ({cause})", None, None
        return _REPLY_TOKEN.sub(r"\1[token]", super().format(record))

    def formatMessage(self, record: logging.LogRecord) -> str:  # noqa: N802
        if record.name == "asyncio":  # it prints a failed task's error, and a failed callback's arguments
            record.message = re.split(r"[\n(]", record.message)[0]
        return super().formatMessage(record)

    def formatException(self, ei: tuple[object, BaseException | None, object]) -> str:  # noqa: N802
        """Where each error in the chain was raised and its type, outermost first."""
        lines: list[str] = []
        seen: list[BaseException] = []
        error = ei[1]
        while error is not None and error not in seen:
            lines.append("Caused by:\n" if seen else "Traceback (most recent call last):\n")
            lines += traceback.format_tb(error.__traceback__)
            lines.append(type(error).__name__ + (f": {error}\n" if isinstance(error, _QUOTABLE) else "\n"))
            seen.append(error)
            error = error.__cause__ or error.__context__
        return "".join(lines).rstrip()
