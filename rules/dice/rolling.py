"""Rolls an expression, keeping every die so that the reply can show its working.

Modifiers are paid for in steps: one for each die that a modifier looks at, and a few more for each round of rerolls or
explosions. A roll that runs out of steps is refused, so that none can hold up other players.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from rules.core import Dice, Refusal
from rules.dice.arithmetic import bounded, calculate
from rules.dice.expression import (
    COMPARISONS,
    D20,
    Chain,
    DiceTerm,
    Expression,
    Group,
    Labelled,
    Node,
    Number,
    Signed,
    Successes,
    Value,
)
from rules.dice.limits import MOST_DICE, MOST_STEPS
from rules.dice.pools import Pool
from rules.text.cleaning import one_line

STEPS_PER_ROUND = 20


@dataclass(slots=True)
class Outcome:
    """One total, and how it came about."""

    total: int
    pools: list[Pool]  # in written order: one for each dice term, and for each group that has no `inner` term
    natural: int  # 20 or 1 if a lone d20 that counts shows it, or else 0
    compared: tuple[Value, Value] | None  # the two sides of the last comparison


@dataclass(slots=True)
class Roll:
    """An expression, and all that came of rolling it."""

    expression: Expression
    outcomes: list[Outcome]  # one for each repeat
    dice_rolled: int
    others: list["Roll"]  # those after semicolons

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(outcome.total for each in (self, *self.others) for outcome in each.outcomes)

    def counted(self) -> tuple[int, DiceTerm] | None:
        """For a roll such as `8d10 > 7`, which other tools read die by die: how many dice pass, and our way to ask."""
        match self.expression.comparison:
            case DiceTerm(successes=None) as term, "<" | "<=" | ">" | ">=" as sign, Number(int(target)):
                values = self.outcomes[0].pools[0].kept_values()
            case _:
                return None
        if len(values) < 2 or len(self.totals) > 1 or target > term.faces[-1] or (sign, target) == ("<", 0):
            return None
        goal = Successes(f"{sign[0]}=", target + {"<": -1, ">": 1}.get(sign, 0))
        return goal.count_in(values), replace(term, successes=goal)

    def summary(self) -> str:
        """One plain line: `1d20 + 5 → 14 (stealth)`."""
        results = [str(outcome.total) for outcome in self.outcomes]
        if self.expression.comparison:
            results = ["yes" if outcome.total else "no" for outcome in self.outcomes]
        comment = f" ({self.expression.comment})" if self.expression.comment else ""
        own = f"{self.expression.notation} → {', '.join(results)}{comment}"
        return one_line("; ".join([own, *(each.summary() for each in self.others)]))


def roll(expression: Expression, dice: Dice, most_dice: int = MOST_DICE, most_steps: int = MOST_STEPS) -> Roll:
    roller = _Roller(dice, most_dice, most_steps)
    rolled = roller.roll(expression)
    for other in expression.others:
        rolled.others.append(roller.roll(other))
    return rolled


class _Roller:
    __slots__ = ("_dice", "_most_dice", "_most_steps", "_outcome", "_rolled", "_steps")

    def __init__(self, dice: Dice, most_dice: int, most_steps: int) -> None:
        self._dice = dice
        self._most_dice = most_dice
        self._most_steps = most_steps
        self._rolled = self._steps = 0

    def roll(self, expression: Expression) -> Roll:
        before = self._rolled
        outcomes: list[Outcome] = []
        for _ in range(expression.repeat):
            outcome = self._outcome = Outcome(0, [], 0, None)
            outcome.total = int(self._value(expression.root))
            outcomes.append(outcome)
        return Roll(expression, outcomes, self._rolled - before, [])

    def _value(self, node: Node) -> Value:
        if type(node) is DiceTerm:
            return self._dice_value(node)
        if type(node) is Chain:
            value = self._value(node.first)
            for symbol, operand in node.rest:
                right = operand.value if type(operand) is Number else self._value(operand)
                if symbol in COMPARISONS:
                    self._outcome.compared = value, right
                value = calculate(value, symbol, right)
            return value
        if isinstance(node, Number):
            return node.value
        if isinstance(node, Signed):
            return node.factor * self._value(node.term)
        if isinstance(node, Labelled):
            return self._value(node.term)
        assert isinstance(node, Group)
        return bounded(sum(self._group_pool(node).kept_values()))

    def _dice_value(self, term: DiceTerm) -> Value:
        pool = self._dice_pool(term)
        values = pool.kept_values() if term.modifiers else pool.values
        if term.successes:
            return term.successes.count_in(values)
        if len(values) == 1 and values[0] in (1, 20) and _is_natural(term):
            self._outcome.natural = int(values[0])
        return sum(values)

    def _dice_pool(self, term: DiceTerm) -> Pool:
        pool = Pool(list(self._draw(term.faces, term.count)), range(term.count), [], [])
        self._outcome.pools.append(pool)
        for modifier in term.modifiers:
            self._spend(len(pool.kept))
            pool.modify(modifier, partial(self._draw_again, term.faces))
        return pool

    def _group_pool(self, group: Group) -> Pool:
        inner, natural = group.inner, self._outcome.natural
        if inner is None:
            pool = Pool([], range(len(group.members)), [], [])
            self._outcome.pools.append(pool)
            pool.values += [self._value(member) for member in group.members]
        else:
            pool = self._group_pool(inner) if isinstance(inner, Group) else self._dice_pool(inner)
        for modifier in group.modifiers:
            self._spend(len(pool.kept))
            pool.keep_or_drop(modifier)
            self._outcome.natural = natural  # a member's die may have been dropped
        return pool

    def _draw(self, faces: range, count: int) -> Sequence[int]:
        self._rolled += count
        if self._rolled > self._most_dice:
            raise Refusal(
                f"This roll can use at most {self._most_dice:,} dice, counting repeats, explosions and rerolls. "
                "Roll fewer, or explode and reroll on fewer faces."
            )
        drawn = self._dice.roll(count, len(faces))
        return drawn if faces.start == 1 else [faces[face - 1] for face in drawn]

    def _draw_again(self, faces: range, count: int) -> Sequence[int]:
        self._spend(STEPS_PER_ROUND)
        return self._draw(faces, count)

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > self._most_steps:
            raise Refusal(
                f"This roll's modifiers can take at most {self._most_steps:,} steps: one for each die that they look "
                f"at, and {STEPS_PER_ROUND} for each round of rerolls or explosions. Use fewer dice or modifiers."
            )


def _is_natural(term: DiceTerm) -> bool:
    """Whether the term is of d20s that show what they rolled."""
    return term.faces == D20 and not any(modifier.kind in ("mi", "ma") for modifier in term.modifiers)
