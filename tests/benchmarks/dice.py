"""Our dice beside the d20 library's, from text to reply. Run `python -m tests.benchmarks.dice`."""

import random
import timeit
from functools import partial

import d20

from bot.engine.randomness import SystemDice
from bot.present.dice.working import describe
from rules.dice.notation import parse
from rules.dice.rolling import roll
from tests.benchmarks import report

TEXTS = ("1d20+5", "4d6kh3", "8d6+2d8+3", "100d6")
LEAST_RATIO = 2
DICE = SystemDice()
ROLLER = d20.Roller()


def ours_uncached(text):
    return describe(roll(parse.__wrapped__(text), DICE))


def ours_cached(text):
    return describe(roll(parse(text), DICE))


def theirs_uncached(text):
    return str(ROLLER.roll(d20.diceast.parser.parse(text, start="expr")))


def theirs_cached(text):
    return str(ROLLER.roll(text))


def varied(count):
    """Different expressions that mean the same to both."""
    chance = random.Random(1)
    modifiers = ["", "", "", "kh2", "kl1", "pl1", "ro<3", "rr1", "e4", "ra4", "mi2", "ma3", "[fire]"]
    shapes = ["{a}", "{a}+{n}", "{a} + {b} - {n}", "({a}+{n})*2", "({a},{b})kh1", "{a}>={n}", "{a}//2"]

    def term():
        return f"{chance.randint(1, 8)}d{chance.choice([4, 6, 8, 10, 12, 20])}{chance.choice(modifiers)}"

    texts = set()
    while len(texts) < count:
        texts.add(chance.choice(shapes).format(a=term(), b=term(), n=chance.randint(1, 12)))
    return sorted(texts)


def run_all(engine, texts):
    for text in texts:
        engine(text)


def microseconds(engines, texts):
    """Each engine's best time for one roll. They take turns, so that a busy machine slows both."""
    batch = texts * (200 // len(texts))
    rounds = [[timeit.timeit(partial(run_all, engine, batch), number=1) for engine in engines] for _ in range(15)]
    return [min(times) / len(batch) * 1e6 for times in zip(*rounds, strict=True)]


def main():
    jobs = {f"`{text}`": [text] for text in TEXTS} | {"200 varied": varied(200)}
    pairs = {"With no caches": (ours_uncached, theirs_uncached), "With caches": (ours_cached, theirs_cached)}
    rows = []
    for caches, engines in pairs.items():
        times = [microseconds(engines, texts) for texts in jobs.values()]
        rows.append([caches, *(f"{theirs / ours:.1f}" for ours, theirs in times), LEAST_RATIO])
    report.table("Dice against d20", ["Times faster", *jobs, "Target"], rows)


if __name__ == "__main__":
    main()
