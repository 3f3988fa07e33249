"""Rolls an expression, keeping every die so that the reply can show its working."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from rules.core import Dice, Refusal
from rules.dice.arithmetic import bounded, calculate
from rules.dice.expression import Chain, DiceTerm, Expression, Group, Labelled, Node, Number, Signed, Value
from rules.dice.limits import MOST_DICE
from rules.dice.pools import Pool


class Roll(NamedTuple):
    expression: Expression
    totals: tuple[int, ...]
    # For each total, in written order: a pool for each dice term, and for each group that has no `inner` term.
    pools: tuple[tuple[Pool, ...], ...]
    dice_rolled: int


def roll(expression: Expression, dice: Dice) -> Roll:
    roller = _Roller(dice)
    totals = []
    pools = []
    for _ in range(expression.repeat):
        totals.append(int(roller.value(expression.root)))
        pools.append(tuple(roller.pools))
        roller.pools.clear()
    return Roll(expression, tuple(totals), tuple(pools), roller.rolled)


class _Roller:
    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.rolled = 0
        self.pools: list[Pool] = []

    def value(self, node: Node) -> Value:
        if isinstance(node, DiceTerm):
            values = self._dice_pool(node).kept_values()
            if goal := node.successes:
                return sum(calculate(value, goal.comparison, goal.target) for value in values)
            return sum(values)
        if isinstance(node, Number):
            return node.value
        if isinstance(node, Chain):
            value = self.value(node.first)
            for symbol, operand in node.rest:
                value = calculate(value, symbol, self.value(operand))
            return value
        if isinstance(node, Signed):
            return node.factor * self.value(node.term)
        if isinstance(node, Labelled):
            return self.value(node.term)
        return bounded(sum(self._group_pool(node).kept_values()))

    def _dice_pool(self, term: DiceTerm) -> Pool:
        pool = Pool(list(self._draw(term.faces, term.count)), range(term.count))
        self.pools.append(pool)
        for modifier in term.modifiers:
            pool.modify(modifier, partial(self._draw, term.faces))
        return pool

    def _group_pool(self, group: Group) -> Pool:
        inner = group.inner
        if inner is None:
            pool = Pool([], range(len(group.members)))
            self.pools.append(pool)
            pool.values += [self.value(member) for member in group.members]
        else:
            pool = self._group_pool(inner) if isinstance(inner, Group) else self._dice_pool(inner)
        for modifier in group.modifiers:
            pool.keep_or_drop(modifier)
        return pool

    def _draw(self, faces: range, count: int) -> Sequence[int]:
        self.rolled += count
        if self.rolled > MOST_DICE:
            raise Refusal(
                f"A roll can use at most {MOST_DICE:,} dice, counting repeats, explosions and rerolls. "
                "Roll fewer, or explode and reroll on fewer faces."
            )
        drawn = self._dice.roll(count, len(faces))
        return drawn if faces.start == 1 else [faces[face - 1] for face in drawn]
