"""What follows the expression: a comment, or a slip that would silently change the roll if taken for one."""

import re

from rapidfuzz import fuzz, process

from rules.dice.spelling import NUMBER_WORD
from rules.dice.tokens import MENTION, NotationError, Token, is_notation

_MARK_IT = "or put # before it to make it a comment."
_OPENS_LIKE_NOTATION = re.compile(
    rf"""^(?:(?:[^\w\s]++\s*+)? \d++ (?!\w)                             # (5), ÷ 2
           | [^\W\d_]{{1,3}} (?:[<>=!]++\s*+)? \d                         # t7, DC15, r<=2
           | (?:r|ir|ie) (?:\s|$) | t \s++ \d                           # r 1
           | (?:keep|drop|take|best|worst|top|highest|lowest|min(?:imum)?|max(?:imum)?) \s*+ (?:of\ )? \d
           | (?:and|less|over|bonus|mod|modifier) \s*+ \d++ \s*+ $
           | {NUMBER_WORD} \ times \s*+ $
           | (?:\d++|{NUMBER_WORD}) [-\ ] sided | dés? \ (?:à\ )? \d
           | (?:highest|lowest|best|worst|twice|doubled?|half|halved) \s*+ $
           | (?:plus|minus) \b | -\ ?(?:low|high)est \s*+ $
    )""",
    re.VERBOSE,
)
_DICE = re.compile(r"(?<![^\W_])(?:(?P<sure>[0-9]++[dwдк][0-9]|[0-9]*+d%)|[0-9]*+d[0-9f][^\W_]*)")
_ROLL_WORD = re.compile(
    r"""(?<![^\W_]) (?: (?:adv|dis) (?![^\W_]|[-'][^\W\d])
                      | [kd][hl][0-9]
                      | re-?roll(?:s|ing)? \s*+ (?:[<>=0-9]|(?:ones|twos|once|on|any|all|below|under)\b)
                      | explod(?:e|es|ing) \s*+ (?:[<>=0-9]|on\s[0-9]|dice\b|$)
    )""",
    re.VERBOSE,
)
# Words that change a roll. Misspelt, as the whole comment but for a number, one would be shown and do nothing.
_PHRASES = ["advantage", "disadvantage", "with advantage", "with disadvantage", "drop lowest", "keep highest"]
_PHRASES += ["drop highest", "keep lowest"]
_BEFORE_A_NUMBER = ["plus", "minus"]
_ARITHMETIC = re.compile(
    r"""(?: [-+] | (?<=\s)[*/×] | [<>]=? ) \s*+ (?:\d++(?:\.\d*+)?|\.\d++) \s*+ $  # at the end, as in: dex +3
      | (?<!\ba\ )(?<!my\ )(?<!the\ )(?<!with\ ) (?:\+\s*+|(?<=\s)-) \d               # or sooner, but not: my +1 sword
    """,
    re.VERBOSE,
)

_MISSING_OPERATOR = f"An operator is missing here. Add one, as in 1d20 + 1d6, {_MARK_IT}"
_MISPLACED = {
    "whole": _MISSING_OPERATOR,
    "decimal": _MISSING_OPERATOR,
    "df": _MISSING_OPERATOR,
    "d": f"An operator is missing here, and dice cannot be counted by a group. Write 1d4 + 1d6, {_MARK_IT}",
    "(": f"An operator is missing before this parenthesis. Add one, as in 2 * (1d6), {_MARK_IT}",
    ")": "This parenthesis was never opened. Remove it, or add a ( before it.",
    ",": "A comma belongs in a set, as in (1d6, 1d8). To add a comment, start it with #.",
    "=": "A single = does not compare. Write ==, as in 1d6 == 3.",
    "[": "This label is never closed. End it with ], as in 1d6[fire].",
    "label": "A label goes right after its dice or number, as in 1d20 + 5[skill] adv.",
    "!": f"A ! explodes only the dice it touches, as in 2d6!. Move it, {_MARK_IT}",
    "adv": "Advantage goes right after the 1d20 or at the end, as in 1d20 + 5 adv.",
    "dis": "Disadvantage goes right after the 1d20 or at the end, as in 1d20 + 5 dis.",
}


def misplaced(text: str, token: Token) -> NotationError:
    """The fault of a token that cannot follow a finished term."""
    modifier = f"A modifier goes right after its dice and before any label, as in 4d6kh3[fire]. Move it, {_MARK_IT}"
    return NotationError(_MISPLACED.get(token.kind, modifier), text, token.start)


def read_comment(text: str, spelled: str, token: Token, opens_with_a_name: bool = False) -> str:
    """The comment, given the first token that the expression did not use. A likely slip is refused."""
    rest = spelled[token.start :]
    in_parentheses = token.kind == "(" and token.spaced and ")" in rest
    if token.kind != "end" and not in_parentheses:
        raise misplaced(text, token)
    if not rest or rest[0] == "#":
        return text[token.start + 1 :].strip()
    if not token.spaced:
        message = f"This touches the roll, but is not notation that I know. Correct it, {_MARK_IT}"
        raise NotationError(message, text, token.start)
    if slip := _find_slip(rest, opens_with_a_name):
        raise NotationError(slip[0], text, token.start + slip[1])
    return text[token.start + 1 if rest[0] == "-" else token.start :].strip()


def misspelt(comment: str) -> str | None:
    """The words of notation that a comment nearly is, as `advantge` and `plsu 5` are."""
    words = comment.rstrip("0123456789 ")
    if near := process.extractOne(words, _PHRASES, scorer=fuzz.ratio, score_cutoff=88):
        return near[0]
    has_number = words != comment.rstrip()
    return next((word for word in _BEFORE_A_NUMBER if has_number and set(word) == set(words)), None)


def _find_slip(comment: str, opens_with_a_name: bool) -> tuple[str, int] | None:
    """Why a comment with no # before it seems meant as part of the roll, and where."""
    unmarked = comment.partition("#")[0]
    if not opens_with_a_name and _OPENS_LIKE_NOTATION.match(unmarked) and not MENTION.match(comment):
        return f"This looks like part of the roll, but is not notation that I know. Correct it, {_MARK_IT}", 0
    if meant := misspelt(unmarked):
        return f"This looks like “{meant}”, misspelt. Correct it, {_MARK_IT}", 0
    for dice in _DICE.finditer(unmarked):
        if dice["sure"] or is_notation(dice[0]):
            return f"This is in the comment, so would not be rolled. Move it into the roll, {_MARK_IT}", dice.start()
    if word := _ROLL_WORD.search(unmarked, int(opens_with_a_name)):
        return (
            f"This is in the comment, so would not count. Write it after its dice, {_MARK_IT}",
            word.start(),
        )
    if number := _ARITHMETIC.search(unmarked):
        return f"This number is in the comment, so would not count. Move it into the roll, {_MARK_IT}", number.start()
    return None
