"""What the operators mean, for rolls and odds alike."""

import operator
from collections.abc import Callable

from rules.core import Refusal
from rules.dice.expression import Value
from rules.dice.limits import LARGEST_VALUE

_OPERATORS: dict[str, Callable[[Value, Value], Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "//": operator.floordiv,
    "%": operator.mod,
    "==": lambda left, right: int(left == right),
    "!=": lambda left, right: int(left != right),
    "<": lambda left, right: int(left < right),
    "<=": lambda left, right: int(left <= right),
    ">": lambda left, right: int(left > right),
    ">=": lambda left, right: int(left >= right),
}


def calculate(left: Value, symbol: str, right: Value) -> Value:
    """One operation. Dividing by zero, and a result that is too large, are refused."""
    try:
        return bounded(_OPERATORS[symbol](left, right))
    except ZeroDivisionError:
        raise Refusal("That divides by zero. Divide by something that cannot come to 0.") from None


def bounded(value: Value) -> Value:
    """The value, unless it is too large."""
    if not -LARGEST_VALUE <= value <= LARGEST_VALUE:
        raise Refusal(f"No value in a roll can pass {LARGEST_VALUE:,} in size. Use smaller numbers.")
    return value
