"""A note's public Read button, what its reader is shown, and the forms to write one."""

from bot.actions.titas.psychics import BreakFree
from bot.actions.whispers.notes import (
    LONGEST_MESSAGE,
    AnswerNote,
    OpenAnswerForm,
    Opened,
    ReadNote,
    SendWhisper,
    Sent,
    WhisperForm,
)
from bot.engine.state import Note
from bot.present.dice.working import describe
from bot.present.messages import CONTENT, Button, Colour, Field, Form, Message, Reply, embed
from bot.present.resolution import steps_text
from bot.present.text import mentions, paragraphs, prose
from rules.dice.rolling import Roll
from rules.play import Step


def notice(note: Note, news: str = "") -> Message:
    """What the table sees of a note: only whom it is for."""
    text = f"{prose(news)}\n{mentions(note.readers)} something private waits for you."
    return Message(text.strip(), controls=[Button("Read", ReadNote(note.id), "primary")], ping=note.readers)


def under(heading: str, roll: Roll | None, steps: list[Step]) -> str:
    """A heading, and under it a roll or a check."""
    room = CONTENT - len(heading) - 1
    return f"{heading}\n{describe(roll, room) if roll else steps_text(steps, room)}".strip()


def sent(result: Sent) -> Reply:
    words = embed(Colour.CHARACTER, "", paragraphs(result.note.text))
    return Reply(Message(prose(result.confirmation), words), notices=[notice(result.note)])


def opened(result: Opened) -> Reply:
    note = result.note
    buttons = [Button("Let it in", ReadNote(note.id, willing=True), "primary")] if note.wants_consent else []
    if note.wants_answer:
        buttons.append(Button("Answer", OpenAnswerForm(note.id), "primary"))
    if note.dominated:
        buttons.append(Button("Break Free", BreakFree(note.dominated), "danger"))
    text = under(prose(note.heading), result.roll, result.steps)
    words = embed(Colour.CHARACTER, "", paragraphs(note.text)) if note.text else None
    return Reply(Message(text, words, buttons), replaces=result.replaces)


def answer_form(press: OpenAnswerForm) -> Form:
    field = Field("text", "Only the sender reads this", longest=LONGEST_MESSAGE, required=True)
    return Form("Your answer", AnswerNote(press.note), [field])


def whisper_form(result: WhisperForm) -> Form:
    field = Field("text", "Only they read this", longest=LONGEST_MESSAGE, required=True)
    return Form(f"To {result.player.name}", SendWhisper(result.player.id), [field])
