"""No reader of dice or names slows down faster than its input grows."""

import importlib
import pkgutil
import re
import time

import pytest

from bot.actions import dice as dice_actions
from rules import dice

MODULES = [
    *(
        f"{package.__name__}.{each.name}"
        for package in (dice, dice_actions)
        for each in pkgutil.iter_modules(package.__path__)
    ),
    *["rules.text.names", "bot.present.text", "bot.engine.tags"],
]
RUNS = [*" 1d*[({-#;/\n", "a ", "1 ", "1d6", "[[", "max(", "<a:", "\x02p1:", " keep", "+ 1", "1d20 a"]
LONG = 3000
QUICK = 0.002  # seconds


def patterns_in(value):
    if isinstance(value, re.Pattern):
        yield value
    elif isinstance(value, list | tuple):
        for each in value:
            yield from patterns_in(each)


def seconds(pattern, text):
    started = time.thread_time()
    pattern.findall(text)
    return time.thread_time() - started


@pytest.mark.parametrize("name", [name for name in MODULES if not name.endswith(("odds", "budget"))])
def test_every_pattern_is_linear_on_long_runs(name):
    for pattern in patterns_in(list(vars(importlib.import_module(name)).values())):
        for run in RUNS:
            text = f"1d6 {run * (LONG // len(run))}!"
            if seconds(pattern, text) > QUICK:  # a slow machine, or a slow pattern: does it scale?
                longer = f"1d6 {run * (4 * LONG // len(run))}!"
                ratio = min(seconds(pattern, longer) for _ in range(2)) / min(seconds(pattern, text) for _ in range(2))
                assert ratio < 10, (pattern.pattern, run)
