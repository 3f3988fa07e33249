"""Players' text made fit to store: without invisible characters or stray spaces, and within its length."""

import re

from rules.core import Refusal

LONGEST_NAME = 40
# Controls, zero-width spaces, direction overrides and lone surrogates. Joiners stay: emoji and some scripts need them.
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff]"
)


def cleaned(text: str) -> str:
    """Text without invisible characters, and with every kind of line break as a plain one."""
    if text.isprintable():
        return text
    return "\n".join(_INVISIBLE.sub("", text).splitlines())


def one_line(text: str) -> str:
    """Cleaned text, with each run of spaces and line breaks as one space."""
    return " ".join(cleaned(text).split())


def in_lines(text: str) -> str:
    """Like `one_line`, but line breaks stay, with at most one blank line together."""
    lines = "\n".join(" ".join(line.split()) for line in cleaned(text).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", lines).strip()


def opening(text: str, room: int) -> str:
    """The start of a long text, as one line: its first paragraph, or as many of its sentences or words as fit."""
    first, _, rest = text.partition("\n\n")
    first = one_line(first if len(first) > room // 4 else f"{first} {rest}")  # a short one may be only a heading
    if len(first) <= room:
        return first
    sentences = re.match(r".{40,}[.!?][”\"]?(?= )", first[: room + 1])
    return sentences[0] if sentences else f"{first[: room - 1].rsplit(' ', 1)[0]}…"


def tidy(text: str, what: str = "name", longest: int = LONGEST_NAME, optional: bool = False) -> str:
    """A player's own name or note as one line, fit to be stored. Unless it is `optional`, it cannot be empty."""
    return _checked(one_line(text), what, longest, optional)


def tidy_lines(text: str, what: str, longest: int, optional: bool = False) -> str:
    """A player's long text with its line breaks, fit to be stored."""
    return _checked(in_lines(text), what, longest, optional)


def _checked(text: str, what: str, longest: int, optional: bool) -> str:
    if not (text or optional):
        raise Refusal(f"The {what} cannot be empty.")
    if len(text) > longest:
        raise Refusal(f"The {what} can be at most {longest} characters long, and that is {len(text)}. Shorten it.")
    return text
