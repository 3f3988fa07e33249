"""Turns other ways of writing a roll into our notation: words, other alphabets, and other tools' wrappings.

The result is exactly as long as what was typed, padded with spaces. So a position means the same in both, and carets,
labels and comments can use the player's own text. Only what has one meaning belongs here; the rest is in `readings`.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

from rules.text.everyday import NUMBER_WORDS

_SIGNS = dict.fromkeys("−–—‐ー➖", "-") | {"➕": "+", "✖": "×", "÷": "/", "➗": "/", "’": "'", "ʼ": "'", "、": ","}
_SIGNS["\ufe0f"] = " "  # it follows a sign that was picked as an emoji
_NUMBERS = NUMBER_WORDS[1:13]
OPERATOR_WORDS = {
    **dict.fromkeys(("plus", "add", "плюс", "más", "mais", "più"), "+"),
    **dict.fromkeys(("minus", "subtract", "take away", "минус", "menos", "moins", "meno"), "-"),
    **dict.fromkeys(("times", "multiplied by", "mal", "fois", "умножить на"), "*"),
    **dict.fromkeys(("divided by", "geteilt durch", "divisé par", "разделить на"), "/"),
}

NUMBER_WORD = rf"(?:{'|'.join(_NUMBERS)})\b"
_HOW_MANY = rf"(?:[0-9]{{1,5}}(?![\w.])|{NUMBER_WORD})(?!\stimes|\s?x(?!\s?[0-9]))"
_ROLL_STARTS = r"(?:^|(?<=;))"
_NO_WORD_NEXT = r"(?=\s*+(?:$|[-+*/;\#)]))"
_WORD_STARTS = r"(?<![^\W\d])"

# Text that holds none of this is our own notation already. A word that ends a label does not count.
_UNUSUAL = re.compile(r"""[a-z]{3}(?![a-z]{0,9}+\])|[^ -~]|[wt{`"]|\[\[|\*\*|^\W*+(?:p?r|a )""")


def respelled(text: str) -> str:
    """The text in lower case, with every other spelling of notation replaced by ours."""
    spelled = text.lower() if text.isascii() else "".join(map(_plain_form, text))
    if _UNUSUAL.search(spelled):
        for pattern, replacement in _SPELLINGS:
            spelled = pattern.sub(lambda found: replacement(found).ljust(len(found[0])), spelled)  # noqa: B023
    return spelled


def in_our_notation(text: str) -> str:
    """Like `respelled`, but whatever is not replaced stays as it was typed."""
    pairs = zip(text, respelled(text), strict=True)
    return "".join(typed if _plain_form(typed) == spelled else spelled for typed, spelled in pairs)


@lru_cache(maxsize=1024)
def _plain_form(character: str) -> str:
    """One character for one. A raised or circled digit stays, or `1d6²` would be read as `1d62`."""
    if character.isdecimal():
        return str(int(character))
    form = unicodedata.normalize("NFKC", character).lower()
    return character if len(form) != 1 or form.isdecimal() else _SIGNS.get(form, form)


def digits(number: str) -> str:
    """`3` for `three` or `3`."""
    return str(_NUMBERS.index(number) + 1) if number in _NUMBERS else number


def _operator(found: re.Match[str]) -> str:
    if found["count"]:  # `3 times 4d6` could repeat or multiply
        return found[0]
    return OPERATOR_WORDS[found["word"]] + digits(found["number"] or "")


def _keep_or_drop(found: re.Match[str]) -> str:
    keeps = found["verb"].startswith(("keep", "take", "pick", "choose", "use"))
    if not (keeps or found["end"]):  # `drop 2` could mean the lowest two, the 2s, or minus 2
        return found[0]
    end = found["end"] or "high"
    rank = "h" if end.startswith(("high", "best", "top")) else "l"
    return f"{'k' if keeps else 'd'}{rank}{digits(found['before'] or found['after'] or '1')}"


def _unwrapped(found: re.Match[str]) -> str:
    return " " * len(found[1]) + found[2]


def _advantage(found: re.Match[str]) -> str:
    return "dis" if found["worse"] else "adv"


def _braces(found: re.Match[str]) -> str:
    """Roll20's `{4d6 + 3d8}kh1` picks among single dice, which our parentheses do not, so it is left to be refused."""
    inside = found[1]
    picks_among_dice = found[2] and "," not in inside and not inside.isalnum()
    return found[0] if picks_among_dice else f"({inside}){found[2]}"


_KEEP_OR_DROP = rf"""(?:,\ ?)? (?:\b(?:and|then)\ )? {_WORD_STARTS}
    (?P<verb> keep(?:ing)? | drop(?:ping)? | discard | remove
            | (?:take|pick|choose|use|ignor(?:e|ing)|without|minus) (?=\ (?:the\ )?(?:high|low|best|worst)) )
    (?:\ the)? (?:\ ?(?P<before>{_HOW_MANY}))?
    (?: \ ?(?P<end>(?:high|low)e(?:st|r)|(?:high|low|best|worst|top|bottom)(?=\ ?{_HOW_MANY}|{_NO_WORD_NEXT}))
        (?:\ ?(?P<after>{_HOW_MANY}))? (?:\ (?:dice|die|rolls?|results?))? \b
      | (?(before){_NO_WORD_NEXT}|(?!))  # with no end named, it needs a number, and `keep 3 guards busy` is not one
    )"""
_OPERATOR = (
    rf"(?P<count>^ *+[0-9]++ (?=times|mal|fois))?{_WORD_STARTS}(?:and )?(?P<word>{'|'.join(OPERATOR_WORDS)})"
    rf"(?: (?P<number>{NUMBER_WORD})|(?: an?(?= d))?(?=\s*+(?:[0-9(]|[dwдк][0-9%])))"
)
_ADVANTAGE = (
    rf"(?:, ?)?{_WORD_STARTS}(?:(?:with|w/|at|mit|avec|con|com|с) ?)?"
    r"(?:(?P<worse>dis(?:adv(?:antage)?)?|nachteil|désavantage|desventaja|desvantagem|помехой)"
    r"|adv(?:antage)?|vorteil|avantage|ventaja|vantagem|преимуществом)(?![^\W\d]|[-'][^\W\d]{2}|'s)"
)
_COMMAND = rf"""{_ROLL_STARTS}\s*+
    (?: [/!.$]?r(?:oll)? (?:\ ++dice:|\ a(?=\ d[0-9])|(?=\s))
      | [/!.$]r(?:oll)? (?=d?[0-9])
      | (?:/pr|🎲|a(?=\ d[0-9]))\s )"""
_INLINE_ROLL = r"((?:[^\[\]]|\[[^\[\]]*+\])*+)"

_SPELLINGS: list[tuple[re.Pattern[str], Callable[[re.Match[str]], str]]] = [
    # 1d20 alone in backticks, quotes, bold or [[brackets]]
    (re.compile(r"""^( *+(?:[`"“„«]|\*\*))([^`"“”«»]*?)(?:[`"“”»]|\*\*) *+$"""), _unwrapped),
    (re.compile(rf"^( *+\[\[){_INLINE_ROLL}\]\] *+$"), _unwrapped),
    # /r 1d20, !roll 1d20, /roll dice:1d20
    (re.compile(_COMMAND, re.VERBOSE), lambda _: ""),
    # [[1d20+5]] within a roll
    (re.compile(rf"\[\[{_INLINE_ROLL}\]\]"), lambda found: f"( {found[1]} )"),
    # the Cyrillic letter that looks like x; two d6
    (re.compile(r"(?<=[0-9 ])х(?= ?[0-9к])"), lambda _: "x"),
    (re.compile(rf"\b({NUMBER_WORD})(?= d[0-9])"), lambda found: digits(found[1])),
    # 1d20 plus 5, 4d6 drop lowest, 1d20 with advantage, d6min3
    (re.compile(_OPERATOR), _operator),
    (re.compile(_KEEP_OR_DROP, re.VERBOSE), _keep_or_drop),
    (re.compile(_ADVANTAGE), _advantage),
    (
        re.compile(rf"(?<=[0-9%f!])(m[ia])[nx](?=[0-9])|(?<= )(m[ia])[nx](?:imum)?(?= ?[0-9]++{_NO_WORD_NEXT})"),
        lambda found: found[1] or found[2],
    ),
    # {1d6,3}kh1
    (re.compile(r"\{([^{}]*+)\}(?![<>=])( *+[kdp]|)"), _braces),
    # 1W20, 2д6, к6, 1T20: only where a term can start, so that `4d6 w1` is never taken for `4d6d1`
    (re.compile(r"((?:^|[-+*/(,;#x×])\s*+[0-9]*+\s*+)[wдкt](?=[0-9%])"), lambda found: f"{found[1]}d"),
]
