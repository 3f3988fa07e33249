"""The arithmetic that a result carries, so that nothing has to work it out again."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from rules.core import Dice


class Term(NamedTuple):
    """One named part of a sum, such as `Term("Ranged Combat", 5)` or `Term("Bulletproof Vest", -6)`."""

    name: str
    value: int


def total(terms: Iterable[Term]) -> int:
    return sum([term.value for term in terms])


def percent(chance: Fraction) -> int:
    """A chance as a whole percentage. Halves round up, and only a certainty is 0 or 100 (ruling C12)."""
    top, bottom = chance.numerator, chance.denominator
    rounded = (200 * top + bottom) // (2 * bottom)
    return rounded if bottom == 1 else min(99, max(1, rounded))


def written(terms: Iterable[Term]) -> str:
    """`Grace 6 + Cover 2 − Wounds 1`. A term with no name is a bare number."""
    text = ""
    for name, value in terms:
        if text:
            text += " − " if value < 0 else " + "
        elif value < 0:
            text = "−"
        text += f"{name} {abs(value)}" if name else str(abs(value))
    return text


class Check(NamedTuple):
    """A roll of one die, whose sides are the sum of `die`. `roll` is 0 until it has been rolled.

    With a `target`, the `terms` are added to the roll to reach it. Without, their sum is a Threshold to stay within.
    """

    terms: tuple[Term, ...]
    die: tuple[Term, ...]
    target: int | None = None
    roll: int = 0
    degree: int = 0
    opposed: bool = False  # its total is compared with another, and not with the target

    @property
    def sides(self) -> int:
        return max(1, total(self.die))

    @property
    def passed(self) -> bool:
        return self.roll <= total(self.terms) if self.target is None else self.roll + total(self.terms) >= self.target

    @property
    def chance(self) -> Fraction:
        faces = total(self.terms) if self.target is None else self.sides + 1 - self.target + total(self.terms)
        return Fraction(min(max(faces, 0), self.sides), self.sides)

    @property
    def score(self) -> int:
        """What decides an opposed check: the total or, under a Threshold, a success and then its degree."""
        if self.target is not None:
            return self.roll + total(self.terms)
        return 1 + self.degree if self.passed else 0

    def rolled(self, dice: Dice) -> "Check":
        """This check, with its die rolled."""
        return self._replace(roll=dice.roll(1, self.sides)[0])

    def without_reasons(self) -> "Check":
        """The same roll and chance, without naming the terms that an opponent can add.

        Those are in the die of a roll under a Threshold, and among the bonuses of a roll against a target.
        """
        if self.target is None:
            return self._replace(die=(Term("", total(self.die)),))
        return self._replace(terms=(Term("", total(self.terms)),))

    @property
    def against(self) -> str:
        """What follows the roll: `in D20 against Threshold 9 · 45%`."""
        if self.opposed:
            return f"on d20, total {self.score}"
        if self.target is None:
            text = f"in D{self.sides} against Threshold {total(self.terms)}"
        else:
            text = f"on d20, total {self.roll + total(self.terms)} against {self.target}"
        return f"{text} · {percent(self.chance)}%" + (f" · degree {self.degree}" if self.degree else "")

    @property
    def sums(self) -> list[str]:
        """The working: the sum of the terms, and that of the die if it has several parts."""
        lines = [written(self.terms)] if self.target is None else [written([Term("", self.roll), *self.terms])]
        return [*lines, f"D{written(self.die)}"] if len(self.die) > 1 else lines
