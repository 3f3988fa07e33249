"""Which presenter shows which result. A presenter that returns a bare message answers privately."""

from collections.abc import Callable
from typing import Any

from bot import odds
from bot.actions import (
    attacks,
    bidding,
    builder,
    building,
    campaigns,
    cards,
    combat,
    importing,
    journals,
    results,
    roles,
    rolls,
    secrets,
    sessions,
    sheets,
    spotlight,
    undo,
)
from bot.actions.bouts import Rolled
from bot.actions.perform import Done
from bot.present import bouts, rotation, trackers, transfers
from bot.present import builder as builder_page
from bot.present import campaigns as campaign_cards
from bot.present import journals as journal_pages
from bot.present import rolls as roll_messages
from bot.present import sessions as session_cards
from bot.present import sheets as sheet_pages
from bot.present.dice import point_at
from bot.present.messages import CONTENT, Button, Form, Message, Reply, news
from bot.present.text import advice, clip
from rules.core import Refusal
from rules.dice.notation import NotationError
from rules.reference.topics import Topic
from rules.settings import Settings

_PRESENTERS: dict[type, Callable[[Any], Reply | Message | Form]] = {
    attacks.Targets: bouts.targets,
    bidding.BidForm: rotation.bid_form,
    bidding.Sealed: rotation.sealed,
    builder.ChoiceForm: builder_page.choice_form,
    builder.TextForm: builder_page.text_form,
    building.Builder: builder_page.builder,
    building.ReadyMade: sheet_pages.ready_made,
    building.Saved: sheet_pages.saved,
    campaigns.CampaignForm: campaign_cards.form,
    campaigns.Campaigns: campaign_cards.listing,
    campaigns.Created: campaign_cards.created,
    campaigns.Help: campaign_cards.guide,
    campaigns.Status: campaign_cards.status,
    combat.Details: trackers.details,
    importing.Imported: transfers.imported,
    journals.Page: journal_pages.page,
    journals.Transcript: journal_pages.transcript,
    odds.Chances: roll_messages.odds,
    results.Confirm: lambda it: Message(advice(it.question), controls=[Button(it.label, it.press, "danger")]),
    results.Download: lambda it: Message(advice(it.text), file=(it.filename, it.content)),
    roles.AspectForm: rotation.aspect_form,
    rolls.Macros: roll_messages.macros,
    rolls.PublicRoll: roll_messages.public,
    secrets.AnswerForm: roll_messages.answer_form,
    secrets.Opened: roll_messages.opened,
    secrets.Revealed: roll_messages.revealed,
    secrets.Secret: roll_messages.secret,
    sessions.Ended: session_cards.ended,
    sessions.StillDying: session_cards.still_dying,
    Settings: campaign_cards.settings,
    sheets.Explained: sheet_pages.explained,
    sheets.Roster: sheet_pages.roster,
    sheets.SheetView: sheet_pages.sheet,
    spotlight.Banks: session_cards.banks,
    Topic: journal_pages.topic,
    undo.Approval: journal_pages.approval,
    undo.Undoing: journal_pages.undoing,
}
_CARDS: dict[type, Callable[[Any], Message]] = {
    cards.RotationView: rotation.card,
    cards.CombatView: trackers.combat,
    cards.CallView: trackers.call,
}


def reply_to(done: Done) -> Reply | Form:
    result = done.result
    if result is None or isinstance(result, results.Confirmed | undo.Undone | campaigns.Deleted):
        return _notice(done)
    if isinstance(result, Rolled):
        return bouts.rolled(result, done.user)
    if isinstance(result, sessions.Roles):
        return session_cards.roles(result, done.news)
    shown = _PRESENTERS[type(result)](result)
    return Reply(shown) if isinstance(shown, Message) else shown


def _notice(done: Done) -> Reply:
    """The journal's lines: to everyone if all are public, else to the actor, with the public ones announced."""
    message = Message(news(done.told))
    if done.result is None and done.told == done.news:
        return Reply(message, private=False, is_news=True)
    if isinstance(done.result, undo.Undone) and done.told == done.news:  # the channel is about to say the same
        message = Message("Undone.")
    reply = Reply(message, replaces=done.result is not None, announces=True)
    if isinstance(done.result, undo.Undone) and (reopened := done.result.reopened) and not reopened.private:
        reply.knock = bouts.rolled(reopened, done.user).message
    return reply


def card(view: object, lines: tuple[str, ...] = ()) -> Message:
    """A live card under the news that moved it. The text is never empty: it stays when the card moves on."""
    message = _CARDS[type(view)](view)
    text = f"{news(lines, CONTENT - len(message.text) - 1)}\n{message.text}".strip()
    return message._replace(text=text or "The tracker:")


def refusal(why: Refusal) -> Reply:
    text = point_at(why) if isinstance(why, NotationError) else clip(advice(str(why)), CONTENT)
    buttons = [Button(why.label, why.press, "primary")] if isinstance(why, results.Stuck) else []
    return Reply(Message(text, controls=buttons))
