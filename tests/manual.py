"""Writes the manual's generated pages. Run `python -m tests.manual` after changing a command or a ruling."""

import asyncio
from pathlib import Path

from discord import app_commands

import cogs
from bot.client.bot import Bot
from rules.reference.topic import rulings
from rules.reference.topics import topics, with_settings
from rules.settings import Settings

DOCS = Path(__file__).parent.parent / "docs"
GENERATED = "<!-- Written by `python -m tests.manual`. Change the source, not this page. -->"
RULINGS = {
    "C": "TITAS: checks",
    "B": "TITAS: building a character",
    "A": "TITAS: attacks",
    "W": "TITAS: wounds",
    "P": "TITAS: psychics",
    "S": "Scenes",
    "R": "The rotation",
    "T": "Target 20",
}


async def commands_page():
    bot = Bot(database=None, dice=None)
    await cogs.setup(bot)
    lines = [
        "# Commands",
        GENERATED,
        "",
        "Options in brackets can be left out, and Discord describes each as you type it. Names autocomplete, and also",
        "work typed in full, in any case, or as an unambiguous start. `character` is the one that you have for your",
        "role (for the World, the NPC whose turn it is), else your latest. The organiser is the campaign's creator,",
        "anyone they name and anyone with Manage Server, and stands in for the World while nobody holds that role.",
        "",
        "| Command | What it does |",
        "|---|---|",
    ]
    for command in bot.tree.walk_commands():
        if isinstance(command, app_commands.Command):
            options = [each.name if each.required else f"[{each.name}]" for each in command.parameters]
            lines.append(f"| `/{' '.join([command.qualified_name, *options])}` | {command.description} |")
    return "\n".join([*lines, ""])


def rules_page():
    headings = [with_settings(it, Settings()) for it in topics() if it.printed and not it.kind]
    lines = [
        "# Rules and rulings",
        GENERATED,
        "",
        "The games are other people's work: *Travelling In Time And Space*, and the Characters chapter of an unnamed",
        "d20 game that we call Target 20 after its mechanic. This project holds their facts, not their text.",
        "",
        "What a book prints always wins. TITAS builds on a core text (ASAP) and a longer equipment list that we could",
        "not find, so **even its basic check is a ruling**. Target 20's target and its Human's figures come from other",
        "chapters of that game's Playtest Draft Manual. In Discord, `/rules` shows each topic below and every",
        "catalogue entry, with what is printed apart from what is ruled. It looks in the campaign's game first, and",
        "takes everyday words such as `first aid`.",
        "",
        "## What the books say",
        "",
        "| Game | Topic | In short |",
        "|---|---|---|",
        *(f"| {it.game} | {it.name} | {' '.join(it.answer)} |" for it in headings),
    ]
    for letter, title in RULINGS.items():
        lines += ["", f"## {title}", "", "| | Ruling |", "|---|---|"]
        lines += [f"| {key} | {text} |" for key, text in rulings().items() if key[0] == letter]
    lines += ["", "## Settings", "", "The organiser changes these with `/campaign settings`.", ""]
    lines += ["| Setting | Default | Meaning |", "|---|---|---|"]
    lines += [f"| `{name}` | {field.default} | {field.description} |" for name, field in Settings.model_fields.items()]
    return "\n".join([*lines, ""])


async def pages():
    return {DOCS / "commands.md": await commands_page(), DOCS / "rules.md": rules_page()}


if __name__ == "__main__":
    for path, text in asyncio.run(pages()).items():
        path.write_text(text, "utf-8")
