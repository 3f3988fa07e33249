"""What holds for any build text: no word of it is dropped in silence, and none takes long."""

import re
import time
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core import Refusal
from rules.games import GAMES
from rules.sheet import Item
from rules.text import details
from tests.fuzz.targets import read_as_typed

NAMES = {
    "TITAS": ["Sinew", "Stamina", "Bluff", "Knowledge", "Evasive", "Wings", "Rapier", "Favoured Environment", "Item"],
    "Target 20": ["Level", "Will", "Healing", "Needs", "Species", "Human", "Grenade", "Item"],
}
STRANGERS = ["Zork", "Quux", "Plugh", "Xyzzy"]
MARKS = [*"(),;:#\n", "\n", ", ", "### ", "**", "2", "3", "(3)", "Skills:", "Description:", "Name:", "Portrait:"]


@pytest.mark.parametrize("ruleset", NAMES)
@settings(max_examples=400, derandomize=True)
@given(data=st.data())
def test_every_word_is_used_or_shown_or_named_as_a_problem(ruleset, data):
    words = data.draw(st.lists(st.sampled_from(NAMES[ruleset] + STRANGERS), unique=True, min_size=1, max_size=6))
    between = st.lists(st.sampled_from(MARKS), max_size=2).map(" ".join)
    text = " ".join(f"{data.draw(between)} {word}" for word in [*words, ""])
    builds = GAMES[ruleset].builds
    found, build, problems = read_as_typed(builds, text)
    shown = [line for section in builds.write(build) for line in section.lines]
    shown += [found.description or "", *found.passed_over, *(f"{it.why} {it.typed}" for it in problems)]
    assert [word for word in words if word.lower() not in " ".join(shown).lower()] == []


RUNS = [*" #:(*,-1a\n{“·", "a ", "a\n", "1\n", "()", "(a", "a:", "\u0301\u0316", "\ufdfa", "name:", "Skills ", "Zork,"]
FRAMES = ["{}", "{}name{}", "Knowledge ({}!)", "Description: {} Bluff 1", "Item (A: Major ({}))", "# {}\nBluff 1"]


def seconds(action, *arguments):
    start = time.process_time()
    with suppress(Refusal):
        action(*arguments)
    return time.process_time() - start


@pytest.mark.parametrize("ruleset", GAMES)
def test_long_runs_are_read_or_refused_quickly(ruleset):
    """A quadratic reader takes seconds on these, so the bound can allow for a slow machine."""
    game = GAMES[ruleset]
    for run in RUNS:
        assert seconds(game.gear.explain, Item("A", run * (400 // len(run)))) < 1, run
        for frame in FRAMES:
            for size in (380, 60_000):
                text = frame.replace("{}", run * (size // len(run) // frame.count("{}")))
                assert seconds(read_as_typed, game.builds, text) < 1, (frame, run, size)


def test_the_limit_is_stated():
    with pytest.raises(Refusal, match=re.escape("at most 16,000 characters besides spaces")):
        details.check_length("#" * 64_000)
