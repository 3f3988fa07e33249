"""Speech, as an embed under a character's name and portrait: a webhook would need access to the channel."""

from bot.actions.story.voices import (
    LONGEST_SPEECH,
    UNNAMED,
    AnswerSlip,
    MendSpeech,
    OpenSpeechForm,
    Said,
    Say,
    Slip,
    SpeechForm,
)
from bot.present.characters.sides import looks, with_portrait
from bot.present.messages import MENU, Button, Choice, Colour, Field, Form, Message, Reply, embed
from bot.present.text import bold, paragraphs, plain
from rules.text.details import in_short


def said(result: Said) -> Reply:
    speech, character = result.speech, result.character
    name = character.name if character else speech.voice
    made = embed(Colour.CHARACTER if name else Colour.LORE, plain(name), paragraphs(speech.text))
    message = Message(embed=made, controls=[Button("Edit", OpenSpeechForm(speech.id))])
    if character:
        message = with_portrait(message, character, result.picture)
    if result.asked_first:
        appears = f"{bold(name)} appears. {plain(in_short(character.description))}".strip() if character else ""
        return Reply(Message("Said."), replaces=True, notices=[message._replace(text=appears)])
    return Reply(message, private=False, replaces=result.mended)


def slip(result: Slip) -> Message:
    """Ask whether words that would reveal an unseen NPC are meant to."""
    speech, npc = result.speech, result.npc
    text = f"{bold(npc.name)} is unseen, so nothing has been said yet. Revealing them is final"
    buttons = [
        Button(f"Reveal {npc.name} and say it", AnswerSlip(speech.revision, reveal=True), "danger"),
        Button(f"Say it as “{speech.voice or UNNAMED}”", AnswerSlip(speech.revision, reveal=False)),
    ]
    if not (npc.description or npc.portrait or result.picture):
        return Message(f"{text}.", controls=buttons)
    return looks(npc, result.picture)._replace(text=f"{text}, and shows this too:", controls=buttons)


def form(result: SpeechForm) -> Form:
    speech = result.speech
    words = Field("text", "The words", speech.text, longest=LONGEST_SPEECH, required=True)
    if speech.id:
        return Form("Edit what you said", MendSpeech(speech.id), [words])
    who = Field("name", "Who says it?", result.name, "Empty: your character, or narration")
    if not result.here:
        return Form("Speak", Say(), [words, who] if result.name or result.has_voices else [words])
    choices = [Choice(name, name) for name in result.here[:MENU]]
    here = Field("here", who.label, hint=who.hint, choices=choices)
    return Form("Speak", Say(), [words, here, Field("name", "Or someone else", hint="Any name")])
