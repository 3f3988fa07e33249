"""What a refused roll may have meant: other tools' notation and common slips, rewritten in ours.

A reading is only ever offered, never rolled unasked, and only if it parses.
"""

import re
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from rules.core import MOST_READINGS
from rules.dice.comments import misspelt
from rules.dice.expression import Expression
from rules.dice.limits import LONGEST_TEXT
from rules.dice.notation import NotationError, parse, roll_spans
from rules.dice.spelling import NUMBER_WORD, digits, in_our_notation, respelled

# These keep the search to a few milliseconds.
_MOST_TRIES, _MOST_CHARACTERS_TRIED, _LONGEST_REWRITTEN_AGAIN = 24, 2000, 120


class Readings(NamedTuple):
    why: str  # what is wrong
    texts: list[str]  # the likeliest first


class _Rewrite(NamedTuple):
    """A pattern for respelled text, and what could replace it.

    `{0}` is its first group. `{number}` is its last, or 1 if that is empty, and `{above}` and `{below}` lie next to it.
    """

    pattern: str  # not compiled here, which would slow every start for the sake of the first mistake
    templates: tuple[str, ...]
    why: str


def _rewrite(pattern: str, *templates: str, why: str = "") -> _Rewrite:
    return _Rewrite(pattern, templates, why)


_AFTER_DICE = r"(?<=[0-9%f!])\s*+"
_AFTER_TERM = r"(?<=[0-9%f!)\]])"
_START = r"(?:^|(?<=;))\s*+"
_DIE = r"[0-9]*+d(?:[0-9]++|[%f])"
_WORDS = r"[^\W\d_](?:[^\W\d]|[' ](?!d[0-9]|x ?[0-9])){0,60}?"
_ROLL = r"[-+*/0-9 ]{0,20}+d[0-9%f][^\s;#]{0,40}+(?: ++[-+*/] *+[0-9d][^\s;#]{0,40}+){0,9}+"
_REROLL = rf"(?:{_AFTER_DICE}r|{_AFTER_DICE},? ?re-?roll(?:s|ing)?(?: on| any| all)?)\s*+"
_PLURAL = r"(?:'?s)?+(?! (?:and|or|&) [0-9])"
_ONCE_OR_ALWAYS = "Tools disagree on rerolls. Here ro rerolls once, and rr for as long as the die matches."
_OTHER_TOOL = "That is another tool's notation."
_NO_FAILURES = "Here cs>= counts the dice that reach a number. Nothing takes failures off, but every die is shown."
_NO_CRITICALS = "A natural 20 or 1 is marked here without asking, and cs counts dice instead."

_REWRITES = [
    # Rerolls and explosions
    _rewrite(rf"{_REROLL}([<>])\s*+([0-9]++)", "ro{0}{1}", "rr{0}{1}", "ro{0}={1}", "rr{0}={1}", why=_ONCE_OR_ALWAYS),
    _rewrite(rf"{_REROLL}(?:1'?s|ones) (?:and|or|&) (?:2'?s|twos)", "ro<=2", "rr<=2", why=_ONCE_OR_ALWAYS),
    _rewrite(rf"{_REROLL}([<>]?=|)\s*+([0-9]++){_PLURAL}", "ro{0}{1}", "rr{0}{1}", why=_ONCE_OR_ALWAYS),
    _rewrite(rf"{_AFTER_DICE}r([2-9])(?![0-9])", "ro<={0}"),
    _rewrite(rf"{_REROLL}(?:ones\b|(?=$|[-+;#]))", "ro1", "rr1", why=_ONCE_OR_ALWAYS),
    _rewrite(rf"{_AFTER_DICE}ir([0-9]++)", "rr<={0}", why=_OTHER_TOOL),
    _rewrite(r"rr(?=[<>hl=0-9])", "ro"),
    _rewrite(rf"{_AFTER_DICE}ie([0-9]++)", "e>={0}", why=_OTHER_TOOL),
    _rewrite(rf"{_AFTER_DICE}(?:ie|e|x|!!?|explod(?:es?|ing)(?: dice)?)(?= *+(?:$|[-+;#,)])|[kd][hl]| [^\W\d])", "!"),
    _rewrite(rf"{_AFTER_DICE}explod(?:es?|ing)(?: on)? ?((?:[<>]=?)?[0-9]++)(?:'?s)?", "e{0}"),
    _rewrite(r"!([<>])([0-9]++)", "e{0}{1}", "e{0}={1}", "! {0} {1}"),
    _rewrite(r"(?<=[0-9])[!x]([<>]?=?[0-9]++)", "e{0}"),
    # Keeping and counting
    _rewrite(r"- ?l(?:owest)?([0-9]*+)\b", "dl{number}", why=_OTHER_TOOL),
    _rewrite(r"- ?h(?:ighest)?([0-9]*+)\b", "dh{number}", why=_OTHER_TOOL),
    _rewrite(rf"{_AFTER_DICE}(?:highest|best|top|keep|take|[bhk])(?: of)? ?([0-9]*+)(?!\w)", "kh{number}"),
    _rewrite(rf"{_AFTER_DICE}(?:lowest|worst|[wl])(?: of)? ?([0-9]*+)(?!\w)", "kl{number}"),
    _rewrite(rf"{_AFTER_DICE}(?:drop|l) ?([0-9]++)", "dl{0}"),
    _rewrite(rf"{_AFTER_DICE}(m[ia])[nx](?:imum)? ?([0-9]++)", "{0}{1}"),
    _rewrite(r"max\(((?:[^()]|\([^()]*+\))*+)\)", "({0})kh1", why=_OTHER_TOOL),
    _rewrite(r"min\(((?:[^()]|\([^()]*+\))*+)\)", "({0})kl1", why=_OTHER_TOOL),
    _rewrite(
        rf"\{{ *+({_DIE}) *+\+ *+({_DIE}) *+\}} *+(k[hl]?+)1?(?![0-9])",
        "({0}{2}1, {1}{2}1){2}1",
        "({0}, {1}){2}1",
        why="This could keep one die of them all, or one of the two sums.",
    ),
    _rewrite(rf"(?:ceil|round)\(({_DIE}[-+0-9 ]*+)/ ?2\)", "({0} + 1) / 2", why="Every division here rounds down."),
    _rewrite(
        rf"{_AFTER_DICE}(?:t|cs>=|>=?) ?([0-9]++) ?f<?=? ?([0-9]++) *+$",
        "cs>={0} # less one for each die up to {1}",
        why=_NO_FAILURES,
    ),
    _rewrite(r"(?<![0-9])(1?d20)(?:c[sf][<>]?[0-9]++){1,2}", "{0}", why=_NO_CRITICALS),
    _rewrite(r"floor(?=\()", "", why="Every division here rounds down already."),
    _rewrite(rf"{_AFTER_DICE}(?:t|cs) ?([0-9]++)", "cs>={0}", why="Here cs>= counts the dice that reach a number."),
    _rewrite(r"cs> ?([0-9]++)", "cs>={above}", "cs>={0}"),
    _rewrite(r"cs< ?([0-9]++)", "cs<={below}", "cs<={0}"),
    _rewrite(r"(?<![\w)%])([0-9]*+)k([0-9]++)", "{0}d{1}", "{0}d10!kh{1}", why="A k could mean a die, or keep."),
    # Repeats
    _rewrite(rf"{_START}(?:!rr )?([0-9]++)(?: times)?(?:x| ++)(?=[0-9]*+d|\()", "{0}x ", "{0} * "),
    _rewrite(rf"{_START}([^;#]*?)(?<=[^\s,]),? ++([0-9]++|{NUMBER_WORD}) ?(?:times|x) *+$", "{number}x {0}"),
    _rewrite(rf"{_START}x([0-9]++) ", "{0}x "),
    _rewrite(rf"{_START}([^;#]*?) twice *+$", "2x {0}"),
    _rewrite(rf"{_START}([^;#]*?) doubled? *+$", "({0}) * 2"),
    _rewrite(rf"{_START}([^;#]*?) hal(?:f|ved) *+$", "({0}) / 2"),
    # Missing, stray and misplaced parts
    _rewrite(rf"{_AFTER_TERM}(?: *+, *+| ++(?:and |& )?)(?={_DIE})", " + ", "; "),
    _rewrite(rf"(?<![0-9])({_DIE}[^,;#]{{0,60}}+), *+(?={_DIE})", "{0}; "),
    _rewrite(r"(?<=[0-9]) d([0-9]++)", "dl{0}"),
    _rewrite(r" (?:and|bonus|mod|modifier) ?(?=[0-9])", " + "),
    _rewrite(r" less ?(?=[0-9])", " - "),
    _rewrite(r"(?: over|:) ?(?=[0-9])", " / "),
    _rewrite(r" ?· ?(?=[0-9])", " * "),
    _rewrite(r" ?\(([-+] ?[0-9]++|[kd][hl][0-9]++) *+\)", " {0}"),
    _rewrite(rf"([-+]) ?({NUMBER_WORD})", "{0} {number}"),
    _rewrite(r"(?<=[0-9]),(?=[0-9]{3}\b)", ""),
    _rewrite(r"(?<=[0-9]),(?=[0-9]{1,2}\b(?!d))", "."),
    _rewrite(rf"(?<=[0-9]) ([0-9]++|{NUMBER_WORD})[- ]sided(?: dic?e)?", "d{number}"),
    _rewrite(r"(?<=[0-9]) ?(?:dés?(?: à)?|в) ?(?=[0-9])", "d"),  # в is on the key of d
    _rewrite(r"(?<=[0-9])o\b", "0"),
    _rewrite(r"(?<=[0-9])'?sd?\b", ""),
    _rewrite(rf"{_AFTER_TERM} ++(?=[0-9]++(?!\w| times))", " + "),
    _rewrite(r"(?<=[0-9)])(?=\()", " * "),
    _rewrite(r"(?<![=<>!])=(?![=<>])", "=="),
    _rewrite(r"=([<>])", "{0}="),
    _rewrite(r"(?<=[0-9]) ?dc ?([0-9]++)", " >= {0}"),
    _rewrite(r"(?<![0-9])([0-9]++)(?!!!)[-+*/,.!?= ]++$", "{0}"),
    _rewrite(r"(?<=[0-9]d)(?= *+(?:$|[-+]))", "6"),
    _rewrite(r"(?<=[0-9!])$", ")"),
    _rewrite(r"(\[[^\[\]]*+)$", "{0}]"),
    _rewrite(rf"{_AFTER_TERM} ++({_WORDS}) *+([-+*/]|[<>]=?|(?<= )x) *+(?=[0-9(d])", "[{0}] {1} "),
    _rewrite(rf"(?<![0-9])({_DIE})([^;#]{{1,80}}?) ?\b((?:[kd][hl]|k)[0-9]++ *+)", "{0}{2} {1}"),
    _rewrite(r"\b2d20([-+0-9 ]*+)\b(adv|dis)\b", "1d20 {0} {1}"),
    _rewrite(rf"{_START}({_DIE}[-+0-9 ]*+)\badv *+$", "({0}, {0})kh1"),
    _rewrite(rf"{_START}({_DIE}[-+0-9 ]*+)\bdis *+$", "({0}, {0})kl1"),
    _rewrite(r"(?<![0-9])(1?d20)\b([^;#]{1,80}?) ?\(?\b((?:adv|dis)\b *+)\)?", "{0} {2} {1} "),
    _rewrite(rf"{_START}((?:adv|dis)\b *+)({_ROLL})", "{1} {0}"),
    _rewrite(r"(?<=[0-9]) ((?:m[ia]|e|p|ra)[0-9]++)", "{0}"),
    _rewrite(rf"{_START}exploding ({_DIE})", "{0}!"),
    _rewrite(rf"{_START}(?!adv\b|dis\b)\(?({_WORDS})[:)]? ++({_ROLL}|\({_ROLL} ?\)) *+$", "{1} # {0}"),
]
_PROSE = re.compile(r"[^\W\d_]{2}")


def readings(fault: NotationError) -> Readings:
    """The likely readings of a refused text. A text with several slips is rewritten for one after another."""
    if len(fault.text) > LONGEST_TEXT:
        return Readings(str(fault), [])
    found: list[tuple[str, Expression]] = []
    first = list(_rewritten(fault))
    why = next((why for _, why in first if why), "")
    waiting, rolls = deque(text for text, _ in first), len(roll_spans(respelled(fault.text)))
    for _ in range(min(_MOST_TRIES, _MOST_CHARACTERS_TRIED // (len(fault.text) + 1))):
        if not waiting:
            break
        text = waiting.popleft()
        try:
            expression = parse(text)
        except NotationError as next_fault:
            if len(text) <= _LONGEST_REWRITTEN_AGAIN:
                waiting.extend(text for text, _ in _rewritten(next_fault))
        else:
            if len(expression.others) + 1 >= rolls and all(expression != other for _, other in found):
                found.append((text, expression))
    texts = [text for text, _ in found]
    if why and texts:  # it is notation, so not a comment
        return Readings(why, texts[:MOST_READINGS])
    as_comment = _as_comment(fault) if rolls == 1 else []
    return Readings(str(fault), texts[: MOST_READINGS - len(as_comment)] + as_comment)


def _rewritten(fault: NotationError) -> Iterator[tuple[str, str]]:
    """Each rewriting that touches the place of the fault, and why it is needed."""
    text, spelled = in_our_notation(fault.text), respelled(fault.text)
    if meant := misspelt(rest := spelled[fault.position :].rstrip()):
        yield f"{text[: fault.position]}{meant}{rest.removeprefix(rest.rstrip('0123456789 '))}", ""
    for pattern, templates, why in _REWRITES:
        match = next((each for each in re.finditer(pattern, spelled) if each.end() >= fault.position), None)
        if match and match.start() <= fault.position:
            groups = [text[slice(*match.span(number))].strip() for number in range(1, match.re.groups + 1)]
            last = digits(groups[-1].lower()) if groups else ""
            number = int(last) if last.isdecimal() else 1
            for template in templates:
                replacement = template.format(*groups, number=number, above=number + 1, below=number - 1)
                yield " ".join(f"{text[: match.start()]}{replacement}{text[match.end() :]}".split()), why


def _as_comment(fault: NotationError) -> list[str]:
    """The roll before the fault with all the rest as its comment, if that is a roll and the rest holds words."""
    text, at = fault.text, fault.position
    spaces = [index for index in range(min(at, len(text) - 1), 0, -1) if text[index] == " "]
    touching = [at] if text[at : at + 3].isalpha() or text[at : at + 1] in (",", ":") else []
    for cut in [*touching, *spaces[:3]]:
        try:
            before = parse(text[:cut].rstrip())
        except NotationError:
            continue
        rest = text[text.index(before.typed) + len(before.typed) :].lstrip(" ,:")
        reading = f"{before.typed} # {rest}"
        is_repeat = before.typed.isdecimal()
        return [reading] if _PROSE.search(rest) and len(reading) <= LONGEST_TEXT and not is_repeat else []
    return []
