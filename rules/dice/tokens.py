"""Cuts text into tokens, up to where its comment starts."""

import re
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
    spaced: bool  # whether a space comes before it


# Longest first, so that `dis` is never read as a `d`.
_WORDS = "adv|dis|df|dh|dl|kh|kl|ph|pl|rr|ro|ra|mi|ma|cs|d|k|p|e|h|l|x"
_SYMBOLS = "+ - * / // % == != < <= > >= = ! ( ) ,"
_KINDS = {spelling: spelling for spelling in _WORDS.split("|") + _SYMBOLS.split()}
_KINDS |= {"x": "*", "×": "*", "≥": ">=", "≤": "<=", "≠": "!="}
_COMPLETE_WORDS = ("adv", "dis", "df", "dh", "dl", "kh", "kl")  # the others need something after them

_TOKEN = re.compile(
    r"""(\s*)(?:
        ([0-9]++(?!\.))                         # whole
      | (\[[^\]]*+\]?|[0-9]+\.[0-9]*|\.[0-9]+)  # label or decimal
      | ([a-z]+|[=!<>]=|//|.|$)                 # anything else
    )""",
    re.VERBOSE,
)
_PIECE = re.compile(f"[0-9]+|{_WORDS}")
_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f])+")
_DICE_FIRST = re.compile(r"^[0-9]*+d[0-9]")
_NEXT_WORD = re.compile(r"(?P<joint>[-']|\s++)(?P<word>[^\W\d_]\w*)?")
_EMPHASIS = re.compile(r"(?<!\*)\*++(?P<inside>[^\s*(+.-][^*]*+)\*++(?![\w(])")
MENTION = re.compile(r"<(?:@[!&]?|#|a?:\w+:|t:)[0-9]+(?::\w)?>")


def tokenise(text: str, spelled: str, position: int) -> list[Token]:
    """The tokens of the respelled text from `position` on. The last is an "end", where the notation stops."""
    tokens = []
    for gap, whole, literal, other in _TOKEN.findall(spelled, position):
        spaced = gap != ""
        if spaced:
            position += len(gap)
            if position < len(text) and _starts_comment(spelled, position):
                break
        if whole:
            tokens.append(Token("whole", whole, position, spaced))
            position += len(whole)
        elif kind := _KINDS.get(other):
            tokens.append(Token(kind, other, position, spaced))
            position += len(other)
        elif literal:
            kind = "decimal" if literal[0] != "[" else "label" if literal[-1] == "]" else "["
            typed = literal if kind == "decimal" else text[position : position + len(literal)]
            tokens.append(Token(kind, typed, position, spaced))
            position += len(literal)
        elif other and (words := _pieces(other)):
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


def _starts_comment(spelled: str, start: int) -> bool:
    """Whether what follows a space is the first word of a comment."""
    first = spelled[start]
    if first == "<":
        return bool(MENTION.match(spelled, start))
    if first == "*":
        emphasis = _EMPHASIS.match(spelled, start)
        if not emphasis:
            return False
        word = _WORD.match(emphasis["inside"])
        return not (word and is_notation(word[0]))
    if first == "-":  # 2d6 - ouch
        rest = spelled[start + 1 :].lstrip()
        return rest[:1].isalpha() and _starts_comment(rest, 0)
    word = _WORD.match(spelled, start)
    if word is None or _DICE_FIRST.match(word[0]):
        return False
    return not is_notation(word[0]) or (word[0].isalpha() and _is_prose(word[0], spelled, word.end()))


def _is_prose(word: str, spelled: str, end: int) -> bool:
    """Whether a word of notation is only the start of something else, as in `l'épée`, `e-mail` and `mi amor`."""
    after = _NEXT_WORD.match(spelled, end)
    if not after or not after["word"]:
        return False
    if after["joint"] == "'":
        return True
    return not is_notation(after["word"]) and (after["joint"] == "-" or word not in _COMPLETE_WORDS)
