"""Which presenter shows which result. A presenter that returns a bare message answers privately."""

from collections.abc import Callable
from typing import Any

from bot.actions.campaign.campaigns import Campaigns, Created, Deleted, Imported, OpenCampaignForm, SettingsView, Status
from bot.actions.campaign.players import Join
from bot.actions.campaign.undo import Approval, Undone, UndoPreview
from bot.actions.characters.builder import ChoiceForm, TextForm
from bot.actions.characters.creation import ReadyMade, Saved, TakePregen
from bot.actions.characters.drafts import Builder
from bot.actions.characters.lifecycle import NpcPreview
from bot.actions.characters.roster import Roster
from bot.actions.characters.sheets import Explained, SheetView
from bot.actions.characters.sides import DescriptionView, SecretView, SidesForm
from bot.actions.combat.aiming import Targets
from bot.actions.combat.tracker import CombatDetails, CombatEnded
from bot.actions.dice.macros import Macros
from bot.actions.dice.rolls import CountDice, PublicRoll, UnclearRoll
from bot.actions.dice.secrets import RevealedRoll, SecretResult
from bot.actions.help.forms import HelpForm, WhichCheck
from bot.actions.help.overview import Commands, NotPlaying, Overview, Party
from bot.actions.items.inventions import UnclearStats
from bot.actions.lore.additions import AdditionForm
from bot.actions.lore.pages import Contents, PageView
from bot.actions.lore.sharing import PageHanded, PagePreview, PageRevealed, Recipients
from bot.actions.lore.writing import PageForm, PictureForm
from bot.actions.reference.rulebook import Rule, WhichRule
from bot.actions.rotation.aspects import AdvertReadings, AspectForm
from bot.actions.rotation.bidding import BidForm, BidReceipt
from bot.actions.rotation.briefs import BriefPanel, BriefView, BriefWaits
from bot.actions.rotation.ending import SessionEnded, StillDying
from bot.actions.rotation.sessions import Roles
from bot.actions.rotation.spotlight import Banks
from bot.actions.story.chronicle import StoryPage
from bot.actions.story.clock import HarmQuestion
from bot.actions.story.journals import JournalPage
from bot.actions.story.previously import Described, EpisodeForm, Previously, TiedUp
from bot.actions.story.time_machine import TimeMachine
from bot.actions.story.voices import Said, Slip, SpeechForm
from bot.actions.whispers.notes import OpenAnswerForm, Opened, Sent, WhisperForm
from bot.engine.asking import Unsure
from bot.engine.lookup import NoCharacter
from bot.engine.noticing import Undescribed
from bot.engine.perform import Done
from bot.engine.personas import NextPersona
from bot.engine.resolution import Rolled
from bot.engine.results import Confirm, Confirmed, Download, RefusalWithButton
from bot.engine.state import Brief, Note
from bot.engine.table import NotJoined
from bot.engine.views import CallView, CombatView, RotationView, SceneView
from bot.jobs.odds import Chances
from bot.present import resolution
from bot.present.campaign import campaigns, status, undo
from bot.present.characters import builder, pregens, roster, sheets, sides
from bot.present.checks import calls
from bot.present.combat import attacks, tracker
from bot.present.data import importing
from bot.present.dice import rolls
from bot.present.dice.faults import point_at, unclear
from bot.present.help import commands, overview
from bot.present.help import forms as help_forms
from bot.present.help.button import with_help
from bot.present.items import inventions
from bot.present.lore import forms as lore_forms
from bot.present.lore import pages
from bot.present.messages import CONTENT, Button, Form, Message, Reply, news
from bot.present.reference import rulebook
from bot.present.rotation import aspects, bidding, briefs, ending, progress, sessions, spotlight
from bot.present.story import chronicle, journals, personas, previously, scenes, time_machine, voices
from bot.present.text import advice, clip
from bot.present.whispers import notes
from rules.core import Refusal
from rules.dice.notation import NotationError

_PRESENTERS: dict[type, Callable[[Any], Reply | Message | Form]] = {
    Confirm: lambda it: Message(advice(it.question), controls=[Button(it.label, it.press, "danger")]),
    Form: lambda it: it,
    Download: lambda it: Message(advice(it.text), file=(it.filename, it.content)),
    # campaign
    Approval: undo.approval,
    Campaigns: campaigns.listing,
    Created: campaigns.created,
    OpenCampaignForm: campaigns.form,
    SettingsView: campaigns.settings,
    Status: status.status,
    UndoPreview: undo.undoing,
    # characters
    Builder: builder.builder,
    ChoiceForm: builder.choice_form,
    DescriptionView: sides.description,
    Explained: sheets.explained,
    NpcPreview: sides.preview,
    ReadyMade: pregens.ready_made,
    Roster: roster.roster,
    Saved: sheets.saved,
    SecretView: sides.secret,
    SheetView: sheets.sheet,
    SidesForm: sides.form,
    TextForm: builder.text_form,
    # checks
    CallView: calls.read,
    # combat
    CombatDetails: tracker.details,
    CombatEnded: tracker.ended,
    Targets: attacks.targets,
    # data
    Imported: importing.imported,
    # dice
    Chances: rolls.odds,
    CountDice: rolls.count,
    Macros: rolls.macros,
    PublicRoll: rolls.public,
    RevealedRoll: rolls.revealed,
    SecretResult: rolls.secret,
    # help
    Commands: commands.commands,
    HelpForm: help_forms.form,
    NotPlaying: overview.not_playing,
    Overview: overview.overview,
    Party: overview.party,
    WhichCheck: help_forms.which_check,
    # items
    UnclearStats: inventions.unclear_stats,
    # lore
    AdditionForm: lore_forms.addition,
    Contents: pages.contents,
    PageForm: lore_forms.page,
    PageHanded: pages.handed,
    PagePreview: pages.preview,
    PageRevealed: pages.revealed,
    PageView: pages.page,
    PictureForm: lore_forms.picture,
    Recipients: pages.recipients,
    # reference
    Rule: rulebook.rule,
    WhichRule: rulebook.which_rule,
    # rotation
    AdvertReadings: aspects.readings,
    AspectForm: aspects.form,
    Banks: spotlight.banks,
    BidForm: bidding.form,
    BidReceipt: bidding.receipt,
    Brief: briefs.form,
    BriefPanel: briefs.panel,
    BriefView: briefs.brief,
    SessionEnded: ending.ended,
    StillDying: ending.still_dying,
    # story
    EpisodeForm: previously.form,
    HarmQuestion: scenes.harm_question,
    JournalPage: journals.page,
    Previously: previously.card,
    TiedUp: previously.tied_up,
    Described: previously.described,
    Said: voices.said,
    Slip: voices.slip,
    SpeechForm: voices.form,
    StoryPage: chronicle.page,
    TimeMachine: time_machine.sheet,
    # whispers
    OpenAnswerForm: notes.answer_form,
    Opened: notes.opened,
    Sent: notes.sent,
    WhisperForm: notes.whisper_form,
}
_CARDS: dict[type, Callable[[Any], Message]] = {
    CallView: calls.call,
    CombatView: tracker.combat,
    RotationView: progress.card,
    SceneView: scenes.scene,
}


_ASIDES: dict[type, Callable[[Any], Message]] = {
    BriefWaits: briefs.waits,
    NextPersona: personas.offer,
    Note: notes.notice,
}
_PRIVATE_ASIDES: dict[type, Callable[[Any], Message]] = {
    BriefPanel: briefs.panel_aside,
    BriefView: briefs.brief,
    Undescribed: sides.undescribed,
}


def reply_to(done: Done) -> Reply | Form:
    """The reply to an action: its result as its presenter shows it, and any asides."""
    reply = _answer(done)
    if isinstance(reply, Form):
        return reply
    reply.spends |= done.clarified
    if done.asides:
        reply.notices = [*reply.notices, *public_asides(done)]
        reply.follow_ups = [_PRIVATE_ASIDES[type(each)](each) for each in done.asides if type(each) in _PRIVATE_ASIDES]
    if done.told_apart:
        reply.follow_ups = [*reply.follow_ups, Message(news(done.told_apart))]
    return reply


def public_asides(done: Done) -> list[Message]:
    return [_ASIDES[type(each)](each) for each in done.asides if type(each) in _ASIDES]


def _answer(done: Done) -> Reply | Form:
    result = done.result
    if result is None or isinstance(result, Confirmed | Deleted):
        return _notice(done)
    if isinstance(result, Undone):
        return undo.undone(result, done)
    if isinstance(result, Rolled):
        return resolution.rolled(result, done.user)
    if isinstance(result, Roles):
        return sessions.roles(result, done.news)
    shown = _PRESENTERS[type(result)](result)
    return Reply(shown) if isinstance(shown, Message) else shown


def _notice(done: Done) -> Reply:
    """The journal's lines: to everyone if all are public, else to the actor, with the public ones announced."""
    message = Message(news(done.told))
    if done.result is None and done.told == done.news:
        return Reply(message, private=False, is_news=True)
    return Reply(message, replaces=done.result is not None, announces=True)


def card(view: object, lines: tuple[str, ...] = ()) -> Message:
    """A live card under the news that moved it. The text is never empty: it stays when the card moves on."""
    message = with_help(_CARDS[type(view)](view))
    text = f"{news(lines, CONTENT - len(message.text) - 1)}\n{message.text}".strip()
    return message._replace(text=text or "The tracker:")


def refusal(why: Refusal) -> Reply:
    if isinstance(why, UnclearRoll):
        return Reply(unclear(why))
    text = point_at(why) if isinstance(why, NotationError) else clip(advice(str(why)), CONTENT)
    return Reply(Message(text, controls=_ways_on(why)))


def _ways_on(why: Refusal) -> list[Button]:
    """The button that mends a refusal, if one does."""
    match why:
        case RefusalWithButton():
            return [Button(why.label, why.press, "primary")]
        case Unsure():
            return [Button(it.label, press, "danger" if it.is_risky else "primary") for it, press in why.options]
        case NotJoined():
            return [Button("Join", Join(), "primary")]
        case NoCharacter():
            return [Button("Take a character", TakePregen(), "primary")]
    return []
