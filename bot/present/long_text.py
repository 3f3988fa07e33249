"""Long text in as many messages as it needs: two sides of 4,000 characters never fit in one."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from bot.actions.lore.pages import LINK
from bot.actions.paging import Paged
from bot.engine.buttons import Press
from bot.present.messages import DESCRIPTION, Button, pager
from bot.present.text import paragraphs

SECRET = "**🔒 Secret**"
PICTURE = "picture.webp"

_ESCAPED_LINK = re.compile(r"\\\[\\\[([^\[\]\n]{1,80})\]\]")
_CUE = re.compile(r"^[A-Z][A-Z ]{1,40}[A-Z]\b(?![-'’])", re.MULTILINE)  # capitals that start a line


class Part(NamedTuple):
    """One message's worth of a long text, with the buttons for the parts before and after it."""

    text: str
    buttons: list[Button]
    is_first: bool


def marked_up(text: str) -> str:
    """Long text as it was typed, but with [[links]] in bold."""
    escaped = paragraphs(text)
    return _ESCAPED_LINK.sub(r"**\1**", escaped) if LINK.search(text) else escaped


def _with_cues(secret: str) -> str:
    """A secret with its cues, such as ROLL or IF THEY RUN, in bold: its holder must find them mid-play."""
    return _CUE.sub(r"**\g<0>**", secret)


def in_parts(sections: Iterable[tuple[str, str]]) -> list[str]:
    """Headings and their texts as embed descriptions. A section that fits in one is never split."""
    parts = [""]
    for heading, text in sections:
        for block in _blocks(heading, text):
            joined = f"{parts[-1]}\n\n{block}".strip()
            if len(joined) <= DESCRIPTION:
                parts[-1] = joined
            else:
                parts.append(block)
    return parts


def one_part(sections: Iterable[tuple[str, str]], number: int, turn_to: Callable[[int], Press]) -> Part:
    parts = in_parts(sections)
    number = nearest_part(parts, number)
    text, *following = parts[number:]
    on = "Secret" if following and following[0].startswith(SECRET) and SECRET not in text else "More"
    return Part(text, pager(turn_to, Paged([text], number, bool(following)), on=on), is_first=not number)


def nearest_part(parts: Sequence[object], number: int) -> int:
    """The number of a part that exists. A button can ask for one that has gone since the text was shortened."""
    return max(0, min(number, len(parts) - 1))


def _blocks(heading: str, text: str) -> Iterator[str]:
    """A section as markdown. Escapes can double its length, and then it is halved, at a space if there is one."""
    words = _with_cues(marked_up(text)) if heading == SECRET else marked_up(text)
    block = f"{heading}\n{words}".strip()
    if len(block) > DESCRIPTION:
        middle = len(text) // 2
        cut = max(text.rfind(" ", middle // 2, middle), 0) or middle
        yield from _blocks(heading, text[:cut])
        yield from _blocks(heading, text[cut:])
    elif text.strip():
        yield block
