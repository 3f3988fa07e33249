"""Answers one interaction: in one request if it can, privately if it must wait, and never with silence."""

import asyncio
import logging
from collections.abc import Awaitable
from typing import Any, TypeVar

import discord

from bot.client import components
from bot.client.messenger import TOKEN_SECONDS, UNDELIVERED, Messenger, ReplyToken, in_time
from bot.client.open_forms import OpenForms
from bot.engine.results import Spent
from bot.present import replies
from bot.present.messages import Form, Reply
from bot.store.campaigns import Posted
from bot.store.database import StorageError
from rules.core import Refusal

log = logging.getLogger(__name__)

T = TypeVar("T")

PATIENCE = 1.5  # of the three seconds that Discord allows
MALFORMED = 50035  # the code for a message that breaks a limit, which is our own fault
ACKNOWLEDGED = 40060  # an earlier try got through after all, or this is a repeat from before a restart


class Responder:
    def __init__(self, interaction: discord.Interaction[Any], messenger: Messenger, forms: OpenForms) -> None:
        self.interaction, self.channel = interaction, interaction.channel_id or 0
        self.token: ReplyToken | None = None  # set once the answer is complete; an earlier follow-up would become it
        self.answered_before = False
        self._messenger, self._forms, self._form = messenger, forms, forms.sent(interaction)
        self._deferring: asyncio.Task[object] | None = None
        self._defer_at = asyncio.get_running_loop().time() + PATIENCE

    @property
    def pressed(self) -> Posted | None:
        """The message whose button was pressed, if any."""
        message = self.interaction.message
        return Posted(self.channel, message.id) if message else None

    async def wait_for(self, work: Awaitable[T]) -> T:
        """Await some work, and defer the answer if Discord's time for it is running out."""
        timer = asyncio.get_running_loop().call_at(self._defer_at, self._defer)
        try:
            return await work
        finally:
            timer.cancel()

    def _defer(self) -> None:
        """Defer privately. Deferring fixes who sees the command, and the audience is not known yet."""
        self._deferring = asyncio.create_task(self.interaction.response.defer(ephemeral=True, thinking=True))

    async def fail(self, error: Exception, saved: bool = False) -> None:
        """Tell the player privately what went wrong. `saved` says that their action was committed before it did."""
        refusal = error if isinstance(error, Refusal) else self._logged(error, saved)
        reply = replies.refusal(refusal)
        if self._form and not saved:
            way_back = self._forms.way_back(self.interaction, self._form, error)
            reply.message = reply.message._replace(controls=[*reply.message.controls, *way_back])
        reply.replaces = isinstance(error, Spent)
        await self.send(reply, self.interaction.extras.get("campaign") or 0)

    def _logged(self, error: Exception, saved: bool) -> Refusal:
        """Log a fault under a reference, and give the words for the player."""
        reference = f"{self.interaction.id:x}"[-8:]
        state = "What you did is saved, but I could not show it" if saved else "Nothing was changed"
        if isinstance(error, StorageError):
            log.error("Reference %s: the database failed: %s", reference, error)
            return Refusal(
                f"My database failed: {error}. {state}. Try again, then give the host reference {reference}."
            )
        log.error("Reference %s: an unexpected error", reference, exc_info=error)
        return Refusal(f"Something went wrong. {state}. Give the bot's host reference {reference}.")

    async def open_form(self, form: Form, campaign: int) -> None:
        if self._deferring:
            raise Refusal("I was too slow to open that form. Press the button again.")
        modal = components.modal(form, campaign)
        self._forms.opened(self.interaction.user.id, modal.custom_id, form)
        await self.interaction.response.send_modal(modal)

    async def send(self, reply: Reply, campaign: int, keep_text: bool = False) -> Posted | None:
        """Send the answer or, after it, a private follow-up. Returns where it is, if it has reached its audience.

        With `keep_text`, a reply that replaces the pressed message leaves that message's text as it is.
        """
        try:
            async with in_time():
                if self._deferring:
                    return await self._fill_in(reply, campaign, keep_text)
                if not self.interaction.response.is_done():
                    return await self._respond(reply, campaign, keep_text)
                await self.interaction.followup.send(**components.sending(reply.message, campaign), ephemeral=True)
        except UNDELIVERED as error:
            if (code := getattr(error, "code", None)) == MALFORMED:
                raise
            self.answered_before = code == ACKNOWLEDGED
            log.warning("Could not answer interaction %d: %r", self.interaction.id, error)
        return None

    async def _respond(self, reply: Reply, campaign: int, keep_text: bool) -> Posted | None:
        response = self.interaction.response
        if posted := self._replaced(reply):
            changes = components.editing(reply.message, campaign, keep_text)
            self._messenger.note_edit(posted, changes)
            await response.edit_message(**changes)
        else:
            sent = await response.send_message(**components.sending(reply.message, campaign), ephemeral=reply.private)
            posted = Posted(self.channel, sent.message_id) if sent.message_id else None
        if campaign:  # nothing else is ever followed up or edited
            self.token = self._new_token(reply.private)
            if posted and (reply.message.controls or not reply.private):
                self._messenger.remember(posted, self.token, reply.private)
        return posted

    async def _fill_in(self, reply: Reply, campaign: int, keep_text: bool) -> Posted | None:
        """Finish a deferred answer. That is private, so it gets only a copy of a public reply."""
        deferring, self._deferring = self._deferring, None
        assert deferring
        await deferring
        copy = reply.message if reply.private else reply.message._replace(controls=(), ping=())
        await self.interaction.edit_original_response(**components.editing(copy, campaign))
        self.token = self._new_token(private=True)
        if not reply.private and (replaced := self._replaced(reply)):
            edited = await self._messenger.edit(replaced, components.editing(reply.message, campaign, keep_text))
            return replaced if edited else None
        return None

    def _new_token(self, private: bool) -> ReplyToken:
        interaction = self.interaction
        typed = interaction.type is discord.InteractionType.application_command
        expires = discord.utils.utcnow().timestamp() + TOKEN_SECONDS  # by our clock, which may not be Discord's
        return ReplyToken(interaction.followup, self.channel, expires, has_private_options=typed and private)

    def _replaced(self, reply: Reply) -> Posted | None:
        """The pressed message, if the reply is to take its place and has the same audience."""
        message = self.interaction.message
        return self.pressed if reply.replaces and message and message.flags.ephemeral == reply.private else None
