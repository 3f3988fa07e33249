"""Exact odds, against every sequence of faces put through the real roll."""

import pickle
from collections import Counter
from fractions import Fraction
from math import comb

import pytest
from hypothesis import given, settings

from rules.core import Refusal
from rules.dice.notation import parse
from rules.dice.odds import EXPLOSION_CUTOFF, distribution
from rules.dice.rolling import roll
from tests.rules.dice.strategies import small_terms


class NeedsAnother(Exception):
    pass


class Sequence:
    def __init__(self, faces):
        self.faces = list(faces)

    def roll(self, count, sides):
        if count > len(self.faces):
            raise NeedsAnother(sides)
        return [self.faces.pop(0) for _ in range(count)]


def brute_force(text, most_dice):
    """Each total's chance, and the chance of a roll that goes on past `most_dice`."""
    expression = parse(text)
    chances = Counter()
    waiting = [((), 1)]
    while waiting:
        faces, one_in = waiting.pop()
        try:
            chances[roll(expression, Sequence(faces)).totals[0]] += Fraction(1, one_in)
        except NeedsAnother as need:
            sides = need.args[0]
            if len(faces) < most_dice:
                waiting += [((*faces, face), one_in * sides) for face in range(1, sides + 1)]
    return dict(chances), 1 - sum(chances.values())


def assert_agrees(text, most_dice):
    """Unfinished rolls could come to any total, so each chance lies between two bounds."""
    found, unfinished = brute_force(text, most_dice)
    odds = distribution(parse(text))
    chances = {total: Fraction(ways, sum(odds.ways.values())) for total, ways in odds.ways.items()}
    for total in {*found, *chances}:
        assert 0 <= chances.get(total, 0) - found.get(total, 0) <= unfinished, total
    return unfinished


FINITE = """
    7 1.9 () 0d6 0d6kh1 2d6+3 1d6-1d4 -2d4 1d6*1d4 1d8/1d3 (1d4-8)//2 1d6%-4 1d6*1.5 -1d6*.5 1d4*.5+1d4*.5 2d6[fire]
    2d6>=7 1d6==1d6 1d4!=2 1d4<1d4<=0 1d4>2 3dF 3dFkh2 3dFro<0 1d20adv 1d20+5dis 1d20ro1adv 1d20mi10dis d%
    4d4kh3 4d4kl2 4d4d1 4d4dh1 3d4kh5 3d4pl5 3d4kh0 3d4k>2 3d4p1 3d4k=2 4d3kh1kl1 4d3dl1dh1 4d3kh2kl2 4d3kh3pl1
    4d3kh1k=1 3d4k>1pl1 (4d3)kh1 ((4d3kh3)kl2)kh1 (3d3,)kh1 (1d4+1)k=3 (1d4,1d6,3)kh2 (1d4,1d4*.5)pl1 (1d4,2d3)
    ((1d4,1d4),3)kl1 ((1d4,2,3))kh1 (3d3cs>=2)kh1 2d4ro1 2d4ro<3kh1 3d3rol1 3d3kh2roh1 3d3ra3 2d3ra3kh2 2d3ral1
    3d4mi2 3d4mi2ma3 3d4kh2mi3 2d4mi3ro3 3d4ma2kl2 4d4cs>=3 4d4cs<=1 4d4kh2cs>=3 3d3ro1cs>=2 3d3ra1cs<=2 3d4p1cs<=2
"""
ENDLESS = """
    1d3! 2d3! 1d4e1e4 2d3rr1 2d4rr<3kh1 2d3!kh2 2d3!kl2 2d3!d1 2d3!dh1 2d3!kh3 2d3!cs>=2 2d3!kh2cs>=3 2d3kh1! 2d3kh1rr1
    2d3!p1 2d3!mi2 1d3mi3! 1d3mi3rr3 2d3mi2!kh1 2d3e4kh1 1dF! 2d3!kh1kl1
"""


@pytest.mark.parametrize("text", FINITE.split())
def test_odds_are_those_of_every_sequence_of_faces(text):
    assert assert_agrees(text, most_dice=8) == 0


@pytest.mark.parametrize("text", ENDLESS.split())
def test_odds_of_rolls_that_can_go_on(text):
    assert assert_agrees(text, most_dice=EXPLOSION_CUTOFF + 1) < Fraction(1, 100)


@settings(max_examples=60)
@given(small_terms)
def test_any_run_of_modifiers(text):
    try:
        distribution(parse(text))
    except Refusal:
        return
    assert_agrees(text, most_dice=6)


def test_the_summary_of_an_ability_score():
    odds = distribution(parse("6x 4d6kh3"))
    assert (odds.lowest, odds.highest, odds.mean) == (3, 18, Fraction(15869, 1296))
    assert (odds.chance(">=", 3), odds.chance(">=", 18), odds.chance(">=", 19)) == (1, Fraction(21, 1296), 0)
    assert list(odds.ways) == list(range(3, 19))
    assert odds.explosion_cutoff is None


@pytest.mark.parametrize("text", ["1d6!", "1d6!kh20", "1d6kh1!"])
def test_explosions_stop_at_the_stated_cutoff(text):
    odds = distribution(parse(text))
    dice = odds.explosion_cutoff + 1
    assert odds.highest == 6 * dice
    assert odds.chance("==", 6 * dice) == Fraction(1, 6**dice)


def test_large_rolls():
    assert distribution(parse("100d6")).mean == 350
    assert distribution(parse("30d10cs>=8")).chance("==", 9) == comb(30, 9) * Fraction(3**9 * 7**21, 10**30)
    assert distribution(parse("50d20kh1")).chance(">=", 20) == 1 - Fraction(19, 20) ** 50
    assert distribution(parse("7d10!kh3")).highest == 30


@pytest.mark.parametrize("text", ["100d100", "10000d6", "1d1000000", "1000d1000kh500", "40d20kh1kl1", "1d9999*1d9999"])
def test_what_is_too_costly_is_refused(text):
    with pytest.raises(Refusal, match="too many outcomes"):
        distribution(parse(text))


@pytest.mark.parametrize(
    ("text", "reason"),
    [("4d6eh1", "explosions on h or l"), ("6/(1d4-1)", "zero"), ("1d2*1000000000*1000000", "in size")],
)
def test_other_refusals_give_their_reason(text, reason):
    with pytest.raises(Refusal, match=reason):
        distribution(parse(text))


def test_a_result_crosses_between_processes_without_icepool():
    odds = distribution(parse("2d6! >= 7"))
    sent = pickle.dumps(odds)
    assert pickle.loads(sent) == odds
    assert b"icepool" not in sent
    assert b"rules.dice.odds" not in sent
