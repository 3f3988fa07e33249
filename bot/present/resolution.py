"""Checks, attacks and what came of them: the result first, then the working."""

from collections.abc import Callable, Iterable
from functools import partial

from bot.actions.campaign.undo import PreviewUndo
from bot.actions.combat.attacks import AnswerQuestion, ShowWorking
from bot.actions.combat.rounds import NextTurn
from bot.actions.target20.hitpoints import Aid
from bot.actions.titas.wounds import Die, GiveCare, Treat
from bot.engine.buttons import Press
from bot.engine.resolution import Rolled
from bot.engine.state import Character
from bot.present.messages import CONTENT, Button, Message, Reply
from bot.present.text import fit, mentions, prose
from rules.game import Question, Remedy
from rules.play import Step

_REMEDIES: dict[Remedy, Callable[[int], Press]] = {
    Remedy.TREAT: partial(Treat, wound="Fatal"),
    Remedy.CARE: GiveCare,
    Remedy.DIE: Die,
    Remedy.AID: Aid,
}


def steps_text(steps: Iterable[Step], room: int = CONTENT) -> str:
    """The steps of a roll with their working. To fit `room` it gives up the sums, then the rolls."""
    steps = list(steps)
    for detail in (2, 1):
        text = "\n".join(line for step in steps for line in _lines(step, detail))
        if len(text) <= room:
            return text
    return fit((line for step in steps for line in _lines(step, 0)), room, " in `/journal`")


def _lines(step: Step, detail: int) -> list[str]:
    """A step's outcome. A `detail` of 1 adds its roll, and 2 its sums as well."""
    check, lines = step.check, [prose(step.text)]
    if check and detail:
        lines.append(f"🎲 **{check.roll}** {check.against}")
    if check and detail > 1:
        lines += [f"-# {prose(line)}" for line in check.sums]
    if step.detail and detail:
        lines.append(f"-# {prose(step.detail)}")
    return lines


def rolled(result: Rolled, actor: int) -> Reply:
    """A roll's steps, with any question that it waits on and the buttons for what can follow."""
    exchange, ending, buttons = result.exchange, "", []
    others = [] if actor in result.waiting else list(result.waiting)
    if exchange and (question := exchange.question):
        labels = [each.value if each.chance is None else f"{each.value} {each.chance}%" for each in question.choices]
        if result.waiting:
            ending = "\n" + f"{mentions(others)} {prose(question.text)}".strip() + _small_print(question)
            answer = partial(AnswerQuestion, exchange.id, exchange.revision)
            buttons = [Button(label, answer(index), "primary") for index, label in enumerate(labels)]
        elif question.choices[0].chance is not None:  # a private copy of the working, which is only to read
            ending = f"\n{' · '.join(labels)}"
    if result.turn:  # the tracker may be a screen or two up by now
        buttons.append(Button("Next", NextTurn(result.turn), "primary"))
    if exchange and result.veiled:
        buttons.append(Button("Working", ShowWorking(exchange.id)))
    if result.undo_instead:
        buttons.append(Button("Undo the wound…", PreviewUndo(result.undo_instead)))
    text = (steps_text(result.steps, CONTENT - len(ending)) + ending).strip()
    message = Message(text, controls=buttons + remedy_buttons(result.remedies[:6]), ping=others)
    nudges = []
    if others and result.replaces:  # an edit pings nobody
        nudges.append(Message(f"{mentions(others)} your answer is needed above.", ping=others))
    announces = result.private and not result.on_card
    return Reply(message, result.private, result.replaces, announces=announces, notices=nudges, spends=result.spends)


def _small_print(question: Question) -> str:
    """A line that saves looking the choices up, or nothing."""
    chances = "" if question.choices[0].chance is None else "% is the chance that it lands."
    words = f"{prose(question.hint)} {chances}".strip()
    return f"\n-# {words}" if words else ""


def remedy_buttons(remedies: Iterable[tuple[Character, Remedy]], named: bool = False) -> list[Button]:
    remedies = list(remedies)
    named = named or len({character.id for character, _ in remedies}) > 1
    return [Button(f"{remedy}: {who.name}" if named else remedy, _REMEDIES[remedy](who.id)) for who, remedy in remedies]
