"""Which dice, or members of a set, a modifier picks."""

from collections.abc import Iterable, Sequence
from heapq import heappush, heappushpop
from math import inf

from rules.dice.expression import Selector, Value


class Selection:
    """A modifier's selectors, merged so that any number of them costs as much as one of each kind."""

    __slots__ = ("above", "below", "equal", "highest", "lowest")

    def __init__(self, selectors: Iterable[Selector]) -> None:
        self.highest = self.lowest = 0
        self.above, self.below = inf, -inf
        self.equal: set[Value] = set()
        for selector in selectors:
            if selector.kind == "h":
                self.highest = max(self.highest, selector.number)
            elif selector.kind == "l":
                self.lowest = max(self.lowest, selector.number)
            elif selector.kind in (">", ">="):
                self.above = min(self.above, selector.number)
            elif selector.kind in ("<", "<="):
                self.below = max(self.below, selector.number)
            if "=" in selector.kind:
                self.equal.add(selector.number)

    @property
    def by_rank(self) -> bool:
        return bool(self.highest or self.lowest)

    @property
    def by_value(self) -> bool:
        return bool(self.equal) or self.above != inf or self.below != -inf

    def matches(self, value: Value) -> bool:
        """Whether a value is picked whatever its rank."""
        return value > self.above or value < self.below or value in self.equal

    def matching(self, values: Sequence[Value], among: Sequence[int]) -> list[int]:
        """Those of the indices `among` whose values are picked whatever their rank."""
        above, below, equal = self.above, self.below, self.equal
        return [index for index in among if (value := values[index]) > above or value < below or value in equal]

    def covers(self, faces: range) -> bool:
        """Whether every face is picked. It never walks the faces, of which there may be a million."""
        low, high = max(faces[0], self.below), min(faces[-1], self.above)
        return high - low + 1 <= sum(low <= face <= high for face in self.equal)

    def pick(self, values: Sequence[Value], among: Sequence[int]) -> set[int]:
        """Those of the rising indices `among` whose values are picked. The earlier wins a tie."""
        picked = set(self.matching(values, among)) if self.by_value else set()
        if self.highest:
            picked.update(sorted(among, key=values.__getitem__, reverse=True)[: self.highest])
        if self.lowest:
            picked.update(sorted(among, key=values.__getitem__)[: self.lowest])
        return picked


class Leaders:
    """The highest few dice (the lowest, if `sign` is -1) of a growing pool, without sorting it again for each wave."""

    def __init__(self, size: int, sign: int) -> None:
        self._size = size
        self._sign = sign
        self._heap: list[tuple[Value, int]] = []

    def admit(self, values: Sequence[Value], arrivals: Sequence[int]) -> list[int]:
        """Adds the dice at these indices, and gives those of them that now lead."""
        if not self._size:
            return []
        ranks = [(self._sign * values[index], -index) for index in arrivals]
        for rank in ranks:
            if len(self._heap) < self._size:
                heappush(self._heap, rank)
            else:
                heappushpop(self._heap, rank)
        return [-rank[1] for rank in ranks if rank >= self._heap[0]]
