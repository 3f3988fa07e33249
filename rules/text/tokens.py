"""Cuts build text into lines, phrases and tokens. It knows no names."""

import re
import unicodedata
from typing import NamedTuple

from rules.text.names import one_line

# What something cost, as in `(3 pts)`.
PRICE = re.compile(r"([0-9]{1,4})(?:/[0-9]+)? ?(pts?|points?|[cex]p)?", re.IGNORECASE)

_SAME = str.maketrans("[]−–‘’“”", "()--''\"\"")
_NUMBERED_BULLET = re.compile(r"^\W*[0-9]{1,3}[.)](?=\s|$)")
_DICE_OR_NUMBER = r"[+-]?[0-9]*d[0-9]+(?: ?[+-] ?[0-9]+)?|[+-]?[0-9]+(?:\.[0-9]+)?"
_LETTER = r"(?:[^\W\d_]|[\u0900-\u0eff])"  # the vowel signs of South Asian scripts do not count as \w
_BRACKETED_RANKS = re.compile(r"\((?:(?:[x×]|rank|tier) ?([0-9]+)|([0-9]+) ?(?:[x×]|ranks?))\)", re.IGNORECASE)
_TOKEN = re.compile(
    r"(?P<group>\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))"  # three deep: an item, a stat of it, and that stat's dice
    r"|(?P<price>[0-9]{1,4} ?(?:pts?|points?))\b"
    rf"|(?:[x×] ?|rank |tier )?(?P<number>{_DICE_OR_NUMBER})(?: ?(?:m|metres|meters|ft|feet|ranks?)\b|x\b| x(?= \D))?"
    rf"|(?P<word>{_LETTER}+(?:['-]{_LETTER}+)*|&)|(?P<end>[,;])|(?P<colon>:)|(?P<stray>[()])",
    re.IGNORECASE,
)


class Token(NamedTuple):
    kind: str  # word, number, colon, group (what stood in parentheses) or stray (half of a pair of them)
    text: str


def plain(line: str) -> str:
    """One line, with one form of each bracket, dash and quote."""
    return one_line(unicodedata.normalize("NFKC", line)).translate(_SAME)


def lines_of(text: str) -> list[str]:
    """The lines that say something. A number alone on its line goes with the line above."""
    lines: list[str] = []
    for raw in text.splitlines():
        line = _NUMBERED_BULLET.sub("", plain(raw))
        if lines and re.fullmatch(_DICE_OR_NUMBER, line):
            lines[-1] += f" {line}"
        elif re.search(r"[^\W_]", line):
            lines.append(line)
    return lines


def phrases_of(line: str) -> list[list[Token]]:
    """What stands between commas. A number alone goes with the phrase before it, as a spreadsheet writes it."""
    cells: list[list[Token]] = [[]]
    for match in _TOKEN.finditer(line):
        if match.lastgroup == "end":
            cells.append([])
        else:
            cells[-1].append(_token(match))
    phrases: list[list[Token]] = []
    for cell in filter(None, cells):
        if phrases and [token.kind for token in cell] == ["number"]:
            phrases[-1] += cell
        else:
            phrases.append(cell)
    return phrases


def _token(match: re.Match[str]) -> Token:
    kind = str(match.lastgroup)
    text = match[kind]
    if ranks := _BRACKETED_RANKS.fullmatch(text):
        return Token("number", ranks[1] or ranks[2])
    if kind == "group":
        return Token("group", text[1:-1].strip())
    return Token("group" if kind == "price" else kind, text)
