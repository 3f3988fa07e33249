"""Operations on icepool's distributions that refuse to start once a roll's odds would take too long."""

from collections.abc import Callable, Sequence
from typing import Any

from icepool import Die  # type: ignore[import-untyped]

from rules.core import Refusal

# Work is estimated before it is done, in units of about a microsecond.
_MOST_WORK = 3_000_000
_PER_DIE = 30
PER_OUTCOME = 4


class Budget:
    """The work that is left for one roll's odds. Each operation on distributions is paid for from it in advance."""

    def __init__(self) -> None:
        self._left: float = _MOST_WORK
        self.exploded = False

    def require(self, cost: float) -> None:
        """Refuse if this much is not left."""
        if cost > self._left:
            raise Refusal("That has too many outcomes to work out exactly. Try fewer dice, sides or modifiers.")

    def spend(self, cost: float) -> None:
        self.require(cost)
        self._left -= cost + _PER_DIE

    def uniform(self, faces: range) -> Die:
        self.spend(len(faces) * PER_OUTCOME)
        return Die(faces)

    def map(self, die: Die, change: Callable[[Any], object], each: float = 0) -> Die:
        self.spend(len(die) * (PER_OUTCOME + each))
        return die.unary_operator(change)

    def combine(self, left: Die, right: Die, operator: Callable[[Any, Any], object], each: float = 1) -> Die:
        # Long weights multiply slowly, and how many outcomes the pairs make is known only afterwards.
        self.spend(len(left) * len(right) * (each + _bits(left) * _bits(right) / 400_000))
        combined = left.binary_operator(right, operator)
        self.spend(len(combined) * PER_OUTCOME)
        return combined

    def mix(self, parts: Sequence[tuple[Die, int]]) -> Die:
        """One of several distributions, each chosen in proportion to its weight."""
        self.spend(sum(PER_OUTCOME + len(die) * (PER_OUTCOME + _bits(die) / 100) for die, _ in parts))
        return Die([die for die, _ in parts], times=[weight for _, weight in parts]).simplify()

    def branch(self, die: Die, test: Callable[[Any], bool], yes: Callable[[Die], Die], no: Callable[[Die], Die]) -> Die:
        """Sends the outcomes that pass `test` one way, and the rest the other."""
        parts = [(self.only(die, test), yes), (self.only(die, lambda value: not test(value)), no)]
        return self.mix([(then(part), part.denominator()) for part, then in parts if len(part)])

    def only(self, die: Die, test: Callable[[Any], bool]) -> Die:
        self.spend(len(die) * PER_OUTCOME)
        return Die({value: weight for value, weight in die.items() if test(value)})

    def total(self, die: Die, count: int) -> Die:
        """The sum of `count` rolls of a die with whole outcomes."""
        if count == 0:
            return Die([0])
        outcomes = (die.max_outcome() - die.min_outcome() + 1) * count * (count - 1) // 2
        self.spend(outcomes * (2 + len(die) * (0.15 + count * _bits(die) / 10_000)) + count * _PER_DIE)
        return sum([die] * (count - 1), start=die)


def _bits(die: Die) -> int:
    return int(die.denominator().bit_length())
