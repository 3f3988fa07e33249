"""What a presenter returns: a message, and who is to see it."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Literal, NamedTuple

import discord

from bot.actions.paging import Paged
from bot.engine.buttons import Press
from bot.engine.resolution import briefly
from bot.engine.state import Brief, Character, LorePage, Player
from bot.present.text import fit, plain, prose
from rules.game import Section

# Discord's limits
CONTENT, DESCRIPTION, FIELD, FOOTER, WHOLE_EMBED = 2000, 4096, 1024, 2048, 6000  # characters
ROWS, ROW, MENU = 5, 5, 25  # rows of controls, buttons in one, and choices in a menu
LABEL = 80  # characters on a button
LARGEST_TEXT_FILE = 8_000_000  # bytes; Discord takes 10 MiB


_SMALL_PRINT = re.compile(r"^-# (.*)", re.MULTILINE)


class Colour(IntEnum):
    CAMPAIGN = 0x1ABC9C
    SPOTLIGHT = 0xF1C40F
    CHARACTER = 0x5865F2
    COMBAT = 0xE74C3C
    LORE = 0xA0522D
    REFERENCE = 0x95A5A6


class Button(NamedTuple):
    label: str
    press: Press
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"
    new_row: bool = False


class Choice(NamedTuple):
    """A line of a menu. One that is `held` starts out chosen."""

    label: str
    value: str
    note: str = ""
    held: bool = False


class Select(NamedTuple):
    """A menu."""

    prompt: str
    press: Press  # the choice fills its menu field
    choices: Sequence[Choice]
    most: int = 1


class Message(NamedTuple):
    text: str = ""
    embed: discord.Embed | None = None
    controls: Sequence[Button | Select] = ()
    ping: Sequence[int] = ()
    file: tuple[str, bytes] | None = None


class Field(NamedTuple):
    """A line of a form: a menu if it has choices, else a box to type in. It fills the press's field of its name."""

    name: str
    label: str
    value: str = ""
    hint: str = ""
    choices: Sequence[Choice] = ()
    longest: int = 100
    required: bool = False
    most: int = 1  # choices
    upload: bool = False  # a file picker instead; the press's handler takes the file from the interaction

    @property
    def is_long(self) -> bool:
        """Whether its box has several lines."""
        return self.longest > 100


class Form(NamedTuple):
    title: str
    press: Press
    fields: Sequence[Field]


@dataclass
class Reply:
    """The answer to an interaction, and whatever else is posted with it."""

    message: Message
    private: bool = True
    replaces: bool = False  # the message whose button was pressed, if that has the same audience
    announces: bool = False  # the journal's public lines go to the channel as well
    notices: Sequence[Message] = ()  # and so do these
    follow_ups: Sequence[Message] = ()  # for the actor alone, after all the rest
    spends: bool = False  # the private prompt that was pressed loses its controls
    is_news: bool = False  # the message is those lines and no more, so a card can carry them instead


def in_rows(controls: Sequence[Button | Select]) -> list[list[Button | Select]]:
    """Lay controls out in rows: five buttons, or one menu, to each."""
    rows: list[list[Button | Select]] = []
    for control in controls:
        shares = isinstance(control, Button) and not control.new_row
        if shares and rows and len(rows[-1]) < ROW and isinstance(rows[-1][0], Button):
            rows[-1].append(control)
        else:
            rows.append([control])
    return rows


def embed(
    colour: Colour, title: str, description: str = "", sections: Iterable[Section] = (), footer: str = ""
) -> discord.Embed:
    """An embed within Discord's limits. Sections are markdown, and where they cannot all fit the longest are cut.

    The footer is small print, in which Discord reads no markdown.
    """
    made = discord.Embed(colour=colour, title=title[:256], description=_SMALL_PRINT.sub(r"*\1*", description) or None)
    if footer:
        made.set_footer(text=footer)
    sections = [section for section in sections if section.lines][:25]
    room = WHOLE_EMBED - 200 - len(title + description + footer) - sum(len(section.title) + 1 for section in sections)
    sizes = sorted(min(FIELD, sum(len(line) + 1 for line in section.lines)) for section in sections)
    most = FIELD
    for index, size in enumerate(sizes):
        if size * (len(sizes) - index) > room:
            most = room // (len(sizes) - index)
            break
        room -= size
    for section in sections:
        made.add_field(name=section.title, value=_SMALL_PRINT.sub(r"*\1*", fit(section.lines, most)), inline=False)
    return made


def escaped(sections: Iterable[Section]) -> list[Section]:
    """Sections of plain text as markdown."""
    return [Section(plain(title), [prose(line) for line in lines]) for title, lines in sections]


def news(lines: Iterable[str], room: int = CONTENT) -> str:
    """Journal lines as markdown, as many as fit."""
    return fit(map(prose, briefly(lines)), room, " in `/journal`")


def pager(turn_to: Callable[[int], Press], page: Paged[Any], back: str = "Back", on: str = "More") -> list[Button]:
    """The buttons for the pages on either side of this one."""
    buttons = [Button(back, turn_to(page.number - 1))] if page.number else []
    return [*buttons, Button(on, turn_to(page.number + 1))] if page.more else buttons


def menu(prompt: str, press: Press, choices: Sequence[Choice], several: bool = False) -> list[Select]:
    """A menu of as many of the choices as fit, or no menu if there are none. `several` can be chosen at once."""
    choices = choices[:MENU]
    return [Select(prompt, press, choices, len(choices) if several else 1)] if choices else []


def by_name(things: Iterable[Character | LorePage | Player | Brief]) -> list[Choice]:
    """A choice for each, which shows its name and stands for its id."""
    return [Choice(each.name, str(each.id)) for each in things]
