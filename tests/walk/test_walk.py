"""A seeded random walk through the real bot. Each step is answered within Discord's limits, and leaves a sound game."""

from random import Random

import pytest

from tests import campaigns
from tests.walk import walking
from tests.walk.moves import LAST, Chooser


@pytest.mark.parametrize("seed", walking.SEEDS)
@pytest.mark.parametrize("ruleset", walking.RULESETS)
async def test_any_sequence_of_moves_is_answered_and_sound(table, monkeypatch, caplog, ruleset, seed):
    campaigns.without_workers(monkeypatch)
    table, story, move = await walking.laid(table, ruleset), [], None
    chooser, steps = Chooser(table, ruleset, Random(seed), seed), walking.steps(120)
    for step, name in enumerate([*(None for _ in steps), *LAST]):
        with walking.judged(table, caplog, story):
            move = await (chooser.command(0, 1, name) if name else chooser.move(move, step))
            story.append(repr(move))
            answer = await move.make(table)
            story[-1] += f" → {answer}"[:300]
            if answer and answer.form:
                table.forms[step], answer.player = answer, move.player
            await walking.require_sound(table, thoroughly=step % 10 == 9)
