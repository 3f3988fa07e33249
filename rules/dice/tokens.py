"""Cuts text into tokens, as far as it is notation."""

import re
import string
from typing import NamedTuple

from rules.core import Refusal


class NotationError(Refusal):
    """A fault in `text`, at the index `position`, which may be just past its end."""

    def __init__(self, message: str, text: str, position: int) -> None:
        super().__init__(message)
        self.text = text
        self.position = position

    def __reduce__(self) -> tuple[type["NotationError"], tuple[str, str, int]]:
        # An exception otherwise crosses between processes with its message alone, and cannot be rebuilt.
        return NotationError, (str(self), self.text, self.position)


class Token(NamedTuple):
    kind: str  # "whole", "decimal", "label", "end", or the usual spelling of a word or symbol
    text: str
    start: int
    spaced: bool


# Longest first, so that `dis` is never read as a `d`.
_WORDS = "disadvantage|advantage|adv|dis|df|dh|dl|kh|kl|ph|pl|rr|ro|ra|mi|ma|cs|d|k|p|e|h|l|x"
_USUAL = {"advantage": "adv", "disadvantage": "dis", "x": "*", "×": "*"}
# `str.lower` can change the length of text that is not ASCII, which would move the caret.
_FOLD = str.maketrans(string.ascii_uppercase + "−–", string.ascii_lowercase + "--")

_TOKEN = re.compile(
    r"""\s*(?:
        (?P<decimal>[0-9]+\.[0-9]*|\.[0-9]+)
      | (?P<whole>[0-9]+)
      | (?P<letters>[a-z]+)
      | (?P<label>\[[^\]]*\])
      | (?P<symbol>//|[=!<>]=|[-+*×/%<>=!(),\[])
      | (?P<end>)
    )""",
    re.VERBOSE,
)
_PIECE = re.compile(f"[0-9]+|{_WORDS}")
_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f])+")
_EMPHASIS = re.compile(r"\*+(?P<inside>[^\s*(+.-][^*]*)\*+(?![\w(])")
MENTION = re.compile(r"<(?:@[!&]?|#|a?:\w+:|t:)[0-9]+(?::\w)?>")


def tokenise(text: str, position: int) -> list[Token]:
    """The tokens from `position` on. The last is an "end", which starts where the notation stops."""
    folded = text.lower() if text.isascii() else text.translate(_FOLD)
    tokens = []
    while (match := _TOKEN.match(folded, position)) and (kind := match.lastgroup):
        start = match.start(kind)
        spaced = start > position
        if kind == "end" or (spaced and _starts_comment(folded, start)):
            break
        found = match[kind]
        if kind == "letters":
            words = _pieces(found)
            if not words:
                break
            for word in words:
                tokens.append(Token(_USUAL.get(word, word), word, start, spaced))
                start += len(word)
                spaced = False
        elif kind == "symbol":
            tokens.append(Token(_USUAL.get(found, found), found, start, spaced))
        else:
            tokens.append(Token(kind, text[start : match.end()], start, spaced))
        position = match.end()
    tokens.append(Token("end", "", start, spaced))
    return tokens


def is_notation(word: str) -> bool:
    """Whether a lower-case word is one token, or holds a digit and is all tokens."""
    pieces = _pieces(word)
    return len(pieces) == 1 or (len(pieces) > 1 and not word.isalpha())


def _pieces(word: str) -> list[str]:
    """The tokens that make up a word, or none if anything would be left over."""
    pieces = _PIECE.findall(word)
    return pieces if "".join(pieces) == word else []


def _starts_comment(folded: str, start: int) -> bool:
    if folded[start] == "<":
        return bool(MENTION.match(folded, start))
    if folded[start] == "*":
        emphasis = _EMPHASIS.match(folded, start)
        if not emphasis:
            return False
        word = _WORD.match(emphasis["inside"])
        return not (word and is_notation(word[0]))
    word = _WORD.match(folded, start)
    return word is not None and not is_notation(word[0])
