"""What rolls come to, and the limits met while rolling."""

import pytest

from rules.core import Refusal
from rules.dice.notation import parse
from rules.dice.rolling import roll
from tests.dice import Scripted


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("7", [], 7),
        ("1.5", [], 1),
        (".5", [], 0),
        ("-1.5", [], -1),
        ("7/2+7/2", [], 6),
        ("-7/2", [], -4),
        ("0.29*100", [], 29),
        ("7%-2", [], -1),
        ("-7%2", [], 1),
        ("3>2>1", [], 0),
        ("8-2-1", [], 5),
        ("2*3+4*5==26", [], 1),
        ("(4d6)kh1", [2, 6, 3, 5], 6),
        ("(4d6kl3)kh1", [2, 6, 3, 5], 5),
        ("(4d6,)kh1", [2, 6, 3, 5], 16),
        ("(4d6cs>=3)kh1", [2, 6, 3, 5], 3),
        ("4d6p1", [1, 1, 3, 5], 8),
        ("3d6kh1kl1", [4, 4, 4], 4),
        ("4dF", [1, 2, 3, 3], 1),
        ("1d6! == 8", [6, 2], 1),
        ("1d6! > 4", [6, 2], 1),
        ("2d6kl1e6", [6, 2], 2),
        ("2d6eh1", [3, 4, 5, 5], 17),
        ("3d6kh2cs<=3", [1, 2, 6], 1),
        ("1d20ro1 adv", [1, 1, 7], 7),
        ("1001d6", [2] * 1001, 2002),
        ("1000000000*1000000", [], 10**15),
    ],
)
def test_totals(text, faces, total):
    dice = Scripted(*faces)
    assert roll(parse(text), dice).totals == (total,)
    assert not dice.faces


def test_rerolls_go_left_to_right_in_waves():
    (once,) = roll(parse("2d6ro<3"), Scripted(1, 2, 5, 6)).outcomes[0].pools
    assert (once.values, once.replaced) == ([5, 6], [(0, 1), (1, 2)])
    (until,) = roll(parse("2d6rr<3"), Scripted(1, 2, 1, 6, 4)).outcomes[0].pools
    assert (until.values, until.replaced) == ([4, 6], [(0, 1), (1, 2), (0, 1)])


@pytest.mark.parametrize(("text", "kept"), [("3d6kh1", [0]), ("3d6kl1", [0]), ("3d6pl1", [1, 2])])
def test_the_earlier_die_wins_a_tie(text, kept):
    assert list(roll(parse(text), Scripted(4, 4, 4)).outcomes[0].pools[0].kept) == kept


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("1%0", "zero"),
        ("1000000000*1000000+1", "1,000,000,000,000,000"),
        ("(-1000000000*1000000,-1)", "1,000,000,000,000,000"),
        ("10000d6!", "10,000"),
        ("50x 200d6ro1", "10,000"),
        ("1d1000000rr>1", "20,000 steps"),
        ("1d1eh1001", "20,000 steps"),
        ("10000d6mi9ma1mi9", "20,000 steps"),
        ("(10000d6)kh9999pl1kh9000", "20,000 steps"),
        ("6000d6; 6000d6", "10,000"),
    ],
)
def test_limits_met_while_rolling(text, limit):
    with pytest.raises(Refusal, match=limit):
        roll(parse(text), Scripted(seed=1))


def test_the_most_dice_can_be_rolled():
    assert roll(parse("10000d1kh9000"), Scripted(seed=1)).totals == (9000,)
    assert roll(parse("1d1eh999"), Scripted(seed=1)).totals == (1000,)
