"""Shows what an action did: the answer to the player, then its live cards, then whatever else the channel is told."""

from bot.actions.campaign.reminders import Nudge
from bot.client import components
from bot.client.access import AccessAdviser
from bot.client.live_cards import LiveCards
from bot.client.messenger import Messenger
from bot.client.old_messages import OldMessages
from bot.client.responder import Responder
from bot.engine.cards import Card
from bot.engine.perform import Done
from bot.engine.results import Spent
from bot.present import replies
from bot.present.campaign import reminders
from bot.present.messages import CONTENT, Form, Message, Reply, news
from bot.present.text import clip
from bot.store.campaigns import Posted

NOT_POSTED = "That is saved, but Discord did not take my post about it."
NOT_POSTED_THERE = "That is saved, but I cannot update its card in <#{channel}>. Play there, or let me into it."


class Delivery:
    def __init__(self, messenger: Messenger, cards: LiveCards, old: OldMessages) -> None:
        self._messenger, self._cards, self._old = messenger, cards, old
        self._access = AccessAdviser()

    async def deliver(self, responder: Responder, done: Done) -> None:
        """Show an interaction's action. Call it as soon as that returns, as cards are claimed in order."""
        with self._cards.claimed(done):
            try:
                reply = replies.reply_to(done)
                if isinstance(reply, Form):
                    await responder.open_form(reply, done.campaign)
                else:
                    await self._show(responder, done, reply)
                    for message in reply.follow_ups:
                        await responder.send(Reply(message), done.campaign)
                    await self._spend_prompt(responder, reply)
                    await self._old.update(done)
                    if advice := await self._access.advice_after(done, responder.interaction):
                        await responder.send(Reply(Message(advice)), done.campaign)
            except Exception as error:
                await responder.fail(error, saved=True)

    async def publish(self, done: Done, channel: int) -> None:
        """Show what the timer did. No interaction caused it, so it needs access to the channel."""
        messages = [*replies.public_asides(done), *reminders.marked_away(done.marked_away)]
        if isinstance(nudge := done.result, Nudge):
            if isinstance(nudge.about, Card):
                done = done._replace(news=(f"⏰ {nudge.text}",), cards=(nudge.about,))
            else:
                messages.append(reminders.choice(nudge.text, nudge.about))
        with self._cards.claimed(done):
            for message in messages:  # before the card, which stays at the foot of the channel
                if posted := await self._messenger.post(channel, message, done.campaign):
                    self._old.note(done, posted, message)
                elif done.marked_away:
                    self._cards.backlog.add_message(done.campaign, channel, message)
            await self._cards.show_unprompted(done)

    async def refuse(self, responder: Responder, error: Exception) -> None:
        """Answer with a refusal or a fault. A control that is spent leaves its message."""
        await responder.fail(error)
        message, pressed = responder.interaction.message, responder.pressed
        if message is None or pressed is None or message.flags.ephemeral:
            return
        if isinstance(error, Spent):
            spent = responder.interaction.custom_id or ""
            await self._old.remove_controls(pressed, components.rows_on(message), [spent])
        campaign = responder.interaction.extras["campaign"] or 0  # a deadline may have left that card behind
        await self._post_missed_messages(responder, campaign)
        await self._post_missed_cards(responder, campaign)

    async def _show(self, responder: Responder, done: Done, reply: Reply) -> None:
        carrier = _carrier(responder, done) if reply.is_news else None
        posted = await self._answer(responder, done, reply, carrier)
        # A follow-up shows who used the bot, so nothing rides on an action that the table does not hear of.
        is_public = bool(done.news) or not reply.private
        if is_public:
            await self._post_missed_messages(responder, done.campaign)
        unshown, lost = [], []
        for card in done.cards:
            if not await self._cards.show(done, card, posted if card is carrier else None, responder.token):
                unshown.append(card)
            elif card.moved and (fresh := self._cards.message_of(done, card)):
                self._old.note(done, fresh)
        answered = bool(posted or carrier or responder.answered_before)
        for message in _for_the_channel(done, reply, responder.channel, answered):
            if fresh := await self._messenger.post(responder.channel, message, done.campaign, responder.token):
                self._old.note(done, fresh, message)
            else:
                lost.append(message)
        if lost or unshown:
            await responder.send(Reply(_not_posted(done, lost, unshown, responder.channel)), done.campaign)
        elif is_public:
            await self._post_missed_cards(responder, done.campaign)

    async def _post_missed_messages(self, responder: Responder, campaign: int) -> None:
        for message in self._cards.backlog.take_messages(campaign, responder.channel):
            await self._messenger.post(responder.channel, message, campaign, responder.token)

    async def _post_missed_cards(self, responder: Responder, campaign: int) -> None:
        if cards := self._cards.backlog.cards_in(campaign, responder.channel):
            missed = Done(None, campaign=campaign, cards=tuple(cards))
            with self._cards.claimed(missed):
                for card in cards:
                    await self._cards.show(missed, card, cause=responder.token)

    async def _answer(self, responder: Responder, done: Done, reply: Reply, carrier: Card | None) -> Posted | None:
        """Send the first response: the reply, or the card that carries it."""
        if carrier:
            as_card = Reply(replies.card(carrier.view, done.news), private=False, replaces=not carrier.moved)
            return await responder.send(as_card, done.campaign, keep_text=True)
        posted = await responder.send(reply, done.campaign)
        if posted and not reply.private:
            self._old.note(done, posted, reply.message)
        return posted

    async def _spend_prompt(self, responder: Responder, reply: Reply) -> None:
        """Take the controls off the private prompt that was pressed, if the reply uses it up."""
        message, pressed = responder.interaction.message, responder.pressed
        replaced = reply.private and reply.replaces
        if reply.spends and not replaced and message and pressed and message.flags.ephemeral:
            await self._messenger.edit(pressed, {"view": None}, private=True)


def _carrier(responder: Responder, done: Done) -> Card | None:
    """The card that is itself the answer: one that has moved on in this channel, or the one that was pressed."""
    for card in done.cards:
        if card.view and (_moved_in(card, responder.channel) or _is_at(card, responder.pressed)):
            return card
    return None


def _moved_in(card: Card, channel: int) -> bool:
    return card.moved and card.channel == channel


def _is_at(card: Card, message: Posted | None) -> bool:
    return message is not None and card.posted == message


def _for_the_channel(done: Done, reply: Reply, channel: int, answered: bool) -> list[Message]:
    """The public messages that neither the answer nor a card has carried."""
    messages = []
    if not reply.private and not answered:
        messages.append(reply.message)
    if reply.announces and done.news and not any(_moved_in(card, channel) for card in done.cards):
        messages.append(Message(news(done.news)))
    return [*messages, *reply.notices, *reminders.marked_away(done.marked_away)]


def _not_posted(done: Done, lost: list[Message], unshown: list[Card], channel: int) -> Message:
    """Tell the player what the table has missed. Its buttons are left out, as they may be for someone else."""
    elsewhere = [card.channel for card in unshown if card.channel != channel]
    why = NOT_POSTED_THERE.format(channel=elsewhere[0]) if elsewhere else NOT_POSTED
    missed = [each.text for each in lost] or [news(done.news)]
    return Message(clip("\n".join([why, *missed]).strip(), CONTENT), lost[0].embed if lost else None)
