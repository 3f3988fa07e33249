"""The process behind /odds. It reads one question from standard input and writes the answer, or why there is none."""

import os
import pickle
import sys
from fractions import Fraction

from bot.chart import draw
from bot.odds import Chances
from rules.core import Refusal
from rules.dice.notation import parse
from rules.dice.odds import distribution

MEMORY = 512 << 20


def work_out(notation: str, target: int | None) -> Chances:
    odds = distribution(parse(notation))
    at_least = "" if target is None else _percentage(odds.at_least(target))
    mean = f"{float(odds.mean):,.2f}".rstrip("0").rstrip(".")
    return Chances(
        notation, mean, odds.lowest, odds.highest, target, at_least, odds.explosion_cutoff, draw(odds, target)
    )


def _percentage(chance: Fraction) -> str:
    """Only a certainty is 0% or 100%."""
    text = f"{float(chance * 100):.2f}".rstrip("0").rstrip(".")
    return {"0": "under 0.01%", "100": "over 99.99%"}.get(text, f"{text}%") if 0 < chance < 1 else f"{text}%"


def main() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    answer: Chances | str
    try:
        answer = work_out(*pickle.load(sys.stdin.buffer))
    except Refusal as why:
        answer = str(why)
    except MemoryError:
        answer = "Those odds need too much memory to work out. Try fewer or smaller dice."
    pickle.dump(answer, sys.stdout.buffer)


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)
    main()
