"""Public and secret rolls, notes, macros and odds."""

from bot.actions.dice.rolls import ListMacros, Macros, PublicRoll, RollAgain, as_typed
from bot.actions.dice.secrets import (
    LONGEST_MESSAGE,
    AnswerForm,
    AnswerNote,
    OpenAnswerForm,
    Opened,
    ReadNote,
    Revealed,
    RevealRoll,
    Secret,
)
from bot.actions.titas.psychics import BreakFree
from bot.jobs.odds import Chances
from bot.present.dice.working import describe
from bot.present.messages import CONTENT, Button, Colour, Field, Form, Message, Reply, embed, pager
from bot.present.resolution import steps_text
from bot.present.text import bold, clip, mentions, plain, prose
from rules.dice.rolling import Roll
from rules.play import Step
from rules.text.names import counted

LONGEST_AGAIN = 90  # a button's id holds 100 characters


def public(result: PublicRoll) -> Reply:
    wanted = result.roll.expression
    fitting = [text for text in (as_typed(wanted), str(wanted)) if len(text.encode("utf-16-le")) <= 2 * LONGEST_AGAIN]
    who = f"\n-# Rolled again by {plain(result.player)}" if result.player else ""
    buttons = [Button("Roll Again", RollAgain(text)) for text in fitting[:1]]
    return Reply(Message(describe(result.roll) + who, controls=buttons), private=False)


def _shown(heading: str, roll: Roll | None, steps: list[Step]) -> str:
    room = CONTENT - len(heading) - 1
    return f"{heading}\n{describe(roll, room) if roll else steps_text(steps, room)}".strip()


def secret(result: Secret) -> Reply:
    buttons = [Button("Reveal", RevealRoll(result.reveal))] if result.reveal else []
    notice = None
    if note := result.notice:
        text = f"{prose(result.public_news)}\n{mentions(note.readers)} something private waits for you."
        notice = Message(text.strip(), controls=[Button("Read", ReadNote(note.id), "primary")], ping=note.readers)
    return Reply(
        Message(_shown(prose(result.heading), result.roll, list(result.steps)), controls=buttons), notice=notice
    )


def revealed(result: Revealed) -> Reply:
    others = counted(result.others, "other private roll")
    heading = (
        f"-# {plain(result.player)} reveals a roll made <t:{result.at:.0f}:R>, with {others} since their last reveal."
    )
    return Reply(Message(_shown(heading, result.roll, result.steps)), private=False)


def opened(result: Opened) -> Reply:
    note = result.note
    buttons = [Button("Let it in", ReadNote(note.id, willing=True), "primary")] if note.wants_consent else []
    if note.wants_answer:
        buttons.append(Button("Answer", OpenAnswerForm(note.id), "primary"))
    if note.dominated:
        buttons.append(Button("Break Free", BreakFree(note.dominated), "danger"))
    text = _shown(prose(note.heading), result.roll, result.steps)
    words = embed(Colour.CHARACTER, "", plain(note.text)) if note.text else None
    return Reply(Message(text, words, buttons), replaces=result.replaces)


def answer_form(result: AnswerForm) -> Form:
    field = Field("text", "Only the psychic's player reads this", longest=LONGEST_MESSAGE, required=True)
    return Form("Your answer", AnswerNote(result.note), [field])


def macros(result: Macros) -> Reply:
    lines = [f"{bold(name)} {clip(plain(dice), 300)}" for name, dice in result.macros]
    made = embed(
        Colour.REFERENCE, "Your macros", "\n".join(lines) or "None yet. `/macro save` keeps a roll under a name."
    )
    return Reply(Message(embed=made, controls=pager(ListMacros, result.page, result.more)), replaces=True)


def odds(result: Chances) -> Message:
    lines = [f"At least {result.target}: **{result.at_least}**"] if result.target is not None else []
    lines.append(f"Mean **{result.mean}** · from {result.lowest} to {result.highest}")
    if result.cutoff:
        lines.append(f"*Explosions are followed for {result.cutoff} added dice each, and cut off there.*")
    made = embed(Colour.REFERENCE, clip(plain(result.notation), 250), "\n".join(lines))
    return Message(embed=made.set_image(url="attachment://odds.png"), file=("odds.png", result.chart))
