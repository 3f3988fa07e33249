"""The result of working out odds. It is kept out of `odds` so that using it does not import icepool."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from rules.dice.arithmetic import calculate


@dataclass(frozen=True)
class Odds:
    ways: Mapping[int, int]  # each possible total, lowest first, and its weight
    explosion_cutoff: int | None  # if dice explode: each was followed for this many added dice, and no further

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(total * ways for total, ways in self.ways.items()), sum(self.ways.values()))

    @property
    def lowest(self) -> int:
        return min(self.ways)

    @property
    def highest(self) -> int:
        return max(self.ways)

    def chance(self, comparison: str, target: int) -> Fraction:
        """The chance that the total compares so with the target."""
        passing = sum(ways for total, ways in self.ways.items() if calculate(total, comparison, target))
        return Fraction(passing, sum(self.ways.values()))
