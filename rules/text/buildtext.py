"""What build text is read into: picks, and a problem for whatever could not be read. `vocabulary.py` is the reader."""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

from rules.core import Refusal, Unclear
from rules.text.cleaning import LONGEST_NAME
from rules.text.names import fold
from rules.text.tokens import PRICE, phrases_of, plain

LONGEST_BUILD = 64_000
MOST_PICKS = 120
TOO_MANY_PICKS = f"A build can hold at most {MOST_PICKS} items. Shorten it."

_BETWEEN_TAGS = re.compile(r",|(?<![^ ,])(?:and|&)(?![^ ,])")


class Pick(NamedTuple):
    """One thing that a character has: `Craft (Medicine) 7` is `Pick("Craft", "Medicine", 7)`."""

    name: str
    choice: str = ""
    ranks: int = 1
    augment: bool = False

    @property
    def title(self) -> str:
        """The name with its choice: `Craft (Medicine)`."""
        return f"{self.name} ({self.choice})" if self.choice else self.name

    @property
    def subject(self) -> tuple[str, str, bool]:
        """What two picks share if they are one thing, whatever their ranks."""
        return self.name, fold(self.choice), self.augment


Build = tuple[Pick, ...]


class Problem(NamedTuple):
    """A piece of text that was not understood: why not, the piece itself, and what may have been meant."""

    why: str
    typed: str = ""
    readings: tuple[str, ...] = ()

    @classmethod
    def of(cls, refusal: Refusal, typed: str) -> "Problem":
        return cls(str(refusal), typed, refusal.readings if isinstance(refusal, Unclear) else ())


class Written(NamedTuple):
    """An entry of build text whose name is known. Its choice, value and price are still as they were typed."""

    name: str
    choice: str = ""
    value: str = ""
    price: str = ""
    typed: str = ""  # the whole entry, as it stood
    dashed: bool = False  # the value's minus sign may be only a dash, as in `Sinew-2`

    def __str__(self) -> str:
        return f"{Pick(self.name, self.choice).title} {self.value}".strip()

    def number(self, default: int | None = None) -> int:
        """The value as a whole number. A missing one is refused, unless there is a default."""
        if not self.value and default is not None:
            return default
        if whole := re.fullmatch(r"([+-]?\d{1,6})(?:\.0{1,2})?", self.value):
            return int(whole[1])
        named = Pick(self.name, self.choice[:LONGEST_NAME]).title
        given = f", not {self.value[:12]}" if self.value else ""
        fraction = re.fullmatch(r"(\d{1,6})\.\d+", self.value)
        rounded = [int(fraction[1]), int(fraction[1]) + 1] if fraction else []
        raise Unclear(f"{named} needs a whole number{given}, as in {named} 2.", (f"{named} {each}" for each in rounded))


def write(pick: Pick, numbered: bool) -> str:
    """A pick as build text, with or without its ranks."""
    return f"{pick.title} {pick.ranks}" if numbered else pick.title


def choice_text(text: str, what: str = "choice") -> str:
    """A player's own words, fit to stand between parentheses in build text and be read back."""
    line = plain(text)
    if not line or len(line) > LONGEST_NAME:
        raise Refusal(f"A {what} takes from 1 to {LONGEST_NAME} characters.")
    if re.search(r"[():;|]", line):
        raise Refusal(f"A {what} cannot hold brackets, colons, semicolons or bars. Leave them out.")
    if PRICE.fullmatch(line) or phrases_of(f"({line})")[0][0].kind == "number":
        raise Refusal(f"That {what} would be read as a number. Use a word.")
    return line


def tags_of(text: str) -> tuple[str, ...]:
    """`Oxygen, water and heat` as the tags that it lists."""
    tags = list(dict.fromkeys(tag.strip() for tag in _BETWEEN_TAGS.split(fold(text)) if tag.strip()))
    if len(tags) > 10:
        raise Refusal("A list can hold at most 10 tags. Shorten it.")
    return tuple(choice_text(tag, "tag") for tag in tags)


def without(build: Iterable[Pick], pick: Pick) -> Build:
    """The build less one such pick."""
    picks = list(build)
    picks.remove(pick)
    return tuple(picks)


def amended(
    build: Build, changes: Sequence[Pick], subject: Callable[[Pick], Hashable] = attrgetter("subject")
) -> Build:
    """The build with each change in the place of whatever had the same subject, or else at the end."""
    coming: dict[Hashable, list[Pick]] = {}
    for change in changes:
        coming.setdefault(subject(change), []).append(change)
    changed, picks = set(coming), []
    for pick in build:
        picks += coming.pop(subject(pick), []) if subject(pick) in changed else [pick]
    return (*picks, *(pick for each in coming.values() for pick in each))
