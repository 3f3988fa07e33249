"""Macros within a roll: each name is replaced by the notation that it stands for.

A whole name works wherever a number could. The start of a name works only at the start of a roll, and only if no
words follow it; otherwise the macros that it could mean are offered.
"""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import fuzz, process

from rules.core import Refusal, Unclear
from rules.dice.expression import COMPARISONS, Chain, Expression, Signed
from rules.dice.limits import LONGEST_TEXT, MOST_MACROS_USED
from rules.dice.notation import REPEAT, NotationError, check_length, parse, roll_spans
from rules.dice.spelling import OPERATOR_WORDS, respelled
from rules.dice.tokens import tokenise
from rules.text.cleaning import LONGEST_NAME
from rules.text.names import fold

_OPERATOR = rf"[-+*/(,;]|(?<=[0-9)\s])[x×](?=\s)|\b(?:{'|'.join(OPERATOR_WORDS)})(?=\s)"
# Where a name could start: at a letter that begins a term, and does not begin dice.
_PLACE = re.compile(
    rf"(?P<before>(?:^|;)\s*+[0-9]++\s*+#|^|{_OPERATOR})\s*+(?=[^\W\d_])(?!d(?:[0-9%]|f\b))", re.IGNORECASE
)
_WORD_END = re.compile(r"(?<=\w)(?!\w)")
_LABEL_OR_COMMENT = re.compile(r"(?P<repeat>(?:^|;)\s*+[0-9]++\s*+#)|\[[^\]]*+\]?|#.*")
_BINDS_TIGHTLY = re.compile(r"^\s*+(?:[*/%×]|x(?![^\W\d])|times\b|divided\b|multiplied\b)")


class _Use(NamedTuple):
    """A macro's name at a place in the text."""

    name: str
    start: int
    end: int


def may_name_a_macro(text: str) -> bool:
    """Whether the player's macros are needed to read a text. One that parses can name one too: `2d6 - curse`."""
    try:
        parse(text)
    except NotationError:
        return len(text) <= LONGEST_TEXT
    return bool(_places(text))


def parse_with(text: str, macros: Mapping[str, str]) -> Expression:
    """The rolls that `text` asks for, given the notation of each macro by its name."""
    check_length(text)
    if not macros:
        return parse(text)
    names = {fold(name): name for name in macros}
    if name := names.get(fold(text)):
        return _expanded(text, [_Use(name, 0, len(text))], macros)
    uses = _whole_names(text, names)
    if started := _started_name(text, names, uses):
        uses = [started, *(use for use in uses if use.start >= started.end)]
    try:
        return _expanded(text, uses, macros)
    except NotationError:
        _offer_near_names(text, names, uses)
        raise


@lru_cache(maxsize=8)
def _places(text: str) -> list[re.Match[str]]:
    """Each place where a name could start, outside labels and marked comments.

    The text is searched as typed and respelled: `/r bow` needs respelling, which would hide a macro called `w6`.
    """
    places: dict[int, re.Match[str]] = {}
    for form in dict.fromkeys((text, respelled(text))):
        bare = _LABEL_OR_COMMENT.sub(lambda found: found["repeat"] or "]" * len(found[0]), form)
        places |= {place.end(): place for place in _PLACE.finditer(bare)}
    return [places[end] for end in sorted(places)]


def _word_ends(text: str, start: int) -> list[int]:
    """Where a name that starts here could end, the furthest first."""
    return [start + end.start() for end in _WORD_END.finditer(text[start : start + LONGEST_NAME + 5])][::-1]


def _whole_names(text: str, names: Mapping[str, str]) -> list[_Use]:
    """The longest whole name at each place. In a comment only one after + or ; counts: `cross-bow` is just a word."""
    uses: list[_Use] = []
    initials, lengths = {name[0] for name in names}, {len(form) for pair in names.items() for form in pair}
    probe = ""  # the text so far, with a number for each name
    for place in _places(text):
        start = place.end()
        if start < len(probe) or fold(text[start])[:1] not in initials:
            continue
        ends = (end for end in _word_ends(text, start) if end - start in lengths)
        end = next((end for end in ends if fold(text[start:end]) in names), None)
        if end is None:
            continue
        ahead = probe + text[len(probe) : start] + "1".ljust(end - start)
        if place["before"] in ("+", ";") or _is_all_notation(ahead.rpartition(";")[2]):
            uses.append(_Use(names[fold(text[start:end])], start, end))
            probe = ahead
            if len(uses) > MOST_MACROS_USED:
                raise Refusal(f"A roll can use at most {MOST_MACROS_USED} macros. Use fewer.")
    return uses


def _is_all_notation(text: str) -> bool:
    """Whether a text has no words but notation, before any #."""
    spelled = respelled(text)
    repeat = REPEAT.match(spelled)
    end = tokenise(text, spelled, repeat.end() if repeat else 0)[-1].start
    return spelled[end : end + 1] in ("", "#", ";")


def _started_name(text: str, names: Mapping[str, str], whole: list[_Use]) -> _Use | None:
    """The one macro whose name starts with the first words of the text, if nothing but notation follows them."""
    place = next(iter(_places(text)), None)
    if place is None or place["before"].strip("0123456789#x× ") or not _is_all_notation(text[: place.end()] + "1"):
        return None
    start = place.end()
    if _is_all_notation(text[: whole[0].start] + "1" + text[whole[0].end :] if whole else text):
        return None
    for end in _word_ends(text, start):
        if whole and whole[0].start == start and end <= whole[0].end:
            return None
        starting = [name for key, name in names.items() if key.startswith(fold(text[start:end]))]
        if starting:
            alone = len(starting) == 1 and _is_all_notation(f"1 {text[end:]}")
            return _Use(starting[0], start, end) if alone else None
    return None


def _offer_near_names(text: str, names: Mapping[str, str], uses: list[_Use]) -> None:
    """Refuses with the likely macros, if the first word that is not understood is near to any."""
    for place in _places(text):
        start = place.end()
        if any(use.start <= start < use.end for use in uses):
            continue
        ends = _word_ends(text, start)
        for end in ends:
            near = [name for key, name in names.items() if key.startswith(fold(text[start:end]))]
            if near:
                raise _unclear(text, start, end, near)
        for end in ends[-3:]:
            scored = process.extract(fold(text[start:end]), list(names), scorer=fuzz.ratio, score_cutoff=66)
            if scored:
                raise _unclear(text, start, end, [names[key] for key, _, _ in scored])
        return


def _unclear(text: str, start: int, end: int, near: list[str]) -> Unclear:
    offers = [f"{text[:start]}{name}{text[end:]}" for name in near]
    why = f"“{text[start:end]}” is not dice notation, or the whole name of one of your macros."
    return Unclear(why, [offer for offer in offers if len(offer) <= LONGEST_TEXT])


def _expanded(text: str, uses: list[_Use], macros: Mapping[str, str]) -> Expression:
    """Parses the text with its macros written out. A roll with no comment of its own takes its macros'."""
    written, position, comments = "", 0, dict[int, list[str]]()
    for use in uses:
        written += text[position : use.start]
        macro, position = parse(macros[use.name]), use.end
        first = len(roll_spans(respelled(f"{written}1d1"))) - 1
        for index, each in enumerate((macro, *macro.others)):
            comments.setdefault(first + index, []).append(each.comment or use.name)
        written += _written(use.name, macro, written.rpartition(";")[2], text[position:])
    expression = parse(written + text[position:])
    first_roll, *others = (
        replace(each, comment=each.comment or ", ".join(dict.fromkeys(comments.get(index, ()))))
        for index, each in enumerate((expression, *expression.others))
    )
    return replace(first_roll, others=tuple(others))


def _written(name: str, macro: Expression, before: str, after: str) -> str:
    """A macro's notation, to stand between two texts. What is added acts on all of it: `bow * 2` doubles the whole."""
    before, added = respelled(before).strip(), respelled(after).strip()
    if macro.others:
        if before or (added[:1] not in ("", "#", ";") and _is_all_notation(f"1 {added.split()[0]}")):
            raise Refusal(f"{name} is several rolls, so it cannot be repeated or be part of a sum. Roll it alone.")
        return str(macro)
    if macro.repeat > 1 and before:
        raise Refusal(f"{name} repeats its roll, so it must come first. Put it at the start.")
    root = macro.root
    compares = isinstance(root, Chain) and root.rest[0][0] in COMPARISONS
    leads = not before or before.endswith(("+", "(", ",", "#")) or before.rstrip("x×").isdecimal()
    needs_parentheses = not leads or _BINDS_TIGHTLY.match(added) or (compares and (added or before))
    notation = f"({root})" if isinstance(root, Chain | Signed) and needs_parentheses else str(root)
    return f"{macro.repeat}x {notation}" if macro.repeat > 1 else notation
