"""Works out the exact odds of a roll. This can take seconds, so only the odds process imports it.

A pool of dice is worked out in the cheapest of three ways that fits its modifiers: die by die, if no die's fate
depends on another's; by icepool's keep, for one `kh`, `kl`, `ph` or `pl`; or else by listing every hand of faces.
"""

from collections.abc import Sequence
from functools import partial
from math import comb

from icepool import Die  # type: ignore[import-untyped]

from rules.core import Refusal
from rules.dice.arithmetic import bounded, calculate
from rules.dice.budget import PER_OUTCOME, Budget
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

EXPLOSION_CUTOFF = 10
_MOST_RANKED_OUTCOMES = 400  # icepool's keep recurses for each outcome
_ONE_FOR_ONE = ("rr", "ro", "mi", "ma")

Hand = tuple[Value, ...]  # the kept faces, in rising order


def distribution(expression: Expression) -> Odds:
    """The odds of one roll, whatever the repeat. What would take too long is refused."""
    budget = Budget()
    totals = budget.map(_value(expression.root, budget), int).simplify()
    return Odds(dict(totals.items()), EXPLOSION_CUTOFF if budget.exploded else None)


def _value(node: Node, budget: Budget) -> Die:
    """The distribution of a node's value."""
    if isinstance(node, Number):
        return Die([node.value])
    if isinstance(node, Labelled):
        return _value(node.term, budget)
    if isinstance(node, Signed):
        return _calculate(Die([node.factor]), "*", _value(node.term, budget), budget)
    if isinstance(node, Chain):
        die = _value(node.first, budget)
        for symbol, operand in node.rest:
            die = _calculate(die, symbol, _value(operand, budget), budget)
        return die
    modifiers: tuple[Modifier, ...] = ()
    while isinstance(node, Group) and node.inner:
        node, modifiers = node.inner, node.modifiers + modifiers
    if isinstance(node, Group):
        return _set([_value(member, budget) for member in node.members], node.modifiers + modifiers, budget)
    return _TermOdds(node, budget).value(node.modifiers + modifiers)


def _calculate(left: Die, symbol: str, right: Die, budget: Budget) -> Die:
    whole = all(isinstance(value, int) for die in (left, right) for value in die.outcomes())
    return budget.combine(left, right, lambda a, b: calculate(a, symbol, b), each=1 if whole else 15)


def _set(members: list[Die], modifiers: Sequence[Modifier], budget: Budget) -> Die:
    if not modifiers:
        die = Die([0])
        for member in members:
            die = _calculate(die, "+", member, budget)
        return die
    hands = Die([()])
    for member in members:
        hands = _join(hands, _singles(member, budget), budget)
    for modifier in modifiers:
        hands = _keep_or_drop(hands, modifier, budget)
    return budget.map(hands, lambda hand: bounded(sum(hand)))


def _singles(die: Die, budget: Budget) -> Die:
    """Each outcome as a hand of one."""
    return budget.map(die, lambda value: (value,))


def _join(hands: Die, others: Die, budget: Budget) -> Die:
    """Every hand put together with every other."""
    size = max(map(len, hands.outcomes())) + max(map(len, others.outcomes()))
    return budget.combine(hands, others, lambda hand, other: tuple(sorted(hand + other)), each=6 + size / 10)


def _split(hand: Hand, selection: Selection) -> tuple[Hand, Hand]:
    """The faces that are picked, and the others."""
    picked = selection.pick(hand, range(len(hand)))
    others = tuple(face for index, face in enumerate(hand) if index not in picked)
    return tuple(hand[index] for index in sorted(picked)), others


def _keep_or_drop(hands: Die, modifier: Modifier, budget: Budget) -> Die:
    selection = Selection(modifier.selectors)
    side = 0 if modifier.kind == "k" else 1
    return budget.map(hands, lambda hand: _split(hand, selection)[side], each=max(map(len, hands.outcomes())))


def _clamp(value: Value, modifier: Modifier) -> Value:
    bound = modifier.selectors[0].number
    return max(value, bound) if modifier.kind == "mi" else min(value, bound)


def _acts_on_each_die(modifier: Modifier) -> bool:
    """Whether what the modifier does to a die depends on that die alone."""
    return modifier.kind != "ra" and not Selection(modifier.selectors).by_rank


def _score(value: Value, goal: Successes | None) -> Value:
    return calculate(value, goal.comparison, goal.target) if goal else value


class _TermOdds:
    """The odds of one dice term. `fresh` is one of its dice, newly rolled."""

    def __init__(self, term: DiceTerm, budget: Budget) -> None:
        self.count = term.count
        self.goal = term.successes
        self.budget = budget
        self.fresh = budget.uniform(term.faces)

    def value(self, modifiers: Sequence[Modifier]) -> Die:
        if self.count == 0:
            return Die([0])
        for modifier in modifiers:
            if modifier.kind == "e":
                if not _acts_on_each_die(modifier):
                    raise Refusal("I cannot work out explosions on h or l. Explode on faces instead, as in 4d6e6.")
                self.budget.exploded = True
        if all(map(_acts_on_each_die, modifiers)):
            return self.budget.total(self._worth(self.fresh, modifiers), self.count)
        die = self.fresh
        while modifiers[0].kind in _ONE_FOR_ONE and _acts_on_each_die(modifiers[0]):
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
        return self.budget.only(self.fresh, lambda face: not matches(face)) if modifier.kind == "rr" else self.fresh

    def _changed(self, die: Die, modifier: Modifier) -> Die:
        if modifier.kind in ("mi", "ma"):
            return self.budget.map(die, lambda value: _clamp(value, modifier))
        matches = Selection(modifier.selectors).matches
        return self.budget.branch(die, matches, lambda _: self._replacement(modifier), lambda rest: rest)

    def _worth(self, die: Die, modifiers: Sequence[Modifier]) -> Die:
        """What one die adds to the total, along with any dice that it explodes into."""
        while modifiers and modifiers[0].kind in _ONE_FOR_ONE:
            die, modifiers = self._changed(die, modifiers[0]), modifiers[1:]
        if not modifiers:
            return self.budget.map(die, lambda value: _score(value, self.goal)) if self.goal else die
        kind, matches = modifiers[0].kind, Selection(modifiers[0].selectors).matches

        def onward(part: Die) -> Die:
            return self._worth(part, modifiers[1:])

        if kind != "e":
            return self.budget.branch(die, lambda value: matches(value) == (kind == "k"), onward, lambda _: Die([0]))

        def followed_by(first: Die, later: Die) -> Die:
            return self.budget.branch(
                first, matches, lambda hit: _calculate(onward(hit), "+", later, self.budget), onward
            )

        chain = onward(self.fresh)
        for _ in range(EXPLOSION_CUTOFF - 1):
            chain = followed_by(self.fresh, chain)
        return followed_by(die, chain)

    def _ranked(self, die: Die, exploding: Selection | None, modifier: Modifier) -> Die:
        """The total after keeping or dropping the highest or lowest few, by icepool's keep."""
        rank, number = modifier.selectors[0].kind, modifier.selectors[0].number
        most = self.count * (EXPLOSION_CUTOFF + 1) if exploding else self.count
        number = min(number, most)
        kept = number if modifier.kind == "k" else most - number
        if kept == 0:
            return Die([0])
        self.budget.spend((len(die) * kept) ** 2 * (1 + most / 100) + len(die) * most**2 * (1 + most / 100) / 50)
        if exploding:
            faces = [face for face in die.outcomes() if exploding.matches(face)]
            self.budget.spend(len(die) * most**2 * (3 + kept * len(faces)))
            pool = die.explode_to_pool(self.count, faces, depth=EXPLOSION_CUTOFF)
        else:
            pool = die.pool(self.count)
        end = pool.highest if rank == "h" else pool.lowest
        pool = end(number) if modifier.kind == "k" else end(drop=number)
        if self.goal:
            return pool.keep_outcomes([face for face in die.outcomes() if _score(face, self.goal)]).size()
        return pool.sum()

    def _by_hands(self, die: Die, modifiers: Sequence[Modifier]) -> Die:
        """The total, by listing every hand of faces."""
        self.budget.require(comb(self.count + len(die), self.count) * len(die))
        hands = self._several(_singles(die, self.budget), self.count)[-1]
        for modifier in modifiers:
            hands = self._modified(hands, modifier)
        return self.budget.map(hands, lambda hand: sum(_score(face, self.goal) for face in hand), each=self.count)

    def _several(self, single: Die, most: int) -> list[Die]:
        """The hands from no rolls of `single`, from one roll, and so on up to `most`."""
        hands = [Die([()])]
        for _ in range(most):
            hands.append(_join(hands[-1], single, self.budget))
        return hands

    def _modified(self, hands: Die, modifier: Modifier) -> Die:
        budget, kind = self.budget, modifier.kind
        if kind in ("k", "p"):
            return _keep_or_drop(hands, modifier, budget)
        size = max(map(len, hands.outcomes()))
        if kind in ("mi", "ma"):
            return budget.map(hands, lambda hand: tuple(_clamp(face, modifier) for face in hand), each=size)
        selection = Selection(modifier.selectors)
        single = self._chain(selection) if kind == "e" else _singles(self._replacement(modifier), budget)

        # Each hand is sorted by how many dice it calls for, and loses those that they replace.
        budget.spend(len(hands) * (PER_OUTCOME + size))
        calls: dict[int, dict[Hand, int]] = {}
        for hand, weight in hands.items():
            picked, others = _split(hand, selection)
            staying = others if kind in ("rr", "ro") else hand
            weights = calls.setdefault(min(len(picked), 1) if kind == "ra" else len(picked), {})
            weights[staying] = weights.get(staying, 0) + weight
        added = self._several(single, max(calls))
        return budget.mix([(_join(Die(w), added[count], budget), sum(w.values())) for count, w in calls.items()])

    def _chain(self, selection: Selection) -> Die:
        """The hand of dice that one explosion adds."""
        single = _singles(self.fresh, self.budget)
        chain = single
        for _ in range(EXPLOSION_CUTOFF - 1):
            chain = self.budget.branch(
                single,
                lambda hand: selection.matches(hand[0]),
                partial(_join, others=chain, budget=self.budget),
                lambda rest: rest,
            )
        return chain
