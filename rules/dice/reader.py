"""A place in a list of tokens, and the small steps that the parser takes through it."""

from fractions import Fraction

from rules.dice.expression import Number
from rules.dice.limits import LARGEST_NUMBER
from rules.dice.tokens import NotationError, Token

_TOO_LARGE = f"A number can be at most {LARGEST_NUMBER:,}. Use a smaller one."


class Reader:
    """`next` is the token that comes next, and `last` the one just taken."""

    def __init__(self, text: str, tokens: list[Token]) -> None:
        self.text = text
        self._tokens = iter(tokens)
        self.last = self.next = next(self._tokens)

    def take(self) -> Token:
        self.last = self.next
        self.next = next(self._tokens, self.last)
        return self.last

    def skip(self, kind: str) -> bool:
        """Takes the next token if it is of this kind."""
        if self.next.kind != kind:
            return False
        self.take()
        return True

    def fault(self, message: str, token: Token | None = None) -> NotationError:
        """An error that points at `token`, or else at the next one."""
        return NotationError(message, self.text, (token or self.next).start)

    def whole(self, otherwise: str) -> int:
        """Takes a whole number. `otherwise` is what to say if there is none."""
        if self.next.kind != "whole":
            raise self.fault(otherwise)
        value = int(self.take().text)
        if value > LARGEST_NUMBER:
            raise self.fault(_TOO_LARGE, self.last)
        return value

    def decimal(self) -> Number:
        """Takes a number with a point in it, exactly."""
        units, _, places = self.take().text.partition(".")
        digits = f"{int(units or 0)}.{places}".rstrip("0").rstrip(".")
        value = Fraction(digits) if "." in digits else int(digits)
        if value > LARGEST_NUMBER:
            raise self.fault(_TOO_LARGE, self.last)
        return Number(value, digits)
