"""The arithmetic that a result carries, so that nothing has to work it out again."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple


class Term(NamedTuple):
    """One named part of a sum, such as `Term("Ranged Combat", 5)` or `Term("Bulletproof Vest", -6)`."""

    name: str
    value: int


def total(terms: Iterable[Term]) -> int:
    return sum(term.value for term in terms)


def percent(chance: Fraction) -> int:
    """Halves round up, and only a certainty is 0 or 100 (ruling C12)."""
    top, bottom = chance.numerator, chance.denominator
    rounded = (200 * top + bottom) // (2 * bottom)
    return rounded if bottom == 1 else min(99, max(1, rounded))
