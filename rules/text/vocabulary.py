"""Reads build text, as people write a character or an item in a chat, with the names that a ruleset supplies."""

from collections.abc import Collection, Mapping, Sequence

from rapidfuzz import fuzz, process

from rules.core import MOST_READINGS, Refusal
from rules.text.buildtext import LONGEST_BUILD, MOST_PICKS, TOO_MANY_PICKS, Problem, Written
from rules.text.cleaning import LONGEST_NAME
from rules.text.everyday import GIVING_UP, HEADINGS, NUMERALS, PASSED_OVER, TOTALS
from rules.text.names import squashed
from rules.text.tokens import PRICE, BuildToken, lines_of, phrases_of
from rules.text.wording import listed

_LONGEST_NAME_IN_WORDS = 5
_SHORTEST_START = 3
_SLIP, _NEAR = 80, 70  # how alike, out of 100, a spelling is to be surely a slip, and to be worth suggesting


class Vocabulary:
    """The names of a ruleset. `names` maps each spelling to its proper name, and `hints` other words to build text.

    Names in `choosing` take a choice. Of those, the ones in `subjects` may head a list of choices, each with its own
    number, and the ones in `lists` take a list as their one choice.
    If things are `priced`, a number in parentheses may be a price; `remarks` are what the book prints beside one.
    """

    def __init__(
        self,
        names: Mapping[str, str],
        choosing: Collection[str] = (),
        *,
        hints: Mapping[str, str] | None = None,
        subjects: Collection[str] = (),
        lists: Collection[str] = (),
        priced: bool = False,
        remarks: Collection[str] = (),
        most: int = MOST_PICKS,
    ) -> None:
        self.names = {squashed(spelling): name for spelling, name in names.items()}
        self.choosing, self.subjects, self.lists, self.priced, self.most = choosing, subjects, lists, priced, most
        self.remarks = {"edited", *map(squashed, remarks)}  # Discord marks an edited message
        self._suggestions = {squashed(word): hint for word, hint in (hints or {}).items()} | self.names
        self._known = {*self.names, *PASSED_OVER}
        self._starts = {key[:size] for key in self._known for size in range(len(key) + 1)}

    def read(self, text: str) -> tuple[list[Written], list[Problem]]:
        """The entries that were understood, and a problem for each one that was not."""
        if len(text) > LONGEST_BUILD:
            raise Refusal(f"Build text can be at most {LONGEST_BUILD:,} characters long, and that is {len(text):,}.")
        reader = _Reader(self)
        for line in lines_of(text):
            for tokens in phrases_of(line):
                reader.read_phrase(line, tokens)
        return reader.entries, reader.problems

    def known_at(self, tokens: Sequence[BuildToken], start: int) -> tuple[int, str]:
        """How many words from here make the longest name or heading, and those words squashed."""
        found, key = (0, ""), ""
        for size, token in enumerate(tokens[start : start + _LONGEST_NAME_IN_WORDS], 1):
            if token.kind != "word" or (key := key + squashed(token.text)) not in self._starts:
                break
            if key in self._known:
                found = size, key
        return found

    def starting(self, words: str) -> list[str]:
        """The names that start with these words, if they are long enough to go by."""
        key = squashed(words[:LONGEST_NAME])
        if len(key) < _SHORTEST_START or key not in self._starts:
            return []
        return list(dict.fromkeys(name for spelling, name in self.names.items() if spelling.startswith(key)))

    def near(self, words: str) -> list[str]:
        """The names and hints to suggest for these words."""
        key = squashed(words[:LONGEST_NAME])
        found = process.extract(key, self._suggestions.keys(), scorer=fuzz.ratio, score_cutoff=_NEAR, limit=3)
        return list(dict.fromkeys(self._suggestions[each] for each, score, _ in found if score >= found[0][1] - 5))

    def ending(self, words: str) -> list[str]:
        """The first few names that end in these words, as Battle Axe and Greataxe do in `axe`."""
        key = squashed(words[:LONGEST_NAME])
        if len(key) < _SHORTEST_START:
            return []
        found = (name for each, name in self._suggestions.items() if each.endswith(key))
        return list(dict.fromkeys(found))[:MOST_READINGS]

    def is_slip(self, words: str) -> bool:
        """Whether these words are surely a name, misspelt."""
        key = squashed(words[:LONGEST_NAME])
        return process.extractOne(key, self.names.keys(), scorer=fuzz.ratio, score_cutoff=_SLIP) is not None


class _Reader:
    """Reads a phrase at a time. One can hold several entries, as Discord turns an option's lines into spaces."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.entries: list[Written] = []
        self.problems: list[Problem] = []
        self._words = vocabulary
        self._last: Written | None = None  # the entry just read, if nothing has come between

    def read_phrase(self, line: str, tokens: list[BuildToken]) -> None:
        self._line, self._tokens, self._at = line, tokens, 0
        self._numbers_first = False  # as in `2 Sinew 4 Legerity`
        self._entries_before = len(self.entries)
        while self._at < len(tokens):
            self._start = tokens[self._at].start
            self._read_next()
            if len(self.entries) > self._words.most or len(self.problems) > MOST_PICKS:
                raise Refusal(TOO_MANY_PICKS)

    def _read_next(self) -> None:
        number, is_first = "", len(self.entries) == self._entries_before
        if self._tokens[-1].kind != "number" and (self._numbers_first or is_first) and self._comes("number", "word"):
            number, self._numbers_first = self._take(1), True
        size, key = self._words.known_at(self._tokens, self._at)
        if not self._comes("word"):
            self._stray()
        elif name := self._name_of(key, size):
            self._at += size
            entry = self._entry(Written(name, "", number))
            if self._line.count("~~", 0, self._start) % 2:
                why = f"{entry} is struck through or not ticked. Do you want it?"
                self.problems.append(Problem(why, f"~~{self._typed()}~~", (self._typed(),)))
            else:
                self._add(entry)
        elif size:
            self._heading(key, size, number)
        else:
            self._unknown(number, is_first)

    def _add(self, entry: Written, replacing: bool = False) -> None:
        if replacing or self._awaits_choice(entry.name):  # then the last was only a heading for this one
            self.entries.pop()
        self._last = entry._replace(typed=self._typed())
        self.entries.append(self._last)

    def _awaits_choice(self, name: str) -> bool:
        """Whether the entry just read is this name alone, and lacks the choice that it takes."""
        last = self._last
        return bool(last and last.name == name and name in self._words.choosing and not (last.choice or last.value))

    def _entry(self, entry: Written) -> Written:
        """The entry with the choice, price and number that follow its name."""
        while self._at < len(self._tokens):
            kind, text, start, _ = self._tokens[self._at]
            if kind == "word" and entry.name in self._words.choosing and not (entry.choice or entry.value):
                entry = entry._replace(choice=self._bare_choice())
                continue
            if kind == "word" and text.lower() in NUMERALS and not entry.value and self._is_last_word():
                kind, text = "number", NUMERALS[text.lower()]
            is_price = kind == "group" and PRICE.fullmatch(text)
            if is_price and self._words.priced and not entry.price:
                entry = entry._replace(price=text)
            elif kind == "group" and squashed(text[:LONGEST_NAME]) in self._words.remarks:
                pass
            elif kind == "group" and not entry.choice and not (is_price and entry.value):
                entry = entry._replace(choice=text)
            elif kind == "number" and not entry.value and not self._numbers_first:
                dashed = self._line[start] == "-" and self._line[start - 1] not in " ,;:=|"
                entry = entry._replace(value=text, dashed=dashed)
            elif kind != "colon" and not (is_price and entry.value and not self._words.priced):
                break
            self._at += 1
        return entry

    def _is_last_word(self) -> bool:
        """Whether the next word ends its entry: no word follows it, or a name does."""
        return not self._comes("word", skip=1) or self._words.known_at(self._tokens, self._at + 1)[0] > 0

    def _bare_choice(self) -> str:
        """A choice with no parentheses, as in `Craft: Medicine`, runs up to the next name."""
        if self._tokens[self._at].text.lower() in ("in", "with") and self._comes("word", "word"):
            self._at += 1
        return self._take(self._words_until_known(max(1, self._words.known_at(self._tokens, self._at)[0])))

    def _heading(self, key: str, size: int, number: str) -> None:
        """Pass over a heading: `Skills (12 points)` says nothing more, but `Weapons (Knife, Rapier)` does."""
        self._at += size
        self._last = None
        if number and key not in TOTALS:
            self._belongs_to_nothing(number)
        while self._comes("colon") or (self._comes("number") and key in TOTALS):
            self._at += 1
        if self._comes("group") and not PRICE.fullmatch(inner := self._take(1)):
            entries, problems = self._words.read(inner)
            self.entries += entries
            self.problems += problems

    def _unknown(self, number: str, is_first: bool) -> None:
        """Words that are no name. The start of one will do; a near miss is offered, never guessed."""
        words, last, vocabulary = self._take(self._words_until_known(1)), self._last, self._words
        if words.lower() in GIVING_UP and self._gives_up():
            return
        starts = vocabulary.starting(words)
        if last and last.name in (*vocabulary.subjects, *vocabulary.lists) and not vocabulary.is_slip(words):
            if self._awaits_choice(last.name):
                self._add(self._entry(Written(last.name, words, number)))
                return
            if last.name in vocabulary.lists and "(" not in last.typed and not (number or self._comes("number")):
                self._add(last._replace(choice=f"{last.choice}, {words}"), replacing=True)
                return
        if len(starts) == 1 and (is_first or self._at < len(self._tokens)):
            self._add(self._entry(Written(starts[0], "", number)))
            return
        close = starts[:MOST_READINGS] or vocabulary.near(words) or vocabulary.ending(words)
        rest = self._entry(Written(close[0] if close else "", "", number))
        if last and last.name in vocabulary.subjects and rest.value and not rest.choice:
            close = list(dict.fromkeys([*close, f"{last.name} ({words[:LONGEST_NAME]})"]))
        advice = f"Did you mean {listed(close, 'or')}?" if close else "Check its spelling, or leave it out."
        price = f" ({rest.price})" if rest.price else ""
        readings = tuple(f"{rest._replace(name=name)}{price}" for name in close[:MOST_READINGS])
        why = f"There is nothing called “{words[:LONGEST_NAME]}”. {advice}"
        self.problems.append(Problem(why, self._typed(), readings))

    def _gives_up(self) -> bool:
        """Take the entry after a word such as `no` or `remove`, if there is one, so that it is not bought."""
        size, key = self._words.known_at(self._tokens, self._at)
        if not (name := self._name_of(key, size)):
            return False
        self._at += size
        none = self._entry(Written(name))._replace(value="0")
        self.problems.append(Problem(f"To go without something, give it 0, as in {none}.", self._typed(), (str(none),)))
        return True

    def _stray(self) -> None:
        """Pass over a token that cannot start an entry. Anything but a colon is a problem."""
        kind, text = self._tokens[self._at].kind, self._take(1)
        if kind == "stray":
            self.problems.append(Problem("A parenthesis has no partner. Write a choice as in Name (choice).", text))
        elif kind != "colon":
            self._belongs_to_nothing(text)

    def _belongs_to_nothing(self, text: str) -> None:
        why = f"“{text[:LONGEST_NAME]}” belongs to no name. Put it after one, or leave it out."
        self.problems.append(Problem(why, self._typed()))

    def _name_of(self, key: str, size: int, skip: int = 0) -> str | None:
        """The name that is squashed to this key. In `Xenobiology: Wings` the first word is a heading instead."""
        name = self._words.names.get(key)
        heads = key in HEADINGS and self._comes("colon", "word", skip=skip + size)
        return None if heads and name not in self._words.choosing else name

    def _words_until_known(self, count: int) -> int:
        """How many words come before the next name or heading. It is at least `count`."""
        while self._comes("word", skip=count):
            size, key = self._words.known_at(self._tokens, self._at + count)
            if size and (self._name_of(key, size, count) or self._comes("colon", skip=count + size)):
                break
            count += 1
        return count

    def _comes(self, kind: str, then: str = "", skip: int = 0) -> bool:
        """Whether the next token, after `skip` others, is of this kind, and the one after it of the kind `then`."""
        at = self._at + skip
        if at >= len(self._tokens) or self._tokens[at].kind != kind:
            return False
        return not then or self._comes(then, skip=skip + 1)

    def _take(self, count: int) -> str:
        """Move past some tokens, and give their text."""
        self._at += count
        return " ".join([token.text for token in self._tokens[self._at - count : self._at]])

    def _typed(self) -> str:
        """The entry that is being read, as it was typed so far."""
        end = self._tokens[self._at - 1].end
        return self._line[self._start : end] if end > self._start else self._line  # a number can come first
