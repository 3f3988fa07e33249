"""Answers one interaction: in one request if it can, privately if it must wait, and never with silence."""

import asyncio
import logging
from collections.abc import Awaitable
from typing import Any, TypeVar

import discord

from bot.client import components
from bot.client.live_cards import UNDELIVERED, LiveCards, in_time
from bot.engine.cards import Card
from bot.engine.perform import Done
from bot.present import replies
from bot.present.messages import CONTENT, Form, Message, Reply, news
from bot.present.text import clip
from bot.store.campaigns import Posted
from bot.store.database import StorageError
from bot.store.journal import Repeated
from rules.core import Refusal

log = logging.getLogger(__name__)

T = TypeVar("T")

PATIENCE = 1.5  # of the three seconds that Discord allows
MALFORMED = 50035  # the code for a message that breaks a limit, which is our own fault
ACKNOWLEDGED = 40060  # an earlier try got through after all, or this is a repeat from before a restart
CANNOT_POST = (
    "That is saved, but I could not post it in the channel. If this keeps happening, someone with Manage Server must"
    " give me View Channel, Send Messages, Send Messages in Threads and Embed Links here."
)


class Responder:
    def __init__(self, interaction: discord.Interaction[Any], cards: LiveCards) -> None:
        self._interaction, self._cards, self._channel = interaction, cards, interaction.channel_id or 0
        self._deferring: asyncio.Task[object] | None = None
        self._answered_before = False
        self._defer_at = asyncio.get_running_loop().time() + PATIENCE

    async def wait_for(self, work: Awaitable[T]) -> T:
        """Await some work, and defer the answer if Discord's time for it is running out."""
        timer = asyncio.get_running_loop().call_at(self._defer_at, self._defer)
        try:
            return await work
        finally:
            timer.cancel()

    async def answer(self, work: Awaitable[Done]) -> Done | None:
        """Returns what was done, if anything was."""
        try:
            done = await self.wait_for(work)
        except Repeated:
            return None
        except Exception as error:
            await self.fail(error)
            return None
        with self._cards.claimed(done):
            try:
                await self._deliver(done)
            except Exception as error:
                await self.fail(error, done=True)
        return done

    def _defer(self) -> None:
        """Always privately: deferring fixes who sees the command, and the audience is not known yet."""
        if not self._deferring:
            self._deferring = asyncio.create_task(self._interaction.response.defer(ephemeral=True, thinking=True))

    def _explained(self, error: Exception, done: bool) -> Refusal:
        if isinstance(error, Refusal):
            return error
        reference = f"{self._interaction.id:x}"[-8:]
        state = "What you did is saved, but I could not show it" if done else "Nothing was changed"
        if isinstance(error, StorageError):
            log.error("Reference %s: the database failed: %s", reference, error)
            return Refusal(
                f"My database failed: {error}. {state}. Try again, then give the host reference {reference}."
            )
        log.error("Reference %s: an unexpected error", reference, exc_info=error)
        return Refusal(f"Something went wrong. {state}. Give the bot's host reference {reference}.")

    async def fail(self, error: Exception, done: bool = False) -> None:
        await self._send(replies.refusal(self._explained(error, done)), self._interaction.extras.get("campaign") or 0)

    async def _deliver(self, done: Done) -> None:
        reply = replies.reply_to(done)
        if isinstance(reply, Form):
            if self._deferring:
                raise Refusal("I was too slow to open that form. Press the button again.")
            await self._interaction.response.send_modal(components.modal(reply, done.campaign))
            return
        carrier = self._carrier(done) if reply.is_news else None
        posted = await self._send(self._as_card(carrier, done) if carrier else reply, done.campaign)
        shown = [await self._cards.show(done, card, posted if card is carrier else None) for card in done.cards]

        owed = []  # to the channel
        if not (reply.private or posted or carrier or self._answered_before):
            owed.append(reply.message)
        if reply.announces and done.news and not any(map(self._moved_here, done.cards)):
            owed.append(Message(news(done.news)))
        if reply.notice:
            owed.append(reply.notice)
        lost = [each for each in owed if not await self._cards.post(self._channel, each, done.campaign)]
        if lost or not all(shown):
            await self._own_up(lost or [Message(news(done.news))], done.campaign)

    def _moved_here(self, card: Card) -> bool:
        return card.moved and card.channel == self._channel

    def _carrier(self, done: Done) -> Card | None:
        """The card that is itself the answer: one that moved on here, or the one whose button was pressed."""
        pressed = self._interaction.message
        here = pressed and Posted(self._channel, pressed.id)
        return next(
            (it for it in done.cards if it.view and (self._moved_here(it) or (here and it.posted == here))), None
        )

    def _as_card(self, card: Card, done: Done) -> Reply:
        message, pressed = replies.card(card.view, done.news), self._interaction.message
        if card.moved or pressed is None:
            return Reply(message, private=False)
        return Reply(message._replace(text=pressed.content, ping=()), private=False, replaces=True)

    async def _own_up(self, lost: list[Message], campaign: int) -> None:
        """The player at least gets what the channel could not, buttons and all."""
        text = clip("\n".join([CANNOT_POST, *(each.text for each in lost)]), CONTENT)
        await self._send(Reply(lost[0]._replace(text=text, ping=())), campaign)

    async def _send(self, reply: Reply, campaign: int) -> Posted | None:
        """Returns where the reply now is, unless its audience has not been reached."""
        try:
            async with in_time():
                sent = await (self._fill_in(reply, campaign) if self._deferring else self._respond(reply, campaign))
        except UNDELIVERED as error:
            if (code := getattr(error, "code", None)) == MALFORMED:
                raise
            self._answered_before = code == ACKNOWLEDGED
            log.warning("Could not answer interaction %d: %r", self._interaction.id, error)
            return None
        return Posted(self._channel, sent) if sent else None

    async def _respond(self, reply: Reply, campaign: int) -> int | None:
        interaction, response = self._interaction, self._interaction.response
        if response.is_done():
            await interaction.followup.send(**components.sending(reply.message, campaign), ephemeral=True)
            return None
        if replaced := self._replaced(reply):
            await response.edit_message(**components.editing(reply.message, campaign))
            return replaced.id
        return (
            await response.send_message(**components.sending(reply.message, campaign), ephemeral=reply.private)
        ).message_id

    async def _fill_in(self, reply: Reply, campaign: int) -> int | None:
        """The placeholder is private, so a public reply leaves only a copy there, and is still owed to the channel."""
        deferring, self._deferring = self._deferring, None
        assert deferring
        await deferring
        copy = reply.message if reply.private else reply.message._replace(controls=(), ping=())
        await self._interaction.edit_original_response(**components.editing(copy, campaign))
        if not reply.private and (replaced := self._replaced(reply)):
            return (await replaced.edit(**components.editing(reply.message, campaign))).id
        return None

    def _replaced(self, reply: Reply) -> discord.Message | None:
        pressed = self._interaction.message
        return pressed if reply.replaces and pressed and pressed.flags.ephemeral == reply.private else None
