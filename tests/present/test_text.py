"""Names as typed, chances as shown, and text cut to fit."""

import re
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.tags import channel_link
from bot.present.text import advice, bold, clip, fit, paragraphs, plain, prose
from rules.core import Refusal
from rules.text.cleaning import cleaned, in_lines, one_line
from rules.text.names import Names
from rules.working import percent

MARKS = st.text("ab *_~`|\\[]#>-@:/.1\n", max_size=30)
BLADES = Names("item", {"Knight's Blade": 1, "Knife": 2, "Knife Belt": 3})


@pytest.mark.parametrize(("typed", "found"), [("KNIGHT’S  blade ", 1), ("knig", 1), ("knife", 2), ("Knife\u00a0b", 3)])
def test_a_name_is_found_in_any_case_or_by_its_start(typed, found):
    assert BLADES.find(typed) == found


@pytest.mark.parametrize(("typed", "why"), [("kni", "could be"), ("Nights Blade", "Did you mean Knight's Blade")])
def test_a_name_is_never_guessed(typed, why):
    with pytest.raises(Refusal, match=why):
        BLADES.find(typed)


@pytest.mark.parametrize(
    ("top", "bottom", "shown"), [(5, 8, 63), (2, 3, 67), (1, 999, 1), (998, 999, 99), (0, 1, 0), (1, 1, 100)]
)
def test_halves_round_up_and_only_a_certainty_is_0_or_100(top, bottom, shown):
    assert percent(Fraction(top, bottom)) == shown


@given(MARKS)
def test_plain_text_has_no_live_marks_and_reads_as_typed(text):
    assert not re.search(r"[*_~`|\[\\\n]|^[#>-]", re.sub(r"\\.", "x", plain(text)))
    assert re.sub(r"\\(.)", r"\1", plain(text)) == one_line(text)


@given(MARKS)
def test_long_text_keeps_its_lines_and_no_line_has_a_live_mark(text):
    assert not re.search(r"[*_~`|\[\\]|^\s*[#>-]", re.sub(r"\\.", "x", paragraphs(text)), re.MULTILINE)
    assert re.sub(r"\\(.)", r"\1", paragraphs(text)) == in_lines(text)


def test_cleaning_keeps_line_breaks_and_nothing_invisible():
    assert cleaned("a\x02p1:b\x03\r\nc\u2028d\ud800\u202e") == "ap1:b\nc\nd"
    assert in_lines(" a  b \n\n\n\n  c\nd\n") == "a b\n\nc\nd"


@pytest.mark.parametrize(
    "typed", ["<@1>", "<@&1>", "<#1>", "<t:1>", "<:axe:1>", "<a:axe:1>", "</roll:1>", "<id:guide>"]
)
def test_only_the_bots_own_channel_links_are_live(typed):
    assert prose(f"{typed} in {channel_link(7)}, 1 < 2") == f"\\{typed} in <#7>, 1 < 2"
    assert prose(cleaned(channel_link(7))) == "\\<#7>"


@given(st.lists(MARKS.filter(str.strip), min_size=1, max_size=5), st.integers(5, 60))
def test_clipping_fits_and_leaves_no_mark_open(names, room):
    clipped = clip(" and ".join(map(bold, names)), room)
    bare = re.sub(r"\\[^…]", "x", clipped)
    assert len(clipped) <= room
    assert "\\" not in bare
    assert bare.count("*") % 4 == 0


@given(st.lists(st.text("ab", min_size=1, max_size=300), max_size=30), st.integers(50, 400))
def test_fitted_lines_are_kept_or_counted(lines, room):
    text = fit(lines, room)
    more = re.search(r"\n… and (\d+) more\.$", text)
    assert len(text) <= room
    assert len(text.splitlines()) + (int(more[1]) - 1 if more else 0) == len(lines)


def test_commands_stand_out_in_advice():
    assert advice("Use /campaign join. /wound belongs to TITAS, and/or /help") == (
        "Use `/campaign join`. `/wound` belongs to TITAS, and/or `/help`"
    )


@pytest.mark.parametrize("opening", ["<!-- draft", "<?php"])
def test_text_opens_no_html_block_in_a_markdown_file(opening):
    assert paragraphs(opening) == f"\\{opening}"
