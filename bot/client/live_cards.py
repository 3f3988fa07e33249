"""Keeps each live card's message in step with the game, however actions and edits overtake one another."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

import aiohttp
import discord

from bot.client import components
from bot.engine.cards import Card
from bot.engine.perform import Done
from bot.present import replies
from bot.present.messages import Message, news
from bot.store import campaigns
from bot.store.campaigns import Posted
from bot.store.database import Database

log = logging.getLogger(__name__)

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)  # the last includes TimeoutError
DELIVERY_SECONDS = 20


def in_time() -> asyncio.Timeout:
    """A request that Discord never answers would otherwise hang for five minutes."""
    return asyncio.timeout(DELIVERY_SECONDS)


@dataclass
class _Slot:
    posted: Posted | None
    latest: Card
    shown: Card | None = None
    users: int = 0
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class LiveCards:
    def __init__(self, client: discord.Client, database: Database) -> None:
        self._client, self._database = client, database
        self._slots: dict[tuple[int, str], _Slot] = {}

    @contextmanager
    def claimed(self, done: Done) -> Iterator[None]:
        """Enter as soon as an action returns: actions end in order, so the last claim is the latest state."""
        for card in done.cards:
            slot = self._slots.setdefault((done.campaign, card.key), _Slot(card.posted, card))
            slot.latest, slot.users = card, slot.users + 1
        try:
            yield
        finally:
            for card in done.cards:
                slot = self._slots[done.campaign, card.key]
                slot.users -= 1
                if not slot.users:
                    del self._slots[done.campaign, card.key]

    async def post(self, channel: int, message: Message, campaign: int) -> Posted | None:
        try:
            async with in_time():
                sent = await self._client.get_partial_messageable(channel).send(**components.sending(message, campaign))
        except UNDELIVERED as error:
            log.warning("Could not post in channel %d: %r", channel, error)
            return None
        return Posted(channel, sent.id)

    async def publish(self, done: Done) -> None:
        """The cards of an action that has no reply to carry them, such as a deadline's."""
        with self.claimed(done):
            for card in done.cards:
                await self.show(done, card)
                if card.view is None:
                    await self.post(card.channel, Message(news(done.news)), done.campaign)

    async def show(self, done: Done, card: Card, answered: Posted | None = None) -> bool:
        """`answered` is where the reply has put this card already. Returns whether the channel has had its news."""
        slot, campaign = self._slots[done.campaign, card.key], done.campaign
        async with slot.lock:
            if card.moved and not answered:
                answered = await self.post(card.channel, replies.card(card.view, done.news), campaign)
            if answered:
                await self._adopt(slot, campaign, answered, card)
            latest = slot.latest
            if latest.view is None:
                await self._move(slot, campaign, None)
            elif slot.shown is not latest and not await self._edit(slot, campaign):
                again = replies.card(latest.view)._replace(text="Here is the card again.", ping=())
                fresh = await self.post(latest.channel, again, campaign)
                if fresh is None:
                    return False
                await self._adopt(slot, campaign, fresh, latest)
        return bool(answered) or not card.moved

    async def _adopt(self, slot: _Slot, campaign: int, posted: Posted, card: Card) -> None:
        if slot.posted and slot.posted.message > posted.message:  # a later step got its card out first
            await self._collapse(posted)
            return
        slot.shown = card
        await self._move(slot, campaign, posted)

    async def _move(self, slot: _Slot, campaign: int, posted: Posted | None) -> None:
        old, slot.posted = slot.posted, posted
        if old != posted:
            await self._database.transact(campaigns.move_card, campaign, slot.latest.key, posted)
            if old:
                await self._collapse(old)

    async def _edit(self, slot: _Slot, campaign: int) -> bool:
        latest = slot.latest
        if slot.posted is None:
            return False
        changes = components.editing(replies.card(latest.view), campaign)
        try:
            async with in_time():
                await self._message(slot.posted).edit(embed=changes["embed"], view=changes["view"])
        except UNDELIVERED:
            return False
        slot.shown = latest
        return True

    async def _collapse(self, posted: Posted) -> None:
        """Only the line of news above an old card stays."""
        with suppress(*UNDELIVERED):
            async with in_time():
                await self._message(posted).edit(embed=None, view=None)

    def _message(self, posted: Posted) -> discord.PartialMessage:
        return self._client.get_partial_messageable(posted.channel).get_partial_message(posted.message)
