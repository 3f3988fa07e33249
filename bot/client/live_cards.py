"""Keeps each live card's message in step with the game, however actions and edits overtake one another."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from bot.client import components
from bot.client.backlog import Backlog
from bot.client.messenger import Messenger, ReplyToken
from bot.engine.cards import Card
from bot.engine.perform import Done
from bot.present import replies
from bot.present.messages import Message, news
from bot.store import campaigns
from bot.store.campaigns import Posted
from bot.store.database import Database


@dataclass
class _Slot:
    """One card, for as long as any action is busy showing it."""

    campaign: int
    posted: Posted | None  # its message
    latest: Card  # what that should show
    shown: Card | None = None  # what it is known to show
    claims: int = 0
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class LiveCards:
    def __init__(self, messenger: Messenger, database: Database) -> None:
        self._messenger, self._database = messenger, database
        self._slots: dict[tuple[int, str], _Slot] = {}
        self.backlog = Backlog()

    @contextmanager
    def claimed(self, done: Done) -> Iterator[None]:
        """Note an action's cards as the latest, while they are shown. Enter at once: actions return in order."""
        for card in done.cards:
            slot = self._slots.setdefault((done.campaign, card.key), _Slot(done.campaign, card.posted, card))
            slot.latest = card
            slot.claims += 1
            self.backlog.drop_card(done.campaign, card)
        try:
            yield
        finally:
            for card in done.cards:
                slot = self._slots[done.campaign, card.key]
                slot.claims -= 1
                if not slot.claims:
                    del self._slots[done.campaign, card.key]

    async def publish(self, done: Done) -> None:
        """Claim and show the cards of an action that has no reply, such as an erasure."""
        with self.claimed(done):
            await self.show_unprompted(done)

    async def show_unprompted(self, done: Done) -> None:
        """Show an action's claimed cards with no reply to carry its news, which is posted where a card has ended."""
        for card in done.cards:
            message, told = Message(news(done.news)), await self.show(done, card)
            if card.view is None:
                told = bool(await self._messenger.post(card.channel, message, done.campaign))
            if not told and done.told:  # a reminder is not journalled, and is no use late
                self.backlog.add_message(done.campaign, card.channel, message)

    async def show(
        self, done: Done, card: Card, answered: Posted | None = None, cause: ReplyToken | None = None
    ) -> bool:
        """Bring a claimed card's message up to date, and return whether that worked.

        `answered` is where the reply has put the card already, and `cause` is the interaction's token.
        """
        slot = self._slots[done.campaign, card.key]
        async with slot.lock:
            if card.moved and not answered:
                message = replies.card(card.view, done.news)
                answered = await self._messenger.post(card.channel, message, slot.campaign, cause)
            if answered:
                await self._adopt(slot, answered, card)
            if slot.latest.view is None:
                await self._move(slot, None)
            elif slot.shown is not slot.latest and not (await self._edit(slot) or await self._post_again(slot, cause)):
                self.backlog.add_card(slot.campaign, slot.latest)
                return False
        return bool(answered) or not card.moved

    def message_of(self, done: Done, card: Card) -> Posted | None:
        """Where a claimed card is now."""
        return self._slots[done.campaign, card.key].posted

    async def _adopt(self, slot: _Slot, posted: Posted, card: Card) -> None:
        """Make a message the card's own, unless a later step has got its card out first."""
        if slot.posted and slot.posted.message > posted.message:
            await self._collapse(posted)
            return
        slot.shown = card
        await self._move(slot, posted)

    async def _move(self, slot: _Slot, posted: Posted | None) -> None:
        """Store where the card now is, and collapse its old message."""
        old, slot.posted = slot.posted, posted
        if old != posted:
            await self._database.transact(campaigns.move_card, slot.campaign, slot.latest.key, posted)
            if old:
                await self._collapse(old)

    async def _edit(self, slot: _Slot) -> bool:
        latest = slot.latest
        changes = components.editing(replies.card(latest.view), slot.campaign, keep_text=True)
        if slot.posted and await self._messenger.edit(slot.posted, changes):
            slot.shown = latest
            return True
        return False

    async def _post_again(self, slot: _Slot, cause: ReplyToken | None) -> bool:
        """Post a card whose message is gone or cannot be edited. It pings nobody, as its step is not new."""
        latest = slot.latest
        if latest.view is None:
            return True
        message = replies.card(latest.view)._replace(text="Here is the card again.", ping=())
        if fresh := await self._messenger.post(latest.channel, message, slot.campaign, cause):
            await self._adopt(slot, fresh, latest)
        return fresh is not None

    async def _collapse(self, posted: Posted) -> None:
        """Take the card off an old message, leaving the line of news above it."""
        await self._messenger.edit(posted, {"embed": None, "view": None})
