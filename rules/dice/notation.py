"""Reads what a player typed: `[repeat] expression [adv|dis] [comment]`."""

import re
from functools import lru_cache

from rules.core import Refusal
from rules.dice.comments import read_comment
from rules.dice.expression import FATE, Chain, DiceTerm, Expression, Node, Number, Signed
from rules.dice.limits import LONGEST_TEXT, MOST_REPEATS
from rules.dice.parser import Parser
from rules.dice.tokens import NotationError, tokenise

__all__ = ["Expression", "NotationError", "highest_roll", "parse"]

_LEADING_COUNT = re.compile(r"\s*(?P<count>[0-9]+)(?:(?P<repeats>\s*#|[xX×](?=\s))|(?P<unclear>[xX]))")


@lru_cache(maxsize=512)
def parse(text: str) -> Expression:
    """The roll that `text` asks for. Any fault is a `NotationError`."""
    if len(text) > LONGEST_TEXT:
        message = f"A roll can be at most {LONGEST_TEXT} characters long, and that is {len(text)}. Shorten it."
        raise NotationError(message, text, LONGEST_TEXT)
    repeat, start = 1, 0
    leading = _LEADING_COUNT.match(text)
    if leading and leading["repeats"]:
        repeat, start = int(leading["count"]), leading.end()
        if not 1 <= repeat <= MOST_REPEATS:
            message = f"A roll can be repeated from 1 to {MOST_REPEATS} times. Choose a count in between."
            raise NotationError(message, text, leading.start("count"))

    tokens = tokenise(text, start)
    parser = Parser(text, tokens, repeat)
    root = parser.expression()
    if parser.advantage_word:
        # The word comes after the die that it changes, so the die is read again.
        root = Parser(text, tokens, repeat, parser.advantage_word).expression()
    if leading and leading["unclear"] and parser.has_dice:
        message = "This x could repeat or multiply. Write 6x 4d6, with a space, to repeat, or 6 * 4d6 to multiply."
        raise NotationError(message, text, leading.start("unclear"))
    return Expression(root, repeat, read_comment(text, parser.next), text[: parser.next.start].strip())


def highest_roll(expression: Expression) -> int:
    """The most that a plain sum of dice and whole numbers can come to. Anything fancier is refused."""
    if expression.repeat > 1:
        raise Refusal("This must be a single roll, such as 2d6+1. Leave out the repeat.")
    return _highest(expression.root, 1)


def _highest(node: Node, sign: int) -> int:
    match node:
        case Number(int(value)):
            return sign * value
        case DiceTerm(count, faces, (), None) if faces != FATE:
            return count * max(sign * faces[0], sign * faces[-1])
        case Signed():
            return _highest(node.term, sign * node.factor)
        case Chain(first, rest) if rest[0][0] in ("+", "-"):
            return _highest(first, 1) + sum(_highest(term, 1 if operator == "+" else -1) for operator, term in rest)
    raise Refusal("This must be a plain sum of dice and whole numbers, such as 2d6+1. Leave out anything else.")
