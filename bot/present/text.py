"""Players' own text, made safe to put in a message."""

import re
from collections.abc import Iterable

from bot.engine.tags import OWN_MARK, TAG
from rules.text.cleaning import in_lines, one_line

_MARKDOWN = re.compile(
    r"""[\\*_~`|\[\#<>+.:@-]  # first one class of them all, which is quick to search for
    (?: (?<=[\\*_~`|\[])  # inline marks anywhere
      | (?<=^[\#>+-]) | (?<=^\d\.) | (?<=^\d\d\.)  # block marks at the start of a line
      | (?<=^\d\d\d\.) | (?<=^\d\d\d\d\.)
      | (?<=:)(?=//) | (?<=@)(?=everyone|here)  # what would become a link or a mention
      | (?<=<)(?=[@\#:/$+!?A-Za-z])  # a user, role, channel, time, emoji or command; or HTML, in a file
    )""",
    re.VERBOSE | re.MULTILINE,
)
_COMMAND = re.compile(
    r"(?<![\w/])/(?:(?:aspect|campaign|character|combat|item|lore|macro|privacy|rotation|scene|session|wound)"
    r"(?: (?!and |belongs |or |works )[a-z]+)?|[a-z]+)\b(?!/)"
)


def plain(text: str) -> str:
    """One line that Discord shows as it was typed. Pings are off for every message unless it asks for them."""
    return _escaped(one_line(text))


def paragraphs(text: str) -> str:
    """Long text that Discord shows as it was typed, line breaks included."""
    return _escaped(in_lines(text))


def _escaped(text: str) -> str:
    return _MARKDOWN.sub(lambda mark: f"\\{mark[0]}", text)


def bold(text: str) -> str:
    return f"**{plain(text)}**"


def prose(text: str) -> str:
    """A sentence from an action or a rule: plain, with its players and characters in bold and its channels linked."""
    return TAG.sub(lambda tag: f"**{tag['name']}**", _escaped(text)).replace(OWN_MARK, "")


def advice(text: str) -> str:
    """Prose in which commands stand out."""
    return _COMMAND.sub(r"`\g<0>`", prose(text))


def mentions(users: Iterable[int]) -> str:
    return " ".join(f"<@{user}>" for user in users)


def clip(markdown: str, room: int) -> str:
    """Markdown cut to `room` characters, without leaving half of an escape, or a bold mark open."""
    if len(markdown) <= room:
        return markdown
    cut = markdown[: max(0, room - 3)].rstrip("*\\ ")
    in_bold = re.sub(r"\\.", "", cut).count("**") % 2
    return f"{cut}…**" if in_bold else f"{cut}…"


def grouped(lines: Iterable[str], room: int) -> list[list[str]]:
    """Lines in order, in as few groups as keep each within the room."""
    groups, left = list[list[str]](), 0
    for line in lines:
        if len(line) >= left:
            groups.append([])
            left = room
        groups[-1].append(line)
        left -= len(line) + 1
    return groups


def fit(lines: Iterable[str], room: int, rest: str = "") -> str:
    """As many lines as there is room for, and then how many more there are. `rest` says where."""
    lines = list(lines)
    whole = "\n".join(lines)
    if len(whole) <= room:
        return whole
    kept: list[str] = []
    left = room - len(rest) - 20
    for line in lines:
        if len(line) >= left and kept:
            break
        kept.append(clip(line, left))
        left -= len(line) + 1
    if len(kept) < len(lines):
        kept.append(f"… and {len(lines) - len(kept)} more{rest}.")
    return "\n".join(kept)
