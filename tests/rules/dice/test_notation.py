"""How text is understood, and which faults are refused."""

import pickle

import pytest
from hypothesis import example, given, settings

from bot.present.dice.faults import point_at
from bot.present.dice.working import describe
from rules.core import Refusal
from rules.dice.notation import NotationError, highest_roll, parse
from rules.dice.rolling import roll
from tests.dice import Scripted
from tests.rules.dice.strategies import any_text

UNDERSTOOD = {
    "4D6 K3": "4d6kh3",
    "4d6 k h 3": "4d6kh3",
    "4d6 ph 1": "4d6ph1",
    "4d6k2": "4d6kh2",
    "4d6k=2": "4d6k=2",
    "4d6p=1": "4d6p1",
    "4d6 kh3": "4d6kh3",
    "4d6d1": "4d6pl1",
    "4d6 d1": "4d6pl1",
    "4d6dl2dh": "4d6pl2ph1",
    "2d20 kl": "2d20kl1",
    "1D20": "1d20",
    "1 d20": "1d20",
    "d%": "1d100",
    "4 df!": "4dFe1",
    "1d6!": "1d6e6",
    "1 + 2d6e6": "1 + 2d6e6",
    "1d6!=3": "1d6 != 3",
    "1d6! == 3": "1d6e6 == 3",
    "1d6! > 4": "1d6e6 > 4",
    "2d6x10": "2d6 * 10",
    "2d6 *1d4* 2": "2d6 * 1d4 * 2",
    "1d20−2": "1d20 - 2",
    "1d20–2[a–B]": "1d20 - 2[a–B]",
    "007+.50+2.0": "7 + 0.5 + 2",
    "1d20 adv": "2d20kh1",
    "1d20 Advantage + 5": "2d20kh1 + 5",
    "1d20[luck] dis + 5": "2d20kl1[luck] + 5",
    "1d20ro1 disadvantage": "2d20kl1ro1",
    "5+1d20 adv": "5 + 2d20kh1",
    "2d20+(d20)+d20 adv": "2d20 + (2d20kh1) + 1d20",
    "6x 4d6": "6x 4d6",
    "6× 4d6": "6x 4d6",
    "6#4d6": "6x 4d6",
    "6 # 4d6": "6x 4d6",
    "6 x 4d6": "6 * 4d6",
    "6×4d6": "6 * 4d6",
    "2x3": "2 * 3",
    "( 4d6 , )kh1": "(4d6,)kh1",
    "(1,2,)": "(1, 2)",
    "1d6 [a] [b]": "1d6[a][b]",
    "\t1d6\xa0+\n1 ": "1d6 + 1",
}


@pytest.mark.parametrize(("text", "understood"), UNDERSTOOD.items())
def test_how_it_is_understood(text, understood):
    assert (str(parse(text)), parse(text).comment) == (understood, "")


COMMENTS = [
    *["dex", "please", "keep", "disarm", "2nd", "*waves*", "**big** hit", "(sneak)", "(2nd try)", "épée", "🔥"],
    *["<@123>", "<@&123> run", "<#123>", "<:axe:123>", "the R2D2 unit", "attack #2", "Stealth # adv +3", "in room 4"],
]


@pytest.mark.parametrize("comment", COMMENTS)
def test_comments(comment):
    expression = parse(f"1d20 {comment}")
    assert (str(expression), expression.comment) == ("1d20", comment)


def test_nothing_after_a_hash_is_inspected():
    assert parse("1d20# 5 + 1d6 adv [").comment == "5 + 1d6 adv ["


# The caret is where the fault should be pointed out.
FAULTS = {
    "^": "Dice or a number",
    "^hello": "Dice or a number",
    "2d^": "sides",
    "1d20+5d^": "sides",
    "1d20 + ^": "Dice or a number",
    "1d20 * ^dex": "Dice or a number",
    "4d6 k^": "needs a whole number",
    "4d6ph^": "needs a whole number",
    "4d6kh^1.5": "needs a whole number",
    "4d6mi^>2": "needs a whole number",
    "(1d6^": "still open",
    "1d6^)": "never opened",
    "1d6^[fire": "never closed",
    "1d20^fire": "touches",
    "2^(1d6)": "operator is missing",
    "(1d4)^d6": "operator is missing",
    "1d6[fire]^kh1": "before any label",
    "(1,2)^rr1": "right after its dice",
    "^1.5d6": "whole numbers",
    "1d20 ^5": "operator is missing",
    "1d20 ^(5)": "part of the roll",
    "1d20 ^~ 2": "part of the roll",
    "1d20 ^５": "operator is missing",
    "6d10 ^t7": "part of the roll",
    "1d20 ^1d6": "operator is missing",
    "2d6 fire + ^1d4": "not be rolled",
    "2d6 fire ^d4 # note": "not be rolled",
    "1d20 stealth ^adv": "not count",
    "1d20 (^dis)": "not count",
    "1d20 dex ^+3": "not count",
    "1d20 dex ^− 3": "not count",
    "2d6 ^! fire": "must touch",
    "1d6!^>4": "nothing after it",
    "1d6!^5": "nothing after it",
    "1d6!^!": "nothing after it",
    "6^x4d6": "repeat or multiply",
    "6 # ^note": "Dice or a number",
    "1d20 ^d6": "drop every die",
    "4d6kh2 ^d2": "drop every die",
    "2d6 ^adv": "needs a 1d20",
    "1d20 adv ^dis": "only one",
    "1d20+1 ^adv + 2": "Advantage",
    "5d10cs^>7": ">= or <=",
    "5d10cs>=8^kh2": "last modifier",
    "1d1^!": "never end",
    "1d1^e1": "never end",
    "1d6^rr<7": "never end",
    "1d3e1e2^e3": "never end",
    "1dFrr<1^rr1": "never end",
    "4d6^rrl1": "never end",
    "1d^0": "1,000,000",
    "1d^1000001": "1,000,000",
    "^1000000000.5": "1,000,000,000",
    "5000d6+^5001d6": "10,000",
    "9999d6+^1d20 adv": "10,000",
    "^0x 1d6": "1 to 50",
    "(" * 20 + "^(1" + ")" * 21: "20 deep",
    "1" + " " * 499 + "^ ": "500",
}


@pytest.mark.parametrize(("marked", "cause"), FAULTS.items())
def test_faults(marked, cause):
    text = marked.replace("^", "")
    with pytest.raises(NotationError, match=cause) as caught:
        parse(text)
    assert (caught.value.text, caught.value.position) == (text, marked.index("^"))


def test_a_fault_crosses_between_processes():
    error = pickle.loads(pickle.dumps(NotationError("No.", "2d", 2)))
    assert (str(error), error.text, error.position) == ("No.", "2d", 2)


@settings(max_examples=600)
@given(any_text)
@example("-" * 499 + "1")
@example("+".join(["d6"] * 166))
@example("(" * 20 + "1" + "*1+1<1)" * 20)
@example("." + "0" * 498 + "1")
def test_any_text_is_refused_or_rolls_and_can_be_written_back(text):
    try:
        expression = parse(text)
    except NotationError as error:
        assert point_at(error).count("```") == 2  # noqa: PT017
        return
    again = parse(str(expression))
    assert (again.root, again.repeat, again.comment) == (expression.root, expression.repeat, "")
    try:
        rolled = roll(expression, Scripted(seed=1))
    except Refusal:
        return
    assert len(describe(rolled)) <= 1800


@pytest.mark.parametrize(
    ("text", "highest"), [("1d6", 6), ("3", 3), ("2d8 + d4 + 1", 21), ("1d6-1", 5), ("-1+1d6", 5), ("1d8-2d4", 6)]
)
def test_the_highest_roll_of_a_plain_sum(text, highest):
    assert highest_roll(parse(text)) == highest


@pytest.mark.parametrize("text", ["1d6!", "4d6kh3", "1+2*1d6", "(1d6)", "1.5", "4dF", "2x 1d6", "1d6>2", "3d6cs>=4"])
def test_anything_fancier_has_no_highest_roll(text):
    with pytest.raises(Refusal, match=r"2d6\+1"):
        highest_roll(parse(text))
