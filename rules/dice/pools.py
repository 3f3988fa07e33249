"""The dice of one term, or the members of one set, and what each modifier does to them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rules.dice.expression import Modifier, Value
from rules.dice.selection import Leaders, Selection

Draw = Callable[[int], Sequence[int]]
"""Rolls that many more of a term's dice: one round of rerolls or explosions."""


@dataclass(slots=True)
class Pool:
    """Each die's value in the order rolled. The other fields refer to dice by their index in `values`."""

    values: list[Value]
    kept: Sequence[int]  # rising
    replaced: list[tuple[int, Value]]  # what a die showed before a reroll, `mi` or `ma`, earliest first
    exploded: list[int]

    def kept_values(self) -> list[Value]:
        return self.values if len(self.kept) == len(self.values) else [self.values[index] for index in self.kept]

    def keep_or_drop(self, modifier: Modifier) -> None:
        picked = Selection(modifier.selectors).pick(self.values, self.kept)
        self.kept = sorted(picked) if modifier.kind == "k" else [index for index in self.kept if index not in picked]

    def modify(self, modifier: Modifier, draw: Draw) -> None:
        """Applies any modifier to the dice that are still kept."""
        match modifier.kind:
            case "k" | "p":
                self.keep_or_drop(modifier)
            case "mi" | "ma":
                self._clamp(modifier)
            case "rr" | "ro":
                self._reroll(modifier, draw)
            case "ra":
                if picked := Selection(modifier.selectors).pick(self.values, self.kept):
                    self.kept = [*self.kept, *self._add([min(picked)], draw)]
            case _:
                self._explode(Selection(modifier.selectors), draw)

    def _replace(self, index: int, value: int) -> None:
        self.replaced.append((index, self.values[index]))
        self.values[index] = value

    def _add(self, causes: list[int], draw: Draw) -> range:
        """Rolls one more die for each of `causes`, and gives the indices of the new dice."""
        start = len(self.values)
        self.values += draw(len(causes))
        self.exploded += causes
        return range(start, len(self.values))

    def _clamp(self, modifier: Modifier) -> None:
        bound = modifier.selectors[0].number
        values = self.values
        if modifier.kind == "mi":
            beyond = [index for index in self.kept if values[index] < bound]
        else:
            beyond = [index for index in self.kept if values[index] > bound]
        for index in beyond:
            self._replace(index, bound)

    def _reroll(self, modifier: Modifier, draw: Draw) -> None:
        selection = Selection(modifier.selectors)
        wave = sorted(selection.pick(self.values, self.kept))
        while wave:
            for index, face in zip(wave, draw(len(wave)), strict=True):
                self._replace(index, face)
            if modifier.kind == "ro":
                return
            wave = selection.matching(self.values, wave)

    def _explode(self, selection: Selection, draw: Draw) -> None:
        highest, lowest = Leaders(selection.highest, 1), Leaders(selection.lowest, -1)
        # More dice never raise an older die's rank, so each wave need only look at the newest.
        newest = self.kept
        kept = list(newest)
        while True:
            wave = selection.matching(self.values, newest)
            if selection.by_rank:
                wave = list({*wave, *highest.admit(self.values, newest), *lowest.admit(self.values, newest)})
            if not wave:
                break
            newest = self._add(wave, draw)
            kept += newest
        self.kept = kept
