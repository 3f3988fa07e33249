"""Build text: a character or an item as people write one in a chat. Each ruleset supplies the names."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from rules.core import Refusal
from rules.names import LONGEST_NAME, Names, fold, one_line

LONGEST_BUILD = 16_000
MOST_PICKS = 120

_HEADINGS = {
    "advantages", "armour", "armor", "aspects", "attributes", "body", "build", "character", "character sheet", "and",
    "companion", "contest", "defenses", "defences", "equipment", "foci", "focus", "focuses", "gear", "items", "npc",
    "saves", "saving throws", "skills", "stats", "traveler", "traveller", "virtue", "virtues", "weapons",
    "xenobiology aspects", "in play",
}  # fmt: skip
_BULLET = re.compile(r"^\W*[0-9]{1,2}[.)](?=\s)")
_TOKEN = re.compile(
    r"(?P<group>\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))"
    r"|[x×]?(?P<number>[+-]?[0-9]*d[0-9]+(?: ?[+-] ?[0-9]+)?|[+-]?[0-9]+(?:\.[0-9]+)?)"
    r"(?: ?(?:m|metres|meters|ft|feet|ranks?)\b)?"
    r"|(?P<word>[^\W\d_]+(?:['’-][^\W\d_]+)*)|(?P<end>[,;])|(?P<colon>:)|(?P<stray>[()])",
    re.IGNORECASE,
)
_LONGEST_NAME_IN_WORDS = 5
_LONGEST_HEADING = 60


class Pick(NamedTuple):
    """One thing that a character has: `Craft (Medicine) 7` is `Pick("Craft", "Medicine", 7)`."""

    name: str
    choice: str = ""
    ranks: int = 1
    augment: bool = False


Build = tuple[Pick, ...]


class Written(NamedTuple):
    """An item whose name is known, before a ruleset has judged its choice and value."""

    name: str
    choice: str = ""
    value: str = ""

    def number(self, default: int | None = None) -> int:
        if not self.value and default is not None:
            return default
        if not re.fullmatch(r"[+-]?[0-9]{1,6}", self.value):
            given = f", not {self.value[:12]}" if self.value else ""
            raise Refusal(f"{self.name} needs a whole number{given}. Write it as {self.name} 2.")
        return int(self.value)


class Vocabulary:
    """`names` maps each spelling to its proper name. Those in `choosing` take a choice."""

    def __init__(self, names: Mapping[str, str], choosing: Collection[str] = ()) -> None:
        self.names = Names("option", names)
        self._choosing = choosing

    def read(self, text: str) -> tuple[list[Written], list[str]]:
        """The items that were understood, and a problem for each one that was not."""
        if len(text) > LONGEST_BUILD:
            raise Refusal(f"Build text can be at most {LONGEST_BUILD:,} characters long, and that is {len(text):,}.")
        lines = [line for line in map(_plain, text.splitlines()) if re.search(r"\w", line)]
        items: list[Written] = []
        problems: list[str] = []
        for index, line in enumerate(lines):
            found, faults = self._line(line)
            numbered = bool(re.search("[0-9]", line))
            heading = len(line) <= _LONGEST_HEADING and (line.startswith("#") or line.rstrip("*_").endswith(":"))
            title = index == 0 and len(lines) > 1 and any("Did you mean" not in fault for fault in faults)
            if not ((heading and (faults or not numbered)) or (title and not any(item.value for item in found))):
                items += found
                problems += faults
            if len(items) + len(problems) > MOST_PICKS:
                raise Refusal(f"A build can hold at most {MOST_PICKS} items. Shorten it.")
        return items, problems

    def _line(self, line: str) -> tuple[list[Written], list[str]]:
        items: list[Written] = []
        problems: list[str] = []
        # `open_item`: what follows belongs to items[-1]. `ignoring`: it belongs to a heading or an unknown name.
        open_item = ignoring = False
        early = previous = ""
        for kind, text in _tokens(_BULLET.sub("", line)):
            if len(items) + len(problems) > MOST_PICKS:
                break
            last = items[-1] if items and not ignoring else None
            if kind == "words":
                wants_choice = open_item and last and last.name in self._choosing and not (last.choice or last.value)
                if last and wants_choice and previous == "colon":
                    items[-1] = last._replace(choice=text)
                else:
                    ignoring = not self._name_all(text, items, problems)
                    open_item = True
            elif kind == "group" and last and open_item and not last.choice:
                items[-1] = last._replace(choice=one_line(text[1:-1]))
            elif kind == "number" and last and not last.value and not early:
                items[-1] = last._replace(value=text)  # even past a comma, as a spreadsheet writes it
            elif kind == "number" and not open_item:
                early = text
            elif kind == "end":
                _place_early(early, items if open_item and not ignoring else [], problems)
                open_item, ignoring, early = False, False, ""
            elif kind == "stray":
                problems.append(f"A parenthesis is not closed or not opened in “{line[:LONGEST_NAME]}”.")
            elif kind != "colon" and not ignoring:
                problems.append(f"“{text[:LONGEST_NAME]}” belongs to nothing. Put it after a name, or remove it.")
            previous = kind
        return items, problems

    def _name_all(self, text: str, items: list[Written], problems: list[str]) -> bool:
        """Several names can share a run of words: Discord turns the lines of a pasted option into spaces."""
        words, named = text.split(), False
        while words and len(items) <= MOST_PICKS:
            starts = (" ".join(words[:size]) for size in range(min(len(words), _LONGEST_NAME_IN_WORDS), 0, -1))
            known = next((start for start in starts if self.names.get(start) or fold(start) in _HEADINGS), None)
            if known is None:
                break
            name = self.names.get(known)
            items += [Written(name)] if name else []
            words, named = words[len(known.split()) :], bool(name)
        if words and named and items[-1].name in self._choosing:
            items[-1] = items[-1]._replace(choice=" ".join(words))
        elif words:
            try:
                items.append(Written(self.names.find(" ".join(words))))
            except Refusal as unknown:
                problems.append(str(unknown))
                return False
        return named or bool(words)


def _place_early(number: str, items: list[Written], problems: list[str]) -> None:
    """A number written before its name, as in `2x Knife`."""
    if number and items and not items[-1].value:
        items[-1] = items[-1]._replace(value=number)
    elif number:
        problems.append(f"The number {number[:12]} belongs to nothing. Put it after a name, or remove it.")


def _plain(line: str) -> str:
    return unicodedata.normalize("NFKC", one_line(line)).translate(str.maketrans("[]−–", "()--"))


def _tokens(line: str) -> Iterator[tuple[str, str]]:
    words: list[str] = []
    for match in _TOKEN.finditer(line + ";"):
        kind = str(match.lastgroup)
        if kind == "word":
            words.append(match[kind])
            continue
        if words:
            yield "words", " ".join(words)
            words = []
        yield kind, match[kind]


def write(pick: Pick, numbered: bool) -> str:
    return pick.name + (f" ({pick.choice})" if pick.choice else "") + (f" {pick.ranks}" if numbered else "")


def choice_text(text: str, what: str = "choice") -> str:
    """A player's own words, fit to stand between parentheses in build text and be read back."""
    line = _plain(text)
    if not line or len(line) > LONGEST_NAME:
        raise Refusal(f"A {what} takes from 1 to {LONGEST_NAME} characters.")
    if re.search(r"[():;|]", line):
        raise Refusal(f"A {what} cannot hold brackets, colons, semicolons or bars. Leave them out.")
    return line


def words_of(text: str) -> tuple[str, ...]:
    """`Oxygen, water` as the tags that it lists."""
    tags = tuple(dict.fromkeys(fold(choice_text(tag, "tag")) for tag in text.split(",") if tag.strip()))
    if len(tags) > 10:
        raise Refusal("A list can hold at most 10 tags. Shorten it.")
    return tags


def without(build: Iterable[Pick], pick: Pick) -> Build:
    """The build less one such pick."""
    picks = list(build)
    picks.remove(pick)
    return tuple(picks)
