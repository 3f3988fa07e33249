"""Given the same faces, the d20 library and we come to the same total."""

import random
from types import SimpleNamespace
from unittest.mock import patch

import d20
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rules.core import Refusal
from rules.dice.notation import NotationError, parse
from rules.dice.rolling import roll
from tests.dice import Scripted
from tests.rules.dice.strategies import shared_notation

SELECT = d20.SetOperator.select


class InOrder(list):
    def difference(self, others):
        return InOrder(die for die in self if die not in others)


def select_left_to_right(operator, target, max_targets=None):
    """d20 rerolls in the order of a set, which differs from run to run."""
    picked = SELECT(operator, target, max_targets)
    return InOrder(die for die in target.keptset if die in picked)


def d20_total(text, seed):
    faces = random.Random(seed)
    source = SimpleNamespace(randrange=lambda sides: faces.randint(1, sides) - 1)
    with patch("d20.expression.random", source), patch.object(d20.SetOperator, "select", select_left_to_right):
        return d20.roll(text).total


@settings(max_examples=400)
@given(shared_notation, st.integers(0, 1000))
def test_totals_agree(text, seed):
    try:
        expression = parse(text)
    except NotationError as error:
        assert "never end" in str(error)  # noqa: PT017
        assume(False)
    try:
        rolled = roll(expression, Scripted(seed=seed))
    except Refusal:
        with pytest.raises(d20.RollError):
            d20_total(text, seed)
    else:
        assume(rolled.dice_rolled < 1000)
        assert rolled.totals == (d20_total(text, seed),)
