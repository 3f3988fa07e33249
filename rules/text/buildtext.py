"""Build text: a character or an item as people write one in a chat. Each ruleset supplies the names."""

import re
from collections.abc import Collection, Iterable, Mapping
from itertools import takewhile
from typing import NamedTuple

from rapidfuzz import fuzz, process

from rules.core import Refusal, T
from rules.text.names import LONGEST_NAME, fold, listed
from rules.text.tokens import PRICE, Token, lines_of, phrases_of, plain

LONGEST_BUILD = 64_000
MOST_PICKS = 120

_TOTALS = {"cost", "points", "total"}
# Headings, and the small words of a sentence. A ruleset's own names come before these.
_PASSED_OVER = _TOTALS | {
    "advantages", "armour", "armor", "aspects", "attributes", "body", "build", "character", "charactersheet",
    "companion", "contest", "defenses", "defences", "equipment", "foci", "focus", "focuses", "gear", "inplay", "items",
    "kind", "npc", "saves", "savingthrows", "skills", "stats", "traveler", "traveller", "virtue", "virtues", "weapon",
    "weapons", "xenobiology", "xenobiologyaspects", "a", "an", "and", "none", "the", "with",
    "advantage", "aspect", "attribute", "rank", "ranks", "skill", "value",
}  # fmt: skip
_LONGEST_NAME_IN_WORDS = 5
_LONGEST_HEADING = 60
_SHORTEST_START = 3
_SLIP, _NEAR = 80, 65  # how alike, out of 100, a spelling is to be surely a slip, and to be worth suggesting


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
        whole = re.fullmatch(r"([+-]?[0-9]{1,6})(?:\.0{1,2})?", self.value)
        if not whole:
            given = f", not {self.value[:12]}" if self.value else ""
            named = write(Pick(self.name, self.choice[:LONGEST_NAME]), numbered=False)
            raise Refusal(f"{named} needs a whole number{given}, as in {named} 2.")
        return int(whole[1])


class Vocabulary:
    """`names` maps each spelling to its proper name. Those in `choosing` take a choice.

    `hints` maps other words to what should be written instead.
    """

    def __init__(
        self, names: Mapping[str, str], choosing: Collection[str] = (), hints: Mapping[str, str] | None = None
    ) -> None:
        self.names = {_letters(spelling): name for spelling, name in names.items()}
        self.choosing = choosing
        self._suggestions = {_letters(word): hint for word, hint in (hints or {}).items()} | self.names

    def read(self, text: str) -> tuple[list[Written], list[str]]:
        """The items that were understood, and a problem for each one that was not."""
        if len(text) > LONGEST_BUILD:
            raise Refusal(f"Build text can be at most {LONGEST_BUILD:,} characters long, and that is {len(text):,}.")
        lines = lines_of(text)
        items: list[Written] = []
        problems: list[str] = []
        for index, line in enumerate(lines):
            phrases = [_Phrase(self, tokens) for tokens in _limited(phrases_of(line), MOST_PICKS)]
            may_be_title = not items and not problems and index < len(lines) - 1
            if len(lines) > 1 and (_is_heading(line, phrases) or (may_be_title and _is_title(line, phrases))):
                continue
            items += [item for phrase in phrases for item in phrase.items]
            problems += [problem for phrase in phrases for problem in phrase.problems]
            _limited([*items, *problems], MOST_PICKS)
        return items, problems

    def starting(self, words: str) -> list[str]:
        key = _letters(words)
        return list(dict.fromkeys(name for spelling, name in self.names.items() if spelling.startswith(key)))

    def near(self, words: str, likeness: int) -> list[str]:
        key = _letters(words[:LONGEST_NAME])
        found = process.extract(key, list(self._suggestions), scorer=fuzz.ratio, score_cutoff=likeness, limit=3)
        return list(dict.fromkeys(self._suggestions[each] for each, score, _ in found if score >= found[0][1] - 5))


class _Phrase:
    """What stands between two commas. That can be several items: Discord turns an option's lines into spaces."""

    def __init__(self, vocabulary: Vocabulary, tokens: list[Token]) -> None:
        self.items: list[Written] = []
        self.problems: list[str] = []
        self.has_slip = False
        self._vocabulary, self._tokens = vocabulary, _limited(tokens, 20 * MOST_PICKS)
        self._ends_in_number = tokens[-1].kind == "number"
        self._numbers_first = False  # as in `2 Sinew 4 Legerity`
        while self._tokens:
            self._read_next()

    def _read_next(self) -> None:
        number = ""
        if not self._ends_in_number and (self._numbers_first or not self.items) and self._comes("number", "word"):
            number, self._numbers_first = self._take(1), True
        size = self._known_words(0)
        if not self._comes("word"):
            self._stray(self._tokens.pop(0))
        elif name := self._name_at(0, size):
            self._take(size)
            self._item(Written(name, "", number))
        elif size:
            if number:
                self._stray(Token("number", number))
            self._heading(self._take(size))
        else:
            self._unknown(number)

    def _item(self, item: Written) -> None:
        while self._tokens:
            kind, text = self._tokens[0]
            if kind == "word" and item.name in self._vocabulary.choosing and not (item.choice or item.value):
                item = item._replace(choice=self._choice())
                continue
            is_price = kind == "group" and PRICE.fullmatch(text) and item.value
            if kind == "group" and not item.choice and not is_price:
                item = item._replace(choice=text)
            elif kind == "number" and not item.value and not self._numbers_first:
                item = item._replace(value=text)
            elif kind != "colon" and not is_price:
                break
            self._take(1)
        self.items.append(item)

    def _choice(self) -> str:
        """A choice with no parentheses, as in `Craft: Medicine`, runs up to the next name."""
        if self._tokens[0].text.lower() in ("in", "with") and self._comes("word", "word"):
            self._take(1)
        return self._take(self._words_until_known(max(1, self._known_words(0))))

    def _heading(self, words: str) -> None:
        """`Skills (12 points)` says nothing more, but `Weapons (Knife, Rapier)` does."""
        while self._comes("colon") or (self._comes("number") and _letters(words) in _TOTALS):
            self._take(1)
        if self._comes("group") and not PRICE.fullmatch(inner := self._take(1)):
            items, problems = self._vocabulary.read(inner)
            self.items += items
            self.problems += problems

    def _unknown(self, number: str) -> None:
        """The start of a name will do, where it stands alone or has a number. A near miss is never guessed."""
        words = self._take(self._words_until_known(1))
        starts = self._vocabulary.starting(words) if len(words) >= _SHORTEST_START else []
        if len(starts) == 1 and (self._tokens or not self.items):
            self._item(Written(starts[0], "", number))
            return
        self.has_slip = self.has_slip or bool(self._vocabulary.near(words, _SLIP))
        close = starts[:4] or self._vocabulary.near(words, _NEAR)
        advice = f"Did you mean {listed(close, 'or')}?" if close else "Check its spelling, or leave it out."
        self.problems.append(f"There is nothing called “{words[:LONGEST_NAME]}”. {advice}")
        while self._tokens and not self._comes("word") and not (self._numbers_first and self._comes("number")):
            self._take(1)

    def _stray(self, token: Token) -> None:
        if token.kind == "stray":
            self.problems.append("A parenthesis has no partner. Write a choice as in Name (choice).")
        elif token.kind != "colon":
            self.problems.append(f"“{token.text[:LONGEST_NAME]}” belongs to no name. Put it after one, or remove it.")

    def _known_words(self, start: int) -> int:
        """How many words from here make the longest name or heading."""
        window = self._tokens[start : start + _LONGEST_NAME_IN_WORDS]
        words = [token.text for token in takewhile(lambda token: token.kind == "word", window)]
        for size in range(len(words), 0, -1):
            key = _letters("".join(words[:size]))
            if key in self._vocabulary.names or key in _PASSED_OVER:
                return size
        return 0

    def _name_at(self, start: int, size: int) -> str | None:
        """In `Xenobiology: Wings` the first word is a heading, and in `Xenobiology: 2` a name."""
        key = _letters("".join(token.text for token in self._tokens[start : start + size]))
        name = self._vocabulary.names.get(key)
        heads = key in _PASSED_OVER and self._comes("colon", "word", start=start + size)
        return None if heads and name not in self._vocabulary.choosing else name

    def _words_until_known(self, count: int) -> int:
        while self._comes("word", start=count):
            size = self._known_words(count)
            if size and (self._name_at(count, size) or self._comes("colon", start=count + size)):
                break
            count += 1
        return count

    def _comes(self, *kinds: str, start: int = 0) -> bool:
        return tuple(token.kind for token in self._tokens[start : start + len(kinds)]) == kinds

    def _take(self, count: int) -> str:
        taken, self._tokens = self._tokens[:count], self._tokens[count:]
        return " ".join(token.text for token in taken)


def _is_heading(line: str, phrases: list[_Phrase]) -> bool:
    marked = line.startswith("#") or (line.rstrip("*_").endswith(":") and len(phrases) == 1)
    numbered = any(item.value for phrase in phrases for item in phrase.items)
    return marked and not numbered and len(line) <= _LONGEST_HEADING


def _is_title(line: str, phrases: list[_Phrase]) -> bool:
    """Words above the first item, which are neither an item with a mistake nor a list that holds one."""
    numbered = re.search(r"[^\W\d][ :,=]+[+-]?[0-9]{1,2}\W*$", line)
    return not numbered and not any(
        phrase.has_slip or (phrase.items and not phrase.problems) or any(item.value for item in phrase.items)
        for phrase in phrases
    )


def _limited(things: list[T], most: int) -> list[T]:
    if len(things) > most:
        raise Refusal(f"A build can hold at most {MOST_PICKS} items. Shorten it.")
    return things


def _letters(text: str) -> str:
    """`Short Sword` is the Shortsword, and `Tooth & Claw` is Tooth and Claw."""
    return re.sub(r"[ '-]", "", fold(text).replace("&", "and"))


def write(pick: Pick, numbered: bool) -> str:
    return pick.name + (f" ({pick.choice})" if pick.choice else "") + (f" {pick.ranks}" if numbered else "")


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
