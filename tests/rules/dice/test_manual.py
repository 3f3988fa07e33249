"""Every example in the manual's page on dice does what the page says."""

import re
from pathlib import Path

import pytest

from rules.core import Refusal
from rules.dice import limits
from rules.dice.notation import NotationError, parse
from rules.dice.odds import EXPLOSION_CUTOFF, distribution
from rules.dice.rolling import roll
from tests.dice import Scripted

PAGE = (Path(__file__).parents[3] / "docs" / "dice.md").read_text("utf-8")


def rows(heading):
    """The cells of each row of the tables whose first column has this heading."""
    tables = [block for block in PAGE.split("\n\n") if block.startswith(f"| {heading} |")]
    assert tables
    return [line[2:-2].split(" | ") for table in tables for line in table.splitlines()[2:]]


def code(cell):
    return re.findall("`(.+?)`", cell)


@pytest.mark.parametrize(("text", "faces", "totals"), [row[:3] for row in rows("Roll")])
def test_rolls(text, faces, totals):
    dice = Scripted(*(int(face) + 2 * ("dF" in text) for face in faces.split(", ")))
    assert ", ".join(map(str, roll(parse(text.strip("`")), dice).totals)) == totals
    assert not dice.faces


@pytest.mark.parametrize(("slip", "mended"), [row[::2] for row in rows("Refused")])
def test_slips(slip, mended):
    with pytest.raises(NotationError):
        parse(slip.strip("`"))
    for text in code(mended):
        roll(parse(text), Scripted(seed=1))


@pytest.mark.parametrize(("given", "refused"), [row[:2] for row in rows("Odds are given for")])
def test_odds(given, refused):
    for text in code(given):
        distribution(parse(text))
    for expression in map(parse, code(refused)):
        with pytest.raises(Refusal):
            distribution(expression)


def test_examples_in_the_prose():
    examples = [text for text in code(PAGE) if re.search(r"\dd\d", text)]
    for text in set(examples) - {row[0].strip("`") for row in rows("Refused")}:
        parse(text)


def test_the_limits_are_the_real_ones():
    real = [f"{value:,}" for name, value in vars(limits).items() if name.isupper()]
    assert [row[1] for row in rows("What")] == real
    assert f"for {EXPLOSION_CUTOFF} added dice" in PAGE
