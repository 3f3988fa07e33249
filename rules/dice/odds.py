"""Exact odds. This can take seconds, so only the odds subprocess imports it.

A pool of dice is worked out in the cheapest of three ways that fits its modifiers: die by die, if no die's fate
depends on another's; by icepool's keep, for one `kh`, `kl`, `ph` or `pl`; or else by listing every hand of faces.
"""

from collections.abc import Callable, Sequence
from functools import partial
from math import comb
from typing import Any

from icepool import Die  # type: ignore[import-untyped]

from rules.core import Refusal
from rules.dice.arithmetic import bounded, calculate
from rules.dice.chances import Odds
from rules.dice.expression import (
    Chain,
    DiceTerm,
    Expression,
    Group,
    Labelled,
    Modifier,
    Node,
    Number,
    Signed,
    Successes,
    Value,
)
from rules.dice.selection import Selection

__all__ = ["EXPLOSION_CUTOFF", "Odds", "distribution"]

EXPLOSION_CUTOFF = 10
# Work is estimated before it is done, in units of about a microsecond.
_MOST_WORK = 3_000_000
_PER_DIE = 30
_PER_OUTCOME = 4
_MOST_RANKED_OUTCOMES = 400  # icepool's keep recurses for each outcome
_ONE_FOR_ONE = ("rr", "ro", "mi", "ma")

Hand = tuple[Value, ...]  # the kept faces, in rising order


def distribution(expression: Expression) -> Odds:
    """The odds of one roll, whatever the repeat. What would take too long is refused."""
    work = _Work()
    totals = work.map(_value(expression.root, work), int).simplify()
    return Odds(dict(totals.items()), EXPLOSION_CUTOFF if work.exploded else None)


class _Work:
    """Operations on distributions, each paid for in advance from one budget."""

    def __init__(self) -> None:
        self._left: float = _MOST_WORK
        self.exploded = False

    def require(self, cost: float) -> None:
        if cost > self._left:
            raise Refusal("That has too many outcomes to work out exactly. Try fewer dice, sides or modifiers.")

    def spend(self, cost: float) -> None:
        self.require(cost)
        self._left -= cost + _PER_DIE

    def uniform(self, faces: range) -> Die:
        self.spend(len(faces) * _PER_OUTCOME)
        return Die(faces)

    def map(self, die: Die, change: Callable[[Any], object], each: float = 0) -> Die:
        self.spend(len(die) * (_PER_OUTCOME + each))
        return die.unary_operator(change)

    def combine(self, left: Die, right: Die, operator: Callable[[Any, Any], object], each: float = 1) -> Die:
        # Long weights multiply slowly, and how many outcomes the pairs make is known only afterwards.
        self.spend(len(left) * len(right) * (each + _bits(left) * _bits(right) / 400_000))
        combined = left.binary_operator(right, operator)
        self.spend(len(combined) * _PER_OUTCOME)
        return combined

    def mix(self, parts: Sequence[tuple[Die, int]]) -> Die:
        """One of several distributions, each chosen in proportion to its weight."""
        self.spend(sum(_PER_OUTCOME + len(die) * (_PER_OUTCOME + _bits(die) / 100) for die, _ in parts))
        return Die([die for die, _ in parts], times=[weight for _, weight in parts]).simplify()

    def branch(self, die: Die, test: Callable[[Any], bool], yes: Callable[[Die], Die], no: Callable[[Die], Die]) -> Die:
        """Sends the outcomes that pass `test` one way, and the rest the other."""
        parts = [(self.only(die, test), yes), (self.only(die, lambda value: not test(value)), no)]
        return self.mix([(then(part), part.denominator()) for part, then in parts if len(part)])

    def only(self, die: Die, test: Callable[[Any], bool]) -> Die:
        self.spend(len(die) * _PER_OUTCOME)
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


def _value(node: Node, work: _Work) -> Die:
    if isinstance(node, Number):
        return Die([node.value])
    if isinstance(node, Labelled):
        return _value(node.term, work)
    if isinstance(node, Signed):
        return _calculate(Die([node.factor]), "*", _value(node.term, work), work)
    if isinstance(node, Chain):
        die = _value(node.first, work)
        for symbol, operand in node.rest:
            die = _calculate(die, symbol, _value(operand, work), work)
        return die
    modifiers: tuple[Modifier, ...] = ()
    while isinstance(node, Group) and node.inner:
        node, modifiers = node.inner, node.modifiers + modifiers
    if isinstance(node, Group):
        return _set([_value(member, work) for member in node.members], node.modifiers + modifiers, work)
    return _Term(node, work).value(node.modifiers + modifiers)


def _calculate(left: Die, symbol: str, right: Die, work: _Work) -> Die:
    whole = all(isinstance(value, int) for die in (left, right) for value in die.outcomes())
    return work.combine(left, right, lambda a, b: calculate(a, symbol, b), each=1 if whole else 15)


def _set(members: list[Die], modifiers: Sequence[Modifier], work: _Work) -> Die:
    if not modifiers:
        die = Die([0])
        for member in members:
            die = _calculate(die, "+", member, work)
        return die
    hands = Die([()])
    for member in members:
        hands = _join(hands, _singles(member, work), work)
    for modifier in modifiers:
        hands = _keep_or_drop(hands, modifier, work)
    return work.map(hands, lambda hand: bounded(sum(hand)))


def _singles(die: Die, work: _Work) -> Die:
    return work.map(die, lambda value: (value,))


def _join(hands: Die, others: Die, work: _Work) -> Die:
    size = max(map(len, hands.outcomes())) + max(map(len, others.outcomes()))
    return work.combine(hands, others, lambda hand, other: tuple(sorted(hand + other)), each=6 + size / 10)


def _split(hand: Hand, selection: Selection) -> tuple[Hand, Hand]:
    """The faces that are picked, and the others."""
    picked = selection.pick(hand, range(len(hand)))
    others = tuple(face for index, face in enumerate(hand) if index not in picked)
    return tuple(hand[index] for index in sorted(picked)), others


def _keep_or_drop(hands: Die, modifier: Modifier, work: _Work) -> Die:
    selection = Selection(modifier.selectors)
    side = 0 if modifier.kind == "k" else 1
    return work.map(hands, lambda hand: _split(hand, selection)[side], each=max(map(len, hands.outcomes())))


def _clamp(value: Value, modifier: Modifier) -> Value:
    bound = modifier.selectors[0].number
    return max(value, bound) if modifier.kind == "mi" else min(value, bound)


def _alone(modifier: Modifier) -> bool:
    """Whether what the modifier does to a die depends on that die alone."""
    return modifier.kind != "ra" and not Selection(modifier.selectors).by_rank


def _score(value: Value, goal: Successes | None) -> Value:
    return calculate(value, goal.comparison, goal.target) if goal else value


class _Term:
    def __init__(self, term: DiceTerm, work: _Work) -> None:
        self.count = term.count
        self.goal = term.successes
        self.work = work
        self.fresh = work.uniform(term.faces)

    def value(self, modifiers: Sequence[Modifier]) -> Die:
        if self.count == 0:
            return Die([0])
        for modifier in modifiers:
            if modifier.kind == "e":
                if not _alone(modifier):
                    raise Refusal("I cannot work out explosions on h or l. Explode on faces instead, as in 4d6e6.")
                self.work.exploded = True
        if all(map(_alone, modifiers)):
            return self.work.total(self._worth(self.fresh, modifiers), self.count)
        die = self.fresh
        while modifiers[0].kind in _ONE_FOR_ONE and _alone(modifiers[0]):
            die, modifiers = self._changed(die, modifiers[0]), modifiers[1:]
        *before, last = modifiers
        one_end = last.kind in ("k", "p") and len(last.selectors) == 1 and len(die) <= _MOST_RANKED_OUTCOMES
        if one_end and not before:
            return self._ranked(die, None, last)
        if one_end and die is self.fresh and [modifier.kind for modifier in before] == ["e"]:
            return self._ranked(die, Selection(before[0].selectors), last)
        return self._by_hands(die, modifiers)

    def _replacement(self, modifier: Modifier) -> Die:
        """What a rerolled die ends up showing."""
        matches = Selection(modifier.selectors).matches
        return self.work.only(self.fresh, lambda face: not matches(face)) if modifier.kind == "rr" else self.fresh

    def _changed(self, die: Die, modifier: Modifier) -> Die:
        if modifier.kind in ("mi", "ma"):
            return self.work.map(die, lambda value: _clamp(value, modifier))
        matches = Selection(modifier.selectors).matches
        return self.work.branch(die, matches, lambda _: self._replacement(modifier), lambda rest: rest)

    def _worth(self, die: Die, modifiers: Sequence[Modifier]) -> Die:
        """What one die adds to the total, along with any dice that it explodes into."""
        while modifiers and modifiers[0].kind in _ONE_FOR_ONE:
            die, modifiers = self._changed(die, modifiers[0]), modifiers[1:]
        if not modifiers:
            return self.work.map(die, lambda value: _score(value, self.goal)) if self.goal else die
        kind, matches = modifiers[0].kind, Selection(modifiers[0].selectors).matches

        def onward(part: Die) -> Die:
            return self._worth(part, modifiers[1:])

        if kind != "e":
            return self.work.branch(die, lambda value: matches(value) == (kind == "k"), onward, lambda _: Die([0]))

        def followed_by(first: Die, later: Die) -> Die:
            return self.work.branch(first, matches, lambda hit: _calculate(onward(hit), "+", later, self.work), onward)

        chain = onward(self.fresh)
        for _ in range(EXPLOSION_CUTOFF - 1):
            chain = followed_by(self.fresh, chain)
        return followed_by(die, chain)

    def _ranked(self, die: Die, exploding: Selection | None, modifier: Modifier) -> Die:
        rank, number = modifier.selectors[0].kind, modifier.selectors[0].number
        most = self.count * (EXPLOSION_CUTOFF + 1) if exploding else self.count
        number = min(number, most)
        kept = number if modifier.kind == "k" else most - number
        if kept == 0:
            return Die([0])
        self.work.spend((len(die) * kept) ** 2 * (1 + most / 100) + len(die) * most**2 * (1 + most / 100) / 50)
        if exploding:
            faces = [face for face in die.outcomes() if exploding.matches(face)]
            self.work.spend(len(die) * most**2 * (3 + kept * len(faces)))
            pool = die.explode_to_pool(self.count, faces, depth=EXPLOSION_CUTOFF)
        else:
            pool = die.pool(self.count)
        end = pool.highest if rank == "h" else pool.lowest
        pool = end(number) if modifier.kind == "k" else end(drop=number)
        if self.goal:
            return pool.keep_outcomes([face for face in die.outcomes() if _score(face, self.goal)]).size()
        return pool.sum()

    def _by_hands(self, die: Die, modifiers: Sequence[Modifier]) -> Die:
        self.work.require(comb(self.count + len(die), self.count) * len(die))
        hands = self._several(_singles(die, self.work), self.count)[-1]
        for modifier in modifiers:
            hands = self._modified(hands, modifier)
        return self.work.map(hands, lambda hand: sum(_score(face, self.goal) for face in hand), each=self.count)

    def _several(self, single: Die, most: int) -> list[Die]:
        """The hands from no rolls of `single`, from one roll, and so on up to `most`."""
        hands = [Die([()])]
        for _ in range(most):
            hands.append(_join(hands[-1], single, self.work))
        return hands

    def _modified(self, hands: Die, modifier: Modifier) -> Die:
        work, kind = self.work, modifier.kind
        if kind in ("k", "p"):
            return _keep_or_drop(hands, modifier, work)
        size = max(map(len, hands.outcomes()))
        if kind in ("mi", "ma"):
            return work.map(hands, lambda hand: tuple(_clamp(face, modifier) for face in hand), each=size)
        selection = Selection(modifier.selectors)
        single = self._chain(selection) if kind == "e" else _singles(self._replacement(modifier), work)

        # Each hand is sorted by how many dice it calls for, and loses those that they replace.
        work.spend(len(hands) * (_PER_OUTCOME + size))
        calls: dict[int, dict[Hand, int]] = {}
        for hand, weight in hands.items():
            picked, others = _split(hand, selection)
            staying = others if kind in ("rr", "ro") else hand
            weights = calls.setdefault(min(len(picked), 1) if kind == "ra" else len(picked), {})
            weights[staying] = weights.get(staying, 0) + weight
        added = self._several(single, max(calls))
        return work.mix([(_join(Die(w), added[count], work), sum(w.values())) for count, w in calls.items()])

    def _chain(self, selection: Selection) -> Die:
        """The hand of dice that one explosion adds."""
        single = _singles(self.fresh, self.work)
        chain = single
        for _ in range(EXPLOSION_CUTOFF - 1):
            chain = self.work.branch(
                single,
                lambda hand: selection.matches(hand[0]),
                partial(_join, others=chain, work=self.work),
                lambda rest: rest,
            )
        return chain
