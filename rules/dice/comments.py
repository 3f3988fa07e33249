"""What follows the expression: a comment, or a slip that would silently change the roll if taken for one."""

import re

from rules.dice.tokens import MENTION, NotationError, Token, is_notation

_MARK_IT = "or put # before it to make it a comment."
_OPENS_LIKE_NOTATION = re.compile(r"(?:[^\w\s]+\s*)?\d+(?!\w)|[^\W\d_]{1,3}\d")
_DICE = re.compile(r"(?<![^\W_])(?:(?P<sure>[0-9]+d[0-9]|[0-9]*d%)|[0-9]*d[0-9f][^\W_]*)", re.IGNORECASE)
_ADVANTAGE = re.compile(r"(?<![^\W_])(?:adv|dis|advantage|disadvantage)(?![^\W_])", re.IGNORECASE)
_ENDS_SIGNED = re.compile(r"[-+−–]\s*(?:\d+(?:\.\d*)?|\.\d+)\s*$")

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


def read_comment(text: str, token: Token) -> str:
    """The comment, given the first token that the expression did not use."""
    rest = text[token.start :]
    aside = token.kind == "(" and token.spaced and ")" in rest
    if token.kind != "end" and not aside:
        raise misplaced(text, token)
    if not rest or rest[0] == "#":
        return rest[1:].strip()
    if not token.spaced:
        message = "This is not dice notation, and it touches the roll. Put a space or # before a comment."
        raise NotationError(message, text, token.start)
    if slip := _find_slip(rest):
        raise NotationError(slip[0], text, token.start + slip[1])
    return rest.strip()


def _find_slip(comment: str) -> tuple[str, int] | None:
    """Why an unmarked comment seems meant as part of the roll, and where."""
    unmarked = comment.partition("#")[0]
    if _OPENS_LIKE_NOTATION.match(unmarked) and not MENTION.match(comment):
        return f"This looks like part of the roll, but is not notation that I know. Correct it, {_MARK_IT}", 0
    for dice in _DICE.finditer(unmarked):
        if dice["sure"] or is_notation(dice[0].lower()):
            return f"This is in the comment, so would not be rolled. Move it into the roll, {_MARK_IT}", dice.start()
    if word := _ADVANTAGE.search(unmarked):
        return f"This word is in the comment, so would not count. Move it next to the roll, {_MARK_IT}", word.start()
    if number := _ENDS_SIGNED.search(unmarked):
        return f"This number is in the comment, so would not count. Move it into the roll, {_MARK_IT}", number.start()
    return None
