"""Posts and edits public messages, in whichever way Discord allows.

An interaction's token can post in its channel, and edit what it posted, for 15 minutes and with no permission at all.
The channel's own endpoints work at any time, but not where the bot is shut out, as it is from most private threads.
"""

import asyncio
import logging
from collections.abc import Iterator
from typing import Any, NamedTuple

import aiohttp
import discord
from discord.utils import utcnow

from bot.client import components
from bot.client.recent import Recent
from bot.present.messages import Message
from bot.store.campaigns import Posted

log = logging.getLogger(__name__)

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)  # the last includes TimeoutError
DELIVERY_SECONDS = 20
TOKEN_SECONDS = 15 * 60
_MOST_TOKENS = 10_000


def in_time() -> asyncio.Timeout:
    """The time limit for one request. One that Discord never answers would otherwise hang for five minutes."""
    return asyncio.timeout(DELIVERY_SECONDS)


class ReplyToken(NamedTuple):
    """The follow-ups of an interaction that has been answered. Tokens are never written to disk."""

    webhook: discord.Webhook
    channel: int
    expires: float
    # It is a typed command that was answered privately. Discord does not say whether a public follow-up lets others
    # see such a command's options, so the channel is tried first.
    has_private_options: bool = False

    @property
    def is_valid(self) -> bool:
        return utcnow().timestamp() < self.expires


class Messenger:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._token_of_message = Recent[int, ReplyToken](_MOST_TOKENS)
        self._token_of_channel = Recent[int, ReplyToken](_MOST_TOKENS)
        self.latest_rows = Recent[int, components.Rows](most=1000)  # by message

    def remember(self, posted: Posted, token: ReplyToken, private: bool = False) -> None:
        """Keep the token that showed a message, for editing it and, if it is public, for posting beside it."""
        self._token_of_message[posted.message] = token
        if not private:
            self._token_of_channel[posted.channel] = token

    def note_edit(self, posted: Posted, changes: dict[str, Any]) -> None:
        """Keep the controls that an edit is about to give a message. A press can bring an older copy of them."""
        self.latest_rows[posted.message] = changes["view"].to_components() if changes["view"] else []

    async def post(
        self, channel: int, message: Message, campaign: int, cause: ReplyToken | None = None
    ) -> Posted | None:
        """Post for all to see. `cause` is the token of the interaction that led to it. None if every way failed."""
        failure = None
        for token in self._ways_to_post(channel, cause):
            try:
                async with in_time():
                    return await self._post(channel, components.sending(message, campaign), token)
            except UNDELIVERED as error:
                failure = error
        log.warning("Could not post in channel %d: %r", channel, failure)
        return None

    def _ways_to_post(self, channel: int, cause: ReplyToken | None) -> Iterator[ReplyToken | None]:
        """Tokens in the order in which to try them. None stands for the channel's own endpoint."""
        if cause and cause.channel == channel:
            yield from (None, cause) if cause.has_private_options else (cause, None)
            return
        yield None
        if (latest := self._token_of_channel.get(channel)) and latest.is_valid:
            yield latest

    async def _post(self, channel: int, arguments: dict[str, Any], token: ReplyToken | None) -> Posted:
        if token is None:
            return Posted(channel, (await self._client.get_partial_messageable(channel).send(**arguments)).id)
        posted = Posted(channel, (await token.webhook.send(**arguments, wait=True)).id)
        self.remember(posted, token)
        return posted

    async def edit(self, posted: Posted, changes: dict[str, Any], private: bool = False) -> bool:
        """Change a message's controls and any other parts, given as discord.py's arguments. False if it could not."""
        self.note_edit(posted, changes)
        token = self._token_of_message.get(posted.message)
        ways: list[ReplyToken | None] = [token] if token and token.is_valid else []
        if not private:
            ways.append(None)
        for way in ways:
            try:
                async with in_time():
                    await self._edit(posted, changes, way)
            except UNDELIVERED as error:
                log.debug("Could not edit a message in channel %d: %r", posted.channel, error)
            else:
                return True
        return False

    async def _edit(self, posted: Posted, changes: dict[str, Any], token: ReplyToken | None) -> None:
        if token:
            await token.webhook.edit_message(posted.message, **changes)
        else:
            channel = self._client.get_partial_messageable(posted.channel)
            await channel.get_partial_message(posted.message).edit(**changes)
