"""Reads what a player typed: `[repeat] expression [adv|dis] [comment]`, or several of those parted by semicolons."""

import re
from dataclasses import replace
from functools import lru_cache

from rules.core import Refusal
from rules.dice.comments import read_comment
from rules.dice.expression import FATE, Chain, DiceTerm, Expression, Node, Number, Signed
from rules.dice.limits import LONGEST_TEXT, MOST_PARTS, MOST_REPEATS, MOST_ROLLS
from rules.dice.modifiers import ON_DICE, changes_nothing
from rules.dice.parser import Parser
from rules.dice.spelling import respelled
from rules.dice.tokens import NotationError, Token, tokenise

__all__ = ["REPEAT", "Expression", "NotationError", "check_length", "highest_roll", "parse", "roll_spans", "single"]

REPEAT = re.compile(r"^\s*+(?P<count>[0-9]++)(?:(?P<repeats>\s*+#|[x×](?=\s))|(?P<unclear>x))")
_LABEL_OR_BREAK = re.compile(r"\[[^\]]*+\]?|[;#]")
_OPENS_WITH_A_ROLL = re.compile(r"^[\s0-9(),.+*/x×#-]*+d[0-9%f]|^[\s(+-]*+[0-9][\s0-9(),.+*/-]*+(?:#|$)")


@lru_cache(maxsize=512)
def parse(text: str) -> Expression:
    """The rolls that `text` asks for. Any fault is a `NotationError`."""
    check_length(text)
    spelled = respelled(text)
    if ";" not in spelled:
        return _one_roll(text, spelled, MOST_PARTS)
    spans, rolls = roll_spans(spelled), []
    if len(spans) > MOST_ROLLS:
        raise NotationError(f"At most {MOST_ROLLS} rolls can be made at once.", text, spans[MOST_ROLLS].start)
    for span in spans:
        try:
            rolls.append(_one_roll(text[span], spelled[span], MOST_PARTS // len(spans)))
        except NotationError as fault:
            raise NotationError(str(fault), text, span.start + fault.position) from None
    if sum(each.repeat for each in rolls) > MOST_REPEATS:
        raise NotationError(f"That is over {MOST_REPEATS} rolls, counting repeats. Make fewer.", text, spans[-1].start)
    return replace(rolls[0], others=tuple(rolls[1:]))


def check_length(text: str) -> None:
    if len(text) > LONGEST_TEXT:
        message = f"A roll can be at most {LONGEST_TEXT} characters long, and that is {len(text)}. Shorten it."
        raise NotationError(message, text, LONGEST_TEXT)


def roll_spans(spelled: str) -> list[slice]:
    """Where each roll lies. A semicolon parts two if a roll follows it; after a #, only if that has its own # too."""
    spans: list[slice] = []
    start, in_comment = 0, False
    for mark in _LABEL_OR_BREAK.finditer(spelled):
        if mark[0] == "#":
            in_comment = in_comment or not spelled[start : mark.start()].strip().isdecimal()  # 3#1d6 repeats
        elif mark[0] == ";":
            following = spelled[mark.end() :].partition(";")[0]
            if not in_comment and not spelled[mark.end() :].strip():
                return [*spans, slice(start, mark.start())]
            if _OPENS_WITH_A_ROLL.match(following) and (not in_comment or "#" in following):
                spans.append(slice(start, mark.start()))
                start, in_comment = mark.end(), False
    return [*spans, slice(start, len(spelled))]


def _one_roll(text: str, spelled: str, most_parts: int) -> Expression:
    repeat, start = 1, 0
    leading = REPEAT.match(spelled)
    if leading and leading["repeats"]:
        repeat, start = int(leading["count"]), leading.end()
        if not 1 <= repeat <= MOST_REPEATS:
            message = f"A roll can be repeated from 1 to {MOST_REPEATS} times. Choose a count in between."
            raise NotationError(message, text, leading.start("count"))

    tokens = tokenise(text, spelled, start)
    if repeat > 1 and len(tokens) * repeat > most_parts:
        message = f"A roll can have at most {MOST_PARTS:,} numbers, words and signs, counting repeats. Repeat it less."
        raise NotationError(message, text, 0)
    named = len(tokens) > 4 and tokens[-3].spaced and _ends_with_a_name(text, tokens)
    if named:
        tokens[-3:] = [Token("end", "", tokens[-3].start, spaced=True)]
    parser = Parser(text, tokens, repeat)
    root = parser.expression()
    if parser.advantage_word:
        root = Parser(text, tokens, repeat, parser.advantage_word).expression()
    if leading and leading["unclear"] and parser.last_dice:
        message = "This x could repeat or multiply. Write 6x 4d6, with a space, to repeat, or 6 * 4d6 to multiply."
        raise NotationError(message, text, leading.start("unclear"))
    end = parser.next
    comment = read_comment(text, spelled, end, named) if end.start < len(text) else ""
    return Expression(root, repeat, comment, text[: end.start].strip())


def _ends_with_a_name(text: str, tokens: list[Token]) -> bool:
    """Whether the last modifier, set apart by a space, is really the comment's first word, as in `1d20 K9 bites`.

    It is if it could change nothing. If it could, and is in capitals before more words, as `MI6` may be, it is refused.
    """
    word, number, end = tokens[-3:]
    if word.kind not in ON_DICE or word.kind in ("d", "!") or number.kind != "whole" or number.spaced:
        return False
    if any(token.kind == ")" for token in tokens):  # it may belong to a set, and not to the last dice
        return False
    before = Parser(text, [*tokens[:-3], end], 1)
    before.expression()
    if before.last_dice and changes_nothing(word.kind, int(number.text), before.last_dice):
        return True
    shouted = text[word.start].isupper() and not text[: word.start].isupper()
    if shouted and word.kind in ("mi", "ma", "e", "p", "ra") and text[end.start : end.start + 1].isalpha():
        message = "This could be a modifier or a name. Join it to its dice, or put # before it to make it a comment."
        raise NotationError(message, text, word.start)
    return False


def single(expression: Expression) -> Expression:
    """The expression, if it has one total. A repeat, or several rolls, is refused."""
    if expression.repeat > 1 or expression.others:
        raise Refusal("This must be one roll, such as 2d6+1. Leave out any repeat or semicolon.")
    return expression


def highest_roll(expression: Expression) -> int:
    """The most that a plain sum of dice and whole numbers can come to. Anything fancier is refused."""
    return _highest(single(expression).root, 1)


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
