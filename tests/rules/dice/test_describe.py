"""Rolls and faults as players see them."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.present.dice.faults import point_at
from bot.present.dice.working import describe
from rules.dice.notation import NotationError, parse
from rules.dice.rolling import roll
from tests.dice import Scripted


def bold(text):
    return re.findall(r"\*\*(.*?)\*\*", re.sub(r"\\.", "", text))


@pytest.mark.parametrize(
    ("text", "faces", "reply"),
    [
        ("1d20+5 adv to hit", [3, 17], "**22** · to hit\n2d20kh1 (~~3~~, 17) + 5"),
        ("2d6rr1!", [1, 3, 6, 2], "**11**\n2d6rr1e6 (~~1~~→6!, 3, 2)"),
        ("2d6mi3", [1, 4], "**7**\n2d6mi3 (~~1~~→3, 4)"),
        ("2*1d4*3", [2], "**12**\n2 \\* 1d4 (2) \\* 3"),
        ("(2d6kh1,5)kh1", [1, 2], "**5**\n(~~2d6kh1 (1, 2)~~, 5)kh1"),
        ("(2d6)kh1+1d4", [1, 2, 3], "**5**\n(2d6 (~~1~~, 2))kh1 + 1d4 (3)"),
        ("1d4[*a*] _b_ @everyone", [2], "**2** · \\_b\\_ \\@everyone\n1d4 (2) \\[\\*a\\*]"),
        ("2x 1d6+1 twins", [2, 5], "**3**, **6** · twins\n2x 1d6 + 1\n3: 1d6 (2) + 1\n6: 1d6 (5) + 1"),
    ],
)
def test_replies(text, faces, reply):
    assert describe(roll(parse(text), Scripted(*faces))) == reply


def test_a_long_roll_loses_its_dice_and_nothing_else():
    rolled = roll(parse("50x 100d100 # hail"), Scripted(seed=1))
    assert describe(rolled) == ", ".join(f"**{total}**" for total in rolled.totals) + " · hail\n50x 100d100"


@given(st.integers(0, 460), st.sampled_from("*\\_|a"), st.integers(1148, 2000))
def test_the_longest_totals_fit_beside_any_label_and_comment(label, mark, room):
    text = f"50x -1000000000*1000000+0d6[{mark * label}]#".ljust(500, mark)
    reply = describe(roll(parse(text), Scripted()), room)
    assert len(reply) <= room
    assert bold(reply) == [str(-(10**15))] * 50


def test_totals_are_shown_even_without_room():
    assert describe(roll(parse("2x 1d6 hello"), Scripted(1, 2)), room=5) == "**1**, **2**"


def pointed(text):
    with pytest.raises(NotationError) as caught:
        parse(text)
    _, opening, line, caret, closing = point_at(caught.value).split("\n")[:5]
    assert opening == closing == "```"
    return line, caret


def test_the_caret_is_under_the_fault():
    assert pointed("1d20+5d") == ("1d20+5d", "       ^")


@pytest.mark.parametrize("label", ["```", "a\nb\tc", "火🔥e\u0301", "x" * 200])
@pytest.mark.parametrize("tail", ["", "y" * 200])
def test_the_caret_lines_up_on_a_phone_whatever_was_typed(label, tail):
    line, caret = pointed(f"1d6[{label}]${tail}")
    assert line[caret.index("^")] == "$"
    assert len(line) <= 32
    assert "`" not in line
    assert line.replace("…", "").isascii()
