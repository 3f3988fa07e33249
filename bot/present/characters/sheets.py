"""Character sheets."""

import discord

from bot.actions.characters.creation import EditCharacter, Saved, TakePregen
from bot.actions.characters.lifecycle import RevealNpc
from bot.actions.characters.sheets import Explained, ExplainSheet, ShareSheet, SheetView
from bot.actions.characters.sides import OpenSidesForm, ReadDescription, ReadSecret
from bot.actions.checks.checks import RollBestCheck
from bot.actions.story.effects import EndEffect
from bot.actions.story.voices import OpenSpeechForm
from bot.actions.titas.psychics import BreakFree
from bot.engine.state import Character
from bot.present.characters.sides import with_portrait
from bot.present.messages import (
    CONTENT,
    DESCRIPTION,
    FIELD,
    FOOTER,
    ROW,
    Button,
    Colour,
    Message,
    Reply,
    embed,
    escaped,
)
from bot.present.resolution import remedy_buttons
from bot.present.text import bold, clip, fit, plain, prose
from rules.game import Section, SmallPrint
from rules.games import GAMES
from rules.sheet import Kind
from rules.text.cleaning import opening
from rules.text.details import LONGEST_DESCRIPTION, in_short
from rules.text.wording import STRESS, listed

_START_OF_A_SECRET = 120  # characters; a button opens the rest


def kind_of(character: Character) -> str:
    """What a character is, such as `named NPC, dead`."""
    sheet = character.sheet
    kind = f"{character.secrecy} NPC" if character.is_npc else GAMES[sheet.ruleset].name_for(sheet.kind).capitalize()
    notes = [kind]
    if character.retired:
        notes.append("put away" if character.put_away else "retired")
    if character.sheet.dead:
        notes.append("dead")
    return ", ".join(notes)


def sheet(view: SheetView) -> Reply:
    text, buttons = "", _buttons(view)
    if view.lacks:
        is_persona = view.lacks is Kind.TRAVELLER
        what = "a persona of The Traveller" if is_persona else "a character of its own"
        text = f"⚠ Your role needs {what}, and you have none to play."
        buttons.insert(0, Button("Take a persona" if is_persona else "Take a character", TakePregen(), "success"))
    message = with_portrait(Message(text, _card(view), buttons), view.character, view.picture)
    return Reply(message, private=not view.public)


def _card(view: SheetView) -> discord.Embed:
    """Who the character is, the ruleset's sections, and its small print. One with no title goes in the heading."""
    character = view.character
    players = clip(listed(plain(each.name) for each in view.players), 300)
    heading = [f"{kind_of(character)} · {players}" if players else kind_of(character)]
    if character.description:
        heading.append(f"*“{plain(in_short(character.description))}”*")
    if character.veiled and view.confided:
        heading.append("-# The table has yet to see this description and portrait.")
    if character.secret:
        heading.append(f"🔒 {plain(opening(character.secret, _START_OF_A_SECRET))}")
    sections, small_print = [], []
    for section in view.sections:
        text = "\n".join(section.lines)
        if isinstance(section, SmallPrint):
            small_print.append(clip(f"{section.title}: {text}", FOOTER * 3 // 4))
        elif section.title:
            sections.append(Section(plain(section.title), prose(text).replace(STRESS, "**").split("\n")))
        else:
            heading.append(clip(prose(text), FIELD))
    footer = clip(".\n".join(small_print), FOOTER)
    return embed(Colour.CHARACTER, plain(character.name), "\n".join(heading), sections, footer)


def _buttons(view: SheetView) -> list[Button]:
    character = view.character
    buttons = [Button(ask.skill or label, RollBestCheck(character.id, label), "primary") for label, ask in view.checks]
    tools = [Button("Speak", OpenSpeechForm(character=character.id))] if view.speaks else []
    if view.shareable:
        tools.append(Button("Share", ShareSheet(character.id)))
    if view.mine:
        tools.append(Button("Edit", EditCharacter(character.id)))
    if view.numbers:
        tools.append(Button("Explain", ExplainSheet(character.id)))
    if len(character.description) > LONGEST_DESCRIPTION:
        tools.append(Button("Description", ReadDescription(character.id)))
    if view.confided and character.secret:
        tools.append(Button("Secret", ReadSecret(character.id)))
    elif view.confided and character.is_npc:
        tools.append(Button("Add a secret", OpenSidesForm(character.id)))
    if view.revealable:
        tools.append(Button("Reveal", RevealNpc(character.id)))
    remedies = remedy_buttons((character, remedy) for remedy in view.remedies)
    if view.dominated:
        remedies.append(Button("Break Free", BreakFree(character.id)))
    remedies += [Button(f"End {effect}", EndEffect(character.id, effect)) for effect in view.endable]
    for group in (remedies[: 2 * ROW], tools):  # the checks take one row, and the tools up to two
        buttons += [button._replace(new_row=index == 0) for index, button in enumerate(group)]
    return buttons


def saved(result: Saved) -> Reply:
    lines = [f"{bold(result.sheet.character.name)} is saved.", *(f"-# {plain(note)}" for note in result.notes)]
    message = sheet(result.sheet).message._replace(text=fit(lines, CONTENT))
    return Reply(message, replaces=True, announces=result.announce)


def explained(result: Explained) -> Message:
    lines = [line for title, each in escaped(result.sections) for line in (f"**{title}**", *each)]
    text = fit(lines, DESCRIPTION, ", which `/rules` explains") or "No traits or gear yet."
    return Message(embed=embed(Colour.CHARACTER, plain(result.character.name), text))
