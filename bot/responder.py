"""Answers one interaction: in one request if it can, privately if it must wait, and never with silence."""

import asyncio
import logging
from collections.abc import Awaitable
from typing import Any

import discord

from bot import wire
from bot.actions.cards import Card
from bot.actions.perform import Done
from bot.live import UNDELIVERED, LiveCards
from bot.present import replies
from bot.present.messages import CONTENT, Form, Message, Reply, news
from bot.present.text import clip
from bot.store.campaigns import Posted
from bot.store.database import StorageError
from bot.store.journal import Repeated
from rules.core import Refusal

log = logging.getLogger(__name__)

PATIENCE = 1.5  # of the three seconds that Discord allows
CANNOT_POST = (
    "That is saved, but I could not post it in the channel. If this keeps happening, someone with Manage Server must"
    " give me View Channel, Send Messages, Send Messages in Threads and Embed Links here."
)


class Responder:
    def __init__(self, interaction: discord.Interaction[Any], cards: LiveCards) -> None:
        self._interaction, self._cards = interaction, cards
        self._deferring: asyncio.Task[object] | None = None

    async def answer(self, work: Awaitable[Done], patience: float = PATIENCE) -> Done | None:
        """Returns what was done, if anything was."""
        timer = asyncio.get_running_loop().call_later(patience, self._defer)
        try:
            done = await work
        except Repeated:
            return None
        except Exception as error:
            await self.refuse(self._explained(error))
            return None
        finally:
            timer.cancel()
        with self._cards.claimed(done):
            try:
                await self._deliver(done)
            except Exception as error:
                await self.refuse(self._explained(error, done=True))
        return done

    def _defer(self) -> None:
        """Always privately: deferring fixes who sees the command, and the audience is not known yet."""
        self._deferring = asyncio.create_task(self._interaction.response.defer(ephemeral=True, thinking=True))

    def _explained(self, error: Exception, done: bool = False) -> Refusal:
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

    async def refuse(self, why: Refusal) -> None:
        await self._send(replies.refusal(why), 0)

    async def _deliver(self, done: Done) -> None:
        reply = replies.reply_to(done)
        if isinstance(reply, Form):
            if self._deferring:
                raise Refusal("I was too slow to open that form. Press the button again.")
            await self._interaction.response.send_modal(wire.modal(reply, done.campaign))
            return
        carrier = self._carrier(done) if reply.is_news and not self._deferring else None
        if carrier:
            message = replies.card(carrier.view, done.news)
            if not carrier.moved:
                message = message._replace(text=getattr(self._interaction.message, "content", ""), ping=())
            reply = Reply(message, private=False, replaces=not carrier.moved)
        moved_here = any(card.moved and card.channel == self._interaction.channel_id for card in done.cards)
        posts = [Message(news(done.news))] * bool(reply.announces and done.news and not moved_here)
        posts += [reply.knock] if reply.knock else []
        if self._deferring and not reply.private:
            posts = [reply.message] * (not (reply.is_news and moved_here)) + posts
            reply = await self._belated(reply, done)
            posts = posts[1:] if reply.replaces else posts
        posted = await self._send(reply, done.campaign)
        if posted is None and not reply.private and not carrier:
            posts.insert(0, reply.message)  # the interaction is lost, but the channel can still be told
        shown = [await self._cards.show(done, card, posted if card is carrier else None) for card in done.cards]
        await self._announce(posts, done, all(shown))

    def _carrier(self, done: Done) -> Card | None:
        """The card that is itself the answer: one that moved on here, or the one whose button was pressed."""
        channel, pressed = self._interaction.channel_id, self._interaction.message
        for card in done.cards:
            if card.view and card.channel == channel and card.moved:
                return card
            if card.view and pressed and card.posted and card.posted.message == pressed.id:
                return card
        return None

    async def _belated(self, reply: Reply, done: Done) -> Reply:
        """The placeholder is private, so a public answer goes to the channel, or over the message that was pressed."""
        pressed = self._interaction.message
        if reply.replaces and pressed and not pressed.flags.ephemeral:
            await pressed.edit(**wire.editing(reply.message, done.campaign))
            return Reply(Message("Done."), replaces=True)
        return Reply(Message("Done."))

    async def _send(self, reply: Reply, campaign: int) -> Posted | None:
        interaction, message = self._interaction, reply.message
        pressed, sent = interaction.message, None
        try:
            if self._deferring:
                await self._deferring
                sent = (await interaction.edit_original_response(**wire.editing(message, campaign))).id
            elif interaction.response.is_done():
                await interaction.followup.send(**wire.sending(message, campaign), ephemeral=True)
            elif reply.replaces and pressed and pressed.flags.ephemeral == reply.private:
                await interaction.response.edit_message(**wire.editing(message, campaign))
                sent = pressed.id
            else:
                sending = wire.sending(message, campaign)
                sent = (await interaction.response.send_message(**sending, ephemeral=reply.private)).message_id
        except UNDELIVERED as error:
            if getattr(error, "code", None) == 50035:  # a malformed message is our own fault
                raise
            log.warning("Could not answer interaction %d: %s", interaction.id, error)
        return Posted(interaction.channel_id or 0, sent) if sent else None

    async def _announce(self, posts: list[Message], done: Done, cards_shown: bool) -> None:
        channel = self._interaction.channel_id or 0
        lost = [each for each in posts if not await self._cards.post(channel, each, done.campaign)]
        if lost or not cards_shown:
            self._deferring = None
            text = (
                "\n".join([CANNOT_POST, *(each.text for each in lost)]) if lost else f"{CANNOT_POST}\n{news(done.news)}"
            )
            copy = (lost[0] if lost else Message())._replace(text=clip(text, CONTENT), ping=())
            await self._send(Reply(copy), done.campaign)
