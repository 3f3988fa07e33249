"""What people really type: clear input works, unclear input gets its readings, and nothing is dropped in silence."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core import Refusal, Unclear
from rules.dice.macros import parse_with
from rules.dice.notation import NotationError, parse
from rules.dice.readings import readings
from rules.dice.spelling import respelled
from tests.rules.dice.strategies import any_text, one_of

MACROS = {
    "bow": "1d20 + 5",
    "sword": "1d6",
    "Sword Damage": "2d6 # slashing",
    "w6": "1d4",
    "both": "1d20 # hit; 1d8 # harm",
}

CLEAR = {
    "4d6 drop lowest": "4d6pl1",
    "5d6, drop the two lowest dice": "5d6pl2",
    "4d6 keep highest 3 stats": "4d6kh3 # stats",
    "2d20 take the higher plus five": "2d20kh1 + 5",
    "d20 minus 2": "1d20 - 2",
    "2d6 times 3 divided by 2": "2d6 * 3 / 2",
    "1d20+5 with disadvantage": "2d20kl1 + 5",
    "1W20 mit Vorteil": "2d20kh1",
    "2d6ro<=2": "2d6ro<=2",
    "d6min3+d6max4": "1d6mi3 + 1d6ma4",
    "2д6 + к6 + 1T8": "2d6 + 1d6 + 1d8",
    "１ｄ２０＋５　＃ＡＣ…": "1d20 + 5 # ＡＣ…",
    "1d20 ÷ 2 ≥ ٥": "1d20 / 2 >= 5",
    "[[1d20+5]]": "1d20 + 5",
    "[[1d20+5]]*2": "(1d20 + 5) * 2",
    "/r 1d20": "1d20",
    "!roll bow": "1d20 + 5 # bow",
    "{1d6,3}kh1": "(1d6, 3)kh1",
    "1d20+5; 1d8+3;": "1d20 + 5; 1d8 + 3",
    "1d20 attack; 2x 1d8 damage": "1d20 # attack; 2x 1d8 # damage",
    "1d20 # then; 1d8": "1d20 # then; 1d8",
    "bow; both": "1d20 + 5 # bow; 1d20 # hit; 1d8 # harm",
    "1d4+bow": "1d4 + 1d20 + 5 # bow",
    "2d6 - bow": "2d6 - (1d20 + 5) # bow",
    "2 * bow + w6": "2 * (1d20 + 5) + 1d4 # bow, w6",
    "sword dam + 1": "2d6 + 1 # slashing",
    "sword at dawn": "1d6 # at dawn",
    "(1d8, 2d4, 3) k2": "(1d8, 2d4, 3)kh2",
    "2d6 - ouch": "2d6 # ouch",
    "2d20 pick the highest": "2d20kh1",
    "4d6 without the lowest": "4d6pl1",
    "two d6 plus a d4": "2d6 + 1d4",
    "2W6 mal 2": "2d6 * 2",
    "3х 1к6": "3x 1d6",
    "２ｄ６ー１": "2d6 - 1",
    "“1d20 ➕ 5”": "1d20 + 5",
    "[[/r {1d20+3}]]": "(1d20 + 3)",
    "1d20+5 K9 bites": "1d20 + 5 # K9 bites",
}
COMMENTS = [
    *["l’épée", "d'Artagnan's lunge", "e-mail the king", "x-ray vision", "mi amor", "K9 bites", "P90", "dis-arm"],
    *["keep watch", "drop the sword", "take the best route", "hit; then run", "cross-bow", "with my +1 sword", "bow"],
    *["fire x2", "use the best rope", "vantage point", "ルール", "❤️ you"],
]


@pytest.mark.parametrize(("text", "meant"), [*CLEAR.items(), *((f"1d20 {it}", f"1d20 # {it}") for it in COMMENTS)])
def test_clear_input_works(text, meant):
    expression = parse_with(text, MACROS)
    assert expression.with_comments() == meant
    assert parse(meant) == expression


UNCLEAR = {
    "2d6r<=2": ["2d6ro<=2", "2d6rr<=2"],
    "2d6 r<=2": ["2d6ro<=2", "2d6rr<=2"],
    "1d20; 2d6 reroll 1s": ["1d20; 2d6ro1", "1d20; 2d6rr1"],
    "max(d10!,d6!)": ["(d10!,d6!)kh1"],
    "6 4d6k3": ["6x 4d6k3"],
    "4d6 drop lowest 6 times": ["6x 4d6 dl1"],
    "3 times 4d6": ["3x 4d6", "3 * 4d6"],
    "4d6-L": ["4d6dl1"],
    "8d10t8": ["8d10cs>=8"],
    "5d10cs>7": ["5d10cs>=8"],
    "1d6!>4": ["1d6e>4", "1d6e>=4", "1d6! > 4"],
    "3d6 exploding": ["3d6!"],
    "2k6": ["2d6"],
    "8d10t8f1": ["8d10cs>=8 # less one for each die up to 1"],
    "{4d6+3d8}kh1": ["(4d6kh1, 3d8kh1)kh1", "(4d6, 3d8)kh1"],
    "{4d6+3d8} keep lowest": ["(4d6kl1, 3d8kl1)kl1"],
    "1d20cs>19cf<2+5": ["1d20+5"],
    "1d20 advantge": ["1d20 advantage", "1d20 # advantge"],
    "1d20 plsu 5": ["1d20 plus 5"],
    "1d20 less 2": ["1d20 - 2"],
    "1d20 three times": ["3x 1d20"],
    "4d6 -lowest": ["4d6 dl1"],
    "3 six-sided dice": ["3d6"],
    "1d6*1,5": ["1d6*1.5"],
    "1d20 to hit, 1d8 damage": ["1d20 to hit; 1d8 damage"],
    "8d6 d4": ["8d6 + d4"],
    "1d20 dex +3 save": ["1d20[dex] + 3 save", "1d20 # dex +3 save"],
    "1d20 stealth with advantage": ["1d20 adv stealth"],
    "1d20 MI6 agent": ["1d20MI6 agent", "1d20 # MI6 agent"],
    "attack 1d20+5": ["1d20+5 # attack"],
    "2d6 fire + sword": ["2d6[fire] + 1d6"],
    "b at dawn": ["bow at dawn", "both at dawn"],
    "1d4+bwo": ["1d4+bow"],
}


def offered(text):
    with pytest.raises(Refusal) as caught:
        parse_with(text, MACROS)
    return list(caught.value.readings) if isinstance(caught.value, Unclear) else readings(caught.value).texts


@pytest.mark.parametrize(("text", "first"), UNCLEAR.items())
def test_unclear_input_gets_its_likely_readings_first(text, first):
    assert offered(text)[: len(first)] == first


@pytest.mark.parametrize("text", ["1d6²", "{4d6+3d8}kh2", "{3d20+5}>21", "/gmroll 1d20"])
def test_what_we_cannot_say_is_neither_rolled_nor_offered(text):
    assert offered(text) == []


def test_a_comment_with_no_room_is_refused_and_not_dropped():
    expression = parse_with("tale + tall", {"tale": f"1d6 # {'a' * 300}", "tall": f"1d8 # {'b' * 300}"})
    with pytest.raises(Refusal, match="shorter comment"):
        expression.for_keeping()


ROLLS = one_of("4d6 2d20+1 1d20 (2d6,3)kh1 3d8! bow [[1d20]] 2W6")


@settings(max_examples=300)
@given(
    one_of("4d6 5d20+1 (4d6,3)kh1 4d8! [[4d20]] 4W6"),
    one_of("r r1 r<=2 r>5 t8 f1 b3 w1 ie6 ir1 keep3 drop1 reroll1 explode min2 max3 -L cs>7 x2 ^2 !>4 plus5 highest"),
    st.sampled_from(["", " "]),
    st.sampled_from(["", " for the king"]),
)
def test_notation_never_becomes_a_comment_by_a_space(roll, modifier, space, words):
    try:
        expression = parse_with(f"{roll}{space}{modifier}{words}", MACROS)
    except Refusal:
        return
    is_prose = words and modifier in ("explode", "highest")
    assert is_prose or modifier not in expression.comment


PIECES = ROLLS | one_of("+ - * ; , # 2 7 plus minus keep drop highest lowest adv kh1 mi e x the with [fire] ( ) roll")


@settings(max_examples=600)
@given(ROLLS, st.lists(PIECES, max_size=4), one_of("zebra épée l'or R2 x-ray 37 1d37 dl2 times"), st.data())
def test_every_word_is_used_shown_or_refused(roll, pieces, word, data):
    words = [roll, *pieces]
    at = data.draw(st.integers(0, len(words)))
    try:
        expression = parse_with(" ".join([*words[:at], word, *words[at:]]), MACROS)
    except Refusal:
        return
    used_as = {"dl2": "pl2", "times": "*"}.get(word, word)
    assert word in expression.with_comments() or used_as in str(expression)


@settings(max_examples=300)
@given(any_text)
def test_respelling_keeps_every_position_and_every_reading_parses(text):
    assert len(respelled(text)) == len(text)
    try:
        parse(text)
    except NotationError as fault:
        for reading in readings(fault).texts:
            parse(reading)
