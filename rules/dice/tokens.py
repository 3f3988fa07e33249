"""Cuts text into tokens, as far as it is notation."""

import re
import string
from dataclasses import dataclass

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


@dataclass(slots=True)
class Token:
    kind: str  # "whole", "decimal", "label", "end", or the usual spelling of a word or symbol
    text: str
    start: int
    spaced: bool


# Longest first, so that `dis` is never read as a `d`.
_WORDS = "disadvantage|advantage|adv|dis|df|dh|dl|kh|kl|ph|pl|rr|ro|ra|mi|ma|cs|d|k|p|e|h|l|x"
_SYMBOLS = "+ - * / // % == != < <= > >= = ! ( ) , ["
_KINDS = {spelling: spelling for spelling in _WORDS.split("|") + _SYMBOLS.split()}
_KINDS |= {"advantage": "adv", "disadvantage": "dis", "x": "*", "×": "*"}
# `str.lower` can change the length of text that is not ASCII, which would move the caret.
_FOLD = str.maketrans(string.ascii_uppercase + "−–", string.ascii_lowercase + "--")

_TOKEN = re.compile(
    r"""(\s*)(?:
        ([0-9]+(?![0-9.]))                    # whole
      | (\[[^\]]*\]|[0-9]+\.[0-9]*|\.[0-9]+)  # label or decimal
      | ([a-z]+|[=!<>]=|//|.|$)               # anything else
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
    for gap, whole, literal, other in _TOKEN.findall(folded, position):
        position += len(gap)
        spaced = gap != ""
        if spaced and position < len(text) and _starts_comment(folded, position):
            break
        if whole:
            tokens.append(Token("whole", whole, position, spaced))
            position += len(whole)
        elif kind := _KINDS.get(other):
            tokens.append(Token(kind, other, position, spaced))
            position += len(other)
        elif literal:
            kind = "label" if literal[0] == "[" else "decimal"
            tokens.append(Token(kind, text[position : position + len(literal)], position, spaced))
            position += len(literal)
        elif words := _pieces(other):
            for word in words:
                tokens.append(Token(_KINDS[word], word, position, spaced))
                position += len(word)
                spaced = False
        else:
            break
    tokens.append(Token("end", "", position, spaced))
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
