"""Menus of the ready-made characters."""

from bot.actions.characters.creation import ReadyMade, TakePregen
from bot.actions.help.forms import FormFor, OpenHelpForm
from bot.present.messages import Button, Choice, Message, Select
from rules.game import Pregen
from rules.sheet import Kind


def pregen_menu(pregens: list[Pregen], prompt: str) -> Select:
    """A menu of ready-made characters. A Companion is called one only where there are personas too."""
    unsaid = None if any(each.kind is Kind.TRAVELLER for each in pregens) else Kind.COMPANION
    labels = [each.name if each.kind is unsaid else f"{each.name} · {each.kind}" for each in pregens]
    choices = [Choice(label, each.name, each.description) for label, each in zip(labels, pregens, strict=True)]
    return Select(prompt, TakePregen(), choices)


def ready_made(result: ReadyMade) -> Message:
    menu = pregen_menu(result.pregens, "Take a ready-made character…")
    own = Button("Build my own", OpenHelpForm(FormFor.CHARACTER))
    return Message("Pick one to play as it is, or to edit.", controls=[menu, own])
