"""Cuts build text into lines, phrases and tokens. It knows no names, and takes time in step with the text's length."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from rules.text.cleaning import one_line

# What something cost, as in `(3 pts)` or `(40/40)`. The book lists the prices of tiers, as in `(1, 3, 6)`.
PRICE = re.compile(r"([0-9]{1,4})(?:/[0-9]{1,4}|(?:, ?[0-9]){1,2})? ?(pts?|points?|[cex]p)?", re.IGNORECASE)

_SAME = str.maketrans("[]−–‘’“”", "()--''\"\"")
_NUMBERED_BULLET = re.compile(r"\W*+([0-9]{1,3})([.)])(?=\s|$)")
_DICE_OR_NUMBER = r"[+-]?(?:\d*+d|\d++[wдк])\d++!?(?: ?[+-] ?\d++(?:[dwдк]\d++)?)*+|[+-]?\d+(?:\.\d+)?"
_TICKED, _UNTICKED = re.compile(r"^[-*• ]*+(?:\([xX]\)|[☑☒✅✓✔])"), re.compile(r"^[-*• ]*+(?:\( \)|☐)")
_LETTER = r"(?:[^\W\d_]|[\u0900-\u0eff])"  # the vowel signs of South Asian scripts do not count as \w
_BRACKETED_RANKS = re.compile(r"\((?:(?:[x×]|rank|tier) ?([0-9]+)|([0-9]+) ?(?:[x×]|ranks?))\)", re.IGNORECASE)
_TOKEN = re.compile(
    # Three deep: an item, a stat of it, and that stat's dice.
    r"(?P<group>\((?:[^()]++|\((?:[^()]++|\([^()]*+\))*+\))*+\))"
    r"|(?P<price>[0-9]{1,4} ?(?:pts?|points?))\b"
    r"|(?P<early>[0-9]{1,6}) ?bce?\b"
    rf"|(?:[x×] ?|rank |tier |ad )?(?P<number>{_DICE_OR_NUMBER})"
    r"(?: ?(?:m|metres|meters|ft|feet|ranks?|ad|ce)\b|x\b| x(?= \D))?"
    rf"|(?P<word>{_LETTER}++(?:['-]{_LETTER}++)*+|&)|(?P<end>[,;]+)|(?P<colon>:+)|(?P<stray>[()]+)",
    re.IGNORECASE,
)


class BuildToken(NamedTuple):
    kind: str  # word, number, colon, end (a comma), group (what stood in parentheses) or stray (half a pair of them)
    text: str
    start: int = 0
    end: int = 0


def plain(line: str) -> str:
    """One line, with one form of each bracket, dash and quote."""
    return one_line(unicodedata.normalize("NFKC", line)).translate(_SAME)


def lines_of(text: str) -> list[str]:
    """The lines that say something. A number alone on its line goes with the line above."""
    lines: list[str] = []
    for line in _without_boxes([_unnumbered(plain(raw)) for raw in text.splitlines() if raw.strip()]):
        if lines and re.fullmatch(_DICE_OR_NUMBER, line):
            lines[-1] += f" {line}"
        elif re.search(r"[^\W_]", line):
            lines.append(line)
    return lines


def _without_boxes(lines: list[str]) -> list[str]:
    """A checklist without its boxes. If some are ticked, the other lines are struck through."""
    mark = "~~" if any(map(_TICKED.match, lines)) else ""
    return [_UNTICKED.sub(mark, _TICKED.sub("", line)) for line in lines]


def _unnumbered(line: str) -> str:
    """A line of a numbered list without its number, or a whole list on one line without its numbers."""
    bullet = _NUMBERED_BULLET.match(line)
    if not bullet:
        return line
    rest, entries, number = line[bullet.end() :], [], int(bullet[1])
    while rest:
        number += 1
        entry, _, rest = rest.partition(f" {number}{bullet[2]} ")
        entries.append(entry)
    return ", ".join(entries)


def tokens_of(line: str) -> Iterator[BuildToken]:
    """A line's tokens. Marks that mean nothing in a build, such as bullets and markdown, are passed over."""
    for match in _TOKEN.finditer(line):
        kind = str(match.lastgroup)
        text = match[kind]
        if kind == "group":
            ranks = _BRACKETED_RANKS.fullmatch(text)
            kind, text = ("number", ranks[1] or ranks[2]) if ranks else (kind, text[1:-1].strip())
        elif kind == "price":
            kind = "group"
        elif kind == "early":  # a year, as in 44 BC
            kind, text = "number", f"-{text}"
        yield BuildToken(kind, text, *match.span())


def phrases_of(line: str) -> list[list[BuildToken]]:
    """What stands between commas. A number alone goes with the phrase before it, as a spreadsheet writes it."""
    cells: list[list[BuildToken]] = [[]]
    for token in tokens_of(line):
        if token.kind == "end":
            cells.append([])
        else:
            cells[-1].append(token)
    if len(cells) == 2 and [token.kind for token in cells[0]] == ["number"] and cells[1]:
        cells.reverse()  # the spreadsheet's columns are the other way round
    phrases: list[list[BuildToken]] = []
    for cell in filter(None, cells):
        if phrases and len(cell) == 1 and cell[0].kind == "number":
            phrases[-1] += cell
        else:
            phrases.append(cell)
    return phrases
