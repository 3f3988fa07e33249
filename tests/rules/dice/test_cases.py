"""The worked cases: an input, the faces that its dice show, and its totals or `error`."""

import re
from pathlib import Path

import pytest

from bot.present.dice.working import describe
from rules.core import Refusal
from rules.dice.notation import parse
from rules.dice.rolling import roll
from tests.dice import Scripted

ROWS = [line.split("\t") for line in Path(__file__).with_name("cases.tsv").read_text("utf-8").splitlines()[1:]]


@pytest.mark.parametrize(("text", "faces", "result"), [pytest.param(*row[:3], id=row[3]) for row in ROWS])
def test_case(text, faces, result):
    shift = 2 if "df" in text else 0
    dice = Scripted(*(int(face) + shift for face in faces.split(",") if face))
    if result == "error":
        with pytest.raises(Refusal):
            roll(parse(text), dice)
    else:
        rolled = roll(parse(text), dice)
        assert rolled.totals == tuple(map(int, result.split(";")))
        bold = re.findall(r"\*\*(.*?)\*\*", describe(rolled))
        if rolled.expression.comparison:
            assert bold[-1] == {"1": "yes", "0": "no"}[result]
        else:
            assert bold == result.split(";")
        assert len(describe(rolled)) <= 1800
    assert not dice.faces
