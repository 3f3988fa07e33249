"""What stands round a build in a file or a paste: its title and headings, the description and the portrait."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from rules.core import Refusal
from rules.text.buildtext import MOST_PICKS, Problem
from rules.text.cleaning import cleaned, one_line, opening, tidy, tidy_lines
from rules.text.everyday import HEADINGS
from rules.text.names import fold, squashed
from rules.text.prose import start_of_build
from rules.text.tokens import plain
from rules.text.vocabulary import Vocabulary

LONGEST_DESCRIPTION, LONGEST_NPC_DESCRIPTION = 300, 4000
# These keep the reading of any text to a few milliseconds.
MOST_LETTERS, MOST_PIECES, _LONGEST_PIECE, _MOST_LABELS = 16_000, 3_000, 400, 10

_PIECE = re.compile(r"\w+|[(),;:\[\]]|[^\w\s(),;:\[\]]+")
# Parentheses are matched only to be passed over: an item can be called a Portrait.
_LABEL = re.compile(
    r"\([^()\n]*+|(?<![^\W_])((?a:name|description|portrait|(?:backstory|background|bio|notes)(?=[*_]*+:)))"
    r"[*_]*+(?: ?[:=]| [-–—] )[*_]*+ *+",
    re.IGNORECASE,
)
_LABEL_ALONE = re.compile(r"^[ #*_]*+(name|description|portrait)[ *_:]*+\n\s*+", re.IGNORECASE | re.MULTILINE)
_NEXT_LABEL = re.compile(r"[*_]{0,3}\b(?:(?i:portrait[*_]*+:[*_]*+ *+https?:)|(?:Name|Description)[*_]*+:)")
_PORTRAIT = re.compile(r"https://(?:[a-z0-9-]++\.)++[a-z]{2,}/[\w./%?=&~+:,@-]{1,400}", re.ASCII | re.IGNORECASE)
_LONGEST_HEADING = 60


@dataclass
class Details:
    """A text, taken apart. A description or portrait that it does not give is None."""

    build: str = ""
    description: str | None = None
    portrait: str | None = None
    passed_over: list[str] = field(default_factory=list)  # titles and headings, to be shown
    problems: list[Problem] = field(default_factory=list)


def decode(content: bytes) -> str:
    """The text of an uploaded file."""
    text = "\0"
    with suppress(UnicodeDecodeError):
        text = content.decode("utf-8-sig")
    if "\0" in text:
        raise Refusal("That file is not UTF-8 text. Save it as plain text, with the UTF-8 encoding, and send it again.")
    if not text.strip():
        raise Refusal("That file is empty. Write the build in it, or leave it out to open the builder.")
    return cleaned(text)


def is_too_long(text: str) -> bool:
    """Whether a text holds more than a build may. Spaces and blank lines do not count."""
    if len("".join(text.split())) > MOST_LETTERS:
        return True
    pieces = _PIECE.findall(text)
    return len(pieces) > MOST_PIECES or max(map(len, pieces), default=0) > _LONGEST_PIECE


def check_length(text: str) -> None:
    """Refuse a text that is too long, as typed or once its characters are made plain."""
    if is_too_long(text) or (not text.isascii() and is_too_long(plain(text))):  # one ligature can be many words
        raise Refusal(
            f"Build text can hold at most {MOST_LETTERS:,} characters besides spaces, in {MOST_PIECES:,} words and"
            f" marks, none longer than {_LONGEST_PIECE}. Shorten it."
        )


def description_of(text: str, is_npc: bool) -> str:
    """A description, tidied: one line or, for an NPC, as much as a side of a lore page."""
    if fold(text) in ("", "none"):
        return ""
    if is_npc:
        return tidy_lines(text, "description", LONGEST_NPC_DESCRIPTION)
    return tidy(text, "description", LONGEST_DESCRIPTION)


def in_short(description: str) -> str:
    """A description as one line: all of a short one, or how a long one begins."""
    line = one_line(description)
    return line if len(line) <= LONGEST_DESCRIPTION else opening(description, LONGEST_DESCRIPTION)


def portrait_address(text: str) -> str:
    """The address of a portrait, checked. It is empty for “none”."""
    if fold(text) in ("", "none"):
        return ""
    if not _PORTRAIT.fullmatch(text.strip()):
        raise Refusal("A portrait is the https address of an image, at most 400 characters long, or “none”.")
    return text.strip()


def write(name: str, build: Iterable[str], description: str, portrait: str, vocabulary: Vocabulary) -> str:
    """A character's file. A description that could be taken for part of the build stands in braces."""
    lines = [f"# {name}", *build]
    if description := one_line(description):
        is_clear = _split_value(description, vocabulary) == (description, "")
        lines.append(f"Description: {description}" if is_clear else f"Description: {{{description}}}")
    if portrait:
        lines.append(f"Portrait: {portrait}")
    return "\n".join([*lines, ""])


def read(text: str, name: str, vocabulary: Vocabulary, is_npc: bool = False) -> Details:
    """Take apart the text given for the character of this name."""
    details, kept = Details(), list[str]()
    lines = [line.strip() for line in _LABEL_ALONE.sub(r"\1: ", text).splitlines() if line.strip()]
    labels = sum(bool(found[1]) for line in lines for found in _LABEL.finditer(line))
    if labels > _MOST_LABELS:
        raise Refusal("That text has many names or descriptions. Give one character at a time.")
    for index, whole in enumerate(lines):
        line = whole if kept else _untitled(whole, name, "".join(lines[index + 1 : index + 2]), vocabulary)
        line = _without_details(line, name, vocabulary, details, is_npc)
        if not re.search(r"[^\W_]", line):
            continue
        may_be_title = not kept and index < len(lines) - 1
        if len(lines) > 1 and _is_heading(line, vocabulary, may_be_title):
            key = squashed(line.strip("#*_: "))
            if key not in HEADINGS or key in vocabulary.names:
                details.passed_over.append(line.strip("#*_: "))
        else:
            kept.append(line)
        if len(details.passed_over) > MOST_PICKS:
            raise Refusal(f"A build can have at most {MOST_PICKS} titles and headings. Shorten it.")
    details.build = "\n".join(kept)
    return details


def _untitled(line: str, name: str, following: str, vocabulary: Vocabulary) -> str:
    """A line above the build, without the character's name. A name such as Grace could be read as a pick."""
    bare = line.lstrip("#*_ ")
    if following and fold(bare.rstrip("*_: ")) == fold(name):
        return ""
    if line.startswith("# ") and squashed(bare.rstrip("*_: ")) not in HEADINGS:
        is_exported = squashed(following.partition(":")[0].strip("#*_ ")) in HEADINGS
        if is_exported or _after_name(bare, name) is not None or not _is_build(bare, vocabulary):
            return f"Name: {bare}"
    rest = _after_name(bare, name)
    if rest is not None and (line.startswith("#") or not vocabulary.read(name)[0]):
        return line if following and _is_heading(line, vocabulary, True) else rest
    return line


def _after_name(text: str, name: str) -> str | None:
    """What follows the name, if the text starts with it."""
    start, rest = text[: len(name)], text[len(name) :]
    return rest if fold(start) == fold(name) and not rest[:1].isalnum() else None


def _without_details(line: str, name: str, vocabulary: Vocabulary, details: Details, is_npc: bool) -> str:
    """The line without what follows `Name:`, `Description:` and `Portrait:`, which goes into the details."""
    kept = []
    while found := next((each for each in _LABEL.finditer(line) if each[1]), None):
        kept.append(line[: found.start()])
        label, rest = found[1].title(), line[found.end() :]
        if label == "Portrait":
            value, _, line = rest.partition(" ")
            value = value.rstrip(",;").strip("<>")  # Discord shows no preview of an address in <>
        else:
            value, line = _split_value(rest, vocabulary, len(name) if _after_name(rest, name) is not None else 0)
        try:
            if label == "Name":
                details.passed_over += [value] if value and fold(value.strip("*_")) != fold(name) else []
            elif (details.portrait if label == "Portrait" else details.description) is not None:
                raise Refusal(f"{'Portrait' if label == 'Portrait' else 'Description'} is given twice. Keep one.")
            elif label == "Portrait":
                details.portrait = portrait_address(value)
            else:
                details.description = description_of(value, is_npc)
        except Refusal as refusal:
            details.problems.append(Problem(str(refusal), f"{label}: {value}"))
    return ", ".join([*kept, line])


def _split_value(text: str, vocabulary: Vocabulary, at_least: int = 0) -> tuple[str, str]:
    """A name or description, and the rest of its line: Discord's option box makes one line of a whole paste."""
    if text.startswith("{") and (end := text.rfind("}")) > 0:
        return text[1:end], text[end + 1 :]
    label = _NEXT_LABEL.search(text, at_least)
    end = label.start() if label else len(text)
    end = start_of_build(text[:end], vocabulary, at_least)
    return (text[:end].rstrip(" ,;|•#*_-") if end < len(text) else text), text[end:]


def _is_heading(line: str, vocabulary: Vocabulary, may_be_title: bool) -> bool:
    """Whether a line buys nothing, and is marked as a heading or stands above the first entry."""
    marked = (line.startswith("#") or line.rstrip("*_").endswith(":")) and len(line) <= _LONGEST_HEADING
    if marked and squashed(line.strip("#*_: ")) in HEADINGS:
        return True
    if not (marked or may_be_title) or re.search(r"[^\W\d][ :,=(-]++\+?[0-9]{1,2}\W*+$", line):
        return False
    entries, problems = vocabulary.read(line)
    if not problems or any(entry.value for entry in entries) or any(vocabulary.is_slip(it.typed) for it in problems):
        return False
    # A title may hold a name, as Grace O'Malley does, but not as one of a list.
    return not entries or (may_be_title and not any(_is_build(part, vocabulary) for part in re.split("[,;]", line)))


def _is_build(text: str, vocabulary: Vocabulary) -> bool:
    entries, problems = vocabulary.read(text)
    return bool(entries) and not problems
