"""The result of working out odds. It stands apart from `odds` so that reading one does not import icepool."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Odds:
    ways: Mapping[int, int]  # each possible total, lowest first, and its weight
    explosion_cutoff: int | None  # if dice explode: each was followed for this many added dice, and no further

    @property
    def chances(self) -> dict[int, Fraction]:
        all_ways = sum(self.ways.values())
        return {total: Fraction(ways, all_ways) for total, ways in self.ways.items()}

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(total * ways for total, ways in self.ways.items()), sum(self.ways.values()))

    @property
    def lowest(self) -> int:
        return min(self.ways)

    @property
    def highest(self) -> int:
        return max(self.ways)

    def at_least(self, target: int) -> Fraction:
        return Fraction(sum(ways for total, ways in self.ways.items() if total >= target), sum(self.ways.values()))
